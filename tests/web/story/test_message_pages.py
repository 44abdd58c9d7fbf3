"""The box, a message's current words wherever it is read, and where a seat stopped reading."""

import re
from io import BytesIO

from paravent.store.models import Seat
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from tests.web.people import Table, hidden_field, text_of


def html(person, path="", **query):
    return person.get(path, **query).content.decode()


def entries_on(person, path="journal", **query):
    return re.findall(r'id="entry-(\w+)"', html(person, path, **query))


def unread(person, path="journal"):
    return re.search(r'data-unread="(.*?)"', html(person, path))[1].split()


def test_the_box_says_once_and_whispers_as_soon_as_a_reader_is_ticked(table):
    ada, bruno, before = table.player("Ada"), table.player("Bruno"), len(table.entries)
    for _ in range(2):
        ada.tap("say", once="same", words="First\r\n<b>second</b>", speaker=table.id("Ada"))
    assert len(table.entries) == before + 1
    assert "<blockquote>First\n&lt;b&gt;second&lt;/b&gt;</blockquote>" in html(bruno)
    assert bruno.api("journal").json()[0]["lines"][0]["speech"] == "First\n<b>second</b>"
    page = bruno.text("journal")
    ada.tap("say", words="Psst", whisper="on")
    ada.tap("say", words="Psst", reader=table.id("Vigile"))
    assert ada.tap("say", words="/w Vigile Psst").status_code == 422
    assert bruno.text("journal") == page
    assert table.gm.text("journal").count("Psst") == 2


def test_each_roll_in_a_sentence_shows_its_own_total(table, faces):
    faces(1, 2, 3)
    reply = table.player("Ada").tap("say", words="/r 1d4 first\nthen [[1d6+10]] and [[1d8+20]].")
    assert "first then 1d6+10 → 12 and 1d8+20 → 23." in text_of(reply)


def test_a_player_on_real_dice_is_asked_for_those_of_a_message(table):
    Seat.objects.update(may_type_dice=True)
    ada = table.player("Ada")
    ada.tap("dice/real", real_dice="on")
    assert ada.tap("say", words="I jump", roll="1d6").status_code == 202
    back = ada.post("dice", digest=hidden_field(ada.get("dice"), "digest"), held=0, face0=5).url
    page = ada.client.get(back)
    assert "Ada rolls 1d6 (5) = 5 (typed in)" in text_of(page)
    assert b'data-sent="I jump' in page.content


def test_every_way_of_reading_gives_the_current_words(table, faces):
    ada, bruno = table.player("Ada"), table.player("Bruno")
    faces(4)
    id = ada.act("say", text="Mistake [[1d6]]")["id"]

    def readings():
        pages = [html(who, path) for who in (ada, bruno, table.gm) for path in ("", "journal", "table/journal")]
        return [*pages, html(table.stranger(), f"/p/{id}"), bruno.api("journal").content.decode()]

    assert [who.get(f"journal/{id}/edit").status_code for who in (ada, bruno, table.gm)] == [200, 404, 404]
    ada.tap("do/edit_message", message=id, text="Mended [[1d6]]")
    assert all("Mended" in each and "edited" in each and "Mistake" not in each for each in readings())
    table.gm.tap("do/withdraw_message", message=id)
    assert all("withdrawn" in each and "Mended" not in each and "1d6" in each for each in readings())
    assert "Mended" not in html(ada, "journal", done=id) + ada.api("entities/message").content.decode()


def test_the_box_lists_only_whom_the_seat_knows(table):
    ada = table.player("Ada")
    version = re.search(r"version=(\w+)", html(ada))[1]
    table.gm.act("create", kind="character", values={"name": "Shade", "npc": True, "hidden": True})
    assert ada.get("say/people", version=version).status_code == 204
    table.gm.act("edit", target=table.id("Shade"), values={"hidden": False})
    assert "Shade" in ada.text("say/people", version=version)


def test_the_journal_opens_at_an_entry_and_pages_both_ways(table):
    ada = table.player("Ada")
    said = [table.gm.act("say", text=f"Line {number}")["id"] for number in range(40)][::-1]
    secret = table.gm.act("say", text="Secret", to=[])["id"]
    shown = entries_on(ada, at=said[20])
    assert shown == said[5:35]
    assert all(link in html(ada, "journal", at=said[20]) for link in (f"after={said[5]}", f"before={said[34]}"))
    assert entries_on(ada, after=said[5])[:6] == said[:6]
    assert [ada.get("journal", at=id).status_code for id in (secret, "none")] == [404, 404]


def test_the_mark_moves_only_forwards_when_told_and_counts_no_secret(table):
    ada = table.player("Ada")
    first, *later = (table.gm.act("say", text=f"Line {number}")["id"] for number in range(15))
    assert "You stopped reading" not in ada.text()
    ada.post("read", entry=first)
    secret = table.gm.act("say", text="Secret", to=[])["id"]
    assert unread(ada, "") == unread(ada) == later
    assert "14 unread entries" in ada.text()
    assert f"journal?at={later[0]}" in html(ada)
    assert re.search("Line 1 .* You stopped reading here .* Line 0", ada.text("journal"))
    assert [ada.post("read", entry=id).status_code for id in (later[-2], first, secret)] == [204, 204, 404]
    assert unread(ada) == later[-1:]


def test_what_one_did_oneself_is_no_news(table):
    ada = table.player("Ada")
    ada.post("read", entry=table.gm.act("say", text="Start")["id"])
    own = [ada.act("say", text="Mine")["id"] for _ in range(4)]
    assert not re.search("unread entr|You stopped reading", ada.text())
    news = table.gm.act("say", text="Answer")["id"]
    own += [ada.act("say", text="Mine")["id"] for _ in range(14)]
    for page in (html(ada), html(ada, "journal")):
        assert "1 unread entry" in page
        assert f"journal?at={news}" in page
        assert f'data-own="{" ".join(own)}"' in page
    Seat.objects.update(name="Ada")
    assert "19 unread entries" in ada.text()


def test_a_copied_message_has_its_totals_among_its_words(table):
    ada = table.player("Ada")
    id = table.gm.act("say", text="She jumps [[2d6]] metres", dice=[2, 4])["id"]
    assert "[i]She jumps (2d6 = 6) metres[/i]" in html(ada, "journal/ticked", entry=id)
    table.gm.act("edit_message", message=id, text="She falls [[2d6]] metres")
    assert "[i]She falls (2d6 = 6) metres[/i]" in html(ada, "journal/ticked", entry=id)


def test_an_export_carries_the_current_words_and_the_mark(table):
    ada, file = table.player("Ada"), BytesIO()
    id = ada.act("say", text="Mistake")["id"]
    edit = ada.act("edit_message", message=id, text="Mended")["id"]
    ada.post("read", entry=id)
    exporting.export(table.campaign, file)
    Seat.objects.update(last_read="")
    admit(importing.read(BytesIO(file.getvalue())), None)
    assert unread(ada) == [edit]
    assert "Mended" in ada.text()


def test_the_larp_has_no_box(db):
    gm = Table("extranet").gm
    assert (gm.tap("say", words="Hello").status_code, gm.get("say/people").status_code) == (404, 404)
