"""A campaign to a file and back, and `check`."""

import gzip
import json
import tracemalloc
from io import BytesIO
from random import Random

import pytest
from django.contrib.auth.models import User

from paravent.store.database.formats import FORMAT
from paravent.store.ledger import records, writing
from paravent.store.maintenance.consistency import faults_of
from paravent.store.models import Campaign, Lookup, Readership, StoredEntity, StoredEntry, Undoing
from paravent.store.seats import seating
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from paravent.text.message import Refusal


def exported(campaign):
    exporting.export(campaign, file := BytesIO())
    return file.getvalue()


@pytest.fixture
def played(camp):
    for seat in camp.campaign.seats.filter(is_gm=False):
        seating.reissue(seat)
    camp.act("Rex", "transfer", actor="Rex", to="Sam", amount=30, memo="Café «noir» \u2028 🎲")
    return camp


@pytest.fixture
def file(played):
    data = exported(played.campaign)
    played.campaign.delete()
    return data


def test_a_campaign_comes_back_the_same_and_goes_on(played, file):
    assert exported(admit(importing.read(BytesIO(file)), None)) == file
    assert list(faults_of(played.campaign)) == []
    played.act("Sam", "transfer", actor="Sam", to="Tia", amount=130)
    assert [played.sheet(name).credits for name in ("Rex", "Sam", "Tia")] == [70, 0, 230]


def test_whoever_imports_it_is_its_game_master(file):
    account = User.objects.create(username="Nouvelle MJ")
    assert admit(importing.read(BytesIO(file)), account).seats.get(account=account).is_gm


def test_a_campaign_comes_home_from_an_event_and_its_people_keep_their_logins(played):
    account = User.objects.create(username="MJ")
    before = exported(played.campaign)
    played.act("Sam", "transfer", actor="Sam", to="Tia", amount=130)
    seating.reissue(played.campaign.seats.get(name="Tia"))
    later = exported(played.campaign)
    played.campaign.delete()
    logins = dict(admit(importing.read(BytesIO(before)), account).seats.values_list("name", "login"))

    with pytest.raises(Refusal, match="already-here"):
        admit(importing.read(BytesIO(later)), User.objects.create(username="Autre"))
    campaign = admit(importing.read(BytesIO(later)), account)
    assert (exported(campaign), list(faults_of(campaign))) == (later, [])
    assert {seat.name for seat in campaign.seats.all() if seat.login == logins[seat.name]} == {"MJ", "Rex", "Sam"}
    assert campaign.seats.get(is_gm=True).account == account


def test_what_was_played_here_is_replaced_only_on_demand(played):
    file = exported(played.campaign)
    played.act("Sam", "transfer", actor="Sam", to="Tia", amount=130)
    with pytest.raises(Refusal, match="played-here"):
        admit(importing.read(BytesIO(file)), None)
    assert played.sheet("Sam").credits == 0
    assert exported(admit(importing.read(BytesIO(file)), None, overwrite=True)) == file


def test_a_file_cannot_reword_the_journal_that_is_here(played):
    forged = gzip.decompress(exported(played.campaign)).replace("Café".encode(), "Thé".encode())
    with pytest.raises(Refusal, match="played-here"):
        admit(importing.read(BytesIO(gzip.compress(forged))), None)


def test_a_file_cut_short_or_with_any_byte_changed_is_refused(file):
    random = Random(0)
    places = [random.randrange(10, len(file)) for _ in range(60)]  # the first ten bytes are gzip's own
    flipped = [file[:at] + bytes([file[at] ^ 0x10]) + file[at + 1 :] for at in places]
    for damaged in (b"", b"{}", gzip.compress(b"[]"), *(file[:at] for at in (*places, -1)), *flipped):
        try:
            importing.read(BytesIO(damaged))
        except Refusal:
            continue
        assert gzip.decompress(damaged) == gzip.decompress(file)  # another way to pack the same text


def test_a_file_with_any_line_missing_or_doubled_is_refused(file):
    lines = gzip.decompress(file).splitlines(keepends=True)
    for at in range(len(lines)):
        for damaged in (lines[:at] + lines[at + 1 :], lines[: at + 1] + lines[at:]):
            with pytest.raises(Refusal, match=r"export\.(damaged|not-one)"):
                importing.read(BytesIO(gzip.compress(b"".join(damaged))))


def test_a_balance_that_the_journal_does_not_explain_is_refused(file):
    head, _, tail = gzip.decompress(file).rpartition(b'"credits": 70')
    with pytest.raises(Refusal, match=r"export\.damaged"):
        importing.read(BytesIO(gzip.compress(head + b'"credits": 7000' + tail)))


def test_a_later_format_and_an_oversized_file_are_refused_as_such(file):
    header, _, rest = gzip.decompress(file).partition(b"\n")
    later = json.dumps(json.loads(header) | {"format": FORMAT + 1, "more": 1}).encode()
    with pytest.raises(Refusal, match="newer-data"):
        importing.read(BytesIO(gzip.compress(later + b"\n" + rest)))
    with pytest.raises(Refusal, match="too-large"):
        importing.read(BytesIO(gzip.compress(header + b"\n" + b" " * 2_000_000)), megabytes=1)
    assert not Campaign.objects.exists()


def _rewritten(file, change):
    lines = [change(json.loads(line)) for line in gzip.decompress(file).splitlines()]
    return BytesIO(gzip.compress(b"".join(map(records.line_of, lines))))


@pytest.mark.parametrize("name", ["", "é" * 150, " \n"], ids=["empty", "long", "blank"])
def test_any_name_that_was_ever_stored_is_read(file, name):
    def named(record):
        return record | {"name": name} if record["is"] == "campaign" or record.get("is_gm") else record

    campaign = admit(importing.read(_rewritten(file, named)), None)
    assert campaign.name == campaign.seats.get(is_gm=True).name == name[:60]


def _with_entry(file, **fields):
    return _rewritten(file, lambda r: r | {"entry": r["entry"] | fields} if r["is"] == "entry" else r)


@pytest.mark.parametrize(("count", "cause"), [(2_000_001, "line-too-large"), (200_000, "damaged")])
def test_a_line_of_countless_values_is_refused_in_little_memory(file, count, cause):
    forged = _with_entry(gzip.compress(b"\n".join(gzip.decompress(file).splitlines()[:6])), lines=[0] * count)
    tracemalloc.start()
    with pytest.raises(Refusal, match=cause) as refused:
        importing.read(forged)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40_000_000
    assert cause != "damaged" or refused.value.__context__.error_count() == 1


@pytest.mark.parametrize("text", [",", "[{", '",', "\\", '\\",'])
def test_signs_in_a_text_are_not_values(text):
    assert records.fits(records.line_of({"notes": text * 2_100_000, "more": [1, 2]}))
    assert not records.fits(records.line_of({"notes": text * 700_001, "more": [1] * 2_000_000}))


def test_an_entry_that_could_not_be_imported_is_never_written(table, monkeypatch):
    monkeypatch.setattr(records, "MOST_VALUES", 2_000)
    writing.act(table.gm, table.action("roll", formula="200d6"), "few")
    with pytest.raises(Refusal, match="too-many-steps"):
        writing.act(table.gm, table.action("roll", formula="300d6"), "many")
    assert len(importing.read(BytesIO(exported(table.campaign))).entries) == table.length()


@pytest.mark.parametrize("formula", ["10000d10000", "10000 @ 1d6"])
def test_the_largest_roll_travels_and_pages_read_an_abridged_copy(table, formula):
    id = writing.act(table.gm, table.action("roll", formula=formula), "roll")
    file, abridged = exported(table.campaign), StoredEntry.objects.get(id=id).abridged
    table.campaign.delete()
    assert exported(admit(importing.read(BytesIO(file)), None)) == file
    assert StoredEntry.objects.get(id=id).abridged == abridged
    assert len(abridged) < 3_000


def _rex(camp):
    return StoredEntity.objects.filter(name=camp.ids["Rex"])


TAMPERINGS = {
    "check.differs": lambda c: _rex(c).update(json=_rex(c).get().json.replace('"credits": 70', '"credits": 71')),
    "check.missing": lambda camp: _rex(camp).delete(),
    "check.unreadable-entity": lambda camp: _rex(camp).update(json="{"),
    "check.entity-index": lambda camp: Lookup.objects.filter(entity=_rex(camp).get()).first().delete(),
    "check.gap": lambda camp: StoredEntry.objects.filter(number=2).delete(),
    "check.unreadable-entry": lambda camp: StoredEntry.objects.filter(number=2).update(json=""),
    "check.entry-index": lambda camp: Readership.objects.create(campaign=camp.campaign, key="anyone", number=2),
}


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_check_finds_each_kind_of_damage(played, fault):
    assert list(faults_of(played.campaign)) == []
    TAMPERINGS[fault](played)
    assert fault in [found.key for found in faults_of(played.campaign)]


def test_an_undo_travels_with_its_campaign_and_check_misses_it_when_it_is_gone(table):
    writing.act(table.gm, table.action("undo"), "undo")
    file = exported(table.campaign)
    Campaign.objects.all().delete()
    assert list(faults_of(campaign := admit(importing.read(BytesIO(file)), None))) == []
    Undoing.objects.get().delete()
    assert [found.key for found in faults_of(campaign)] == ["check.entry-index"]


def test_check_finds_books_that_do_not_balance_though_the_journal_agrees(played, monkeypatch):
    def forged(game, payer, payee, *_):
        game.update(game.get(type(played.sheet("Rex")), payee), credits=1)

    monkeypatch.setattr("paravent.systems.extranet.network.bank.move", forged)
    played.act("Rex", "transfer", actor="Rex", to="Sam", amount=1)
    assert len(list(faults_of(played.campaign))) == 1
