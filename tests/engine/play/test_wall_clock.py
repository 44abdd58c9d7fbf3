from dataclasses import replace

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import due_timer, perform
from paravent.engine.play.timers import Timer
from paravent.text.message import Refusal
from tests.engine.toy import TOY, told

LIVE = replace(TOY, live_action=True)


def do(table, wall, do, **fields):
    occasion = Occasion(seed=str(table.ledger.last_number()), wall=wall)
    return perform(LIVE, table.ledger, LIVE.command(do).read(fields), GivenFaces(()), occasion)


def catch_up(table, wall, system=LIVE):
    """The time of each entry, and what rang in it."""
    fired = []
    while record := due_timer(system, table.ledger, GivenFaces(()), Occasion(seed=f"{wall} {len(fired)}", wall=wall)):
        table.ledger.append(record)
        fired.append((record.entry.at, *(when.items for when in told(record, "toy.rings", "when"))))
    return fired


def test_a_timer_is_due_from_its_second_on_and_fires_once(table):
    do(table, 1_000, "alarm", name="a", seconds=10)
    assert [catch_up(table, wall) for wall in (1_009, 1_010, 1_011)] == [[], [(1_010, ("a", 1_010))], []]


def test_however_late_each_timer_fires_in_order_at_its_own_time(table):
    do(table, 1_000, "alarm", name="late", seconds=50)
    do(table, 1_005, "alarm", name="early", seconds=5, snooze=25)
    expected = [(1_010, ("early", 1_010)), (1_035, ("early again", 1_035)), (1_050, ("late", 1_050))]
    assert catch_up(table, 10**9) == expected


def test_a_timer_that_fails_is_parked_and_holds_up_no_other(table):
    do(table, 1_000, "alarm", name="bad", seconds=1, broken=True)
    do(table, 1_000, "alarm", name="good", seconds=2)
    assert catch_up(table, 2_000) == [(1_001,), (1_002, ("good", 1_002))]
    assert len(table.game.find(Timer, "parked")) == 1


def test_the_wall_clock_fires_nothing_in_a_game_with_its_own_clock(table):
    table.do("alarm", name="a", seconds=1)
    assert catch_up(table, 10**9, TOY) == []


def test_one_may_wait_only_where_there_is_no_wall_clock(table):
    with pytest.raises(Refusal, match=r"time\.wall-clock"):
        do(table, 1_000, "wait", seconds=1)
    assert do(table, 0, "wait", seconds=1).entry.permanent
