"""What each seat learns of a note, and may do with it."""

import pytest

from paravent.story.notes.links import link_finder, linking_to
from paravent.story.notes.note import Note, NoteVersion, NoteView
from paravent.text.message import Refusal
from tests.table import Table

PASSAGE = ":::mj\nHe works for [[Bob]].\n:::"


class Epsilon(Table):
    system_id = "epsilon"

    def write(self, title="Port", text="", **fields):
        self.do("write_note", name=title, text=text, **fields)
        return self.game().find(Note)[-1].id

    def note(self, player, title="Port"):
        return next((each for each in self.viewpoint(player).find(NoteView) if each.title == title), None)

    def edit(self, by="GM", **fields):
        self.do("edit_note", by=by, **{"note": "Port"} | fields)

    def history(self, player):
        return [version["text"] for version in self.shown(player, NoteVersion)]

    def leads(self, player, name, title="Port"):
        target = link_finder(self.viewpoint(player), self.note(player, title))(name)
        return target and target.id

    def backlinks(self, player, id):
        return [note.title for note in linking_to(self.viewpoint(player), id)]

    def refusal(self, do, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(do, **fields)
        return getattr(refused.value.cause, "key", "")


@pytest.fixture
def table():
    return Epsilon(Ada={}, Bob={}, Éloi={"npc": True, "hidden": True})


@pytest.mark.parametrize(
    ("fields", "readers"),
    [({}, []), ({"by": "Ada"}, ["Ada"]), ({"to": ["Bob"]}, ["Bob"]), ({"by": "Ada", "everyone": True}, ["Ada", "Bob"])],
)
def test_a_note_is_for_its_author_the_gm_and_those_chosen(table, fields, readers):
    table.write(**fields)
    for knows in (table.note, table.read, table.history):
        assert [player for player in ("GM", "Ada", "Bob") if knows(player)] == ["GM", *readers]


def test_only_players_characters_are_offered_as_readers(table):
    assert [option.value for option in table.offer("GM", "write_note").field("to").offered] == [
        table.id("Ada"),
        table.id("Bob"),
    ]


def test_adding_a_passage_changes_nothing_for_a_player(table):
    table.write(text="One\n\nTwo", by="Ada")
    before = table.shown("Ada", Note), table.shown("Ada", NoteVersion)
    table.edit(text=f"One\n\n{PASSAGE}\n\nTwo")
    assert (table.shown("Ada", Note), table.shown("Ada", NoteVersion)) == before
    assert (table.read("Ada"), table.read()) == ([], ["Note edited: Port."])
    assert (table.backlinks("Ada", table.id("Bob")), table.backlinks("GM", table.id("Bob"))) == ([], ["Port"])


def test_a_player_neither_sees_nor_loses_a_passage_and_has_all_their_room(table):
    table.write(text=f"One\n:::mj\n{'s' * 20_000}\n:::\nTwo", everyone=True, readers_edit=True)
    table.edit("Ada", text="p" * 20_000)
    assert table.note("Ada").text == "p" * 20_000
    assert "s" * 20_000 in table.note("GM").text
    assert table.refusal("edit_note", by="Ada", note="Port", text="p" * 20_001) == "note.refused.too-long"


def test_a_player_cannot_write_a_passage(table):
    assert table.refusal("write_note", by="Ada", name="Mine", text=PASSAGE) == "note.refused.mark"


@pytest.mark.parametrize(
    ("shown", "hidden"), [("\nHe lies.", "He lies."), (" He lies.", "He lies."), ("\nHe lies.", "- **He lies.** Why?")]
)
def test_words_moved_into_a_passage_leave_the_players_history(table, shown, hidden):
    table.write(text=f"One{shown}", everyone=True)
    table.edit(text=f"One\n:::mj\n{hidden}\n:::")
    assert table.history("Ada") == ["One"]
    assert len(table.history("GM")) == 2


@pytest.mark.parametrize(
    "change", [{"text": "One"}, {"text": "One\n:::mj\nHe is a liar.\n:::"}, {"name": "Docks"}, {"tags": ""}]
)
def test_what_the_gm_removes_or_rewords_leaves_the_players_history(table, change):
    table.write(text="One\nHe lies.", tags="traitor", everyone=True)
    table.edit(**change)
    assert [len(table.history(player)) for player in ("GM", "Ada")] == [2, 1]


def test_an_author_keeps_their_own_versions_and_an_edit_from_a_closed_one_is_merged(table):
    table.write(text="One\nTwo", by="Ada", everyone=True, readers_edit=True)
    table.edit(text="One\nTwo\nHe lies.")
    base = table.note("Bob").version_id
    table.edit(text="One\nTwo")
    table.edit("Bob", base=base, text="ONE\nTwo\nHe lies.")
    assert table.history("Bob") == ["One\nTwo", "ONE\nTwo"]
    assert table.history("Ada") == ["One\nTwo", "One\nTwo", "ONE\nTwo"]


def test_a_version_written_while_the_note_was_secret_stays_secret(table):
    table.write(text="He lies.")
    table.edit(text="He smiles.")
    table.do("share_note", note="Port", to=["Ada"])
    assert (table.read("Ada"), table.read("Bob")) == (["The note Port is shared with you."], [])
    table.edit(text="He smiles. He waves.")
    assert table.history("Ada") == ["He smiles.", "He smiles. He waves."]
    assert ["at" in version for version in table.shown("Ada", NoteVersion)] == [False, True]
    table.do("share_note", note="Port")
    assert table.read("Ada")
    assert table.history("Ada") == []


def test_two_edits_from_one_version_are_merged(table):
    table.write(text="One\nTwo\nThree", tags="a, b", by="Ada")
    base = table.note("Ada").version_id
    table.edit(base=base, name="Docks", text=f"ONE\n{PASSAGE}\nTwo\nThree GM", tags="a, b, c")
    table.edit("Ada", note="Docks", base=base, name="Port", text="One\nTwo\nThree Ada", tags="b, d")
    note = table.note("GM", "Docks")
    assert (note.text, note.tags) == (f"ONE\n{PASSAGE}\nTwo\nThree GM\nThree Ada", ("b", "d", "c"))
    assert "both versions are kept" in table.read("Ada")[0]


def test_the_same_edit_twice_makes_one_version(table):
    table.write(text="One")
    base = table.note("GM").version_id
    for _ in range(2):
        table.edit(base=base, text="One\nTwo")
    assert table.history("GM") == ["One", "One\nTwo"]


def test_a_draft_of_an_unknown_version_adds_to_the_note(table):
    table.write(text="One\nTwo\nEnd")
    table.edit(base="gone", text="One\nThree\nEnd")
    assert table.note("GM").text == "One\nTwo\nThree\nEnd"


def test_readers_edit_only_if_the_author_says_so_and_never_share_or_delete(table):
    table.write(by="Ada", to=["Bob"])
    assert table.refusal("edit_note", by="Bob", note="Port", text="x") == "note.refused.read-only"
    table.do("share_note", by="Ada", note="Port", to=["Bob"], readers_edit=True)
    table.edit("Bob", text="x")
    for do in ("share_note", "delete_note"):
        assert table.refusal(do, by="Bob", note="Port") == "note.refused.not-yours"


def test_an_author_learns_nothing_of_a_hidden_reader(table):
    table.write(by="Ada")
    table.do("share_note", note="Port", to=["Éloi"])
    assert (table.read("Ada"), table.note("Ada").to) == ([], ())
    table.do("share_note", by="Ada", note="Port", to=["Bob"])
    assert table.note("GM").to == (table.id("Éloi"), table.id("Bob"))


def test_an_author_is_told_when_their_note_is_shown(table):
    table.write(by="Ada")
    for do in ("show", "take_back"):
        table.do(do, note="Port", to=["Bob"])
        assert table.read("Ada") == ["The sharing of the note Port has changed."]


def test_deleting_can_be_taken_back(table):
    table.write(text="One", by="Ada", everyone=True)
    table.do("delete_note", by="Ada", note="Port")
    assert [table.note(player) for player in ("GM", "Ada", "Bob")] == [None] * 3
    assert table.shown("Bob", Note) == table.history("Bob") == []
    assert table.refusal("show", note="Port", everyone=True) == "note.refused.binned"
    table.do("restore_note", by="Ada", note="Port")
    assert table.note("Bob").text == "One"


def test_a_link_ignores_case_and_accents_and_passes_over_what_is_secret(table):
    secret, own = table.write("Café"), table.write("Café", by="Ada")
    table.write(text="[[cafe]] [[ELOI|him]]", everyone=True)
    assert [table.leads(player, "cafe") for player in ("GM", "Ada", "Bob")] == [secret, own, None]
    assert [table.leads(player, "ELOI") for player in ("GM", "Ada")] == [table.id("Éloi"), None]


def test_links_survive_a_rename(table):
    table.write(text="[[Bob]] [[Later]]", everyone=True)
    bob, later = table.id("Bob"), table.write("Later", everyone=True)
    table.do("edit", target="Bob", values={"name": "Robert"})
    table.edit(note="Later", name="Sooner")
    assert [table.leads("Ada", name) for name in ("Bob", "Later")] == [bob, later]
    assert table.backlinks("Ada", bob) == table.backlinks("Ada", later) == ["Port"]


def test_a_guessed_name_does_not_lead_to_what_secretly_bore_it(table):
    table.write("Traitor")
    table.write(text="[[Traitor]]", by="Ada")
    table.edit(text="[[Traitor]]?")
    table.edit(note="Traitor", name="Banker")
    table.do("share_note", note="Banker", everyone=True)
    assert table.leads("Ada", "Traitor") is None


def test_a_picture_that_the_writer_cannot_open_is_refused(table):
    assert table.refusal("write_note", name="A", text="![a](attachment:abc)") == "note.refused.no-such-file"
