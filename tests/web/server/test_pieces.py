"""A live update brings only the pieces that the browser lacks."""

import re
from importlib.resources import files

import pytest

from paravent.store.models import ScreenLink
from paravent.web.server.pieces import HEADER, STARTS
from tests.web.maps.test_table_map import Floor
from tests.web.people import Table
from tests.web.pieces import MOST_NAMED, Holding, sent_in


@pytest.fixture
def floor(db):
    floor = Floor("cyber", "Ines")
    floor.place("Kader", "C5")
    return floor


def get(person, path, headers=None):
    return person.client.get(person.address(path), headers={"HX-Request": "true"} | (headers or {}))


def update(person, path, before):
    """What is spelled out, and the text that the browser makes of it."""
    held = Holding(before)
    reply = get(person, path, held.headers)
    return "".join(sent_in(reply.content)), held.whole(reply)


def test_after_a_move_every_map_is_sent_the_one_token_that_moved(floor):
    floor.gm.post("screen", change="open")
    screen = floor.table.stranger(), f"/tv/{ScreenLink.objects.get().code}/parts"
    editor = floor.gm, f"maps/{floor.id}/edit"
    readers = [(floor.player, "table/stage"), (floor.gm, f"table/stage?map={floor.id}"), editor, screen]
    before = [get(*reader).content for reader in readers]
    floor.player.act("move", actor=floor.hero, to="D3")
    for reader, text in zip(readers, before, strict=True):
        sent, whole = update(*reader, text)
        assert b'"name":"Kader","label"' in whole
        assert re.findall(r'"name":"(\w+)","label"', sent) == ["Ines"]
        assert "<li" not in sent
        assert whole == get(*reader).content


def test_the_journal_is_sent_its_new_entry_and_an_unchanged_part_nothing(floor):
    before = get(floor.player, "table/journal").content
    assert update(floor.player, "table/journal", before) == ("", before)
    entry = floor.player.act("move", actor=floor.hero, to="D3")["id"]
    sent, _ = update(floor.player, "table/journal", before)
    assert re.findall(r'id="entry-(\w+)"', sent) == [entry]


def test_a_form_is_sent_a_new_key_but_not_its_fields(db):
    gm = Table("epsilon").gm
    before = get(gm, "do/wait").content
    sent, whole = update(gm, "do/wait", before)
    old, new = (set(re.findall(rb'name="once" value="(.+?)"', text)) for text in (before, whole))
    assert new
    assert not old & new
    assert b"<label" in whole
    assert "<label" not in sent


def test_naming_the_pieces_of_another_seat_tells_nothing_of_them(floor):
    floor.place("Vigile", "M3")
    secret = get(floor.gm, f"table/stage?map={floor.id}").content
    assert b'"name":"Vigile"' in secret
    assert update(floor.player, "table/stage", secret)[1] == get(floor.player, "table/stage").content


def test_a_malformed_list_a_refusal_and_the_api_are_answered_whole(floor):
    whole = get(floor.player, "table/stage").content
    for named in ("", "0", "00000000 1", "zzzzzzzz é", "zzzzzzzz -1", "zzzzzzzz" + " 1" * 1001):
        assert get(floor.player, "table/stage", {HEADER: named}).content == whole
    for path in ("table/nothing", f"/api/campaigns/{floor.table.campaign.id}/entities/map"):
        assert get(floor.player, path, Holding(whole).headers).content == get(floor.player, path).content


def test_the_script_cuts_where_the_server_does_and_keeps_its_header_short():
    script = (files("paravent.web") / "static/paravent/pieces.js").read_text("utf-8")
    assert f"STARTS = /{STARTS.pattern.decode()}/g;" in script
    assert f"MOST_NAMED = {MOST_NAMED};" in script
    assert len(Holding(b"".join(b"<li>row number %d" % row for row in range(2000))).headers[HEADER]) < 4000
