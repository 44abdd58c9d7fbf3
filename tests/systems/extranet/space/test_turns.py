"""The count of rounds, turns and actions in a space fight."""

import pytest

from paravent.engine.secrets.known_world import KnownWorld
from paravent.systems.extranet.space.ships import Ship
from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_who_has_acted_is_known_aboard_and_not_to_the_enemy(fight):
    fight.do("fire", actor="Ada", target="Cargo", dice=[2])
    known = [KnownWorld(fight.viewpoint(name)).get(fight.id("Faucon")).acted for name in ("Bao", "Dov")]
    assert known == [(fight.id("Ada"),), ()]


def test_a_ship_can_lose_a_whole_turn_and_no_more(fight):
    fight.do("crew_action", actor="Ada", action="evade", dice=[1])
    fight.do("answer", bane="lose_actions", lost=10)
    left = []
    for _ in range(2):
        fight.do("end_turn", ship="Faucon")
        fight.do("end_turn", ship="Cargo")
        left.append(fight["Faucon"]["actions_left"])
    assert left == [0, 3]


def test_a_round_passes_once_every_ship_has_played(fight):
    rounds = []
    for ship in ("Faucon", "Cargo", "Faucon"):
        fight.do("end_turn", ship=ship)
        rounds.append(fight["fight"]["round"])
    assert rounds == [1, 2, 2]


def test_actions_lost_outside_a_fight_are_not_carried_into_one(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[1])
    table.do("answer", bane="lose_actions")
    table.do("start_fight", ships=["Faucon", "Cargo"], computing=["Nyx"], dice=[9, 9, 2])
    assert table["Faucon"]["actions_left"] == 3


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("fire", {"actor": "Dov", "target": "Faucon"}, "fight.not-your-turn"),
        ("move_ship", {"ship": "Cargo", "distance": 10}, "fight.not-your-turn"),
        ("end_turn", {"ship": "Cargo"}, "fight.not-your-turn"),
        ("end_turn", {}, "which-ship"),
        ("fire", {"ship": "Faucon", "target": "Cargo"}, "no-hand"),
        ("move_ship", {"ship": "Faucon", "turn": 91, "autopilot": True}, "no-autopilot"),
        ("move_ship", {"by": "Bao", "ship": "Faucon", "turn": 91}, "pilot-only"),
        ("move_ship", {"ship": "Faucon"}, "no-move"),
        ("place_ship", {"ship": "Milan", "x": 0, "y": 0}, "no-map"),
        ("crew_action", {"actor": "Ada", "action": "fire"}, "input.field"),
        ("crew_action", {"actor": "Ada", "action": "repair"}, "intact"),
        ("crew_action", {"actor": "Ada", "action": "boost_shield"}, "nothing-to-boost"),
        ("crew_action", {"actor": "Ada", "action": "evade", "aided": True}, "no-aid"),
        ("fire", {"actor": "Ada", "target": "Cargo", "aided": True}, "skill"),
        ("reroll_initiative", {"computing": ["Ada"]}, "skill"),
    ],
)
def test_refused_on_the_first_turn(fight, do, fields, key):
    assert key_of(fight, do, **fields) == key


def test_actions_left_over_go_with_the_turn(fight):
    fight.do("end_turn", ship="Faucon")
    assert (fight["Faucon"]["actions_left"], fight["Cargo"]["actions_left"]) == (0, 3)
    fight.do("edit", target="Faucon", values={"destroyed": True})
    assert fight["Cargo"]["actions_left"] == 0
    assert key_of(fight, "reroll_initiative") == "one-side"


@pytest.fixture
def three(table):
    table.do("start_fight", ships=["Cargo", "Milan", "Busard"], dice=[9, 5, 2])
    return table


def moment(table):
    (fight,) = table.ledger.find("fight", "running")
    return fight.round, fight.turn and table.ledger.get(fight.turn).name


def test_a_round_ends_with_its_last_ship_or_a_new_initiative(three):
    for ship, then in [("Cargo", (1, "Milan")), ("Milan", (1, "Busard")), ("Busard", (2, "Cargo"))]:
        three.do("end_turn", ship=ship)
        assert moment(three) == then
    three.do("reroll_initiative", dice=[2, 9, 5])
    assert moment(three) == (3, "Milan")


@pytest.mark.parametrize(
    "step",
    [{"do": "leave_fight", "ship": "Milan"}, {"do": "edit", "target": "Milan", "values": {"destroyed": True}}],
    ids=["leaves", "is destroyed"],
)
def test_the_turn_of_a_ship_that_is_gone_passes_to_the_next(three, step):
    three.do("end_turn", ship="Cargo")
    three.do(**step)
    assert moment(three) == (1, "Busard")


def test_a_newcomer_brings_a_decided_fight_to_its_next_round(fight):
    fight.do("leave_fight", ship="Cargo")
    assert (moment(fight), len(fight.read("Ada"))) == ((1, ""), 2)  # it leaves, and one side is left
    assert key_of(fight, "reroll_initiative") == "one-side"
    fight.do("join_fight", ships=["Milan"])
    assert moment(fight) == (2, "Faucon")


@pytest.mark.parametrize(("lost", "now", "next_turn"), [(1, 1, 3), (3, 0, 2), (9, 0, 0)])
def test_lost_actions_come_off_this_turn_then_off_the_next(fight, lost, now, next_turn):
    fight.do("fire", actor="Ada", target="Cargo", dice=[1])  # two actions are left
    fight.do("answer", bane="lose_actions", lost=lost)
    assert (fight["Faucon"]["actions_left"], len(fight.read("Ada"))) == (now, 1)
    for actions in (next_turn, 3):
        fight.do("end_turn", ship="Faucon")
        fight.do("end_turn", ship="Cargo")
        assert fight["Faucon"]["actions_left"] == actions


def test_outside_a_fight_no_action_is_owed(table):
    table.do("fire", actor="Dov", target="Milan", dice=[1])
    table.do("answer", bane="lose_actions", lost=2)
    table.do("start_fight", ships=["Cargo", "Milan"], dice=[9, 2])
    assert table["Cargo"]["actions_left"] == 3


def test_a_ship_wrecked_by_mistake_before_it_plays_still_owes_its_lost_actions(three):
    three.do("fire", actor="Dov", target="Milan", dice=[1])
    three.do("answer", bane="lose_actions", lost=4)  # two now, and two later
    for ship in ("Cargo", "Milan", "Busard"):
        three.do("end_turn", ship=ship)
    for destroyed in (True, False):
        three.do("edit", target="Cargo", values={"destroyed": destroyed})
    for ship in ("Milan", "Busard"):
        three.do("end_turn", ship=ship)
    assert (moment(three), three["Cargo"]["actions_left"]) == ((3, "Cargo"), 1)


@pytest.mark.parametrize(
    ("stored", "played"),
    [
        ({"acted": ["extra-0"]}, True),
        ({"moved": True}, True),
        ({"evading": True, "actions_left": 3}, True),
        ({"evading": True}, False),
        ({}, False),
    ],
)
def test_a_turn_stored_by_an_earlier_format_counts_if_it_was_played(stored, played):
    assert Ship.upgraded(1, stored)["played"] is played
