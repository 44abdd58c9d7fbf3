"""What scenarios cannot show of the special attacks: prompts, odds, warnings, secrets and the journal."""

import pytest

from paravent.systems.cyber.pending_bonuses import PendingBonus
from tests.systems.cyber.table import FOE, KNIFE, Table, prompts, refusal, timers


def duel(ada=None, bob=None):
    """It is Ada's turn, and Bob is no longer flat-footed."""
    table = Table(Ada=ada or {}, Bob=FOE | (bob or {})).fight("Bob", "Ada")
    table.pass_turns(1)
    return table


def test_the_odds_of_a_trip_between_equals():
    """A touch on 10 or more, then one chance in two, and as much for the answer."""
    odds = duel().odds("GM", "trip", actor="Ada", target="Bob")
    assert odds == pytest.approx({"success": 0.55 / 2, "answered": 0.55 / 4})


def test_a_tie_goes_to_the_higher_modifier_in_the_odds():
    """One ahead, Ada wins when her die is at most one below his: 229 of 400."""
    odds = duel({"skills": {"bluff": 1}}).odds("GM", "feint", actor="Ada", target="Bob")
    assert odds["success"] == pytest.approx(229 / 400)


@pytest.mark.parametrize(("reply", "dice", "falls"), [({}, [11, 10], True), ({"decline": True}, [], False)])
def test_the_fight_waits_for_the_answering_trip(reply, dice, falls):
    table = duel()
    table.do("trip", actor="Ada", target="Bob", dice=[10, 1, 2])
    assert refusal(table, "end_turn", actor="Ada") == "fight.waiting"
    table.do("answer", actor="Bob", dice=dice, **reply)
    assert table["Ada"]["prone"] is falls
    assert not prompts(table)


def test_the_answer_lapses_if_the_defender_falls_meanwhile():
    table = duel(KNIFE, KNIFE)
    table.do("disarm", actor="Ada", target="Bob")
    table.do("answer", actor="Bob", decline=True, dice=[1, 2])
    assert [each["question"] for each in prompts(table)] == ["disarm_back"]
    table.do("edit", target="Bob", values={"hp": -10})
    assert not prompts(table)


def test_a_fight_that_is_decided_during_the_wait_ends_with_it():
    table = duel()
    table.do("trip", actor="Ada", target="Bob", dice=[10, 1, 2])
    table.do("edit", target="Bob", values={"npc": False})
    table.do("answer", actor="Bob", decline=True)
    assert table["fight"]["over"]


@pytest.mark.parametrize(
    ("ada", "bob", "warned"),
    [({}, KNIFE, True), ({"traits": ["improved_trip"]}, KNIFE, False), ({}, {"gear": ["pistol", "knife"]}, False)],
)
def test_a_player_is_warned_of_what_provokes(ada, bob, warned):
    dangers = duel(ada, bob).offer("Ada", "trip", actor="Ada", target="Bob").dangers
    assert [each.key for each in dangers] == ["cyber.danger.may-provoke"] * warned


def test_a_player_learns_only_by_trying_that_a_foe_has_no_mind():
    table = duel(bob={"intelligence": 0})
    assert not table.offer("Ada", "feint", actor="Ada", target="Bob").refusal
    table.do("feint", by="Ada", actor="Ada", target="Bob")
    assert "No feint can fool Bob." in table.read("Ada")


def test_aid_on_a_check_stacks_and_serves_once():
    table = Table(Ada={}, Eve={}, Max={}, Tom={})
    for helper, die in (("Eve", 10), ("Max", 10), ("Tom", 9)):
        table.do("aid", by=helper, actor=helper, target="Ada", skill="search", dice=[die])
    assert table.odds("Ada", "check", actor="Ada", skill="spot")["success"] == pytest.approx(6 / 20)
    assert table.odds("Ada", "check", actor="Ada", skill="search")["success"] == pytest.approx(10 / 20)
    assert refusal(table, "aid", by="Tom", actor="Tom", target="Ada", skill="search") == "busy"
    table.do("check", actor="Ada", skill="search", dice=[11])
    assert table.odds("Ada", "check", actor="Ada", skill="search")["success"] == pytest.approx(6 / 20)


def test_aid_goes_with_a_removed_helper():
    table = Table(Ada={}, Eve={})
    table.do("aid", actor="Eve", target="Ada", dice=[10])
    table.do("remove", target="Eve")
    assert not table.game().find(PendingBonus)
    assert not timers(table)
