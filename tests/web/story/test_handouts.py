"""Files and handouts, as each seat meets them."""

import asyncio
import os
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from paravent.store.maintenance.consistency import faults_of
from paravent.store.models import Campaign, StoredFile
from paravent.story.handouts import room
from tests.web.people import Table, text_of
from tests.web.sockets import Call, whole_application


def picture(colour="red"):
    Image.new("RGB", (640, 480), colour).save(out := BytesIO(), "PNG")
    return out.getvalue()


def pdf(size=0):
    return b"%PDF-1.4\n" + os.urandom(size) + b"\n%%EOF\n"


def upload(person, data, name="the traitor.png"):
    return person.post("upload", file=SimpleUploadedFile(name, data))


def stored(person, data):
    return upload(person, data).json()["id"]


def dialog(person, **fields):
    return person.post("handouts/unseen", **fields)


def all_known_to(person):
    lists = [person.api(path).json() for path in ("entities/attachment", "entities/handout", "journal")]
    return repr(lists) + person.text("handouts") + text_of(dialog(person))


@pytest.fixture
def ada(table):
    return table.player("Ada")


@pytest.fixture
def bruno(table):
    return table.player("Bruno")


def test_a_picture_reaches_only_those_it_is_shown_to_and_never_under_its_files_name(table, ada, bruno):
    before, id = all_known_to(bruno), stored(table.gm, picture())
    assert ada.get(f"files/{id}").status_code == 404
    assert "the traitor" in table.gm.text("handouts")
    assert table.gm.post(f"handouts/{id}", to=[table.id("Ada")]).status_code == 302
    assert Image.open(BytesIO(ada.get(f"files/{id}").content)).size == (640, 480)
    assert Image.open(BytesIO(ada.get(f"files/{id}", small=1).content)).size == (320, 240)
    assert "traitor" not in all_known_to(ada) + ada.text(f"handouts/{id}")
    table.gm.post(f"handouts/{id}", retitle="", caption="A stranger")
    assert "A stranger" in ada.text("handouts")
    assert all_known_to(bruno) == before
    for path in (f"files/{id}", f"files/{id}?small", f"handouts/{id}"):
        assert bruno.client.get(bruno.address(path)).status_code == 404
    assert Table("epsilon").gm.get(f"files/{id}").status_code == 404


def test_a_browser_must_ask_again_before_it_reuses_a_file(table, ada, bruno):
    id = stored(table.gm, picture())
    table.gm.act("show", file=id, to=[table.id("Ada")])
    first = ada.get(f"files/{id}")
    assert (first["Cache-Control"], first["Vary"]) == ("private, no-cache", "Cookie")
    again = [
        who.client.get(who.address(f"files/{id}"), headers={"If-None-Match": first["ETag"]}) for who in (ada, bruno)
    ]
    assert [each.status_code for each in again] == [304, 404]


def test_nobody_is_ticked_and_showing_nobody_keeps_the_title_that_was_typed(table):
    id = stored(table.gm, picture())
    assert not re.search(r'name="(to|everyone)"[^>]* checked', table.gm.get(f"handouts/{id}").content.decode())
    before = table.entities("handout")
    refused = table.gm.post(f"handouts/{id}", caption="The letter")
    assert (refused.status_code, table.entities("handout")) == (422, before)
    assert 'value="The letter"' in refused.content.decode()


def test_players_do_not_learn_who_else_has_it_and_taking_it_back_from_one_tells_no_other(table, ada, bruno):
    id = stored(table.gm, picture())
    table.gm.act("show", file=id, to=[table.id("Ada"), table.id("Bruno")], caption="The letter")
    assert [line["text"] for line in ada.api("journal").json()[0]["lines"]] == ["The GM shows you The letter."]
    assert table.id("Bruno") not in all_known_to(ada)
    assert "The letter Ada, Bruno" in table.gm.text("handouts")
    before = all_known_to(ada)
    assert table.gm.tap("do/take_back", file=id, to=table.id("Bruno")).status_code == 200
    assert all_known_to(ada) == before
    assert (bruno.get(f"files/{id}").status_code, dialog(bruno).status_code) == (404, 204)


def test_a_handout_opens_until_it_is_closed_and_stays_in_the_folder(table, ada):
    table.gm.act("show", file=(id := stored(table.gm, picture())), everyone=True, caption="The map")
    assert b"data-unseen" in ada.get("sheets").content
    assert "The map" in text_of(dialog(ada))
    assert dialog(ada, seen=table.entities("handout")[-1].id).status_code == 204
    assert b"data-unseen" not in ada.get("sheets").content
    table.gm.act("show", file=id, to=[table.id("Ada")])
    assert dialog(ada).status_code == 200
    assert ada.text("handouts").count("The map") == 1
    table.gm.act("take_back", file=id)
    assert ada.get(f"files/{id}").status_code == 404


def test_a_pdf_is_kept_whole_and_cannot_run_among_our_pages(table):
    table.gm.act("retitle_file", file=(id := stored(table.gm, data := pdf(50))), caption='Reçu "1"\r\nX: y')
    served = table.gm.get(f"files/{id}")
    assert (served.content, served["Content-Type"]) == (data, "application/pdf")
    assert served["Content-Disposition"] == "attachment; filename*=utf-8''Re%C3%A7u%20%221%22%20X%3A%20y.pdf"
    assert "sandbox" in served["Content-Security-Policy"]


def test_a_bad_file_is_refused_with_its_cause(table):
    entries = table.entries
    for data, cause in ((b"", "empty"), (b"<svg/>", "neither a picture"), (pdf(2_000)[:1_500], "damaged")):
        assert cause in upload(table.gm, data).json()["error"]
    assert (table.entries, StoredFile.objects.count()) == (entries, 0)


def test_the_same_upload_is_stored_once_and_tells_nothing_of_anothers_copy(table, ada):
    assert stored(table.gm, picture()) == stored(table.gm, picture()) != stored(ada, picture())
    assert StoredFile.objects.count() == 2


def test_no_action_makes_a_file_or_takes_anothers(table, ada, bruno):
    fields = {"digest": "", "file_name": "", "media": "pdf", "size": 0}
    assert table.gm.api("actions/add_file", {"fields": fields}).status_code == 422
    table.gm.act("show", file=(id := stored(ada, picture())), to=[table.id("Bruno")])
    assert table.id("Bruno") not in all_known_to(ada)
    for do in ("retitle_file", "bin_file", "restore_file", "delete_file"):
        assert bruno.api(f"actions/{do}", {"fields": {"file": id}}).json()["key"] == "file.refused.not-yours"
    assert ada.api("actions/show", {"fields": {"file": id, "everyone": True}}).json()["key"] == "engine.gm-only"


def test_room_is_shared_out_and_won_back_by_way_of_the_bin(table, ada, bruno, monkeypatch):
    monkeypatch.setattr(room, "MEGABYTE", 100)
    id = stored(table.gm, pdf(49_000))
    assert "500 MB" in upload(table.gm, pdf(1_900)).json()["error"]
    assert stored(ada, pdf(1_900))
    assert "20 MB" in upload(ada, pdf(200)).json()["error"]
    assert stored(bruno, pdf(1_900))
    table.gm.act("show", file=id, to=[table.id("Ada")])
    assert table.gm.api("actions/delete_file", {"fields": {"file": id}}).json()["key"] == "file.refused.not-binned"
    table.gm.act("bin_file", file=id)
    assert ada.api("journal").json()[0]["lines"][0]["text"] == "File moved to the bin: PDF."
    assert ada.get(f"files/{id}").status_code == 404
    table.gm.act("restore_file", file=id)
    assert ada.get(f"files/{id}").status_code == 200
    table.gm.act("bin_file", file=id)
    assert "Delete for good" in table.gm.text(f"handouts/{id}")
    table.gm.act("delete_file", file=id)
    assert not StoredFile.objects.filter(id=id).exists()
    assert stored(table.gm, pdf(49_000))


def test_a_larps_files_travel_with_its_export_and_a_lost_one_is_reported(db):
    table = Table("extranet")
    silex, ids = table.player("Silex"), [stored(table.gm, data) for data in (picture(), pdf(2_100_000))]
    table.gm.act("show", file=ids[0], to=[table.id("Silex")], caption="Wanted")
    files, export = (
        [table.gm.get(f"files/{id}").content for id in ids],
        b"".join(table.gm.get("export").streaming_content),
    )
    Campaign.objects.all().delete()
    table.gm.post("/import", campaign=BytesIO(export))
    assert [table.gm.get(f"files/{id}").content for id in ids] == files
    silex.post("/join", code=table.seat("Silex").code)
    assert "Wanted" in text_of(dialog(silex))
    assert list(faults_of(table.campaign)) == []
    StoredFile.objects.filter(id=ids[1]).delete()
    assert [(fault.key, fault.values["id"]) for fault in faults_of(table.campaign)] == [("file.lost", ids[1])]


def test_only_a_seat_may_send_a_file_and_only_an_account_a_campaign(transactional_db, monkeypatch):
    table, app = Table("epsilon"), whole_application(monkeypatch)
    ada, here = table.player("Ada").client.cookies, f"/c/{table.campaign.id}"

    async def status(path, cookies):
        async with Call(app, path, cookies, method="POST", body=b"x", more=True) as call:
            return call.status

    # The body never ends, so the answer comes without it.
    for path, cookies in ((f"{here}/upload", {}), ("/import", {}), ("/import", ada), (f"{here}/import", ada)):
        assert asyncio.run(status(path, cookies)) == 403


def test_a_seats_stream_tells_of_its_own_handouts_and_of_those_it_missed(transactional_db, monkeypatch):
    table, app = Table("extranet"), whole_application(monkeypatch)
    path, silex = f"/c/{table.campaign.id}/live", table.player("Silex").client.cookies
    fields = {"file": stored(table.gm, picture()), "to": [table.id("Silex")]}

    async def hear():
        async with Call(app, path, silex) as here:
            await here.next()
            await asyncio.to_thread(table.gm.act, "show", **fields)
            told = [await here.next(), await here.next()]
        async with Call(app, path, silex) as back:
            return [b"event: shown" in each["body"] for each in (*told, await back.next(), await back.next())]

    assert asyncio.run(hear()) == [False, True, False, True]


def note_by(table, person, **fields):
    person.act("write_note", name="The will", **fields)
    return table.entities("note")[-1].id


def test_a_note_is_shown_with_its_pictures_and_without_the_game_masters_passages(table, ada, bruno):
    seal, forgery = stored(table.gm, picture()), stored(table.gm, picture("blue"))
    text = f"All to **Paul**. ![](attachment:{seal})\n\n:::mj\nIt is forged. ![](attachment:{forgery})\n:::"
    id = note_by(table, table.gm, text=text, to=[table.id("Bruno")])
    assert table.gm.post(f"handouts/{id}", to=[table.id("Ada"), table.id("Bruno")]).status_code == 302
    assert "All to Paul" in text_of(dialog(ada))
    assert "forged" not in all_known_to(ada) + ada.text(f"handouts/{id}")
    assert [ada.get(f"files/{each}").status_code for each in (seal, forgery)] == [200, 404]
    table.gm.act("take_back", note=id)
    assert [who.get(f"files/{seal}").status_code for who in (ada, bruno)] == [404, 200]


def test_a_picture_that_is_taken_back_is_kept_by_no_note_or_card_of_a_player(table, ada, bruno):
    table.gm.act("show", file=(id := stored(table.gm, picture())), to=[table.id("Ada")])
    note = note_by(table, ada, text=(text := f"![](attachment:{id})"), everyone=True)
    ada.act("pin_to_board", subject=id)
    table.gm.act("edit_note", note=note, text=f"{text} Seen.")
    assert [who.get(f"files/{id}").status_code for who in (ada, bruno)] == [200, 404]
    assert [f"files/{id}" in who.get(f"notes/{note}").content.decode() for who in (ada, bruno)] == [True, False]
    table.gm.act("take_back", file=id)
    ada.act("edit_note", note=note, text=f"{text} Gone.")
    assert [who.get(f"files/{id}").status_code for who in (ada, bruno)] == [404, 404]
    assert ada.api("entities/board_card").json() == []


def test_a_players_edit_keeps_the_game_masters_picture_until_the_game_master_removes_it(table, ada, bruno):
    own, id = stored(ada, picture("blue")), stored(table.gm, picture())
    note = note_by(table, ada, text=(mine := f"![](attachment:{own})"))
    table.gm.act("edit_note", note=note, text=(both := f"{mine}\n![](attachment:{id})"))
    ada.act("edit_note", note=note, text=f"{both} Who?")
    ada.act("share_note", note=note, everyone=True)
    assert [bruno.get(f"files/{each}").status_code for each in (own, id)] == [200, 200]
    base = table.entities("note")[-1].last_version
    table.gm.act("edit_note", note=note, text=mine)
    ada.act("edit_note", note=note, base=base, text=f"{both} Paul!")
    assert "Paul!" in bruno.text(f"notes/{note}")
    assert [who.get(f"files/{id}").status_code for who in (ada, bruno)] == [404, 404]


def test_a_note_that_is_no_longer_shared_leaves_the_folder_and_one_in_the_bin_is_not_shown(table, ada):
    table.gm.act("show", note=(id := note_by(table, table.gm)), everyone=True)
    table.gm.act("share_note", note=id, to=[table.id("Bruno")])
    assert "The will" not in ada.text("handouts")
    assert "The will Bruno" in table.gm.text("handouts")
    table.gm.act("delete_note", note=id)
    assert table.gm.api("actions/show", {"fields": {"note": id, "everyone": True}}).status_code == 422


def test_an_author_is_told_when_a_picture_of_an_earlier_version_goes_to_the_bin(table, ada):
    id = stored(table.gm, picture())
    ada.act("write_note", name="Diary")
    for who, text in ((table.gm, f"![](attachment:{id})"), (ada, "Nothing.")):
        who.act("edit_note", note=table.entities("note")[-1].id, text=text)
    assert ada.get(f"files/{id}").status_code == 200
    assert table.gm.act("bin_file", file=id)["id"] == ada.api("journal").json()[0]["id"]
