"""Seats' tokens, and the API's description."""

import re

import pytest
from django.conf import settings
from django.contrib.auth.models import User

from tests.web.people import text_of

ROLL = {"fields": {"formula": "1d6"}}


def bot_of(person):
    """A program given the token that this person's page shows."""
    token = re.search(r'id="token">([^<]+)', person.get("token").content.decode())[1]
    return bearing(person.table.stranger(), token)


def bearing(person, token):
    person.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return person


def test_a_token_acts_as_its_seat_until_a_new_code(table):
    ada = table.player("Ada")
    assert f'href="{ada.address("token")}"' in ada.get().content.decode()
    bot = bot_of(ada)
    assert bot.act("roll", formula="1")["author"] == "Ada"
    assert [each["seat"]["name"] for each in bot.get("/api/campaigns").json()] == ["Ada"]
    assert bot.get("token").status_code == 302  # it opens no page
    table.gm.post(f"seats/{table.seat('Ada').id}/dismiss")
    assert bot.api("actions/roll", ROLL).status_code == 401


def test_joining_gives_both_a_token_and_a_cookie(table):
    guest = table.stranger()
    joined = guest.client.post("/api/join", {"code": table.seat("Ada").code}, content_type="application/json").json()
    for person in (guest, bearing(table.stranger(), joined["token"])):
        assert person.act("roll", formula="1")["author"] == "Ada"


def test_a_game_masters_token_ends_on_request_or_with_the_password(table):
    first = bot_of(table.gm)
    table.gm.post("token")
    second = bot_of(table.gm)
    assert [bot.api("journal").status_code for bot in (first, second)] == [401, 200]
    User.objects.update(password="another")
    assert second.api("journal").status_code == 401


@pytest.mark.parametrize("token", ["", "é", "{gm}", "{gm}." + "0" * 40, "{gm}.{signature}"])
def test_a_wrong_token_is_refused_even_beside_a_right_cookie(table, token):
    signature = bot_of(table.player("Ada")).client.defaults["HTTP_AUTHORIZATION"].partition(".")[2]
    response = bearing(table.gm, token.format(gm=table.seat("EVENTS").id, signature=signature)).api("journal")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_the_page_shows_every_route_of_the_description_with_its_answers(table):
    stranger = table.stranger()
    page = stranger.get("/api/docs")
    for path, operations in stranger.get("/api/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            assert f"{method.upper()} {path} {operation['description']}" in text_of(page)
            assert {"200", "404"} <= set(operation["responses"])
    assert "200 Entry[] 401, 404 Error" in text_of(page)
    assert not re.search(r'(src|href)="(http|//)', page.content.decode())


@pytest.mark.parametrize("path", ["nothing", "entities/a/b", "entities/%00", "journal?before=%00"])
def test_a_wrong_address_is_answered_in_json(table, path):
    response = table.gm.api(path)
    assert (response.status_code, list(response.json())) == (404, ["error"])


def test_a_made_up_cookie_is_no_login(table):
    stranger = table.stranger()
    stranger.client.cookies[settings.SESSION_COOKIE_NAME] = "x" * 32
    assert stranger.get("/api/campaigns").status_code == 401
