"""What the command box is given to search, and which buttons declare a key."""

import html
import re

import pytest

from tests.web.people import Table


def found(person):
    links = re.findall(r'<a href="([^"]*)"[^>]*>(.*?)</a>', person.get("commands").content.decode())
    return {html.unescape(re.sub("<.*?>", "", title)): html.unescape(address) for address, title in links}


def test_a_seat_finds_its_pages_its_actions_and_the_characters_that_it_knows(table):
    table.gm.act("edit", target=table.id("Bruno"), values={"hidden": True})
    gm, ada = found(table.gm), found(table.player("Ada"))
    assert gm["Bruno"] == table.gm.address(f"sheets/{table.id('Bruno')}")
    assert {"Ada", "Journal", "Notes"} <= gm.keys() & ada.keys()
    assert "Bruno" not in ada
    assert gm["House rules"] == table.gm.address("house")
    for path in ("do/start_fight", "do/next_round", "seats", "scenes", "print/party"):
        assert table.gm.address(path) in gm.values()
        assert table.gm.address(path) not in ada.values()
    assert table.gm.address("do/attack") in ada.values()


@pytest.mark.django_db
def test_in_the_larp_only_a_hacker_finds_hacking():
    table = Table("extranet")
    table.gm.act("edit", target=table.id("Nyx"), values={"skills": ["hacking"]})
    assert "Hacking" in found(table.player("Nyx"))
    table.gm.act("edit", target=table.id("Nyx"), values={"skills": [], "programs": {}})
    assert "hack" not in str(found(table.player("Nyx"))).lower()


def test_no_page_carries_the_list_before_it_is_asked_for(table):
    assert b"do/start_fight" not in table.gm.get("sheets").content
