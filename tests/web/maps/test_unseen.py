"""What each seat gets of a creature behind a closed door, whatever the game master does with it."""

from io import BytesIO

import pytest

from paravent.store.maintenance.consistency import faults_of
from paravent.store.transfer import exporting, importing, saving_imports
from tests.web.maps.test_table_map import Floor, map_of, squares
from tests.web.maps.test_twins import act
from tests.web.people import Table


@pytest.fixture
def floor(db):
    floor = Floor("cyber", "Ines")
    floor.gm.act("create", kind="character", values={"name": "Dracula", "npc": True, "hidden": True})
    floor.place("Dracula", "M3")
    act(floor.table, "edit", target="Dracula", values={"hidden": False})
    return floor


def seated(table, name, *characters):
    assert table.gm.post("seats/new", name=name, characters=[*map(table.id, characters)]).status_code == 302
    return table.player(name)


def names_dracula(person):
    return [path for path in ("table/journal", "sheets") if "Dracula" in person.text(path)]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("clone", {"target": "Dracula"}),
        ("edit", {"target": "Dracula", "values": {"at": ""}}),
        ("create", {"kind": "character", "values": {"name": "Dracula II", "npc": True, "at": "P3"}}),
        ("create", {"kind": "character", "values": {"name": "Dracula II", "npc": True, "at": "M3"}}),
    ],
)
def test_writing_a_sheet_names_nobody_who_is_out_of_sight(floor, do, fields):
    floor.place("Kader", "C4")
    act(floor.table, do, **fields)
    assert names_dracula(floor.player) == []


def test_one_whom_only_another_player_sees_is_not_named_on_leaving_the_map(floor):
    floor.place("Kader", "K3")
    assert "Dracula" in squares(map_of(floor.table.player("Kader")))
    act(floor.table, "place", target="Dracula")
    assert names_dracula(floor.player) == []


def test_no_seat_and_no_link_names_an_unseen_fighter(floor):
    table, start = floor.table, len(floor.table.entries)
    act(table, "start_fight", [20, 10], fighters=["Dracula", "Ines"])
    act(table, "move", actor="Dracula", to="N3")
    for do in ("undo", "redo", "next_round", "end_fight", "end_session"):
        act(table, do)
    links = [f"/p/{entry}" for entry in table.entries[start:]]
    for person in (floor.player, seated(table, "Invité")):
        assert names_dracula(person) == []
    assert [link for link in links if b"Dracula" in table.stranger().get(link).content] == []


@pytest.mark.parametrize(("game", "name", "do"), [("cyber", "Ines", "move"), ("epsilon", "Ada", "move_token")])
def test_the_player_of_an_opponent_sees_by_it_and_shows_the_team_nothing(db, game, name, do):
    floor = Floor(game, name, fog="team")
    floor.gm.act("create", kind="character", values={"name": "Dracula", "npc": True})
    floor.place("Dracula", "M3")
    before, guest = map_of(floor.player), seated(floor.table, "Invité", "Dracula")
    guest.act(do, actor=floor.table.id("Dracula"), to="N3")
    assert squares(map_of(guest))["Dracula"] == (13, 2)
    assert "sight-2-0" in map_of(guest)["blocks"]["digests"]
    assert map_of(floor.player) == before


def test_the_fog_is_the_same_after_removals_are_undone_and_after_an_export(db):
    table = Table("cyber")

    def received():
        data = map_of(ines := table.player("Ines"))
        return data, [ines.get(f"{data['picture']['url']}{zoom}/0/0").content for zoom in range(3)]

    before, kader = received(), table.id("Kader")
    for do, fields, explorers in (("remove", {"target": table.id("Ines")}, [kader]), ("remove_map", {}, [])):
        table.gm.act(do, **fields)
        assert [each.character for each in table.entities("exploration")] == explorers
        table.gm.act("undo")
    exporting.export(table.campaign, file := BytesIO())
    saving_imports.admit(importing.read(BytesIO(file.getvalue())), None, overwrite=True)
    assert received() == before
    assert list(faults_of(table.campaign)) == []


def scene_with_a_guard(table):
    act(table, "add_opponents", hidden=True)
    table.gm.act("prepare_scene", name="Ronde", cast=[table.entities("character")[-1].id])
    table.gm.act("open_scene", scene=table.id("Ronde", "scene"))


NEWCOMERS = {
    "ready": lambda table: act(table, "add_opponents"),
    "written": lambda table: act(table, "create", kind="character", values={"name": "Igor", "npc": True}),
    "cloned": lambda table: act(table, "clone", target="Dracula"),
    "cast": scene_with_a_guard,
}


@pytest.mark.parametrize("way", NEWCOMERS)
def test_a_newcomer_is_unknown_until_seen_and_takes_part_once_placed(floor, way):
    NEWCOMERS[way](floor.table)
    name = floor.table.entities("character")[-1].name
    floor.place(name, "N5")
    assert not floor.table.sheet(name).hidden
    assert name not in floor.player.text("table/journal") + floor.player.text("sheets")
    floor.place(name, "D3")
    assert name in squares(map_of(floor.player))


def test_the_game_master_can_still_reveal_a_newcomer_or_hide_one_for_good(floor):
    for name in ("Igor", "Renfield", "Mina"):
        act(floor.table, "create", kind="character", values={"name": name, "npc": True, "hidden": name == "Mina"})
    assert "Igor" not in floor.player.text("sheets")
    act(floor.table, "edit", target="Igor", values={"hidden": False})
    assert "Igor" in floor.player.text("sheets")
    act(floor.table, "edit", target="Igor", values={"hidden": True})
    for name, square in (("Igor", "D3"), ("Renfield", "D4"), ("Mina", "D5")):
        act(floor.table, "place", target=name, at=square, in_secret=name == "Renfield")
        assert floor.table.sheet(name).hidden


def test_a_door_is_not_shut_across_a_large_creature(floor):
    floor.gm.act("draw_door", map=floor.id, points="8,5 8,7", state="open")
    act(floor.table, "edit", target="Dracula", values={"size": "large"})
    floor.place("Dracula", "H6")
    refused = floor.gm.api("actions/set_door", {"fields": {"map": floor.id, "spot": "8,6", "state": "closed"}})
    assert "map.refused.in-doorway" in refused.content.decode()
