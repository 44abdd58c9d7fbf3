"""The list of maps, a map's settings, and the strokes that the editor sends."""

import json

import pytest

from paravent.maps.segments import unpacked
from tests.web.people import Table, hidden_field, text_of

SETTINGS = {"name": "Cellar", "width": 10, "height": 8, "fog": "own", "light": "lit"}
NORTH, SOUTH = (100, 100, 400, 100), (100, 600, 900, 600)


class Editor:
    def __init__(self, table, name="Cellar"):
        self.table, self.name = table, name
        self.page = table.gm.post("maps/new", **SETTINGS | {"name": name})["Location"]
        self.id = self.map.id

    @property
    def map(self):
        return self.table.sheet(self.name, "map")

    @property
    def walls(self):
        return sorted(unpacked(self.map.thin_walls))

    def send(self, do, once=None, **fields):
        sent = {"stroke": json.dumps({"do": do, **fields})} | ({"once": once} if once else {})
        return self.table.gm.post(f"maps/{self.id}/strokes", **sent).json()

    def draw(self, *segments):
        for x1, y1, x2, y2 in segments:
            assert "said" in self.send("draw_wall", points=[[x1 / 100, y1 / 100], [x2 / 100, y2 / 100]])

    def settle(self, **changed):
        shown = {f"initial-{name}": value for name, value in SETTINGS.items()}
        return self.table.gm.post(f"maps/{self.id}/settings", **SETTINGS | shown | changed)


@pytest.fixture
def editor(table):
    return Editor(table)


@pytest.mark.parametrize("game", ["cyber", "epsilon", "gumshoe"])
def test_a_blank_map_is_secret_until_the_team_is_brought_there(db, game):
    table = Table(game)
    assert f'href="/c/{table.campaign.id}/maps"' in table.gm.get("table/stage").content.decode()
    editor = Editor(table)
    assert "Room" in table.gm.text(editor.page)
    assert "Cellar Secret 10 × 8 squares Nobody is on it." in table.gm.text("maps")

    editor.send("bring_team", at="C3")

    hero = next(each for each in table.entities("character") if not each.npc)
    assert (hero.on_map, editor.map.fog) == (editor.id, "own")
    assert "Cellar Shown 10 × 8 squares" in table.gm.text("maps")
    assert f"/c/{table.campaign.id}/maps" in table.gm.get("commands").content.decode()


def test_the_list_shows_hides_and_removes_one_map_among_several(table, editor):
    attic = Editor(table, "Attic")
    table.gm.tap("do/show_map", map=editor.id)
    assert (editor.map.hidden, attic.map.hidden) == (False, True)
    table.gm.tap("do/hide_map", map=editor.id)
    assert editor.map.hidden
    table.gm.tap("do/remove_map", map=editor.id)
    assert [each.name for each in table.entities("map")] == ["Attic"]
    assert table.gm.get(editor.page).status_code == 404
    assert table.player("Ada").get(attic.page).status_code == 403


def test_undo_takes_back_only_the_strokes_of_this_map(table, editor):
    attic = Editor(table, "Attic")
    editor.draw(NORTH, SOUTH)
    attic.draw(NORTH)
    table.gm.act("edit", target=table.id("Bruno"), values={"name": "Brutus"})

    editor.send("undo")
    assert (editor.walls, attic.walls) == ([NORTH], [NORTH])
    editor.send("undo")
    assert editor.walls == []
    assert editor.send("undo") == {"refusal": "You have nothing to undo on this map."}
    assert table.sheet("Brutus")


def test_redo_brings_strokes_back_in_order_until_a_new_one_is_drawn(editor):
    editor.draw(NORTH, SOUTH)
    for do, walls in [("undo", [NORTH]), ("undo", []), ("redo", [NORTH]), ("redo", [NORTH, SOUTH]), ("undo", [NORTH])]:
        editor.send(do)
        assert editor.walls == walls
    editor.send("draw", layer="cover", start="A1")
    assert editor.send("redo") == {"refusal": "You have nothing to redo on this map."}


def test_a_stroke_or_an_undo_that_is_sent_again_acts_once(editor):
    editor.draw(NORTH, SOUTH)
    for _ in range(2):
        editor.send("draw_door", once="door", points="5,3 6,3")
    assert [door.map for door in editor.table.entities("door")] == [editor.id]
    for _ in range(2):
        assert "said" in editor.send("undo", once="undo")
    assert (editor.table.entities("door"), editor.walls) == ([], [NORTH, SOUTH])


def test_undo_says_what_depends_on_the_stroke(table, editor):
    editor.send("bring_team", at="C3")
    table.player("Ada").act("move_token", actor=table.id("Ada"), to="H7")

    assert "can no longer be undone" in editor.send("undo")["refusal"]
    assert table.sheet("Ada").at == "H7"


def test_a_refused_stroke_gives_its_reason_and_other_actions_are_no_strokes(table, editor):
    assert "Z20" in editor.send("draw", layer="cover", start="Z20")["refusal"]
    for stroke in ('{"do": "remove_map"}', '{"do": []}', "[]", "{"):
        assert table.gm.post(f"maps/{editor.id}/strokes", stroke=stroke).status_code == 400


def test_a_token_placed_in_secret_is_hidden_until_that_is_undone(table, editor):
    editor.settle(fog="off")
    editor.send("bring_team", at="C3")
    editor.send("place", target=table.id("Vigile"), at="H7", in_secret=True)
    assert (table.sheet("Vigile").at, table.sheet("Vigile").hidden) == ("H7", True)
    assert "H7" not in table.player("Ada").text("journal")

    editor.send("undo")
    assert (table.sheet("Vigile").at, table.sheet("Vigile").hidden) == ("", False)


def test_a_smaller_size_waits_until_its_warning_is_read(editor):
    editor.draw(SOUTH)

    warned = editor.settle(height=4)
    assert "Resize anyway" in text_of(warned)
    assert editor.map.height == 8

    editor.settle(height=4, warned=hidden_field(warned, "warned"))
    assert editor.map.height == 4


def test_settings_change_only_what_was_changed_on_their_page(editor):
    editor.settle(fog="team")
    editor.settle(light="unlit")
    assert (editor.map.fog, editor.map.unlit) == ("team", True)
