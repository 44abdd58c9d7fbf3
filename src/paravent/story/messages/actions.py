"""Saying something, with or without dice, then editing or withdrawing the words."""

from typing import Annotated, Any

from pydantic import AfterValidator, StringConstraints

from paravent.dice.chance import FREE_ROLL
from paravent.dice.formula import written
from paravent.engine.builtin.dice_tray import sender_of
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import FILLED, CharacterId, Characters, Mark, tidy
from paravent.engine.model.seats import Audience
from paravent.engine.play.game import Game
from paravent.engine.play.journal import Line, Wording
from paravent.story.authorship import Writing
from paravent.story.messages.stored_message import MessageId, StoredMessage
from paravent.story.messages.typed_text import read_typed
from paravent.story.messages.wording import EDITS, RESTORES, SAID, WITHDRAWS, speaker_forms
from paravent.text.message import Refusal, Sum, Value, message

MOST_CHARACTERS = 10_000
Text = Annotated[str, StringConstraints(max_length=MOST_CHARACTERS), AfterValidator(tidy), FILLED, Mark.LONG]


class Say(Writing):
    do = "say"
    housekeeping = False

    text: Text
    actor: CharacterId | None = None  # with none, a player speaks as themselves and a game master as the narrator
    to: Characters | None = None  # None: everyone. Otherwise these characters, the game masters and the author.

    def run(self, game: Game[Any]) -> None:
        if self.actor and not game.seat.plays(self.actor):
            raise Refusal("engine.not-yours")
        speaker = game.get(Character, self.actor) if self.actor else None
        typed = read_typed(self.text)
        if not (typed.words or typed.rolls):
            raise Refusal("message.nothing-to-say").about("text")
        forms = speaker_forms(game, speaker, None if self.to is None else game.get_each(Character, self.to))
        if typed.words:
            _tell(game, forms, "", SAID, speech=typed.words)
        for roll in typed.rolls:
            total, working = game.dice.show(roll.formula, FREE_ROLL)
            shown = Sum.shown(working, written(total))
            _tell(game, forms, game.system.tray_rule, "tray.rolls", roll=shown, inline=int(roll.inline))
        identity = game.birth(StoredMessage) | {"id": game.occasion.entry_id}
        readers = {"author": game.seat.author_key, "everyone": self.to is None, "to": self.to or ()}
        game.put(StoredMessage(**identity, **readers, text=self.text, words=typed.words))


def _tell(game: Game[Any], forms: list[tuple[Audience, Value]], rule: str, key: str, **values: Value) -> None:
    game.tell(Line(rule, tuple(Wording(message(key, who=who, **values), audience) for audience, who in forms)))


class EditMessage(Writing):
    do = "edit_message"

    message: MessageId
    text: Text

    def run(self, game: Game[Any]) -> None:
        said = _standing(game, self.message)
        if not said.editable(game.seat):
            raise Refusal("message.not-yours")
        typed = read_typed(self.text)
        if typed.dice != read_typed(said.text).dice:
            raise Refusal("message.dice-stay").about("text")
        if not typed.words:
            raise Refusal("message.no-words-left").about("text")
        if typed.words == said.words:
            raise Refusal("message.unchanged").about("text")
        _change(game, said, EDITS, text=self.text, words=typed.words, edited=True)


class WithdrawMessage(Writing):
    """Only its author and the game masters know of a stored message, so nobody else can name it."""

    do = "withdraw_message"

    message: MessageId

    def run(self, game: Game[Any]) -> None:
        said = _standing(game, self.message)
        _change(game, said, WITHDRAWS, withdrawn_by="author" if said.is_by(game.seat) else "gm")


class RestoreMessage(Writing):
    do = "restore_message"

    message: MessageId

    def run(self, game: Game[Any]) -> None:
        said = game.get(StoredMessage, self.message)
        if not said.restorable(game.seat):
            raise Refusal("message.withdrawn-by-another" if said.withdrawn_by else "message.not-withdrawn")
        _change(game, said, RESTORES, withdrawn_by="")


def _standing(game: Game[Any], id: str) -> StoredMessage:
    said = game.get(StoredMessage, id)
    if said.withdrawn_by:
        raise Refusal("message.already-withdrawn")
    if not said.words:
        raise Refusal("message.only-dice")
    return said


def _change(game: Game[Any], said: StoredMessage, key: str, **fields: Any) -> None:
    """The line holds none of the words, which could never be withdrawn from it."""
    game.update(said, **fields)
    game.say(said.audience, key, who=sender_of(game), entry=said.id)
