"""gumshoe.seriously-wounded, gumshoe.first-aid, gumshoe.pools: what the days give back, and what they take away."""

import pytest

from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    ailing,
    do,
    edit,
    health,
    jolt,
    named,
    played,
    reason,
    said,
    states,
)
from tests.systems.gumshoe.table import Table

FALL = do("fall", targets=["Bob"], height="storey")  # 5 of his 10
RUN = do("go_on_the_run")
TREAT = ada("first_aid", target="Bob")


def days(count):
    return do("wait", days=count)


def hours(count):
    return do("wait", hours=count)


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ([FALL, hours(23)], 5),
        ([FALL, hours(24)], 7),
        ([FALL, hours(12), hours(12), hours(23)], 7),
        ([FALL, days(2)], 9),
        ([FALL, days(17)], 10),
        ([FALL, hours(23), jolt("Bob"), hours(23)], 4),  # a new wound starts the day again
        ([FALL, do("end_operation")], 5),
        ([FIGHT, FALL, do("end_fight"), hours(23)], 5),
        ([FIGHT, FALL, do("end_fight"), hours(23), hours(1)], 7),
        ([health("Bob", 3), days(1)], 5),
        ([health("Bob", -5), days(3)], 1),
        ([health("Bob", -6), TREAT, days(17)], -6),
        ([health("Bob", -3), do("hospitalise", target="Bob"), days(2)], -1),
        ([FALL, do("rest", targets=["Bob"], days=2)], 9),  # not twice over
        ([FALL, do("rest", targets=["Ada"], days=2)], 9),
        ([FALL, RUN, days(2)], 5),
        ([FALL, RUN, hours(5), do("rest", targets=["Bob"]), days(2)], 7),
        ([FALL, RUN, do("rest", targets=["Ada"], days=2)], 5),
        ([FALL, RUN, days(2), do("stop_running"), days(1)], 7),
        ([FALL, edit("Bob", hunted=False), RUN, days(2)], 9),
        ([FALL, do("temperature", targets=["Bob"]), days(2)], 5),
    ],
    ids=named,
)
def test_each_restful_day_gives_back_two_health(steps, left):
    assert played(*steps)["Bob"]["pools"]["health"] == left


DISCHARGED = [health("Bob", -1), do("hospitalise", target="Bob"), days(1), hours(12)]  # at 5, half of 10


@pytest.mark.parametrize(
    ("since", "left"),
    [
        ([], 10),
        ([do("end_operation")], 10),
        ([jolt("Bob"), TREAT], 10),
        ([jolt("Bob")], 4),
        ([jolt("Bob"), do("end_operation")], 4),
        ([health("Bob", -9), do("hospitalise", target="Bob")], -9),
    ],
    ids=named,
)
def test_the_day_after_leaving_hospital_does_not_cure_a_new_wound(since, left):
    assert played(*DISCHARGED, *since, hours(12))["Bob"]["pools"]["health"] == left


def test_nobody_rests_in_a_fight_whose_clock_the_days_would_not_move():
    fight = do("start_fight", fighters=["Ada", "Guard"])
    assert reason(fight, do("rest", targets=["Ada", "Bob"])) == "fight-under-way"
    assert played(FALL, fight, do("rest", targets=["Bob"]))["Bob"]["pools"]["health"] == 5 + 2


def test_a_sheet_that_starts_wounded_heals_like_any_other():
    table = Table(Ada={"ratings": {"health": 8}, "pools": {"health": 6}})
    table.do("wait", days=17)
    assert table["Ada"]["pools"]["health"] == 8


def test_a_withdrawal_is_no_rest():
    assert (
        played(health("Ada", 3), ailing("addiction"), do("withdraw", target="Ada"), days(3))["Ada"]["pools"]["health"]
        == 3
    )


def test_a_limb_mends_with_the_last_point():
    table = played(health("Bob", 5), FALL, days(4))
    assert "broken_limb" in states(table, "Bob")
    table.do(**days(1))
    assert not states(table, "Bob")


@pytest.mark.parametrize("name", ["Guard", "Shadow"])
def test_players_do_not_read_of_a_closed_sheets_recovery(name):
    table = played(health(name, 3), days(1))
    assert table[name]["pools"]["health"] == 5
    assert list(said(table, "Ada")) == ["time.passes"]


def test_a_quick_pool_comes_back_in_a_day_however_it_was_lost():
    drain = ada("fact_finding", ability="law", advantage="drain", targets=["Guard"], abilities=["athletics"])
    table = played(drain, edit("Ada", pools={"shooting": 1, "cover": 1, "stability": 1}), hours(23))
    assert (table["Guard"]["pools"]["athletics"], table["Ada"]["pools"]["shooting"]) == (4, 1)
    table.do(**hours(1))
    assert table["Guard"]["pools"]["athletics"] == 6
    assert [table["Ada"]["pools"][key] for key in ("shooting", "cover", "stability")] == [12, 1, 1]


@pytest.mark.parametrize("since", [[], [do("end_scene")], [do("end_session")], [hours(23)]], ids=named)
def test_first_aid_is_for_a_fresh_wound(since):
    assert played(FALL, *since, TREAT)["Bob"]["pools"]["health"] == 5 + 2


@pytest.mark.parametrize("since", [[hours(24)], [RUN, days(3)], [do("end_operation")]], ids=named)
def test_first_aid_comes_too_late_after_a_day_or_an_operation(since):
    assert reason(FALL, *since, TREAT) == "nothing-to-heal"
