"""What a printed sheet holds, and for whom. tests/browser/test_paper_and_keys.py counts its pages."""

from dataclasses import replace

import pytest

from paravent.web.auth.visit import Visit
from paravent.web.screens import screens_of
from tests.web.people import Table


def printed(person, name, **query):
    return person.text(f"sheets/{person.table.id(name)}/print", **query)


def test_the_game_masters_notes_print_only_when_the_game_master_asks(table):
    table.gm.act("edit", target=table.id("Ada"), values={"notes": "Likes tea", "gm_notes": "A clone"})
    for text in (printed(table.gm, "Ada"), printed(table.player("Ada"), "Ada", version="gm")):
        assert "Likes tea" in text
        assert "A clone" not in text
    assert "A clone" in printed(table.gm, "Ada", version="gm")


def test_notes_keep_their_lines_and_stay_text(table):
    table.gm.act("edit", target=table.id("Ada"), values={"notes": "Tea\n<b>Rope"})
    assert b"Tea\n&lt;b&gt;Rope" in table.gm.get(f"sheets/{table.id('Ada')}/print").content


def test_a_hidden_sheet_does_not_exist_for_a_players_printer(table):
    table.gm.act("edit", target=table.id("Bruno"), values={"hidden": True})
    assert table.player("Ada").get(f"sheets/{table.id('Bruno')}/print").status_code == 404


def test_a_party_of_nine_takes_a_second_page(table):
    for _ in range(8 - sum(not each.npc for each in table.entities("character"))):
        table.gm.act("clone", target=table.id("Ada"))
    assert table.gm.get("print/party").content.count(b'class="a4"') == 1
    table.gm.act("clone", target=table.id("Ada"))
    assert table.gm.get("print/party").content.count(b'class="a4"') == 2


def test_the_dead_are_no_longer_of_the_party(table):
    table.gm.act("edit", target=table.id("Bruno"), values={"hp": -50})
    party = table.gm.text("print/party")
    assert ("Ada" in party, "Bruno" in party) == (True, False)


def test_a_game_that_lays_out_no_sheet_gets_one_from_its_declaration(table, monkeypatch):
    monkeypatch.setattr(Visit, "screens", replace(screens_of("epsilon"), paper=None))
    table.gm.act("edit", target=table.id("Ada"), values={"strength": 7, "skills": {"Chess": 4}, "gm_notes": "A clone"})
    filled, blank = printed(table.gm, "Ada"), table.gm.text("print/blank")
    assert "Strength 7" in filled
    assert "Chess 4" in filled
    assert "A clone" not in filled
    assert "Strength" in blank
    assert "secret" not in blank


@pytest.mark.django_db
def test_a_blank_cyberpunk_sheet_follows_the_house_rules_and_a_filled_one_counts_implants():
    table = Table("cyber")
    table.gm.act("edit", target=table.id("Ines"), values={"strength": 14, "implants": ["arm"], "isolated": []})
    assert "Strength 16 +3" in printed(table.gm, "Ines")
    assert "Vitality" not in table.gm.text("print/blank")
    table.gm.act("set_house", values={"vitality": True})
    assert "Vitality" in table.gm.text("print/blank")
    assert "Vitality" in printed(table.gm, "Ines")


@pytest.mark.django_db
def test_a_spys_sheet_lists_their_contacts():
    table = Table("gumshoe")
    table.gm.act("name_contact", actor=table.id("Léna"), name="Irène", description="a forger", points=2)
    assert "Irène (a forger)" in printed(table.gm, "Léna")


@pytest.mark.django_db
def test_in_the_larp_a_hackers_sheet_looks_like_any_other():
    table = Table("extranet")
    nyx = table.sheet("Nyx")
    table.gm.act("edit", target=nyx.id, values={"skills": ["hacking", "geology"], "notes": "A spy"})
    hackers = printed(table.gm, "Nyx"), table.gm.text("print/party")
    whole = printed(table.player("Nyx"), "Nyx", version="secrets")
    assert all(secret in whole and secret not in hackers[0] for secret in ("A spy", nyx.scan_code, nyx.contact_code))
    table.gm.act("edit", target=nyx.id, values={"skills": ["geology"], "programs": {}, "notes": "", "debt": 12})
    assert hackers == (printed(table.gm, "Nyx"), table.gm.text("print/party"))
    assert "hack" not in (table.gm.text("print/blank") + table.player("Nyx").text("print/blank")).lower()
