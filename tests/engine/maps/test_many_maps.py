"""Several maps in a campaign, and the tokens that go from one to another."""

import re
from pathlib import Path

import pytest

from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.door import Door
from paravent.engine.model.fields import describe
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.system import load_system
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.table import Table


def table_of(system_id, **characters):
    table = type("Playing", (Table,), {"system_id": system_id})(Ada={}, Bob={}, Cyd={"npc": True}, **characters)
    for name in ("Hall", "Cave"):
        table.do("add_map", name=name, width=6, height=4)
    return table


@pytest.fixture(params=["cyber", "gumshoe", "epsilon"])
def table(request):
    return table_of(request.param)


def places(table, *names):
    return [(table[name]["on_map"], table[name]["at"]) for name in names]


def maps_of(table, player):
    return [each["name"] for each in table.shown(player, BattleMap)]


def test_a_new_map_is_prepared_in_secret_with_the_fog_on(table):
    assert (table.read("Ada"), maps_of(table, "Ada"), table["Cave"]["fog"]) == ([], [], "own")


def test_the_party_is_on_two_maps_and_each_knows_only_their_own(table):
    table.do("place", target="Ada", map="Hall", at="A1")
    table.do("place", target="Bob", map="Cave", at="A1")
    assert table.read("Ada") == []
    table.do("place", target="Ada", at="B2")
    assert places(table, "Ada", "Bob") == [("Hall", "B2"), ("Cave", "A1")]
    assert (maps_of(table, "Ada"), maps_of(table, "Bob")) == (["Hall"], ["Cave"])


def test_an_action_goes_to_the_map_of_the_team_or_else_to_the_latest(table):
    table.do("draw", layer="cover", start="B1")
    table.do("place", target="Ada", map="Hall", at="A1")
    table.do("draw", layer="cover", start="C1")
    assert (table["Cave"]["cover"], table["Hall"]["cover"]) == (["B1"], ["C1"])


def test_a_replayed_stroke_ignores_the_maps_added_since(table):
    stroke = table.do("draw", layer="cover", start="B1")
    table.do("undo")
    table.do("add_map", name="Roof")
    table.do("redo", entry=stroke.id)
    assert (table["Cave"]["cover"], table["Roof"]["cover"]) == (["B1"], [])


def test_a_replayed_stroke_finds_its_map_that_was_itself_replayed(table):
    table.do("add_map", name="Roof")
    table.do("draw", layer="cover", start="B1")
    for do in ("undo", "undo", "redo", "redo"):
        table.do(do)
    assert (table["Cave"]["cover"], table["Roof"]["cover"]) == ([], ["B1"])


def test_play_on_one_map_leaves_a_stroke_on_another_free_to_be_undone(table):
    table.do("place", target="Ada", map="Hall", at="A1")
    stroke = table.do("draw_wall", map="Cave", points="1,0 1,4")
    table.do("move" if table.system_id == "cyber" else "move_token", by="Ada", actor="Ada", to="B1")
    table.do("undo", entry=stroke.id)
    assert table["Cave"]["thin_walls"] == ""


def test_two_maps_cannot_share_a_name(table):
    for do, fields in (("add_map", {}), ("set_map", {"map": "Cave"})):
        with pytest.raises(Refusal, match="name-taken"):
            table.do(do, name="hall", **fields)


def test_the_team_comes_by_the_entrances_in_one_step(table):
    with pytest.raises(Refusal, match="no-entrance"):
        table.do("bring_team", map="Cave")
    table.do("bring_team", map="Hall", at="C2")
    table.do("draw", map="Cave", layer="entrances", start="F3", end="F4")
    table.do("bring_team", map="Cave")
    assert places(table, "Ada", "Bob") == [("Cave", "F3"), ("Cave", "F4")]
    assert table["Cyd"]["at"] == ""
    table.do("undo")
    assert places(table, "Ada") == [("Hall", "C2")]


def test_the_team_stands_on_free_squares_and_on_its_side_of_the_walls(table):
    table.do("draw_wall", points="1,0 1,3 0,3")
    table.do("place", target="Cyd", at="A2")
    for _ in range(2):
        table.do("bring_team", at="A1")
        assert places(table, "Ada", "Bob") == [("Cave", "A1"), ("Cave", "A3")]
    table.do("draw_wall", points="0,2 1,2")
    with pytest.raises(Refusal, match="no-room"):
        table.do("bring_team", at="A1")


@pytest.mark.parametrize("fog", ["off", "own"])
@pytest.mark.parametrize("comes_along", [False, True])
def test_a_hidden_creature_changes_neither_where_the_team_lands_nor_what_it_reads(table, fog, comes_along):
    table.do("set_map", fog=fog)
    table.do("place", target="Cyd", at="C2", in_secret=True)
    table.do("bring_team", at="C2", party=["Cyd", "Ada", "Bob"] if comes_along else ["Ada", "Bob"])
    without = table_of(table.system_id)
    without.do("set_map", fog=fog)
    without.do("bring_team", at="C2", party=["Ada", "Bob"])
    assert places(table, "Ada", "Bob") == places(without, "Ada", "Bob")
    assert table.read("Ada") == without.read("Ada")
    assert (places(table, "Cyd")[0] in places(table, "Ada", "Bob")) != comes_along


def test_removing_a_map_is_announced_takes_all_that_is_its_own_and_is_undone(table):
    table.do("draw_door", points="1,0 1,1")
    table.do("draw_door", points="5,0 5,1")
    table.do("set_map", width=3)
    table.do("place", target="Ada", at="A1")
    before = dict(table.ledger.entities)
    cave = table.id("Cave")
    warned = " ".join(plain(each, "en") for each in table.offer("GM", "remove_map", map=cave).dangers)
    assert re.search(r"“Cave” will be deleted, with its doors.* Ada \(A1\)", warned)
    table.do("remove_map", map="Cave")
    assert (maps_of(table, "GM"), table.game().find(Door), table["Ada"]["at"]) == (["Hall"], [], "")
    assert [each for each in table.ledger.entities.values() if getattr(each, "map", "") == cave] == []
    table.do("undo")
    assert table.ledger.entities == before


@pytest.mark.parametrize(("do", "fields"), [("remove_map", {}), ("place", {"target": "Cyd"})])
def test_an_npc_whom_nobody_has_seen_stays_secret_off_the_map(do, fields):
    table = table_of("cyber")
    table.do("draw_wall", points="3,0 3,4")
    table.do("place", target="Cyd", at="F1")
    table.do("place", target="Ada", at="A1")
    table.do(do, **fields)
    assert ("Cyd" in " ".join(table.read("Ada")), table.shown_of("Ada", table.id("Cyd"))) == (False, None)


def test_players_are_told_when_an_npc_that_they_knew_goes_to_a_map_in_preparation():
    table = table_of("cyber")
    table.do("place", target="Cyd", at="F1")
    assert table.shown_of("Ada", table.id("Cyd")) is None
    assert len(table.read("Ada")) == 1
    assert "F1" not in table.read("Ada")[0]


def test_an_area_is_revealed_covered_or_given_back_to_sight(table):
    table.do("mark_fog", mark="covered")
    table.do("mark_fog", mark="revealed", start="A1", end="B1")
    table.do("mark_fog", mark="sight", start="B1", end="F4")
    assert (table["Cave"]["revealed"], table["Cave"]["covered"]) == (["A1"], ["A2", "A3", "A4"])


def test_a_square_written_on_a_sheet_is_on_the_teams_map_and_a_clone_stays_on_its_originals():
    table = table_of("cyber", Dan={"npc": True, "hidden": True})
    table.do("place", target="Ada", map="Hall", at="A1")
    table.do("edit", target="Bob", values={"at": "B1"})
    assert table.id("Hall") not in " ".join(table.read())
    table.do("place", target="Dan", map="Cave", at="C3")
    table.do("clone", target="Dan")
    assert places(table, "Bob", "Dan 2") == [("Hall", "B1"), ("Cave", "C3")]


@pytest.mark.parametrize("system_id", ["gumshoe", "epsilon"])
def test_where_the_map_is_a_picture_no_form_shows_a_place_and_no_clone_takes_one(system_id):
    table = table_of(system_id)
    table.do("place", target="Cyd", at="A1")
    table.do("clone", target="Cyd")
    assert (table["Cyd 2"]["at"], {"at", "on_map"} & {*describe(table.system.sheets["character"])}) == ("", set())


def test_the_larp_has_no_maps():
    assert "add_map" not in load_system("extranet").actions


def test_the_example_of_the_manual_plays():
    manual = (Path(__file__).parents[3] / "docs/fields/maps.md").read_text(encoding="utf-8")
    steps = re.search(r"(?s)```toml\n(.*?)```", manual)[1]
    ledger, _ = play(read_text(f'system = "gumshoe"\n[character.Ada]\n{steps}'))
    assert [door.state for door in ledger.find("door", "")] == ["open"]
