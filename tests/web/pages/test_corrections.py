import html
import re
from io import BytesIO

import pytest

from paravent.store.maintenance.consistency import faults_of
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from tests.web.people import Table, hidden_field, text_of


def shoot(table):
    """4 + 5 + 2 against 2 + 3 + 3 + 1: the pistol's 3 + 1 leaves Vigile 5 of his 9."""
    fields = {"actor": table.id("Ada"), "target": table.id("Vigile"), "weapon": "light_pistol"}
    return table.gm.act("attack", dice=[4, 5, 2, 3, 3], **fields)["id"]


def form_of(person, path):
    """What a browser would send of a form left as it is, but for its lists."""
    page = person.get(path).content.decode()
    boxes = re.findall(r'<input type="checkbox" name="(\w+)"[^>]* checked', page)
    inputs = re.findall(r'<input type="(?:text|number|hidden)" name="(\w+)" value="([^"]*)"', page)
    selects = re.findall(r'<select name="(\w+)"(?:(?!</select>).)*?value="([^"]*)" selected', page, re.DOTALL)
    return {name: html.unescape(value) for name, value in inputs + selects} | dict.fromkeys(boxes, "on")


def previewed(table, path, **changes):
    response = table.gm.post(path, **form_of(table.gm, path) | changes)
    assert response.status_code == 302, text_of(response)
    return response.url


def test_an_action_is_corrected_after_a_preview_that_changes_nothing(table):
    entry = shoot(table)
    length, preview = len(table.entries), previewed(table, f"journal/{entry}/correct/action", attack_penalty=2)
    assert "Vigile: Hit points 5 → 9." in text_of(table.gm.client.get(preview))
    assert (len(table.entries), table.sheet("Vigile").hp) == (length, 5)
    for _ in range(2):
        assert table.gm.post(preview, once="same").status_code == 302
    assert (len(table.entries), table.sheet("Vigile").hp) == (length + 2, 9)
    assert "already been undone" in text_of(table.gm.post(preview))


def test_a_form_left_as_it_is_corrects_nothing(table):
    entry = shoot(table)
    for part in ("action", "dice"):
        path = f"journal/{entry}/correct/{part}"
        assert "Nothing was changed" in text_of(table.gm.post(path, **form_of(table.gm, path)))


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber"])
def test_every_page_of_every_entry_of_a_demo_opens(db, system):
    table = Table(system)
    pages = re.findall(r'href="([^"]*/correct)"', table.gm.get("journal").content.decode())
    assert pages
    for page in pages:
        links = re.findall(r'href="([^"]*/correct/[^"]*)"', table.gm.get(page).content.decode())
        assert links
        for link in links[:5]:
            assert table.gm.client.get(html.unescape(link)).status_code == 200, link


def test_the_sheet_is_shown_as_it_was_then(table):
    entry = shoot(table)
    assert form_of(table.gm, f"journal/{entry}/correct/sheets/{table.id('Vigile')}")["hp"] == "9"


def test_a_misread_die_is_retyped_throw_by_throw(table):
    path = f"journal/{shoot(table)}/correct/dice"
    assert "Number of dice to type here: 2." in text_of(
        table.gm.post(path, **form_of(table.gm, path) | {"throw0": "4"})
    )
    table.gm.post(previewed(table, path, throw2="5"))
    assert table.sheet("Vigile").hp == 3


def test_an_edit_made_since_is_offered_to_be_moved_earlier(table):
    entry = shoot(table)
    table.gm.act("edit", target=table.id("Vigile"), values={"armour": 3})
    link = re.search(r'href="([^"]*backdate[^"]*)"', table.gm.get(f"journal/{entry}/correct").content.decode())[1]
    table.gm.post(html.unescape(link))
    assert (table.sheet("Vigile").hp, table.sheet("Vigile").armour) == (9, 3)


@pytest.mark.parametrize("change", ["", "[]", "{", '{"values": 3}', '{"entry": 1, "odd": 2}', "[" * 5_000])
def test_an_address_that_was_tampered_with_is_refused(table, change):
    assert table.gm.get(f"journal/{shoot(table)}/correct/preview", change=change).status_code in (404, 422)


def test_a_sealed_spend_is_not_opened_by_correcting_it(db):
    table = Table("gumshoe")
    runner, pursuer = table.id("Max"), table.id("Garde")
    for fight in table.entities("fight"):
        table.gm.act("end_fight", fight=fight.id)
    table.gm.act("start_chase", runner=runner, pursuer=pursuer, ability="athletics")
    entry = table.player("Max").act("chase_spend", actor=runner, spend=2)["id"]
    assert "still sealed" in table.gm.text(f"journal/{entry}/correct/action")


@pytest.mark.parametrize("way", ["redo", "correct"])
def test_both_permanent_links_tell_the_whole_correction(table, way):
    table.gm.act("create", kind="character", values={"name": "Passant"})
    entry, guard, bystander = shoot(table), table.id("Vigile"), table.id("Passant")
    if way == "redo":
        table.gm.act("undo")
        table.gm.act("edit", target=guard, values={"armour": 3})
        table.gm.act("edit", target=bystander, values={"side": "Traître"})
        table.gm.act("redo")
    else:
        table.gm.act("correct", entry=entry, target=guard, sheet={"armour": 3})
    for link in (entry, table.entries[-1]):
        page = table.stranger().text(f"/p/{link}")
        assert re.search(r"replaced.*Vigile loses 4.*Armour 1 → 3.*played again.*Ada attacks Vigile", page)
        assert "Traître" not in page


def test_the_permanent_link_keeps_a_closed_sheets_correction_secret(table):
    table.gm.act("edit", target=table.id("Vigile"), values={"open_sheet": False})
    entry = shoot(table)
    table.gm.act("correct", entry=entry, target=table.id("Vigile"), sheet={"armour": 3})
    for reader, path in ((table.stranger(), f"/p/{entry}"), (table.player("Ada"), "journal")):
        assert "1 → 3" not in reader.text(path)


def test_a_result_on_screen_is_struck_out_once_it_is_undone(table):
    entry, ada = shoot(table), table.player("Ada")
    assert f"journal/{entry}/notice" in ada.get(done=entry).content.decode()
    assert ada.get(f"journal/{entry}/notice").status_code == 204
    table.gm.act("undo")
    assert 'class="post undone"' in ada.get(f"journal/{entry}/notice").content.decode()


def test_two_people_editing_one_note_lose_nothing(table):
    ada, path = table.player("Ada"), f"sheets/{table.id('Ada')}/edit"
    form = {"belongings": table.sheet("Ada").belongings, "as_shown": hidden_field(ada.get(path), "as_shown")}
    table.gm.act("edit", target=table.id("Ada"), values={"notes": "Le banquier ment."})
    refused = ada.post(path, notes="Le code est 12.", **form)
    assert (refused.status_code, table.sheet("Ada").notes) == (422, "Le banquier ment.")
    offered = re.search(r'<textarea name="notes"[^>]*>\n(.*?)</textarea>', refused.content.decode(), re.DOTALL)[1]
    ada.post(path, notes=offered, **form | {"as_shown": hidden_field(refused, "as_shown")})
    assert table.sheet("Ada").notes == "Le banquier ment.\nLe code est 12."


def on_real_dice(person):
    person.post("dice/real", real_dice="on")
    return person


def type_dice(person, page, faces):
    return person.post("dice", faces=faces, **{name: hidden_field(page, name) for name in ("digest", "held", "roll")})


def test_a_game_master_on_real_dice_is_asked_only_for_the_new_die(table):
    fields = {"actor": table.id("Ada"), "target": table.id("Vigile"), "weapon": "light_pistol"}
    miss = table.gm.act("attack", dice=[1, 2, 2, 3], **fields)["id"]
    gm = on_real_dice(table.gm)
    gm.post(previewed(table, f"journal/{miss}/correct/dice", throw0="4 5"))
    assert (table.entries[-1], "1d6" in gm.text("dice")) == (miss, True)
    type_dice(gm, gm.get("dice"), "3")
    assert table.sheet("Vigile").hp == 5


def test_a_corrected_campaign_is_imported_whole_and_can_be_corrected_again(table):
    table.gm.act("correct", entry=shoot(table), faces=[4, 5, 2, 3, 5])
    exporting.export(table.campaign, file := BytesIO())
    table.campaign = admit(importing.read(BytesIO(file.getvalue())), None, overwrite=True)
    table.gm.act("correct", faces=[4, 5, 2, 3, 1])
    assert (table.sheet("Vigile").hp, list(faults_of(table.campaign))) == (7, [])


def test_a_preview_that_stops_for_a_die_shows_that_the_miss_becomes_a_hit(table):
    fields = {"actor": table.id("Ada"), "target": table.id("Vigile"), "weapon": "light_pistol"}
    path = f"journal/{table.gm.act('attack', dice=[1, 2, 2, 3], **fields)['id']}/correct/dice"
    page = text_of(table.gm.client.get(previewed(table, path, throw0="6 5")))
    assert re.search(r"The attack hits Vigile.*The preview stops here.*Ada, damage — 1d6", page)
