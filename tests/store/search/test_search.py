"""CI runs these on PostgreSQL too, which must give the same answers."""

from io import BytesIO
from itertools import count

import pytest
from django.db import connection

from paravent.store.database import full_text, sql
from paravent.store.ledger import writing
from paravent.store.ledger.reading import viewpoint_of
from paravent.store.ledger.search import finding, indexing, terms
from paravent.store.maintenance.consistency import faults_of, faults_of_database
from paravent.store.models import SearchText, StoredEntry
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.removing import remove
from paravent.store.transfer.saving_imports import admit
from paravent.story.notes.note import NoteView
from paravent.text.searching import Query
from tests.store.table import set_table

_keys = count()


def act(table, seat, do, /, dice=None, **fields):
    return writing.act(seat, table.action(do, **fields), str(next(_keys)), dice)


def say(table, text, seat=None, **fields):
    return act(table, seat or table.gm, "say", text=text, **fields)


def found(seat, typed, language="fr", name="", size=50, **options):
    search = finding.Search(Query.typed(typed), language, name)
    return [post.id for post in finding.posts(seat.campaign, seat.role, search, size=size, **options)]


def titles(seat, typed, name=""):
    search = finding.Search(Query.typed(typed), "fr", name)
    proposed = list(finding.proposed_entities(seat.campaign, search))
    return [each.texts[0] for each in finding.entities(viewpoint_of(seat), search, proposed)]


def exported(campaign):
    file = BytesIO()
    exporting.export(campaign, file)
    return file.getvalue()


def test_words_are_found_whatever_their_case_and_accents(table):
    said = say(table, "L'ex-banquier de Zürich a du cœur 🔑, à Москва.")
    for typed in ("BANQUIER", "zurich", "coeur", "b z", "ban", "l’ex", "🔑", "москва"):
        assert found(table.ada, typed) == [said], typed
    assert found(table.ada, "banquier genève") == found(table.ada, "quier") == []


def test_what_is_typed_is_only_text(table):
    said = say(table, "Le banquier")
    for typed in ('"banquier', "banquier*", "-banquier", "(banquier:", "!banquier&|", "banquier\0", "'banquier'\\"):
        assert found(table.ada, typed) == [said], typed
    many = " ".join(f"m{n}" for n in range(2_000))
    for typed in ("banquier NEAR le", "banquier OR x", "NOT banquier", "terms:banquier", "é" * 10_000, many, "%z"):
        assert found(table.ada, typed) == [], typed


def test_our_own_words_are_those_of_the_readers_language(table):
    whispered = say(table, "Psst", to=table.ada.characters)
    assert found(table.ada, "narrateur") == found(table.ada, "narrator", "en") == [whispered]
    assert found(table.ada, "narrator") == found(table.ada, "narrateur", "en") == []


def test_an_outcome_is_found_by_the_words_in_which_the_journal_tells_it(table):
    rolled = act(table, table.ada, "check", [4, 5], actor=table.ada.characters[0], skill="melee", difficulty=2)
    assert found(table.bruno, "ada réussit son jet") == [rolled]


def test_a_whisper_is_found_by_its_readers_alone(table):
    to_ada, to_gm = say(table, "La taupe", to=table.ada.characters), say(table, "Une taupe ?", table.bruno, to=[])
    assert [found(seat, "taupe") for seat in (table.gm, table.ada, table.bruno)] == [[to_gm, to_ada], [to_ada], [to_gm]]


def test_a_reduced_line_is_searched_as_its_reader_gets_it(table):
    said = say(table, "Halte", actor=table.create("Dracula", npc=True, hidden=True), to=table.ada.characters)
    assert found(table.ada, "halte") == found(table.ada, "voix") == found(table.gm, "dracula halte") == [said]
    assert found(table.ada, "dracula") == found(table.ada, "", name="Dracula") == []


def test_pages_are_full_however_many_secrets_match_between_them(table, monkeypatch):
    spy = table.create("Espion", npc=True, hidden=True)
    table.bruno.characters.append(spy)
    readable = []
    for _ in range(4):
        readable.append(say(table, "Un espion !"))
        say(table, "Un espion", to=[])
        # The index proposes this one to Ada, since it has a line for her and the word is in another's.
        say(table, "Bonsoir", actor=spy, to=[*table.ada.characters, spy])
    monkeypatch.setattr(finding, "_PROPOSED", 2)
    assert found(table.ada, "espion", size=3) == readable[:0:-1]
    assert found(table.ada, "espion", size=3, past=readable[1]) == readable[:1]
    assert found(table.ada, "espion", size=3, oldest_first=True) == readable[:3]
    assert found(table.ada, "espion", size=3, oldest_first=True, past=readable[2]) == readable[3:]
    assert found(table.ada, "espion", past="unknown") == []


@pytest.mark.parametrize("indexed_between", [True, False])
def test_a_message_is_found_by_its_current_words(table, indexed_between):
    said, later = say(table, "Le banquier", table.ada), say(table, "Un notaire")
    if indexed_between:
        assert found(table.gm, "banquier") == [said]
    act(table, table.ada, "edit_message", message=said, text="Le notaire")
    assert (found(table.gm, "banquier"), found(table.gm, "notaire")) == ([], [later, said])
    act(table, table.ada, "withdraw_message", message=said)
    assert found(table.gm, "notaire") == [later]
    act(table, table.ada, "restore_message", message=said)
    assert found(table.bruno, "notaire") == [later, said]


def test_the_character_filter_takes_the_entries_that_name_them(table):
    first, second = (table.create(name, npc=True) for name in ("Garde", "Garde 2"))
    said = say(table, "Halte", actor=first)
    say(table, "Halte, dit le garde", actor=second)
    assert found(table.ada, "halte", name="Garde") == [said]


def test_the_character_filter_follows_the_renamings_that_the_seat_read(table):
    spy, said = table.create("Dracula", npc=True, hidden=True), []
    for values in ({"name": "Garde"}, {"hidden": False}, {"name": "Paul"}, {"name": "Paul Roux"}):
        said.append(say(table, "Halte", actor=spy))
        act(table, table.gm, "edit", target=spy, values=values)
    said.append(say(table, "Halte", actor=spy))
    say(table, "Halte", actor=table.create("Garde", npc=True))
    assert found(table.gm, "halte", name="Paul Roux", oldest_first=True) == said
    assert found(table.ada, "halte", name="Paul Roux", oldest_first=True) == said[2:]
    assert found(table.gm, "halte", name="Paul Roux", past=said[3], size=2) == [said[2], said[1]]


def test_an_undone_entry_is_marked_and_its_replay_stays_in_its_evening(table):
    rolled = act(table, table.gm, "check", [3, 4], actor=table.ada.characters[0], skill="melee", reason="Serrure")
    act(table, table.gm, "end_session")
    said = say(table, "La serrure")
    act(table, table.gm, "undo", entry=rolled)
    replayed = act(table, table.gm, "redo", entry=rolled)
    assert found(table.ada, "serrure", evening=1) == [replayed, rolled]
    assert {said, replayed, rolled}.intersection(found(table.ada, "serrure", evening=2)) == {said}
    assert found(table.ada, "serrure", evening=3) == []
    search = finding.Search(Query.typed("serrure"), "fr")
    posts = finding.posts(table.campaign, table.ada.role, search, size=5, evening=1)
    assert [post.undone for post in posts] == [False, True]


def test_a_sheet_is_found_by_the_fields_that_the_seat_is_shown(table):
    act(table, table.gm, "edit", target=table.ada.characters[0], values={"notes": "Née à Riga", "gm_notes": "Taupe"})
    table.create("Riga", npc=True, hidden=True)
    seats = table.gm, table.ada, table.bruno
    assert [titles(seat, "riga") for seat in seats] == [["Riga", "Ada"], ["Ada"], []]
    assert [titles(seat, "taupe") for seat in seats] == [["Ada"], [], []]
    act(table, table.gm, "undo")
    assert titles(table.gm, "riga") == ["Ada"]
    act(table, table.gm, "undo")
    assert titles(table.gm, "riga") == []


def test_a_sheet_follows_the_title_of_its_weapon(table):
    act(
        table,
        table.gm,
        "set_row",
        table="weapons",
        key="lame",
        values={"name": "Rapière", "skill": "melee", "damage": "1d6"},
    )
    table.create("Cyrano", gear=["lame"])
    assert titles(table.gm, "rapiere") == ["Cyrano"]
    act(table, table.gm, "set_row", table="weapons", key="lame", values={"name": "Fleuret"})
    assert (titles(table.gm, "rapiere"), titles(table.gm, "fleuret")) == ([], ["Cyrano"])


def test_a_text_with_too_many_terms_for_the_index_is_still_found(table, monkeypatch):
    monkeypatch.setattr(terms, "_MOST_BYTES", 10)
    said = say(table, "Le banquier", to=table.ada.characters)
    assert (found(table.ada, "banquier"), found(table.bruno, "banquier"), titles(table.ada, "ada")) == (
        [said],
        [],
        ["Ada"],
    )


def test_a_damaged_entry_stops_no_search(table):
    damaged, said = say(table, "Le banquier"), say(table, "Le banquier")
    StoredEntry.objects.filter(id=damaged).update(json="{", changes="[1")
    assert found(table.ada, "banquier") == [said]


def test_the_index_is_not_exported_and_an_import_over_the_campaign_makes_it_again(table):
    said = say(table, "Le banquier")
    before = exported(table.campaign)
    assert found(table.ada, "banquier") == [said]
    assert len(exported(table.campaign)) == pytest.approx(len(before), abs=8)
    say(table, "Le notaire")
    table.create("Notaire")
    assert len(found(table.gm, "notaire")) == 2
    admit(importing.read(BytesIO(before)), None, overwrite=True)
    assert (found(table.gm, "notaire"), titles(table.gm, "notaire")) == ([], [])
    later = say(table, "Un autre banquier")
    assert found(table.ada, "banquier") == [later, said]
    assert [*faults_of_database(), *faults_of(table.campaign)] == []


def test_another_release_makes_the_index_again(table, monkeypatch):
    said = say(table, "Le banquier")
    indexing.catch_up(table.campaign)
    SearchText.objects.update(terms="")
    monkeypatch.setattr(indexing, "_release", lambda: "next")
    assert found(table.ada, "banquier") == [said]


def test_the_index_is_each_campaigns_own_and_goes_with_it(table, tmp_path):
    table.gm.account.delete()
    other = set_table()
    say(table, "Le banquier Rothko")
    said = say(other, "Le banquier")
    assert len(found(table.ada, "banquier")) == 1
    assert found(other.ada, "banquier") == [said]
    remove(table.campaign, tmp_path)
    assert full_text.matching("t.id", full_text.beginning("bfrothko")) == []
    if connection.vendor == "sqlite":
        assert not [block for (block,) in sql.rows("SELECT block FROM store_searchterms_data") if b"rothko" in block]
    assert found(other.ada, "banquier") == [said]


def test_play_keeps_the_index_close_behind(table):
    while table.length() < 20:
        say(table, "Le banquier")
    assert SearchText.objects.filter(kind="").count() == 20


def test_a_live_action_game_indexes_nothing_until_a_search_which_keeps_its_secrets(camp):
    for _ in range(20):
        paid = camp.act("Rex", "transfer", actor="Rex", to="Sam", amount=1)
    assert not SearchText.objects.exists()
    rex, tia, staff = (camp.campaign.seats.get(name=name) for name in ("Rex", "Tia", "MJ"))
    assert found(rex, "sam", size=1) == found(staff, "rex sam", size=1) == [paid]
    assert paid not in found(tia, "sam")


def test_a_note_is_found_by_what_its_reader_sees_of_it(table):
    text = "Le **banquier** de [[Dracula|son maître]].\n\n::: mj\nC’est un vampire.\n:::"
    act(table, table.gm, "write_note", name="Rothko", text=text, tags=["Suspect"], everyone=True)
    act(table, table.ada, "write_note", name="Banquier ?", text="Un vampire ?")
    seats = table.gm, table.ada, table.bruno
    assert [titles(seat, "banquier") for seat in seats] == [
        ["Banquier ?", "Rothko"],
        ["Banquier ?", "Rothko"],
        ["Rothko"],
    ]
    assert [titles(seat, "vampire") for seat in seats] == [["Banquier ?", "Rothko"], ["Banquier ?"], []]
    assert (titles(table.bruno, "suspect maitre"), titles(table.bruno, "dracula")) == (["Rothko"], [])
    note = next(each.id for each in viewpoint_of(table.gm).find(NoteView) if each.title == "Rothko")
    act(table, table.gm, "edit_note", note=note, text="Le notaire d’Ada")
    assert (titles(table.bruno, "banquier"), titles(table.bruno, "notaire", name="Ada")) == ([], ["Rothko"])
    assert titles(table.bruno, "notaire", name="Bruno") == []
    act(table, table.gm, "delete_note", note=note)
    assert titles(table.gm, "rothko") == []
    act(table, table.gm, "restore_note", note=note)
    assert titles(table.bruno, "notaire") == ["Rothko"]
