"""Importing maps and aligning pictures, and the tiles that each seat then gets."""

import zlib
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from paravent.maps.files import preparing
from paravent.maps.files.prepared import Prepared
from paravent.maps.segments import unpacked
from paravent.store.files import map_jobs, map_process, maps, tiles
from paravent.store.maintenance.consistency import faults_of
from paravent.store.models import StoredFile
from paravent.store.transfer import exporting, importing, saving_imports
from paravent.story.handouts import room
from tests.maps.files.samples import BLUE, RED, is_near, picture, uvtt
from tests.web.people import Table

BLACK = (0, 0, 0)
REAL_PROCESS = map_process.prepared
GRID = {"columns": 6, "rows": 4, "square_width": 32, "square_height": 32, "left": 0, "top": 0}


@pytest.fixture(autouse=True)
def _at_once(monkeypatch):
    def prepared(folder, grid, report):
        if not grid:
            return preparing.prepare(folder, report)
        preparing.cut_tiles(folder, grid, report)
        return Prepared(grid=grid)

    monkeypatch.setattr(map_jobs, "in_background", lambda work: work())
    monkeypatch.setattr(map_process, "prepared", prepared)


def upload(table, data, name="Crypte.dd2vtt", **fields):
    return table.gm.post("map-files/map-file", file=SimpleUploadedFile(name, data), **fields).json()


def imported(table, data=None):
    assert "error" not in upload(table, data or uvtt())
    return table.sheet("Crypte", "map")


def tile(person, map, place="2/0/0", **query):
    return person.get(f"maps/{map.id}/tiles/{place}", **query)


def shows(response, left, right):
    pixels = Image.open(BytesIO(response.content))
    return is_near(pixels.getpixel((90, 100)), left) and is_near(pixels.getpixel((102, 100)), right)


def stand_on(table, map, square):
    seat = table.campaign.seats.filter(is_gm=False).first()
    table.gm.act("place", map=map.id, target=seat.characters[0], at=square)
    return table.player(seat.name)


def test_a_file_becomes_a_hidden_map_once_however_often_it_is_sent(table, monkeypatch):
    monkeypatch.setattr(map_process, "prepared", REAL_PROCESS)
    first = upload(table, uvtt(origin=(46, 41), closed=False))
    entries, map = table.entries, table.sheet("Crypte", "map")
    assert (map.width, map.height, map.hidden, map.fog) == (6, 4, True, "own")
    assert unpacked(map.thin_walls) == ((300, 0, 300, 100), (300, 200, 300, 400))
    assert [(door.segment, door.state) for door in table.entities("door")] == [((300, 100, 300, 200), "open")]
    assert shows(tile(table.gm, map), RED, BLUE)
    assert table.gm.get(f"maps/{map.id}/thumbnail").status_code == 200
    assert upload(table, uvtt(origin=(46, 41), closed=False))["next"] == first["next"]
    assert table.entries == entries


def test_a_player_gets_no_pixel_from_behind_a_closed_door(db):
    served = []
    for colour in (BLUE, (0, 200, 0)):
        table = Table("epsilon")
        map = imported(table, uvtt(image=picture(right=colour)))
        assert tile(table.player(table.campaign.seats.filter(is_gm=False).first().name), map).status_code == 404
        player = stand_on(table, map, "B2")
        served.append([tile(player, map, f"{zoom}/0/0").content for zoom in range(3)])
    assert served[0] == served[1]
    every_cell = (bytes([1]) * 24 + bytes(8)) * 16 + bytes(512)
    whole = f"{map.plan}.6x4.{zlib.crc32(every_cell)}"
    assert "immutable" in tile(table.gm, map, v=whole)["Cache-Control"]
    assert shows(asked := tile(player, map, v=whole), RED, BLACK)
    assert asked["Cache-Control"] == "no-store"
    assert {tile(player, map, place).status_code for place in ("3/0/0", "2/1/0", "99/0/0")} == {404}
    assert player.get(f"files/{map.plan}20000").status_code == 404


def test_a_refusal_leaves_nothing(table, monkeypatch):
    before = table.entries, StoredFile.objects.count()
    assert "damaged or cut short" in upload(table, uvtt(image=picture()[:150]))["error"]
    assert "empty" in upload(table, b"")["error"]
    with monkeypatch.context() as patched:
        patched.setattr(room, "GM_MEGABYTES", 0)
        assert "0" in upload(table, uvtt())["error"]
    monkeypatch.setattr(maps.ImportMap, "run", lambda action, game: 1 / 0)
    assert "Nothing was imported" in upload(table, uvtt())["error"]
    assert (table.entries, StoredFile.objects.count()) == before


def test_a_plain_picture_is_aligned_then_aligned_again_and_an_undo_goes_back(table):
    page = upload(table, picture(), "Crypte 6x4.png")["next"]
    assert table.gm.get(page).context["form"].initial.items() >= GRID.items()
    assert "Columns" in table.gm.post(page, **GRID | {"columns": 101}).json()["error"]
    assert "past the picture" in table.gm.post(page, **GRID | {"left": 900}).json()["error"]
    table.gm.post(page, **GRID, name="Crypte")
    assert shows(tile(table.gm, map := table.sheet("Crypte", "map")), RED, BLUE)
    table.gm.post(page, **GRID | {"left": 16}, name="Crypte")
    assert [each.name for each in table.entities("map")] == ["Crypte"]
    assert shows(tile(table.gm, map), BLUE, BLUE)
    table.gm.act("undo")
    assert shows(tile(table.gm, map), RED, BLUE)
    assert "Align the grid again" in table.gm.text(f"maps/{map.id}/picture")


def test_tiles_outlast_an_undo_and_an_export_and_go_only_when_their_picture_is_deleted(table):
    files, map = StoredFile.objects.count(), imported(table)
    expected, deletion = tile(table.gm, map).content, f"map-files/{table.entities('map_picture')[0].id}/delete"
    assert table.gm.post(deletion).status_code == 422
    table.gm.act("undo")
    assert "Crypte" in table.gm.text("map-files")
    table.gm.act("redo")
    exporting.export(table.campaign, file := BytesIO())
    saving_imports.admit(importing.read(BytesIO(file.getvalue())), None, overwrite=True)
    assert tile(table.gm, map).content == expected
    assert list(faults_of(table.campaign)) == []
    table.gm.act("remove_map", map=map.id)
    assert [table.gm.post(deletion).status_code for _ in range(2)] == [302, 302]
    assert StoredFile.objects.count() == files


def test_a_stored_plan_is_stretched_over_its_map_and_masked_too(table):
    map = imported(table, uvtt(image=b""))
    plan = tiles.keep_whole_picture(table.campaign, picture((300, 100), "WEBP", lossless=True))
    table.gm.act("set_plan", map=map.id, plan=plan)
    assert shows(tile(table.gm, map), RED, BLUE)
    assert shows(tile(stand_on(table, map, "B2"), map), RED, BLACK)
