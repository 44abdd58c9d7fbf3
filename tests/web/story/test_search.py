import html
import re

import pytest

from paravent.story.searchable import searched_fields
from paravent.system import load_system, system_ids
from paravent.web.story.search.results import destination_of
from tests.web.people import Table, text_of
from tests.web.story.test_handouts import picture, upload


def results(person, **query):
    """The address of each."""
    response = person.get("search", **query)
    assert response.status_code == 200
    return [html.unescape(each) for each in re.findall(r'class="card result[^"]*" href="([^"]*)"', response.text)]


def link(person, words, **query):
    return html.unescape(re.search(rf'href="([^"]*)">{words}', person.get("search", **query).text)[1])


def follow(person, address):
    return re.findall(r"journal\?at=(\w+)", person.client.get(address).text)


def at(person, *entries):
    return [person.address(f"journal?at={entry['id']}") for entry in entries]


@pytest.mark.parametrize("system", system_ids())
def test_whatever_is_searched_has_a_page_to_lead_to(system):
    assert all(destination_of(kind) for kind in load_system(system).entities.values() if searched_fields(kind))


def test_a_result_marks_its_match_and_leads_to_the_entry(table):
    said, ada = table.gm.act("say", text="<i>L'ex-banquier</i> de Zürich"), table.player("Ada")
    assert ada.address("search") in ada.get("sheets").text
    assert results(ada, search="BANQ zurich") == at(ada, said)
    page = ada.get("search", search="BANQ zurich").text
    assert "&lt;i&gt;L&#x27;ex-<mark>banquier</mark>&lt;/i&gt; de <mark>Zürich</mark>" in page


def test_who_first_named_the_banker_is_one_tap_from_the_results(table):
    ids = [table.gm.act("say", text=f"Le banquier {n}")["id"] for n in range(22)]
    assert follow(table.gm, link(table.gm, "More results", search="banquier")) == ids[1::-1]
    assert follow(table.gm, link(table.gm, "Oldest first", search="banquier")) == ids[:20]
    assert follow(table.gm, link(table.gm, "Next results", search="banquier", kind="journal", oldest=1)) == ids[20:]


def test_the_filters(table):
    gm, ada = table.gm, table.id("Ada")
    first = gm.act("say", text="Le banquier", actor=ada)
    gm.act("end_session")
    second = gm.act("say", text="Le banquier")
    made = gm.act("create", kind="character", values={"name": "Banquier", "npc": True})
    sheet = gm.address(f"sheets/{table.id('Banquier')}")
    assert results(gm, search="banquier") == [sheet, *at(gm, made, second, first)]
    assert results(gm, search="banquier", kind="sheets") == [sheet]
    assert results(gm, search="banquier", evening=1) == results(gm, search="banquier", character=ada) == at(gm, first)
    assert results(gm, evening=2) == at(gm, made, second)
    for odd in ({"evening": "²"}, {"evening": "9" * 5_000}, {"kind": "?"}, {"kind": "sheets", "skip": 1}):
        assert results(gm, search="banquier", **odd) == []


def test_rules_are_found_in_the_readers_language_and_paged(table):
    ada = table.player("Ada")
    assert results(ada, search="dodg", kind="rules")[0] == ada.address("rules#epsilon.dodge")
    assert results(ada, search="esquive", kind="rules") == []
    everything = results(ada, kind="rules")
    assert results(ada, kind="rules", skip=3)[:2] == everything[3:5]


def test_an_undone_entry_says_so(table):
    table.gm.act("check", dice=[3, 4], actor=table.id("Ada"), skill="melee", reason="Serrure")
    table.gm.act("undo")
    assert "result undone" in table.gm.get("search", search="serrure").text


def test_secrets_change_nothing_in_a_players_results(table):
    ada = table.player("Ada")
    table.gm.act("say", text="Le banquier")

    def all_that_she_gets():
        pages = [text_of(ada.get("search", search=typed)) for typed in ("banquier", "b", "dracula")]
        return pages, ada.api("journal?search=banquier").json()

    before = all_that_she_gets()
    table.gm.act("create", kind="character", values={"name": "Dracula", "npc": True, "hidden": True})
    table.gm.act("edit", target=table.id("Ada"), values={"gm_notes": "Fille du banquier"})
    table.gm.act("edit", target=table.id("Bruno"), values={"notes": "Doit tout au banquier"})
    table.gm.act("say", text="Banquier, banquier !", actor=table.id("Dracula"), to=[table.id("Bruno")])
    assert all_that_she_gets() == before
    assert [ada.get("search", character=id).status_code for id in (table.id("Dracula"), "nobody")] == [404, 404]


def test_the_api_gives_the_journals_own_entries_and_takes_any_text(table):
    first, second = (table.gm.act("say", text=text) for text in ("Le Banquier", "L’ex-banquier"))
    assert table.gm.api("journal?search=banquier").json() == [second, first]
    assert table.gm.api(f"journal?search=banquier%00&before={second['id']}").json() == [first]
    assert table.gm.api("journal?search=").json() == table.gm.api("journal").json()
    for typed in ('"', "*", "&|!:", "\0", "🦇", "w" * 10_000):
        assert table.gm.get(f"/api/campaigns/{table.campaign.id}/journal", search=typed).json() == []
        assert results(table.gm, search=typed) == []
    assert "Only the first 20 words" in table.gm.text("search", search=" ".join(map(str, range(21))))


def test_a_live_action_phone_searches_neither_sheets_nor_secret_rules(db):
    table = Table("extranet")
    assert results(table.gm, search="silex")[0] == table.gm.address(f"sheets/{table.id('Silex')}")
    assert results(table.player("Silex"), search="silex") == []
    hacking = [results(each, search="hack", kind="rules") for each in (table.gm, table.player("Silex"))]
    readable = table.player("Silex").get("rules").text
    assert hacking[0]
    assert all(f'id="{address.partition("#")[2]}"' in readable for address in hacking[1])
    assert "Watt" not in table.player("Silex").text("search")


def test_a_recap_is_found_once_published_by_what_each_reader_gets_of_it(table):
    gm, ada, bruno = table.gm, table.player("Ada"), table.player("Bruno")
    pinned = gm.act("say", text="Le notaire ment")
    gm.act("pin_entry", entry=pinned["id"])
    gm.act("write_in_recap", text="Le banquier a fui.\n\n:::mj\nC’est un vampire.\n:::", everyone=True)
    gm.act("write_in_recap", text="Tu as gardé la clef.", to=[table.id("Ada")])
    assert results(gm, search="banquier") == []
    gm.act("publish_recap")
    gm.act("end_session")
    gm.act("withdraw_message", message=pinned["id"])
    recap = [gm.address("evenings/1")]
    for typed, readers in {
        "banquier": (1, 1, 1),
        "clef": (1, 1, 0),
        "vampire": (1, 0, 0),
        "notaire": (0, 0, 0),
    }.items():
        assert [results(each, search=typed) for each in (gm, ada, bruno)] == [recap * reads for reads in readers]
    assert [results(ada, search="banquier", evening=number) for number in (1, 2)] == [recap, []]
    gm.act("withdraw_recap", evening=1)
    assert results(ada, search="banquier") == []


def test_a_scene_and_its_clue_are_found_by_those_who_know_of_them(db):
    table = Table("gumshoe")
    gm, lena = table.gm, table.player("Léna")
    gm.act("prepare_scene", name="Le caveau", gm_notes="Un sarcophage")
    scene = table.id("Le caveau", "scene")
    gm.act("prepare_clue", scene=scene, name="Un ticket", text="Du caveau de Zürich", abilities=["criminology"])
    clue = table.id("Un ticket", "clue")
    assert results(gm, search="sarcophage") == [gm.address(f"scenes/{scene}")]
    assert results(gm, search="zurich", kind="clues") == [gm.address(f"scenes/{scene}#clue-{clue}")]
    assert results(lena, search="caveau") == []
    gm.act("open_scene", scene=scene)
    gm.act("give_clue", clue=clue, to=[table.id("Léna")])
    assert results(lena, search="caveau")[:2] == [
        lena.address(f"gumshoe/case-file#clue-{clue}"),
        lena.address(f"scenes/{scene}"),
    ]
    assert results(lena, search="sarcophage") == []
    assert all(lena.get(address.partition("#")[0]).status_code == 200 for address in results(lena, search="caveau"))


def test_a_player_finds_a_picture_by_its_title_and_never_by_the_name_of_its_file(table):
    gm, ada = table.gm, table.player("Ada")
    file = upload(gm, picture(), "the traitor.png").json()["id"]
    page = [gm.address(f"handouts/{file}")]
    gm.act("show", file=file, to=[table.id("Ada")])
    assert [results(each, search="traitor", kind="files") for each in (gm, ada)] == [page, []]
    gm.act("show", file=file, to=[table.id("Ada")], caption="Le quai")
    assert [results(each, search="quai", kind="files") for each in (ada, table.player("Bruno"))] == [page, []]
