"""The pages of notes, as each seat meets them."""

import json
import re
from io import BytesIO
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from paravent.store.maintenance.consistency import faults_of
from paravent.system import system_ids
from paravent.web.hosting.django_settings import MAX_NOTE
from tests.web.people import Table, hidden_field, text_of


def players(table):
    seats = table.campaign.seats.filter(is_gm=False).order_by("name")[:2]
    return [(table.player(seat.name), seat.characters[0]) for seat in seats]


def write(person, name="Port", **fields):
    response = person.tap("notes/write", name=name, **fields)
    assert response.status_code == 200, text_of(response)
    return json.loads(response["HX-Trigger"])["written"]["page"]


def main(response):
    return re.sub(r'name="(once|csrf\w+)" value="[^"]*"', "", response.content.decode().partition("<main")[2])


def picture(person, colour):
    Image.new("RGB", (8, 8), colour).save(out := BytesIO(), "PNG")
    return person.post("upload", file=SimpleUploadedFile("a.png", out.getvalue())).json()["id"]


@pytest.mark.parametrize("system", system_ids())
def test_a_player_keeps_notes_that_only_the_gm_also_reads(db, system):
    table = Table(system)
    (author, character), (other, _) = players(table)
    name = next(each.name for each in table.entities("character") if each.id == character)
    page = write(author, text=f"**Mine**, [[{name.upper()}]]", tags="Leads")
    for reader in (author, table.gm):
        assert f'<strong>Mine</strong>, <a href="{reader.address(f"sheets/{character}")}">' in main(reader.get(page))
        assert "Port" in reader.text(f"sheets/{character}").partition("What links here")[2]
        start = "scenes" if reader is table.gm and system != "extranet" else ""  # where the story's tab leads
        assert reader.address("notes") + '"' in reader.client.get(reader.address(start), follow=True).content.decode()
    assert {other.get(page + end).status_code for end in ("", "/write", "/share", "/versions")} == {404}
    assert "Port" not in other.text("notes")
    assert "Leads" not in other.text("notes") + other.text("notes/write")
    assert author.tap(f"{page}/share", everyone="on").status_code == (422 if system == "extranet" else 200)


def test_nothing_of_a_passage_reaches_a_player(table):
    (player, character), _ = players(table)
    shown, hidden = picture(table.gm, "red"), picture(table.gm, "blue")
    text, docks = f"Fog ![](attachment:{shown})", write(table.gm, "Docks", everyone="on")
    page = write(table.gm, text=text, to=character, readers_edit="on")
    paths = [page, docks, f"{page}/write", f"{page}/versions", "notes", "journal"]

    def all_known():
        kinds = [player.api(f"entities/{kind}").json() for kind in ("note", "note_version", "attachment")]
        return [main(player.get(path)) for path in paths], kinds

    before = all_known()
    table.gm.tap(f"{page}/write", text=f"{text}\r\n:::mj\r\nTraitor [[Docks]] ![](attachment:{hidden})\r\n:::")
    assert all_known() == before
    assert [player.get(f"files/{id}").status_code for id in (shown, hidden)] == [200, 404]
    assert player.tap(f"{page}/write", text=f"![](attachment:{hidden})").status_code == 422
    assert "Traitor" in table.gm.text(page)
    assert "Traitor" not in table.gm.text(page, **{"as": "players"})
    draft = {"text": "Open\n:::mj\nTraitor"}
    assert "Traitor" in text_of(table.gm.tap("notes/preview", **draft))
    assert text_of(table.gm.tap("notes/preview", as_players=1, **draft)) == "As players read it Open"
    assert list(faults_of(table.campaign)) == []


def test_a_note_whose_picture_was_deleted_can_still_be_previewed(table):
    file = picture(table.gm, "red")
    note = write(table.gm, text=(text := f"![](attachment:{file})")).rpartition("/")[2]
    for do in ("bin_file", "delete_file"):
        table.gm.act(do, file=file)
    for typed in (text, f"{text} Fog"):
        assert "<article" in table.gm.tap("notes/preview", note=note, text=typed).content.decode()


def test_a_picture_moved_into_a_passage_is_closed_to_players(table):
    (player, _), file = players(table)[0], picture(table.gm, "red")
    page = write(table.gm, text=f"His face: ![](attachment:{file})", everyone="on")
    assert player.get(f"files/{file}").status_code == 200
    table.gm.tap(f"{page}/write", text=f"His face:\n:::mj\n![Not yet](attachment:{file})\n:::")
    assert player.get(f"files/{file}").status_code == 404


def test_a_link_to_a_secret_note_reads_like_a_link_to_nothing(table):
    (player, _), _ = players(table)
    page = write(table.gm, text="[[Vault]]", everyone="on")
    before = main(player.get(page))
    write(table.gm, "Vault")
    assert main(player.get(page)) == before
    assert ">Vault</a>" in main(table.gm.get(page))


def test_a_clash_is_told_and_an_earlier_version_comes_back(table):
    page = write(table.gm, text="One")
    base = hidden_field(table.gm.get(f"{page}/write"), "base")
    for text in ("Two", "Three"):
        table.gm.tap(f"{page}/write", base=base, text=text)
    assert re.search("Both versions are kept.* Two Three", table.gm.text(page))
    assert "One Two" not in table.gm.text(f"{page}/versions", at=base)
    editor = table.gm.get(f"{page}/write", **{"from": base})
    assert "\nOne</textarea>" in main(editor)
    table.gm.tap(f"{page}/write", base=hidden_field(editor, "base"), text="One")
    assert table.entities("note")[-1].text == "One"


def test_the_list_is_filtered_by_a_tag_whatever_its_accents(table):
    write(table.gm, "Harbour", tags="Cité")
    write(table.gm, "Forest", tags="wild")
    listed = table.gm.text("notes", tag="cite")
    assert ("Harbour" in listed, "Forest" in listed) == (True, False)


def test_a_note_at_the_limit_fits_in_a_request_in_any_script(table):
    fields = {"name": "𝄞" * 60, "text": f"{'𝄞' * 20_000}\r\n:::mj\r\n{'𝄞' * 20_000}\r\n:::"}
    assert max(len(urlencode(fields)), len(json.dumps(fields))) < MAX_NOTE
    write(table.gm, **fields)
    assert "at most 20" in text_of(table.gm.tap("notes/write", name="A", text="a" * 20_001))
