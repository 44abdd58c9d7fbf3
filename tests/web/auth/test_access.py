from pathlib import Path

import pytest
from django.test import Client

from paravent.text.message import Refusal
from paravent.web.hosting.options import Hosting

GM_PAGES = ["seats", "seats/new", "settings", "house/settings", "house/rows/weapons", "sheets/new/character", "do/wait"]


def test_a_player_gets_into_none_of_the_game_masters_pages(table):
    ada = table.player("Ada")
    for path in [*GM_PAGES, f"seats/{table.seat('Ada').id}", f"sheets/{table.id('Bruno')}/edit"]:
        assert (table.gm.get(path).status_code, ada.get(path).status_code, ada.post(path).status_code) == (
            200,
            403,
            403,
        )
    assert ada.post(f"seats/{table.seat('Bruno').id}/dismiss").status_code == 403


def test_a_player_acts_only_for_their_own_characters_and_within_their_rights(table):
    ada, before = table.player("Ada"), table.entries
    for do, fields in [
        ("check", {"actor": table.id("Bruno"), "skill": "Chimie"}),
        ("edit", {"target": table.id("Ada"), "values": {"hp": 99}}),
        ("undo", {}),
        ("attack", {"actor": table.id("Ada"), "target": table.id("Vigile"), "weapon": "knife", "target_dodges": True}),
    ]:
        assert ada.api(f"actions/{do}", {"fields": fields}).status_code == 422
    assert ada.api("actions/roll", {"fields": {"formula": "1d6"}, "dice": [6]}).json()["key"] == "api.dice-gm-only"
    assert table.entries == before


def test_another_site_cannot_send_a_form_or_call_the_api(table):
    client = Client(enforce_csrf_checks=True)
    client.cookies = table.gm.client.cookies
    assert client.post(table.gm.address("do/roll"), {"formula": "1d6"}).status_code == 403
    address = f"/api/campaigns/{table.campaign.id}/actions/roll"
    assert client.post(address, '{"fields": {"formula": "1"}}', content_type="text/plain").status_code == 403
    assert table.gm.api("actions/roll", {"fields": {"formula": "1"}}, key="").json()["key"] == "api.key-needed"
    assert client.post("/api/join", '{"code": "1"}', content_type="text/plain").status_code == 415


@pytest.mark.parametrize("asked", ["//example.org", "https://example.org", "/\\example.org", "javascript:alert(1)"])
def test_no_form_leads_to_another_site(table, asked):
    assert table.gm.post("/prefer", language="en", next=asked).url == "/"
    assert table.gm.post("do/roll", formula="1", next=asked).url.startswith("/c/")


@pytest.mark.parametrize(
    ("options", "allowed", "refused"),
    [
        ({}, ["localhost", "127.0.0.1", "[::1]"], ["example.org", "192.168.1.4", "127.0.0.1.example.org", "a b"]),
        ({"lan": True}, ["192.168.1.4", "localhost"], ["example.org"]),
        ({"public_url": "https://Table.example.org/"}, ["table.example.org", "127.0.0.1"], ["example.org"]),
    ],
)
def test_the_table_answers_only_to_its_own_names(client, settings, options, allowed, refused):
    settings.HOSTING = Hosting(Path(), **options)
    for hosts, status in ((allowed, 200), (refused, 400)):
        assert {client.get("/health", headers={"Host": f"{host}:8000"}).status_code for host in hosts} == {status}


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://example.org", "https://example.org/jeu", "http://a:b", "http://["]
)
def test_a_public_url_must_be_a_bare_origin(url):
    with pytest.raises(Refusal) as refusal:
        Hosting(Path(), public_url=url)
    assert refusal.value.message.key == "serve.bad-url"
