"""The server's clock is set wrongly, and put right, during a live-action game."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from limits.storage import memory

from paravent.engine.builtin.house_edits import SetHouse
from paravent.engine.play.actions import WrongGuess
from paravent.engine.play.timers import Timer
from paravent.store import throttle
from paravent.store.ledger import wall_clock, writing
from paravent.store.ledger.stored import entry_of
from paravent.store.maintenance.consistency import faults_of
from paravent.store.models import StoredEntry
from paravent.systems.extranet.excavators.start_and_recall import Excavator
from paravent.web.rendering.plots import HEIGHT
from tests.store.camp import CODE
from tests.web.people import Table

START = 2_000_000_000
MINUTE, HOUR, DAY, YEAR = 60, 3_600, 86_400, 365 * 86_400
LEAPS = [HOUR, DAY, 30 * YEAR]


class Clock(SimpleNamespace):
    def time(self):
        return self.now

    def monotonic(self):
        return 0

    def run(self, seconds):
        """As under a server, which looks at it often."""
        for step in [30] * (seconds // 30) + [seconds % 30]:
            self.now += step
            writing.tick()

    def change(self, seconds):
        if self.restarts:
            wall_clock._readings.clear()
        self.now += seconds
        writing.tick()


@pytest.fixture(params=["while serving", "with a restart"])
def clock(request, monkeypatch):
    clock = Clock(now=START, restarts=request.param == "with a restart")
    for module in (writing, throttle, memory):
        monkeypatch.setattr(module, "time", clock)
    return clock


def hunt(camp, hunter="Sam"):
    """The bounty is paid 61 seconds later."""
    camp.act("MJ", "post_bounty", target="Corbeau", reward=100, reason="Vol")
    camp.act(hunter, "claim_bounty", actor=hunter, code=camp.sheet("Corbeau").scan_code)


def is_paid_after(seconds, camp, clock):
    before = camp.sheet("Sam").credits
    clock.run(seconds - 1)
    early = camp.sheet("Sam").credits
    clock.run(1)
    return early == before < camp.sheet("Sam").credits


def dig(camp, who):
    camp.act("MJ", "start_excavator", actor=who, ore="iron")


def minutes_dug(camp, clock):
    return [(clock.now - excavator.since) // 60 for excavator in camp.game.find(Excavator)]


def pay(camp):
    return camp.act("Rex", "transfer", actor="Rex", to="Tia", amount=1)


def entries(camp):
    return list(map(entry_of, StoredEntry.objects.filter(campaign=camp.campaign).order_by("number")))


@pytest.mark.parametrize("leap", LEAPS)
def test_after_an_action_under_a_clock_that_was_ahead_new_timers_and_dates_are_right(camp, clock, leap):
    pay(camp)
    clock.change(leap)
    pay(camp)
    clock.change(-leap)
    hunt(camp)
    assert [entry.at for entry in entries(camp)[-4:]] == [START + leap, START, START, START]
    assert is_paid_after(61, camp, clock)
    assert list(faults_of(camp.campaign)) == []


@pytest.mark.parametrize("leap", LEAPS)
def test_a_timer_set_under_a_clock_that_was_ahead_keeps_the_time_it_had_left(camp, clock, leap):
    pay(camp)
    clock.change(leap)
    hunt(camp)
    clock.run(20)
    pay(camp)
    clock.change(-leap)
    assert is_paid_after(41, camp, clock)


@pytest.mark.parametrize("leap", LEAPS)
def test_excavators_started_before_during_and_after_dig_for_as_long_as_they_were_out(camp, clock, leap):
    dig(camp, "Rex")
    hunt(camp)
    clock.change(leap)  # which fires the bounty's timer
    clock.run(5 * MINUTE)
    dig(camp, "Sam")
    clock.run(7 * MINUTE)
    pay(camp)
    clock.change(-leap)
    dig(camp, "Tia")
    clock.run(10 * MINUTE)
    assert minutes_dug(camp, clock) == [22, 17, 10]


def test_a_timer_set_before_the_clock_went_ahead_keeps_its_hour(camp, clock):
    writing.act(camp.campaign.seats.get(is_gm=True), SetHouse(values={"claim_seconds": 600}), "longer")
    hunt(camp)
    clock.change(5 * MINUTE)
    pay(camp)
    clock.change(-5 * MINUTE)
    assert is_paid_after(601, camp, clock)


def test_a_claim_made_once_the_clock_is_right_shares_with_one_made_just_before(camp, clock):
    clock.change(YEAR)
    hunt(camp)
    clock.change(-YEAR)
    clock.run(59)
    camp.act("Rex", "claim_bounty", actor="Rex", code=CODE)
    clock.run(2)
    assert [camp.sheet(name).credits for name in ("Rex", "Sam")] == [150, 150]


def test_an_action_need_not_wait_for_the_clock_to_be_looked_at(camp, clock):
    clock.now += YEAR
    pay(camp)
    clock.now -= YEAR
    hunt(camp)
    assert is_paid_after(61, camp, clock)


@pytest.mark.parametrize("leap", [*LEAPS, START - 100])
def test_a_clock_set_back_by_mistake_holds_no_timer(camp, clock, leap):
    hunt(camp)
    clock.change(-leap)
    assert is_paid_after(61, camp, clock)


@pytest.mark.parametrize("leap", [*LEAPS, START - 100])
def test_putting_right_a_clock_that_was_behind_is_no_time_that_has_passed(camp, clock, leap):
    for _ in range(2):  # a computer that has no battery forgets the date at each start
        dig(camp, "Rex")
        clock.change(-leap)
        clock.run(5 * MINUTE)
        dig(camp, "Tia")
        hunt(camp)
        clock.change(leap)
        assert is_paid_after(61, camp, clock)
    assert minutes_dug(camp, clock) == [12, 7, 6, 1]
    clock.change(HOUR)
    assert minutes_dug(camp, clock) == [72, 67, 66, 61]


@pytest.mark.parametrize("leap", LEAPS)
def test_the_same_mistake_twice_holds_nothing(camp, clock, leap):
    dig(camp, "Rex")
    for _ in range(2):
        clock.change(leap)
        hunt(camp)
        clock.change(-leap)
        assert is_paid_after(61, camp, clock)
    assert minutes_dug(camp, clock) == [2]


def test_a_pause_after_a_correction_is_time_that_has_passed(camp, clock):
    pay(camp)
    clock.change(HOUR)
    pay(camp)
    clock.change(-HOUR)
    dig(camp, "Rex")
    clock.change(HOUR)
    assert minutes_dug(camp, clock) == [60]


def test_a_few_seconds_are_waited_for_and_keep_the_dates_in_order(camp, clock):
    pay(camp)
    clock.change(-5)
    pay(camp)
    assert [(entry.action["do"], entry.at) for entry in entries(camp)[-2:]] == [("transfer", START)] * 2


def test_staff_alone_are_told_once(camp, clock):
    pay(camp)
    clock.change(-DAY)
    clock.run(5 * MINUTE)
    before, told = entries(camp)[-2:]
    readers = [seat.name for seat in camp.campaign.seats.all() if told.lines[0].read_by(seat.role)]
    assert (before.action["do"], readers) == ("transfer", ["MJ"])


def test_two_servers_whose_clocks_disagree_do_not_fill_the_journal(camp, clock, monkeypatch):
    hunt(camp)
    count, servers = len(entries(camp)), {0: {}, -HOUR: {}}
    for second in range(5):
        for skew, readings in servers.items():
            monkeypatch.setattr(wall_clock, "_readings", readings)
            clock.now = START + second + skew
            writing.tick()
    assert len(entries(camp)) == count + 1
    assert camp.game.find(Timer)


def test_wrong_codes_under_a_clock_that_was_ahead_do_not_shut_a_seat_out(camp, clock):
    clock.change(YEAR)
    for _ in range(5):
        with suppress(WrongGuess):
            camp.act("Sam", "claim_bounty", actor="Sam", code="AAA")
    clock.change(-YEAR)
    hunt(camp)


def test_the_plot_of_credits_ends_on_those_now_in_play(db, clock):
    larp = Table("extranet")

    def plot_after(leap, amount):
        clock.change(leap)
        larp.gm.act("adjust_credits", target=larp.id("Silex"), amount=amount, memo="Paie")
        return larp.gm.get("extranet/books").context["plot"]

    plot_after(YEAR, 1)
    plot = plot_after(-YEAR, 100_000)
    assert float(plot.line.rpartition("V")[2].partition("H")[0]) < HEIGHT / 2


def test_a_tabletop_game_dates_its_entries_by_the_clock_once_that_is_right(table, clock):
    seat = table.campaign.seats.filter(is_gm=True).first()
    for step, leap in enumerate((YEAR, -YEAR)):
        clock.change(leap)
        writing.act(seat, table.campaign.system.command("roll").read({"formula": "1d6"}), str(step))
    assert [entry.at for entry in entries(table)[-2:]] == [START + YEAR, START]
