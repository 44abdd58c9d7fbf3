"""Who may die as time passes, in each tabletop game, and who is told."""

import ast
import inspect
import textwrap

import pytest

from paravent.engine.offers.death_risks import may_die_meanwhile, may_die_this_round
from paravent.engine.play.fights import FightView
from paravent.system import load_system, system_ids
from tests.systems.cyber.table import Table as Cyber
from tests.systems.epsilon.table import Table as Epsilon
from tests.systems.gumshoe.table import Table as Gumshoe

NPC = {"npc": True}


def names_in(warnings):
    return sorted(name for warning in warnings for name in warning.values["who"].split(", "))


def named(table, do="wait", **fields):
    return names_in(may_die_meanwhile(table.game(), table.action(do, **fields)))


def this_round(table, seat):
    viewpoint = table.viewpoint(seat)
    return names_in(may_die_this_round(viewpoint, viewpoint.find(FightView, "running")[0]))


def dying(hp, **fields):
    return {"hp": hp, "max_hp": 20, **fields}


@pytest.mark.parametrize(("rounds", "names"), [(1, []), (2, ["Bob"]), (6, ["Bob"]), (7, ["Ada", "Bob"])])
def test_the_dying_are_named_from_the_round_that_can_take_them_to_minus_ten(rounds, names):
    """cyber.dying"""
    assert named(Cyber(Ada=dying(-3), Bob=dying(-8), Cyd={}), rounds=rounds) == names


@pytest.mark.parametrize(
    ("do", "fields", "names"),
    [
        ("clinic", {"targets": ["Ada"], "clinic": "doctor"}, ["Bob"]),
        ("clinic", {"targets": ["Ada", "Bob"], "clinic": "doctor"}, []),
        ("clinic", {"targets": ["Ada"], "clinic": "doctor", "later": True}, []),
        ("rest", {"targets": ["Ada"]}, ["Ada", "Bob"]),
        ("recon", {"way": "watch"}, ["Ada", "Bob"]),
        ("recon", {"way": "hack"}, []),
    ],
)
def test_an_action_names_those_whom_it_leaves_to_the_clock(do, fields, names):
    """cyber.clinic"""
    table = Cyber(Ada=dying(-3, money=9_000), Bob=dying(-1, money=9_000))
    assert named(table, do, **fields) == names
    assert table["Bob"]["hp"] == -1


def test_the_stable_may_still_waste_away_until_they_are_tended():
    """cyber.dying"""
    table = Cyber(Ada=dying(-7), Bob={})
    table.do("wait", rounds=1, dice=[10])
    assert [named(table, hours=hours) for hours in (2, 3)] == [[], ["Ada"]]
    table.do("stabilise", actor="Bob", target="Ada", dice=[20])
    assert named(table, days=30) == []


def test_fire_names_someone_who_is_still_standing():
    """cyber.fire: from 7 hit points, 6 a round leave 1, -5, then -11."""
    table = Cyber(Ada={"hp": 8})
    table.do("fire", targets=["Ada"], dice=[2, 1])
    assert [named(table, rounds=rounds) for rounds in (2, 3)] == [[], ["Ada"]]


def test_a_fever_is_named_once_it_can_take_the_last_of_constitution():
    """cyber.seine: 3 points at the onset, after one day, and 3 more the next."""
    table = Cyber(Ada={"hp": 50, "constitution": 6})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    assert [named(table, days=days) for days in (1, 2)] == [[], ["Ada"]]


def test_with_vitality_the_first_save_may_kill():
    """cyber.vitality"""
    table = Cyber({"vitality": True}, Ada={"implants": ["heart"]})
    table.do("switch_off", target="Ada", implant="heart")
    assert named(table, rounds=1) == ["Ada"]


def test_a_fall_that_might_end_the_fight_spares_nobody_the_warning():
    table = Cyber(Ada={"hp": 3}, Bob=NPC, Cyd=dying(-2)).fight("Ada", "Bob", "Cyd")
    table.do("fire", targets=["Ada"], dice=[2, 1])
    assert named(table, rounds=8, fight="fight") == ["Ada", "Cyd"]
    assert named(table, days=1) == []


@pytest.mark.parametrize(("rounds", "names"), [(3, []), (4, ["Ada"])])
def test_epsilon_names_whoever_can_bleed_to_death(rounds, names):
    """epsilon.wounds"""
    assert named(Epsilon(Ada=dying(-6, bleeding=True), Bob=dying(-9)), rounds=rounds) == names


def agent(health, **fields):
    return {"ratings": {"health": 8}, "pools": {"health": health}, **fields}


def test_gumshoe_names_the_bleeding_by_the_half_hour():
    """gumshoe.seriously-wounded: dead at -12."""
    table = Gumshoe(Ada=agent(-10), Bob=agent(2))
    assert [named(table, minutes=minutes) for minutes in (59, 60)] == [[], ["Ada"]]
    assert named(table, "rest", targets=["Bob"]) == ["Ada"]


def test_gumshoe_names_the_drowning():
    """gumshoe.drowning: a point a round, from 2 to -12."""
    table = Gumshoe(Ada=agent(2))
    table.do("drowning", targets=["Ada"], breath="none")
    assert [named(table, rounds=rounds) for rounds in (13, 14)] == [[], ["Ada"]]


def test_gumshoe_names_the_poisoned_if_the_worst_dose_kills():
    """gumshoe.toxin: cyanide acts after a minute, for 20 at most."""
    table = Gumshoe(Ada=agent(8), Bob={"ratings": {"health": 9}})
    table.do("toxin", targets=["Ada", "Bob"], toxin="cyanide")
    assert [named(table, seconds=seconds) for seconds in (59, 60)] == [[], ["Ada"]]


def test_a_victim_is_not_warned_of_a_poison_that_has_not_acted():
    table = Gumshoe(Ada=agent(8), Bob=NPC)
    table.do("toxin", targets=["Ada"], toxin="cyanide")
    table.do("wait", seconds=55)
    table.do("start_fight")
    assert (this_round(table, "GM"), this_round(table, "Ada")) == (["Ada"], [])


def test_a_player_is_told_of_no_hidden_npc_and_no_closed_sheet():
    fallen = {
        "Cyd": dying(-9),
        "Open": dying(-9, npc=True, open_sheet=True),
        "Closed": dying(-9, npc=True),
        "Hidden": dying(-9, npc=True, open_sheet=True, hidden=True),
        "Later": dying(-8),
    }
    table = Cyber(Ada={}, Bob=NPC, **fallen).fight("Ada", "Bob", *fallen)
    assert this_round(table, "GM") == ["Closed", "Cyd", "Hidden", "Open"]
    assert this_round(table, "Ada") == ["Cyd", "Open"]


@pytest.mark.parametrize("id", system_ids())
def test_every_command_that_waits_says_so(id):
    """Or its buttons would name nobody."""
    for kind in load_system(id).commands.values():
        calls = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(kind))))
        waits = any(isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Wait" for call in calls)
        assert kind.passes_time or not waits, kind.do
