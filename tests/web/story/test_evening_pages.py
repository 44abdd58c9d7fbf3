"""The pages of evenings, and what the table and the journal show of them."""

import html
import re

from tests.web.people import Table, hidden_field, text_of


def links(response, to):
    return [html.unescape(each) for each in re.findall(rf'href="([^"]*{to}[^"]*)"', response.content.decode())]


def end(gm, number, /, **changed):
    shown = {"name": "", "number": number}
    seen = {f"seen-{name}": value for name, value in shown.items()}
    return gm.tap(f"evenings/{number}/title", serial=1, end=1, **seen, **shown | changed)


def test_the_table_leads_to_titling_and_ending_the_evening_once(table):
    gm, ada = table.gm, table.player("Ada")
    assert "End the evening" in gm.text(links(gm.get(), "/title")[0])
    assert end(gm, 1, name="Le <quai>", number="12").status_code == 200
    assert "Evening 12 has already ended." in text_of(end(gm, 1))
    assert gm.get("evenings", serial=1).url.endswith("/evenings/12")
    assert re.search("Evening 13 Under way Evening 12: Le <quai>", ada.text("evenings"))
    ada.act("say", text="Bonsoir")
    assert re.search("Bonsoir.*Evening 12: Le <quai>.*The evening ends", ada.text("journal"))
    assert ada.get(links(ada.get("evenings/12"), r"\?at=")[0]).status_code == 200
    assert [ada.get(f"evenings/{each}").status_code for each in ("1", "14", "x", "12/title")] == [404, 404, 404, 403]


def test_a_recap_is_reworded_previewed_and_published(table):
    gm, ada = table.gm, table.player("Ada")
    gm.act("join_fight", actor=table.id("Tireur embusqué"))
    gm.act("edit", target=table.id("Vigile"), values={"hp": -1})
    gm.act("end_session")
    gm.act("edit", target=table.id("Tireur embusqué"), values={"hidden": False})
    draft = gm.get("evenings/1")
    assert re.search("Tireur embusqué.*?GM only.*?Everyone else", text_of(draft))
    form = gm.get(links(draft, "/reword")[-1])
    assert "Who will read it? Everyone" in text_of(form)
    fields = {name: hidden_field(form, name) for name in ("item", "readers")}
    assert gm.tap("evenings/1/reword", text="Le vigile **tombe**.", seen="", **fields).status_code == 200
    gm.tap("evenings/1/write", text="On te suit.", readers="chosen", to=table.id("Bruno"))
    assert "Only Bruno" in gm.text("evenings/1")
    assert "On te suit" in gm.text("evenings/1", **{"as": table.seat("Bruno").id})
    assert "tombe" not in ada.text("evenings/1", **{"as": ""}) + ada.text()
    assert "Previously" not in ada.text()

    gm.tap("do/publish_recap", evening=1)
    assert "Recap published" in gm.text("evenings/1")
    (last,) = links(ada.get(), "published")
    for page in (ada.text(last), gm.text(links(gm.get(), "published")[0]), str(ada.api("entities/recap").json())):
        assert [each in page for each in ("tombe", "The fight is not over", "Tireur", "On te suit")] == [1, 1, 0, 0]
    ada.client.cookies["language"] = "fr"
    assert "Le combat n’est pas terminé." in ada.text(last)


def test_only_the_game_master_pins_and_sees_pins(table):
    gm, ada = table.gm, table.player("Ada")
    said = ada.act("say", text="Le banquier ment")["id"]
    before = ada.text("journal")
    assert ("Pin to the recap" in gm.text("journal"), "Pin to the recap" in before) == (True, False)
    gm.tap("do/pin_entry", entry=said)
    assert re.search("Pinned.*Le banquier ment.*Unpin", gm.text("journal"))
    assert ada.text("journal") == before
    assert "Le banquier ment" in gm.text("evenings/1")


def test_the_board_of_gumshoe_ends_the_evening_that_it_shows(db):
    assert "{&quot;evening&quot;: 2}" in Table("gumshoe").gm.get("gumshoe/board").content.decode()
