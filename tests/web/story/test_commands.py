"""What the command box is given to search, and which buttons declare a key."""

import html
import re

import pytest
from django.utils import translation

from paravent.web.rendering.responses import words
from tests.web.people import Table

A_PLAYERS_OWN = {"start_character", "propose_character", "fill_in_character", "submit_character", "discard_character"}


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


def test_a_game_master_is_led_to_where_a_handout_is_shown_and_a_recap_published(table):
    gm = found(table.gm)
    assert gm["Show"] == table.gm.address("handouts")
    assert gm["Publish the recap"] == table.gm.address("evenings")
    assert "Publish the recap" not in found(table.player("Ada"))


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["epsilon", "gumshoe", "cyber", "extranet"])
def test_a_game_master_finds_every_action_by_its_title(game):
    table = Table(game)
    reply, gm = table.gm.get("commands"), found(table.gm)
    sendable = reply.context["visit"].view.commands()
    with translation.override("en"):
        missing = {do for do, kind in sendable.items() if words(kind.title()) not in gm}
    assert missing - A_PLAYERS_OWN == set()
    if game == "gumshoe":
        assert gm["Control room"] == table.gm.address("gumshoe/board")
        assert gm["Board"] == table.gm.address("board")


def test_no_page_carries_the_list_before_it_is_asked_for(table):
    assert b"do/start_fight" not in table.gm.get("sheets").content
