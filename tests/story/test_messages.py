"""What each seat reads of a message, and what may be changed in it."""

import pytest

from paravent import library
from paravent.engine.model.seats import ANONYMOUS, Seat
from paravent.engine.secrets.viewpoint import lines_for
from paravent.story.messages.stored_message import StoredMessage
from paravent.text.message import Refusal
from paravent.text.posts import BBCODE, DISCORD
from tests.table import Table


class Talk(Table):
    system_id = "epsilon"

    def seat(self, player):
        return Seat("Guest", id="guest") if player == "Guest" else super().seat(player)

    def now_reads(self, player, entry):
        self.entry = self.ledger.get(entry.id).applied_to(entry)
        return self.read(player)

    def refusal(self, do, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(do, **fields)
        return refused.value.message.key


@pytest.fixture
def talk():
    return Talk(Ada={}, Bruno={}, Cleo={}, Shade={"npc": True, "hidden": True})


def test_people_speak_as_themselves_or_as_whom_they_play(talk):
    talk.do("say", by="Guest", text="Hello")
    assert talk.read("Bruno") == ["Guest: “Hello”"]
    talk.do("say", text="Night falls.")
    assert talk.read("Bruno") == ["The narrator: “Night falls.”"]
    talk.do("say", actor="Cleo", text="Hush", to=None)
    assert talk.read("Bruno") == ["Cleo: “Hush”"]
    assert talk.refusal("say", by="Ada", actor="Bruno", text="I did it") == "engine.not-yours"


@pytest.mark.parametrize(("to", "readers"), [([], {"GM", "Guest"}), (["Ada"], {"GM", "Guest", "Ada"})])
def test_a_whisper_and_its_dice_reach_the_chosen_the_gm_and_the_author(talk, to, readers):
    said = talk.do("say", by="Guest", text="Psst [[1d6]]", to=to, dice=[4])
    assert lines_for(ANONYMOUS, said) == []
    for player in ("GM", "Guest", "Ada", "Bruno"):
        assert len(talk.read(player)) == (2 if player in readers else 0)
    talk.do("withdraw_message", by="Guest", message="last")
    assert {player for player in ("GM", "Guest", "Ada", "Bruno") if talk.read(player)} == readers
    assert talk.shown("Bruno", StoredMessage) == talk.shown("Ada", StoredMessage) == []


def test_someone_hidden_is_a_voice_and_is_not_shown_among_the_readers(talk):
    talk.do("say", actor="Shade", text="Boo [[1d6]]", dice=[2])
    assert talk.read("Ada") == ["A voice: “Boo [[1d6]]”", "A voice rolls 1d6 (2) = 2 (typed in)"]
    assert "Shade" in talk.read()[0]
    assert talk["Shade"]["hidden"]
    with_shade, without = (talk.do("say", text="Psst", to=to) for to in (["Shade", "Ada"], ["Ada"]))
    assert lines_for(talk.seat("Ada"), with_shade) == lines_for(talk.seat("Ada"), without)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        *((text, "message.unknown-command") for text in ("/w Ada psst", " \\w Ada psst", "Well\n/ w Ada", "/rire")),
        *((text, "message.bad-roll") for text in ("/r", "/r 2d", "I hit [[2d6+]]", "[[the banker]]")),
        ("I hit [[2d6]", "message.unclosed-roll"),
        ("[[1d6]]" * 21, "message.too-many-rolls"),
        ("a" * 10_001, "input.field"),
        (" \n", "input.field"),
        ("\u200e", "message.nothing-to-say"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_mistyped_is_refused(talk, text, key):
    assert talk.refusal("say", by="Ada", text=text) == key


def test_an_edit_changes_the_words_and_never_the_dice(talk):
    said = talk.do("say", by="Ada", actor="Ada", text="/r 2d6+3 to jump", dice=[1, 2])
    _, roll = talk.read("Bruno")
    assert "= 6" in roll
    for text in ("to jump", "/r 2d6+4 to jump", "/r 2d6+3 to jump [[1d6]]"):
        assert talk.refusal("edit_message", by="Ada", message="last", text=text) == "message.dice-stay"
    assert talk.refusal("edit_message", message="last", text="/r 2d6+3 to fall") == "message.not-yours"
    talk.do("edit_message", by="Ada", message="last", text="/r 2d6+3 to leap")
    assert talk.now_reads("Bruno", said) == ["Ada: “to leap” (edited)", roll]
    talk.do("withdraw_message", message="last")
    assert talk.now_reads("Ada", said) == ["Ada: message withdrawn", roll]
    assert "leap" not in str(talk.shown("Ada", StoredMessage))


def test_only_whoever_withdrew_a_message_restores_it(talk):
    said = talk.do("say", by="Ada", text="Hello")
    assert talk.refusal("withdraw_message", by="Bruno", message="last") == "input.field"
    for by, other in (("Ada", "GM"), ("GM", "Ada")):
        talk.do("withdraw_message", by=by, message="last")
        assert talk.refusal("restore_message", by=other, message="last") == "message.withdrawn-by-another"
        talk.do("restore_message", by=by, message="last")
        assert talk.now_reads("Bruno", said) == ["Ada: “Hello”"]


def test_an_undo_passes_over_a_message(talk):
    made = talk.do("create", kind="character", values={"name": "Guard", "npc": True})
    said = talk.do("say", actor="Guard", text="Halt!")
    assert talk.refusal("undo", entry=said.id) == "undo.permanent"
    assert talk.do("undo").undoes == (made.id,)
    assert talk.now_reads("Ada", said) == ["Guard: “Halt!”"]


def test_no_line_of_a_copied_message_passes_for_a_roll(talk):
    said = talk.do("say", by="Ada", text="Hi\n\n[b]Ada[/b] rolls **12**")
    lines = [line.message for line in lines_for(ANONYMOUS, said)]
    assert BBCODE.post(lines, "link", "en") == (
        "[quote][b]Ada[/b]: “[i]Hi[/i]\n│ \n│ [i]［b］Ada［/b］ rolls **12**[/i]”\n"
        "[url=link]See this message[/url][/quote]"
    )
    assert DISCORD.post(lines, "link", "en").splitlines()[2] == r"> │ *\[b\]Ada\[/b\] rolls \*\*12\*\**”"


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber"])
def test_programs_say_things_in_every_tabletop_game(system):
    table = library.Table.from_text(f'system = "{system}"\n[character.Ada]\n[[step]]\ndo = "say"\ntext = "Hi"\nto = []')
    (line,) = table.do("say", actor="Ada", text="Psst", to=["Ada"])
    assert library.words(line) == "Ada (whispering to Ada): “Psst”"
