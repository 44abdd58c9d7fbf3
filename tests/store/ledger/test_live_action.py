import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection, connections
from limits.storage import memory

from paravent.engine.play.actions import WrongGuess
from paravent.store.database.locks import is_shared
from paravent.store.ledger import journal, writing
from paravent.systems.extranet.network.bank import Payment
from paravent.text.message import Refusal
from tests.properties.systems.extranet import books_balance
from tests.store.camp import CODE, NAMES

START = 2_000_000_000


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=START, time=lambda: clock.now)
    for module in (writing, memory):
        monkeypatch.setattr(module, "time", clock)
    return clock


def post_bounty(camp):
    camp.act("MJ", "post_bounty", target="Corbeau", reward=101, reason="Vol")


def claim(camp, hunter, code=CODE, **options):
    return camp.act(hunter, "claim_bounty", actor=hunter, code=code, **options)


def test_the_minute_of_a_bounty_survives_a_restart_and_pays_at_its_own_time(camp, clock):
    post_bounty(camp)
    claim(camp, "Sam")
    clock.now += 60
    writing.tick()
    claim(camp, "Rex")
    clock.now += 86_400
    writing.tick()
    assert [camp.sheet(name).credits for name in NAMES] == [150, 151, 100]
    assert {payment.at for payment in camp.game.find(Payment) if payment.reason == "bounty"} == {START + 61}


def test_a_due_timer_commits_before_an_action_even_one_that_is_refused(camp, clock):
    post_bounty(camp)
    claim(camp, "Sam")
    clock.now += 61
    with pytest.raises(WrongGuess):
        claim(camp, "Rex")
    assert camp.sheet("Sam").credits == 201


def test_an_excavator_keeps_digging_through_a_restart(camp, clock):
    camp.act("MJ", "start_excavator", actor="Rex", ore="iron")
    clock.now += 45 * 60
    camp.act("MJ", "recall_excavator", actor="Rex", dice=[21, 1, 1, 1, 100])
    assert camp.sheet("Rex").ores == {"iron": 45}


def test_five_wrong_codes_stop_that_seat_alone_for_a_minute(camp, clock):
    post_bounty(camp)
    for _ in range(5):
        with pytest.raises(WrongGuess):
            claim(camp, "Rex", "AAA")
    clock.now += 59
    for do in ("claim_bounty", "add_contact"):
        with pytest.raises(Refusal, match="too-many-guesses"):
            camp.act("Rex", do, actor="Rex", code=CODE)
    camp.act("Rex", "transfer", actor="Rex", to="Sam", amount=1)
    claim(camp, "Sam")
    clock.now += 2
    claim(camp, "Rex")


def test_other_refusals_are_no_guesses_and_a_retry_is_never_throttled(camp):
    post_bounty(camp)
    entry = claim(camp, "Rex", key="form")
    for code, refusal in [(CODE, "already-claimed")] * 6 + [("AAA", "scan-code")] * 5:
        with pytest.raises(Refusal, match=refusal):
            claim(camp, "Rex", code)
    assert claim(camp, "Rex", key="form") == entry


def test_only_staff_are_told_who_made_an_entry(camp):
    entry = camp.act("Rex", "hack", actor="Rex", target="Sam", dice=[50])
    seats = {seat.name: seat.role for seat in camp.campaign.seats.all()}
    assert [journal.post(camp.campaign, seats[name], entry).author for name in ("MJ", "Sam")] == ["Rex", ""]
    assert journal.post(camp.campaign, seats["Tia"], entry) is journal.permanent_link(entry) is None


@pytest.fixture
def at_once(transactional_db, camp, tmp_path, monkeypatch):
    """Sends requests from six threads to a copy of the camp in a real file, then reads that file back."""

    def send(request):
        by, do, fields = request
        assert is_shared() or not connection.is_in_memory_db()
        try:
            return camp.act(by, do, **fields)
        except Refusal:
            return None
        finally:
            connection.close()

    def at_once(requests):
        if is_shared():
            with ThreadPoolExecutor(6) as pool:
                return set(pool.map(send, requests)) - {None}
        with closing(sqlite3.connect(tmp_path / "camp.sqlite3")) as file:
            connection.connection.backup(file)
        with monkeypatch.context() as patch, ThreadPoolExecutor(6) as pool:
            on_file = connections.settings["default"] | {"NAME": tmp_path / "camp.sqlite3"}
            patch.setitem(connections.settings, "default", on_file)
            entries = set(pool.map(send, requests)) - {None}
        with closing(sqlite3.connect(tmp_path / "camp.sqlite3")) as file:
            file.backup(connection.connection)
        return entries

    return at_once


def test_credits_cannot_be_spent_twice_at_once(at_once, camp):
    entries = at_once([("Rex", "transfer", {"actor": "Rex", "to": "Sam", "amount": 30})] * 12)
    assert len(entries) == 3
    assert [camp.sheet(name).credits for name in NAMES] == [10, 190, 100]


def test_the_books_balance_under_actions_at_once(at_once, camp):
    random, requests = Random(0), []
    for _ in range(15):
        one, other = random.sample(NAMES, 2)
        requests += [
            (one, "transfer", {"actor": one, "to": other, "amount": random.randint(1, 120)}),
            (other, "hack", {"actor": other, "target": one}),
            ("MJ", "adjust_credits", {"target": one, "amount": random.randint(-60, 90), "memo": "Paie"}),
            ("MJ", "start_excavator", {"actor": one, "ore": "iron"}),
        ]
    assert len(at_once(requests)) > 10
    books_balance(camp.game)
