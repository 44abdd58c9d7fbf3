"""Where the rules of the map meet each other, and what a player states."""

import pytest

from tests.systems.cyber.ground.test_unseen import GUARD, fogged, wall
from tests.systems.cyber.table import FOE, KNIFE, prompts, refusal

ARMED = {"gear": ["pistol", "knife", "grenade"], "hp": 30}
NO_FOG = "set_map", {"fog": "off"}


def door(points, state="closed"):
    return "draw_door", {"points": points, "state": state}


def chance(table, by, **fields):
    return table.odds(by, "attack", actor="Ada", target="Bob", **fields)["hit"]


def test_only_the_game_master_states_a_way_through_a_wall_or_past_the_range():
    table = fogged(wall("5,0 5,4"), NO_FOG, Ada=("A1", ARMED), Bob=("H1", GUARD), Cyd=("A8", GUARD))
    through = {"actor": "Ada", "target": "Bob", "cover": "none"}
    beyond = {"actor": "Ada", "target": "Cyd", "weapon": "knife", "distance": 1}
    assert [refusal(table, "attack", by="Ada", **each) for each in (through, beyond)] == ["map-decides"] * 2
    for each in (through, beyond):
        table.do("attack", dice=[2], **each)


@pytest.mark.parametrize(
    ("stated", "needed"),
    [({}, 14), ({"cover": "partial"}, 14), ({"cover": "improved"}, 18), ({"distance": 9}, 16), ({"distance": 3}, 14)],
)
def test_what_a_player_states_may_only_make_a_shot_harder(stated, needed):
    window = "draw_window", {"points": "2,0 2,8"}
    table = fogged(window, Ada=("A1", ARMED | {"ranged": 4}), Bob=("D1", FOE))
    assert chance(table, "Ada", **stated) == pytest.approx((21 - needed) / 20)  # AC 14, and 4 for the window


@pytest.mark.parametrize("easier", [{"concealment": "none"}, {"flanking": True}, {"higher_ground": True}])
@pytest.mark.parametrize(("do", "square"), [("attack", "B1"), ("charge", "E1")])
def test_a_player_states_no_advantage_that_the_map_does_not_give(do, square, easier):
    table = fogged(NO_FOG, light="unlit", Ada=("A1", ARMED), Bob=(square, FOE))
    assert refusal(table, do, by="Ada", actor="Ada", target="Bob", weapon="knife", **easier) == "map-decides"


def test_the_game_master_overrules_the_map_by_correcting_a_players_attack():
    table = fogged(("draw_window", {"points": "2,0 2,8"}), Ada=("A1", ARMED), Bob=("D1", GUARD))
    table.do("attack", by="Ada", actor="Ada", target="Bob", dice=[12])
    table.do("correct", values={"cover": "none"}, dice=[1, 1])
    assert table["Bob"]["hp"] == 28


def test_a_wall_that_a_player_has_not_seen_outweighs_what_they_state():
    table = fogged(wall("5,0 5,8"), light="unlit", Ada=("A1", ARMED), Bob=("H1", GUARD), Cyd=("A2", GUARD))
    table.do("mark_fog", mark="revealed", start="H1")
    table.fight("Bob", "Cyd", "Ada").pass_turns(2)
    table.do("attack", by="Ada", actor="Ada", target="Bob", cover="partial", dice=[2])  # that of Cyd's opportunity
    assert table["Bob"]["hp"] == 30


def test_what_the_game_master_states_holds_when_a_player_answers_meanwhile():
    window, shooter = ("draw_window", {"points": "2,0 2,8"}), FOE | {"gear": ["pistol"]}
    table = fogged(window, Ada=("A2", ARMED), Bob=("A1", shooter), Cyd=("D1", ARMED))
    table.do("draw_weapon", actor="Ada", weapon="knife")
    table.fight("Ada", "Cyd", "Bob").pass_turns(2)
    table.do("attack", actor="Bob", target="Cyd", cover="none")
    table.do("answer", by="Ada", actor="Ada", decline=True, dice=[12, 1, 1])
    assert table["Cyd"]["hp"] == 28


def test_a_player_does_not_shorten_a_throw():
    table = fogged(Ada=("A1", ARMED), Bob=("K1", GUARD))
    for aim in ({"at": "K1"}, {"targets": ["Bob"]}):
        assert refusal(table, "throw", by="Ada", actor="Ada", weapon="grenade", distance=0, **aim) == "map-decides"


def test_a_player_who_names_victims_still_throws_at_one_square():
    table = fogged(Ada=("A1", ARMED), Bob=("H1", GUARD), Cyd=("I1", {}), Dan=("A8", GUARD), Eve=("P8", GUARD))
    caught = table.offer("Ada", "throw", actor="Ada", weapon="grenade", targets=[table.id("Bob")]).outlook.caught
    assert set(caught) == {table.id("Bob"), table.id("Cyd")}
    assert refusal(table, "throw", by="Ada", actor="Ada", weapon="grenade", targets=["Dan", "Eve"]) == "not-in-area"


def test_first_aid_goes_on_though_whoever_answers_does_not_see_the_patient():
    medic = GUARD | {"traits": ["medic"]}
    table = fogged(Ada=("C1", KNIFE), Bob=("B1", medic), Cyd=("A1", FOE))
    table.do("draw", layer="dark", start="A1")
    table.do("edit", target="Cyd", values={"hp": -2})
    table.fight("Ada", "Bob").pass_turns(1)
    table.do("stabilise", actor="Bob", target="Cyd")
    table.do("answer", by="Ada", actor="Ada", decline=True)
    assert (prompts(table), table["Cyd"]["fate"]) == ([], "stable")
    assert not any("Cyd" in line for line in table.read("Ada"))


def test_an_opportunity_is_not_concealed_by_the_dark_that_its_target_has_left():
    dark = "draw", {"layer": "dark", "start": "A1"}
    table = fogged(dark, Ada=("A1", ARMED), Bob=("B2", FOE | KNIFE)).fight("Bob", "Ada")
    table.pass_turns(1)
    table.do("move", by="Ada", actor="Ada", to="E1")
    table.do("answer", actor="Bob", dice=[15, 3])
    assert table["Ada"]["hp"] == 27


def test_no_opportunity_is_taken_from_another_floor():
    table = fogged(Ada=("A1", ARMED), Bob=("B2", GUARD)).fight("Bob", "Ada")
    table.pass_turns(1)
    table.do("add_map", name="Toit", width=8, height=8)
    table.do("move", by="Ada", actor="Ada", to="E1")
    table.do("place", target="Bob", map="Toit", at="B2")
    assert (prompts(table), table["Ada"]["hp"], table["Ada"]["at"]) == ([], 30, "E1")


def test_a_door_that_is_shut_before_the_answer_stops_the_move():
    table = fogged(wall("3,0 3,8"), door("3,0 3,1", "open"), Ada=("A1", ARMED), Bob=("A2", GUARD)).fight("Bob", "Ada")
    table.pass_turns(1)
    table.do("move", by="Ada", actor="Ada", to="F1")
    table.do("set_door", spot="3,0.5", state="closed")
    table.do("answer", actor="Bob", decline=True)
    assert table["Ada"]["at"] == "C1"


@pytest.mark.parametrize(
    ("line", "doorway", "near"),
    [
        ("5,0 5,8", "5,2.65 5,3.35", "E3"),
        ("5.3,0 5.3,8", "5.3,2.7 5.3,3.4", "E3"),
        ("2,0 10,8", "4.87,2.87 5.13,3.13", "E4"),
        ("3,0 7,8", "4.3,2.6 4.6,3.2", "D3"),
    ],
)
def test_a_narrow_doorway_off_the_grid_is_passed_when_open_and_only_then(line, doorway, near):
    table = fogged(wall(line), door(doorway), Ada=(near, {}), Bob=("A8", FOE))
    assert refusal(table, "move", actor="Bob", to="M2") == "out-of-reach"
    table.do("open_door", by="Ada", actor="Ada")
    table.do("move", by="Ada", actor="Ada", to="H3")
    assert table["Ada"]["at"] == "H3"
