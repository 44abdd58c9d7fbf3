from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from paravent.store.database.notifications import changed
from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.text.message import Refusal


def test_a_request_sent_twice_acts_once(table):
    roll, length = table.action("roll", formula="2d6"), table.length()
    assert writing.act(table.ada, roll, "form") == writing.act(table.ada, roll, "form")
    assert table.length() == length + 1


def test_another_key_seat_or_action_is_another_request(table):
    one, other = (table.action("roll", formula=formula) for formula in ("2d6", "3d6"))
    requests = [(table.ada, one, "a"), (table.ada, one, "b"), (table.bruno, one, "a"), (table.ada, other, "a")]
    assert len({writing.act(*request) for request in requests}) == 4


def test_a_retry_gets_its_answer_even_though_it_would_now_be_refused(table):
    remove = table.action("remove", target=table.create("Vigile"))
    assert writing.act(table.gm, remove, "form") == writing.act(table.gm, remove, "form")


@pytest.mark.parametrize("typed", [[4], [4, 5, 6], [4, 7]], ids=["too few", "too many", "impossible"])
def test_a_refusal_writes_nothing_and_leaves_the_key_unused(table, typed):
    roll, length = table.action("roll", formula="2d6"), table.length()
    with pytest.raises(Refusal, match=r"dice\."):
        writing.act(table.ada, roll, "form", typed)
    assert table.length() == length
    (throw,) = table.entry(writing.act(table.ada, roll, "form", [4, 5])).throws
    assert [(face.value, face.typed) for face in throw.faces] == [(4, True), (5, True)]


def test_a_write_that_fails_half_way_leaves_nothing(table, monkeypatch):
    length = table.length()
    monkeypatch.setattr(StoredLedger, "_write", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.create("Vigile")
    assert table.length() == length


def test_the_time_of_entries_never_goes_back(table, monkeypatch):
    roll = table.action("roll", formula="2d6")
    first = table.entry(writing.act(table.ada, roll, "a"))
    monkeypatch.setattr(writing.time, "time", lambda: first.at - 3_600)
    assert table.entry(writing.act(table.ada, roll, "b")).at == first.at


@pytest.mark.one_process
def test_only_an_entrys_readers_are_woken_and_only_once_it_is_committed(table, django_capture_on_commit_callbacks):
    woken = []

    def listen(keys, **others):
        woken.append(keys)

    changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        table.create("Ombre", npc=True, hidden=True)
        assert not woken
    changed.disconnect(listen)
    (keys,) = woken
    assert keys & table.gm.role.keys
    assert not keys & table.ada.role.keys


def test_writers_at_once_lose_nothing_and_repeat_nothing(transactional_db, table):
    wait, length = table.action("wait", seconds=1), table.length()

    def send(number):
        try:
            return writing.act(table.gm, wait, f"form {number // 2}")
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        entries = set(pool.map(send, range(60)))
    assert len(entries) == table.length() - length == StoredLedger(table.campaign).get("clock").now == 30


def test_settling_finds_a_request_that_went_through_as_often_as_it_is_asked(table):
    entry = writing.act(table.ada, table.action("roll", formula="2d6"), "form")
    assert [writing.settle(seat, "form") for seat in (table.bruno, table.ada, table.ada)] == [None, entry, entry]


def test_a_request_that_was_settled_as_not_done_is_refused_if_it_then_arrives(table):
    length = table.length()
    assert writing.settle(table.ada, "form") is None
    with pytest.raises(Refusal, match="came-too-late"):
        writing.act(table.ada, table.action("roll", formula="2d6"), "form")
    assert (writing.settle(table.ada, "form"), table.length()) == (None, length)
