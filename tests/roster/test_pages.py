"""The staff's pages, from the upload to the seats, and the ledger's export."""

import io
from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from paravent.store.transfer.roster import new_campaign
from tests.web.people import Table, hidden_field, text_of

PAGE = "extranet/roster"


@pytest.fixture
def table(db, monkeypatch):
    """An empty campaign, which is quicker to make than the demo."""
    monkeypatch.setattr("tests.web.people.demo_of", lambda system, name: new_campaign(name, system))
    return Table("extranet")


def upload(table, text):
    return table.gm.post(PAGE, file=SimpleUploadedFile("liste.csv", text.encode()))


def preview(table, text):
    address = upload(table, text).url
    return address, table.gm.client.get(address)


def confirm(table, address, page, **fields):
    return table.gm.post(address, confirm="1", **{n: hidden_field(page, n) for n in ("once", "shown")}, **fields)


def test_confirming_twice_imports_once_and_seats_the_players(table):
    entries, seats = len(table.entries), set(table.campaign.seats.values_list("name", flat=True))
    address, page = preview(table, "Nom;PNJ;Régime\nAdèle;non;végé\nGarde;oui;\nEvents;;")
    assert "1 column ignored: Régime" in text_of(page)
    assert len(table.entries) == entries
    first, second = confirm(table, address, page), confirm(table, address, page)
    assert first.url == second.url
    assert "3 new, 0 updated, 0 unchanged. New login codes: 2" in text_of(table.gm.client.get(first.url))
    assert len(table.entries) == entries + 1
    assert set(table.campaign.seats.values_list("name", flat=True)) - seats == {"Adèle", "Events (2)"}
    assert table.seat("Adèle").characters == [table.id("Adèle")]
    assert table.player("Adèle").get(PAGE).status_code == 403


def test_a_renamed_character_keeps_their_seat_and_code(table):
    confirm(table, *preview(table, "Numéro;Nom\n901;Adèle"))
    seat = table.seat("Adèle")
    address, page = preview(table, "Numéro;Nom\n901;Béa")
    assert "Number 901 belongs to Adèle" in text_of(page)
    assert confirm(table, address, page).status_code == 422
    page = confirm(table, address, page, renamed="901")
    assert "Ready to import" in text_of(page)
    confirm(table, address, page, renamed="901")
    assert (table.seat("Béa").id, table.seat("Béa").code) == (seat.id, seat.code)


def test_a_mapping_is_previewed_before_it_is_imported(table):
    address, page = preview(table, "Alias;Pécule\nAdèle;12")
    assert "No column gives the character’s name" in text_of(page)
    mapping = {"column-0": "name", "column-1": "credits"}
    page = confirm(table, address, page, **mapping)
    assert "Ready to import" in text_of(page)
    confirm(table, address, page, **mapping)
    assert table.sheet("Adèle").credits == 12


def test_a_faulty_file_cannot_be_confirmed(table):
    entries, seats = table.entries, table.campaign.seats.count()
    address, page = preview(table, "Nom;Crédits\nAdèle;1\nBéa;1.200")
    assert "Line 3, column Crédits, “1.200”" in text_of(page)
    assert confirm(table, address, page).status_code == 422
    assert (table.entries, table.campaign.seats.count()) == (entries, seats)
    assert "has no character" in text_of(upload(table, "Nom"))
    assert "no longer waiting" in table.gm.text(PAGE, file="gone")


def test_the_ledger_is_in_the_campaigns_time_and_for_staff_alone(table, monkeypatch):
    confirm(table, *preview(table, "Nom\nAdèle"))
    monkeypatch.setattr("time.time", lambda: 4_118_155_200)  # 1 July 2100, 20:00 UTC
    table.gm.act("adjust_credits", target=table.id("Adèle"), amount=75, memo="=1+1")
    monkeypatch.undo()
    table.campaign.time_zone = "Asia/Tokyo"
    table.campaign.save()
    *_, last = load_workbook(io.BytesIO(table.gm.get("extranet/ledger.xlsx").content)).active
    assert [cell.value for cell in last[:4]] == [datetime(2100, 7, 2, 5), "(bank)", "Adèle", 75]
    assert (last[5].value, last[5].data_type, last[6].value) == ("=1+1", "s", "EVENTS")
    assert table.gm.get("extranet/roster.xlsx").content.startswith(b"PK")
    for name in ("ledger", "roster"):
        assert table.player("Adèle").get(f"extranet/{name}.xlsx").status_code == 403
