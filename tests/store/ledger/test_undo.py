import pytest
from django.db import connection

from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger, linked_entries
from paravent.store.maintenance.consistency import faults_of
from paravent.text.message import Refusal


@pytest.fixture
def loaded(monkeypatch):
    """The entries whose entities are read from the database."""
    numbers, load = [], StoredLedger._record
    monkeypatch.setattr(StoredLedger, "_record", lambda ledger, row: numbers.append(row.number) or load(ledger, row))
    return numbers


def edit(table, seat, armour):
    return writing.act(table.gm, table.action("edit", target=seat.characters[0], values={"armour": armour}), "form")


def test_an_undo_loads_only_the_entry_and_what_stands_in_its_way(table, loaded, monkeypatch):
    monkeypatch.setattr("paravent.store.ledger.stored._SCANNED", 7)
    oldest, second = edit(table, table.ada, 1), edit(table, table.ada, 2)
    numbers = {table.entry(id).number for id in (oldest, second)}
    for armour in range(1, 40):
        edit(table, table.bruno, armour)
    loaded.clear()
    with pytest.raises(Refusal, match=r"undo\.blocked"):
        writing.act(table.gm, table.action("undo", entry=oldest), "refused")
    writing.act(table.gm, table.action("undo", entry=second), "accepted")
    assert set(loaded) == numbers


def test_a_correction_sent_twice_is_stored_once_and_passes_the_check(table):
    (ada,) = table.ada.characters
    check = writing.act(table.gm, table.action("check", actor=ada, skill="melee"), "form", [4, 5])
    edit(table, table.ada, 2)
    length, correction = (
        table.length(),
        table.action("correct", entry=check, target=ada, sheet={"skills": {"melee": 3}}),
    )
    assert writing.act(table.gm, correction, "form") == writing.act(table.gm, correction, "form")
    assert table.length() == length + 4  # the correction, the sheet's edit and two replays
    assert list(faults_of(table.campaign)) == []


def test_an_action_undone_by_a_correction_is_loaded_without_the_others(table, loaded):
    (ada,) = table.ada.characters
    checks = [writing.act(table.gm, table.action("check", actor=ada, skill="melee"), key, [4, 5]) for key in "abc"]
    writing.act(table.gm, table.action("correct", entry=checks[0], target=ada, sheet={"skills": {"melee": 3}}), "form")
    ledger = StoredLedger(table.campaign)
    assert ledger.undone_by(checks[1]).entry.undoes == tuple(checks)
    loaded.clear()
    assert [record.entry.id for record in ledger.undone_with(checks[1])] == [checks[1]]
    assert len(loaded) == 1


@pytest.mark.parametrize("link", ["root", "redoes"])
def test_linked_entries_are_found_by_their_own_index(table, link):
    plan = linked_entries(table.campaign).filter(**{link: "an id"}).order_by("number").explain()
    assert f"({link}=?)" in plan or connection.vendor != "sqlite"  # PostgreSQL goes by its statistics
