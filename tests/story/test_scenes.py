import pytest

from paravent.engine.builtin.edit_conflicts import EditConflict
from paravent.scenario.naming import entity_named
from paravent.story.scenes.scene import Opening, Scene, SceneView, scene_of, scenes_in_order
from paravent.text.message import Refusal
from tests import table as tables


class Table(tables.Table):
    system_id = "epsilon"

    def where(self, *names):
        game = self.game()
        scenes = (game.lookup(Scene, scene_of(game, entity_named(game, "character", name))) for name in names)
        return [scene and scene.name for scene in scenes]

    def titles(self, player):
        return {scene.name: scene.status for scene in self.viewpoint(player).find(SceneView)}


@pytest.fixture
def table():
    hidden = {"npc": True, "hidden": True}
    table = Table(Ada={}, Bob={}, Guard=hidden, Boss=hidden)
    table.do("prepare_scene", name="Dock", text="Fog.", gm_notes="A trap.", cast=["Guard"])
    table.do("prepare_scene", name="Bar")
    return table


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber"])
def test_each_tabletop_game_has_scenes(system):
    table = type("Table", (Table,), {"system_id": system})(Ada={})
    table.do("prepare_scene", name="Dock")
    table.do("open_scene", scene="Dock")
    assert table.read("Ada") == ["New scene: Dock."]


def test_nothing_of_an_unopened_scene_reaches_a_player(table):
    steps = [("edit_scene", {"name": "Dock", "text": "Rain."}), ("move_scene", {}), ("bin_scene", {})]
    for do, fields in [*steps, ("restore_scene", {})]:
        assert table.do(do, scene="Dock", **fields).audience == {"gm"}
    assert table.do("prepare_scene", name="Roof").audience == {"gm"}
    assert table.shown("Ada", Scene) == table.shown("Ada", Opening) == []


def test_opening_reveals_the_cast_and_the_title_alone_and_can_be_undone(table):
    table.do("open_scene", scene="Dock")
    assert table.shown("Ada", Scene) == [{"id": table.id("Dock"), "name": "Dock", "status": "open", "posted": ""}]
    assert (table["Guard"]["hidden"], table["Boss"]["hidden"]) == (False, True)
    table.do("edit_scene", scene="Dock", gm_notes="Written since.")
    table.do("undo")
    assert (table.titles("Ada"), table["Guard"]["hidden"]) == ({}, True)
    assert table["Dock"]["gm_notes"] == "Written since."


def test_closing_can_be_undone_and_a_scene_returned_to(table):
    table.do("open_scene", scene="Dock")
    table.do("close_scene", scene="Dock")
    assert table.where("Ada") == [None]
    table.do("undo")
    assert table.where("Ada", "Guard") == ["Dock", None]
    table.do("open_scene", scene="Bar")
    assert table.titles("Ada") == {"Dock": "closed", "Bar": "open"}
    table.do("open_scene", scene="Dock")
    assert table.read("Ada") == ["Back to the scene “Dock”.", "The scene “Bar” closes."]
    with pytest.raises(Refusal, match="already-there"):
        table.do("open_scene", scene="Dock")


def test_a_party_splits_and_meets_again(table):
    table.do("open_scene", scene="Dock")
    table.do("open_scene", scene="Bar", party=["Bob"])
    assert (table.where("Ada", "Bob"), table.titles("Ada")) == (["Dock", "Bar"], {"Dock": "open", "Bar": "open"})
    table.do("open_scene", scene="Dock", party=["Bob"])
    assert (table.where("Ada", "Bob"), table.titles("Ada")["Bar"]) == (["Dock", "Dock"], "closed")
    table.do("open_scene", scene="Bar", party=["Ada"])
    table.do("open_scene", scene="Bar")
    assert (table.where("Ada", "Bob"), table.titles("Ada")["Dock"]) == (["Bar", "Bar"], "closed")


def test_someone_hidden_since_is_not_listed_in_a_scene(table):
    table.do("open_scene", scene="Bar", party=["Ada", "Bob"])
    table.do("edit", target="Bob", values={"hidden": True})
    assert table.shown("Ada", Opening)[0]["party"] == (table.id("Ada"),)


def test_cast_removed_since_stops_nothing(table):
    table.do("remove", target="Guard")
    table.do("edit_scene", scene="Dock", text="Rain.")
    table.do("open_scene", scene="Dock")
    assert table.read("Ada") == ["New scene: Dock."]


def test_a_replay_shows_nothing_that_was_written_since(table):
    opened = table.do("open_scene", scene="Dock")
    posted = table.do("post_scene_text", scene="Dock")
    assert table.read("Ada") == ["Fog."]
    table.do("edit_scene", scene="Dock", text="The boss waits.", cast=["Guard", "Boss"])
    assert table.entry.audience == {"gm"}
    for do, entry in (("undo", posted), ("undo", opened), ("redo", opened), ("redo", posted)):
        table.do(do, entry=entry.id)
    assert table.shown("Ada", Scene)[0]["posted"] == "Fog."
    assert (table["Guard"]["hidden"], table["Boss"]["hidden"]) == (False, True)


def test_players_are_told_when_an_opened_scene_is_renamed(table):
    table.do("open_scene", scene="Bar")
    table.do("edit_scene", scene="Bar", name="Inn")
    assert table.read("Ada") == ["The scene “Bar” is now called “Inn”."]


def test_a_binned_scene_comes_back_whole(table):
    before = table["Dock"]
    table.do("bin_scene", scene="Dock")
    with pytest.raises(Refusal, match="in-bin"):
        table.do("open_scene", scene="Dock")
    table.do("restore_scene", scene="Dock")
    assert table["Dock"] == before


def test_scenes_are_put_in_any_order(table):
    table.do("prepare_scene", name="Roof")
    table.do("move_scene", scene="Roof", before="Dock")
    table.do("move_scene", scene="Dock")
    assert [scene.name for scene in scenes_in_order(table.game())] == ["Roof", "Bar", "Dock"]


def test_two_tabs_lose_nothing(table):
    cast = {"cast": [table.id("Guard")]}
    table.do("edit_scene", scene="Dock", text="Rain.", cast=["Guard", "Boss"], seen={"text": "Fog."} | cast)
    table.do("edit_scene", scene="Dock", gm_notes="No trap.", cast=["Ada"], seen={"gm_notes": "A trap."} | cast)
    assert [table["Dock"][name] for name in ("text", "gm_notes", "cast")] == ["Rain.", "No trap.", ["Boss", "Ada"]]
    with pytest.raises(EditConflict):
        table.do("edit_scene", scene="Dock", text="Snow.", seen={"text": "Fog."})


def test_posted_text_leaves_the_gm_s_passages_out(table):
    table.do("edit_scene", scene="Dock", text="**Fog.**\n:::mj\nA sniper.\n:::")
    table.do("open_scene", scene="Dock")
    table.do("post_scene_text", scene="Dock")
    assert (table.read("Ada"), table.shown("Ada", Scene)[0]["posted"]) == (["Fog."], "**Fog.**")
