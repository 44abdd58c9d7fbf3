"""What time does to pools and states, and how the journal says so."""

import pytest

from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    ailing,
    answer,
    chase_round,
    do,
    drive,
    edit,
    health,
    named,
    needed,
    played,
    said,
    states,
)

BLEEDING = health("Ada", -7)
ADMITTED = [BLEEDING, do("hospitalise", target="Ada")]
CRAVING = [ailing("addiction"), do("withdraw", target="Ada", no_supply=True), do("wait", days=7)]
DAY = do("wait", days=1)


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ([BLEEDING, do("wait", minutes=30)], "Health: −7 → −8 (bleeding)"),
        ([do("go_on_the_run"), DAY], "Stability: 10 → 9 (a day on the run)"),
        ([do("drowning", targets=["Ada"], breath="none"), do("wait", rounds=1)], "Health: 10 → 9 (suffocating)"),
        ([*ADMITTED, DAY], "Health: −7 → −6 (in hospital)"),
        ([*ADMITTED, do("wait", days=7)], "Health: −1 → 5 (in hospital)"),  # half of 10
        ([*ADMITTED, do("wait", days=8)], "Health: 5 → 10 (convalescence)"),
        ([health("Ada", 3), do("rest", targets=["Ada"], days=2)], "Health: 5 → 7 (rest)"),
        ([ada("test", 6, ability="driving", spend=2), DAY], "Driving: 4 → 6 (a day without spending)"),
        ([*CRAVING, answer(1, actor="Ada")], "Health: 10 → 7 (withdrawal)"),  # 1 misses 4 by 3
    ],
    ids=named,
)
def test_a_pool_that_changes_with_time_says_why(steps, line):
    assert f"Ada, {line}" in played(*steps).read("Ada")


@pytest.mark.parametrize(
    "steps",
    [
        [health("Ada", -11), do("wait", minutes=30)],
        [ada("human_shield", target="Thug"), health("Ada", -12)],
        [health("Ada", -11), do("drowning", targets=["Ada"], breath="none"), do("wait", rounds=1)],
        [do("acid", 1, targets=["Ada"]), health("Ada", -11), do("wait", 1, rounds=1)],  # its last roll kills
    ],
    ids=named,
)
def test_a_death_ends_every_state_without_a_word(steps):
    table = played(*steps)
    assert "now-dead" in said(table)
    assert not [line for line in table.read() if line.startswith("Ada") and "ends" in line]
    assert not states(table, "Ada")


def test_the_hostage_of_the_dead_is_told_to_be_free():
    table = played(ada("human_shield", target="Thug"), health("Ada", -12))
    assert "Thug" in str(said(table)["state-ends"]["who"])
    assert not states(table, "Thug")


def test_a_state_that_the_game_master_ends_is_told_even_for_the_dead():
    late = do("start_fight", fighters=["Ada", "Guard"], surprised=["Thug"])
    assert "state-ends" in said(played(health("Thug", -12), late, do("end_state", state="last")))


def test_the_dead_get_no_points_back():
    table = played(ada("test", 6, ability="driving", spend=2), edit("Ada", pools={"health": -12, "driving": 4}), DAY)
    assert table["Ada"]["pools"]["driving"] == 4


def test_an_identity_that_has_given_way_gets_its_points_back_after_a_day():
    takes_over = [do("trigger", target="Ada", ailment="dissociation"), answer(1, 1, actor="Ada")]
    table = played(ailing("dissociation"), *takes_over, ada("test", 6, ability="shooting", spend=5), DAY, *takes_over)
    assert table["Ada"]["pools"]["shooting"] == 12


def test_obsession_is_shared_between_identities_when_it_is_raised():
    sheet = edit("Ada", ailments=["dissociation"], ratings={"obsession": 6}, experience=1)
    assert played(sheet, ada("advance", ability="obsession"))["Ada"]["ratings"]["obsession"] == 7


AMBUSH = do("start_fight", fighters=["Ada", "Guard"], surprised=["Ada"])
STALKED = [do("surprise", 6, actor="Guard", targets=["Ada"]), answer(1, actor="Ada")]


@pytest.mark.parametrize(
    ("steps", "who"),
    [
        ([AMBUSH, do("end_fight")], "Ada"),
        ([FIGHT, ada("feint", target="Guard"), do("end_fight")], "Guard"),
        ([*STALKED, do("end_scene")], "Ada"),
        ([ada("human_shield", target="Thug"), do("end_scene")], "Thug"),
        ([do("electricity", targets=["Thug"], current="moderate"), do("end_scene")], "Thug"),
        ([ada("fact_finding", ability="law", advantage="surprise", targets=["Guard"]), do("end_scene")], "Guard"),
    ],
    ids=named,
)
def test_a_state_of_a_few_rounds_does_not_outlast_its_fight_or_its_scene(steps, who):
    assert states(played(*steps[:-1]), who)
    assert not states(played(*steps), who)


def test_surprise_lasts_one_round_of_a_chase():
    first = [*STALKED, drive(), *chase_round(6, 4)]
    assert needed(played(*first)) == 6  # 4, +2
    assert needed(played(*first, *chase_round(6, 4))) == 4


@pytest.mark.parametrize(
    ("start", "rule"), [(BLEEDING, "seriously-wounded"), (do("drowning", targets=["Ada"], breath="none"), "drowning")]
)
def test_health_lost_with_time_cites_the_rule_that_takes_it(start, rule):
    entry = played(start, do("wait", seconds=6 if rule == "drowning" else 1_800)).entry
    assert entry.lines[-1].rule == f"gumshoe.{rule}"
