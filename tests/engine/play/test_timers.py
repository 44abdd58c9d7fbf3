import pytest

from paravent.engine.model.seats import ANONYMOUS
from paravent.engine.play.fights import Fight
from paravent.engine.play.timers import Timer, now
from tests.engine.toy import keys, player, told


def rings(*records):
    return [when.items for record in records for when in told(record, "toy.rings", "when")]


def turns(table, count):
    return rings(*(table.do("next") for _ in range(count)))


def test_timers_fire_in_order_each_at_its_own_time(table):
    table.do("alarm", name="late", seconds=50)
    table.do("alarm", name="early", seconds=10, snooze=25)
    table.do("alarm", name="tied", seconds=50)
    table.do("alarm", name="beyond", seconds=61)
    assert rings(table.do("wait", minutes=1)) == [("early", 10), ("early again", 35), ("late", 50), ("tied", 50)]
    assert now(table.game) == 60
    assert rings(table.do("wait", seconds=1)) == [("beyond", 61)]


def test_undoing_a_wait_restores_the_clock_and_its_timers(table):
    table.do("alarm", name="a", seconds=10)
    table.do("wait", seconds=30)
    table.do("undo")
    assert rings(table.do("wait", seconds=9)) == []
    assert rings(table.do("wait", seconds=1)) == [("a", 10)]


def test_a_timer_goes_with_its_subject(table):
    table.do("alarm", name="a", seconds=10, subject=table.ann)
    table.do("remove", target=table.ann)
    assert not table.game.find(Timer)


@pytest.mark.parametrize("broken", [False, True], ids=["refused", "faulty"])
def test_a_timer_that_fails_is_parked_whole_and_the_clock_goes_on(table, broken):
    if not broken:
        table.do("set_house", values={"mood": "grim"})
    table.do("alarm", name="bad", seconds=5, victim=table.ann, broken=broken)
    table.do("alarm", name="good", seconds=8)
    waited = table.do("wait", seconds=10)
    assert keys(waited) == ["time.passes", "timer.parked", "toy.rings"]
    assert keys(waited, ANONYMOUS) == ["time.passes", "toy.rings"]
    assert table.points(table.ann) == 10
    assert keys(table.do("wait", seconds=10)) == ["time.passes"]


@pytest.fixture
def parked(table):
    table.do("set_house", values={"mood": "grim"})
    table.do("alarm", name="bad", seconds=5, victim=table.ann)
    table.do("wait", seconds=10)
    return table.game.find(Timer, "parked")[0].id


def test_a_parked_timer_is_tried_again_until_it_works(table, parked):
    assert keys(table.do("release_timer", timer=parked)) == ["timer.retried", "timer.parked"]
    table.do("set_house", values={"mood": "calm"})
    table.do("release_timer", timer=parked)
    assert table.points(table.ann) == 9
    assert not table.game.find(Timer)


def test_the_gm_alone_may_discard_a_parked_timer(table, parked):
    assert table.refusal("release_timer", seat=player(table.ann), timer=parked).key == "engine.gm-only"
    table.do("release_timer", timer=parked, discard=True)
    assert table.points(table.ann) == 10
    assert not table.game.find(Timer)


def test_a_running_timer_cannot_be_released(table):
    timer = table.do("alarm", name="a", seconds=5).changes[0].entity.id
    assert table.refusal("release_timer", timer=timer).key == "timer.not-parked"


@pytest.fixture
def fight(table):
    """Ann, Bob, Cat; it is Bob's turn, in round 1. A round is 6 seconds."""
    table.do("start", order=[table.ann, table.bob, table.cat])
    table.do("next")
    return table.game.find(Fight)[0].id


def test_a_timer_fires_as_the_turn_on_which_it_was_set_comes_round(table, fight):
    table.do("alarm", name="a", seconds=12, subject=table.ann)
    assert turns(table, 5) == []
    assert turns(table, 1) == [("a", 3, "Bob")]


def test_a_fight_keeps_its_own_time(table, fight):
    table.do("alarm", name="a", seconds=12, subject=table.ann)
    assert rings(table.do("wait", hours=1)) == []
    assert rings(table.do("wait", rounds=5, fight=fight)) == [("a", 3, "Bob")]
    assert (table.ledger.get(fight).round, table.ledger.get(fight).turn) == (6, table.bob)
    assert now(table.game) == 3_600


def test_rounds_cannot_be_waited_out_while_the_turn_waits_for_an_answer(table, fight):
    table.do("auction", bidders=[table.ann], fight=fight)
    assert table.refusal("wait", rounds=1, fight=fight).key == "fight.waiting"


def test_a_newcomer_brings_their_timers_with_the_time_that_is_left(table, fight):
    dan = table.create("Dan")
    table.do("alarm", name="a", seconds=30, subject=dan)
    table.do("wait", seconds=24)
    table.do("place", actor=dan, place=0)
    assert turns(table, 3) == []
    assert turns(table, 1) == [("a", 2, "Bob")]


@pytest.mark.parametrize("way_out", ["leave", "end"])
def test_timers_return_to_the_campaigns_clock_with_the_time_that_is_left(table, fight, way_out):
    table.do("alarm", name="a", seconds=18, subject=table.ann)
    turns(table, 3)
    table.do(way_out, **{"actor": table.ann} if way_out == "leave" else {})
    assert rings(table.do("wait", seconds=11)) == []
    assert len(rings(table.do("wait", seconds=1))) == 1


def test_a_timer_keeps_its_place_when_the_turn_that_it_was_tied_to_is_gone(table, fight):
    table.do("alarm", name="a", seconds=6, subject=table.ann)
    assert rings(table.do("leave", actor=table.bob)) == []
    assert turns(table, 2) == [("a", 2, "Cat")]


def test_a_timer_tied_to_the_last_turn_moves_to_the_start_of_the_next_round(table, fight):
    table.do("next")
    table.do("alarm", name="a", seconds=6, subject=table.ann)
    table.do("leave", actor=table.cat)
    assert turns(table, 2) == [("a", 3, "")]


def test_a_timer_follows_a_delayed_turn_and_fires_once(table, fight):
    table.do("alarm", name="a", seconds=6, subject=table.ann)
    assert rings(table.do("place", actor=table.bob, place=3)) == []
    assert turns(table, 9) == [("a", 2, "Bob")]
