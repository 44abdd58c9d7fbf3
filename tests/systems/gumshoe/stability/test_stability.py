"""Ailments: how long their episodes last, what they cost, and what a cure undoes."""

import pytest

from paravent.systems.gumshoe.sheet import Alter
from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import (
    ada,
    ailing,
    answer,
    asked,
    do,
    edit,
    needed,
    played,
    reason,
    refusal,
    said,
    states,
)
from tests.systems.gumshoe.table import Table, prompts

SHATTERED = ada("stability_test", 1, loss=16)
SWITCH = ada("stability_test", 1, 1, loss=0)
FROZEN = [ailing("ptsd"), do("trigger", target="Ada", ailment="ptsd"), answer(1, actor="Ada")]
SPLIT = [ailing("dissociation"), edit("Ada bis", ratings={"athletics": 8, "filch": 2}, pools={"filch": 0})]


def session(ailment):
    return do("therapy", 6, actor="Guard", target="Ada", ailment=ailment)


def two_sessions(ailment):
    return [session(ailment), do("end_operation")] * 2


def test_minus_eleven_is_not_yet_madness():
    assert "passes" in said(played(edit("Ada", pools={"stability": -11}), ada("test", 6, ability="cover")))


@pytest.mark.parametrize(("pool", "difficulty"), [(1, 4), (0, 0), (-3, 3)])
def test_the_shaken_steady_themselves_against_their_pool_or_else_against_4(pool, difficulty):
    """gumshoe.shaken"""
    shaken = [ailing("addiction"), do("withdraw", target="Ada"), edit("Ada", pools={"stability": pool})]
    assert needed(played(*shaken, ada("investigate", 6, ability="law"))) == difficulty


def test_a_spend_that_cannot_be_paid_is_refused_before_the_steadying_roll():
    ill = edit("Ada", ailments=["schizophrenia"], pools={"stability": 0})
    assert refusal(ill, ada("investigate", ability="streetwise", spend=1)).values["cost"] == 1 + 2


@pytest.mark.parametrize(("seconds", "held"), [(15 * 60 - 1, {"frozen", "shaken"}), (15 * 60, {"shaken"})])
def test_a_reminder_freezes_for_fifteen_minutes(seconds, held):
    """gumshoe.ptsd"""
    assert states(played(*FROZEN, do("wait", seconds=seconds)), "Ada") == held


def test_an_opponents_ailment_is_applied_under_its_rule_even_when_withstood():
    table = played(edit("Guard", ailments=["ptsd"]), do("trigger", 6, target="Guard", ailment="ptsd"))
    assert "gumshoe.ptsd" in table.entry.rules


def test_a_cure_is_told_and_ends_that_ailments_episode_and_nothing_else():
    """gumshoe.therapy"""
    cold = do("temperature", targets=["Ada"])
    table = played(*FROZEN, *two_sessions("ptsd"), cold, session("ptsd"))
    assert states(table, "Ada") == {"exposure"}
    assert "cured" in said(table, "Ada").keys() - said(table, "Bob").keys()


def test_a_relapse_starts_its_own_therapy_over_and_no_other():
    cured = [ailing("ptsd", "borderline"), session("borderline"), *two_sessions("ptsd"), session("ptsd")]
    table = played(*cured, SHATTERED, do("end_operation"))
    for ailment, successes in (("ptsd", 1), ("borderline", 2)):
        table.do(**session(ailment))
        assert said(table)["therapy"]["count"] == successes


def test_a_homicidal_agent_shattered_again_can_take_no_other_illness():
    """gumshoe.breakdowns"""
    table = played(
        edit("Ada", ratings={"obsession": 6, "stability": 10}, ailments=["homicidal"], shatterings=1), SHATTERED
    )
    assert (asked(table), "gumshoe.breakdowns" in table.entry.rules) == ([], True)


def test_the_mad_make_no_test_of_withdrawal():
    gone = [ailing("addiction"), do("withdraw", target="Ada"), edit("Ada", pools={"stability": -12})]
    assert "must-test-at" not in said(played(*gone, do("wait", days=7)))


@pytest.mark.parametrize(("rounds", "held"), [(1, {"reckless"}), (2, set())])
def test_a_reckless_attack_exposes_for_two_rounds(rounds, held):
    """gumshoe.homicidal"""
    urge = [
        edit("Ada", ratings={"obsession": 6}, ailments=["homicidal"]),
        ada("use_obsession", points=1, urge="reckless_attack"),
    ]
    assert states(played(*urge, do("wait", rounds=rounds)), "Ada") == held


@pytest.mark.parametrize(("reply", "left"), [({}, (1, 1)), ({"ranks": {"law": 4, "cover": 2}}, (2, 0))])
def test_an_obsession_takes_its_ranks_from_the_highest_or_as_told(reply, left):
    """gumshoe.obsession"""
    table = played(edit("Ada", ailments=["phobia"], ratings={"law": 6, "cover": 2}), answer(actor="Ada", **reply))
    assert tuple(table["Ada"]["ratings"].get(key, 0) for key in ("law", "cover")) == left


@pytest.mark.parametrize("ability", ["filch", "health"])
def test_an_obsession_takes_no_rank_that_is_not_there_to_give(ability):
    assert reason(ailing("phobia"), answer(actor="Ada", ranks={"cover": 5, ability: 1})) == "ranks"


def test_a_first_alter_appears_to_its_player_alone():
    """gumshoe.dissociation"""
    table = played(ailing("dissociation"))
    assert "sheet.appears" in said(table, "Ada").keys() - said(table, "Bob").keys()


def test_an_alter_appears_when_one_is_first_needed():
    table = Table(Ada={"ailments": ["dissociation"]})
    table.do(**SWITCH)
    assert [each["name"] for each in table.shown("Ada", Alter)] == ["Ada bis"]


def test_alters_of_agents_with_long_and_like_names_get_names_that_fit_and_differ():
    names = ["A" * 59 + last for last in "123"]
    table = Table(**{name: {} for name in names})
    for name in names:
        table.do("edit", target=name, values={"ailments": ["dissociation"]})
    alters = {each["name"] for each in table.shown("GM", Alter)}
    assert (len(alters), max(map(len, alters)) <= 60) == (3, True)


def test_an_alter_takes_over_with_its_own_pools_and_a_threshold_that_shows():
    table = played(*SPLIT, SWITCH)
    assert (table["Ada"]["pools"]["filch"], table["Ada"]["hit_threshold"]) == (0, 4)
    assert "abilities-change" in said(table, "Bob")


def test_a_second_episode_does_not_swap_the_identities_for_good():
    table = played(*SPLIT, SWITCH, SWITCH)
    assert table["Ada"]["ratings"]["athletics"] == 8
    table.do("wait", hours=1)
    assert table["Ada"]["ratings"]["athletics"] == 6


@pytest.mark.parametrize(("ailment", "athletics"), [("dissociation", 6), ("ptsd", 8)])
def test_only_the_cure_of_the_dissociation_brings_the_primary_back(ailment, athletics):
    table = played(*SPLIT, ailing("dissociation", "ptsd"), SWITCH, *two_sessions(ailment), session(ailment))
    assert table["Ada"]["ratings"]["athletics"] == athletics


def test_a_new_ability_goes_to_the_alter_from_nothing():
    table = played(ailing("dissociation"), edit("Ada", experience=2), ada("advance", ability="occult", points=2))
    assert table["Ada bis"]["ratings"]["occult"] == 2


def test_passing_as_another_is_refused_before_the_die_for_want_of_stability():
    frail = edit("Ada", ailments=["dissociation"], ratings={"disguise": 4}, pools={"stability": -10})
    assert reason(frail, ada("pass_as", spend=2)) == "pool"


def test_no_illness_is_set_off_while_the_disorder_is_cured():
    """gumshoe.breakdowns"""
    treated = edit("Ada", ailments=["borderline"], dormant=["ptsd"])
    table = played(treated, do("trigger", target="Ada", ailment="borderline"), answer(1, actor="Ada"))
    assert (states(table, "Ada"), "held-off" in said(table, "Ada")) == (set(), True)


def test_another_player_calls_only_on_paranoia_and_one_test_at_a_time():
    table = Table(Ada={"ailments": ["paranoia", "ptsd"]}, Bob={})
    with pytest.raises(Refusal):
        table.do("trigger", by="Bob", target="Ada", ailment="ptsd")
    table.do("trigger", by="Bob", target="Ada", ailment="paranoia")
    with pytest.raises(Refusal, match="already-tested"):
        table.do("trigger", by="Bob", target="Ada", ailment="paranoia")


def test_a_player_cannot_probe_an_opponent_for_paranoia():
    table = Table(Ada={}, Sane={"npc": True}, Wary={"npc": True, "ailments": ["paranoia"]})
    for name in ("Sane", "Wary"):
        with pytest.raises(Refusal, match="gm-only"):
            table.do("trigger", by="Ada", target=name, ailment="paranoia")


def test_weeks_of_withdrawal_are_answered_late_and_the_spare_one_lapses():
    table = Table(Ada={"ailments": ["addiction"]})
    table.do("withdraw", target="Ada")
    table.do("wait", days=35)
    for _ in range(4):
        table.do("answer", actor="Ada", dice=[4])
    assert table["Ada"]["dormant"] == ["addiction"]
    assert prompts(table) == []


def test_a_shaken_agent_is_tested_against_the_depth_of_their_pool():
    table = Table(Ada={"ratings": {"law": 1}, "pools": {"stability": -3}})
    told = {}
    for die in (2, 3):
        table.do("investigate", actor="Ada", ability="law", dice=[die])
        told[die] = len(table.read())
    assert told[2] == told[3] + 1  # the line that asks for the lapse to be played


def test_the_test_of_an_opponent_does_not_name_their_ailment():
    table = Table(Ada={}, Wary={"npc": True, "ailments": ["paranoia"]})
    table.do("trigger", target="Wary", ailment="paranoia", dice=[4])
    assert "paranoia" not in " ".join(table.read("Ada")).lower()
