"""Undo restores what an action changed, with its prompts, answers and timers. Redo plays it again on the same dice."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import KeptFaces
from paravent.engine.actions import Action, By, StoredAction
from paravent.engine.authority import authorise
from paravent.engine.fields import Key
from paravent.engine.game import Game
from paravent.engine.journal import Line, Record, Wording
from paravent.engine.models import Data
from paravent.engine.prompts import Answer, Prompt, owed_by
from paravent.engine.seats import GAME_MASTER, Id
from paravent.text.message import Refusal, Value, message


class Undo(Action):
    do = "undo"
    by = By.GM
    permanent = True

    entry: Key = ""  # by default, the latest action with its answers

    def run(self, game: Game[Any]) -> None:
        first = self._target(game)
        since = list(takewhile(lambda later: later.entry.number >= first.entry.number, game.ledger.standing()))
        group = [record for record in since if record.entry.root == first.entry.root]
        touched: set[str] = set()
        obstacle = None
        for record in reversed(since):
            written = {key for change in record.changes for key in change.touched()}
            if record.entry.root == first.entry.root:
                touched |= written
            elif not touched.isdisjoint([*record.entry.reads, *written]):
                obstacle = record
        if obstacle:
            raise Refusal("undo.blocked", author=obstacle.entry.author or "—", line=_headline(obstacle))
        for record in group:
            _restore(game, record)
        # What is restored was in order when it was stored, so no prompt need be checked again.
        game.written.clear()
        game.undoes = tuple(record.entry.id for record in reversed(group))
        _announce(game, "undo.done", reversed(group))

    def _target(self, game: Game[Any]) -> Record:
        if not self.entry:
            latest = next(game.ledger.standing(), None)
            if latest is None:
                raise Refusal("undo.nothing")
            return game.ledger.record(latest.entry.root) or latest
        record = game.ledger.record(self.entry)
        if record is None:
            raise Refusal("engine.not-found")
        if record.entry.permanent:
            raise Refusal("undo.permanent")
        if game.ledger.undone_by(self.entry):
            raise Refusal("undo.already")
        return record


def _restore(game: Game[Any], record: Record) -> None:
    for change in record.changes:
        if change.before is None:
            game.remove(change.entity)
        elif change.after or not change.before.spent_for_good:
            game.put(change.before)


class Redo(Action):
    do = "redo"
    by = By.GM

    entry: Key = ""  # an undone entry; by default, the one undone last

    def run(self, game: Game[Any]) -> None:
        undo = game.ledger.undone_by(self.entry) if self.entry else game.ledger.last_undo()
        group = [record for id in (undo.entry.undoes if undo else ()) if (record := game.ledger.record(id))]
        if not (undo and any(record.entry.throws for record in group) and isinstance(game.dice, Roller)):
            raise Refusal("redo.nothing")
        first, *answers = group
        later = takewhile(lambda record: record.entry.number > undo.entry.number, game.ledger.standing())
        original = first.entry.redoes or first.entry.id
        if any(record.entry.redoes == original for record in later):
            raise Refusal("redo.already")
        if not game.redoes:
            game.redoes = original
            _announce(game, "redo.done", group)
            throws = [throw for record in group for throw in record.entry.throws]
            game.dice.source = KeptFaces(throws, game.dice.source)
        for change in (change for record in group for change in record.changes):
            if change.before and change.before.spent_for_good:
                game.put(change.before)
        game.then(
            Redo(entry=original) if first.entry.redoes else Replay(action=game.system.load_action(first.entry.action))
        )
        for answer in answers:
            action = game.system.load_action(answer.entry.action)
            asked = [c.before for c in answer.changes if isinstance(c.before, Prompt) and c.after is None]
            if isinstance(action, Answer) and (prompt := next((p for p in asked if p.id == action.prompt), None)):
                game.then(AnswerAgain(owner=prompt.owner, question=prompt.question.do, reply=action.reply))


class Replay(Action):
    """What the action named may have gone since, so it is checked again."""

    do = "replay"

    action: StoredAction

    def run(self, game: Game[Any]) -> None:
        authorise(game, self.action)
        self.action.run(game)


class AnswerAgain(Action):
    do = "answer_again"

    owner: Id
    question: str
    reply: Data

    def run(self, game: Game[Any]) -> None:
        root = game.root or game.occasion.derive_id("entry")
        for prompt in owed_by(game, self.owner):
            if prompt.root == root and prompt.question.do == self.question:
                game.then(Answer(prompt=prompt.id, reply=self.reply))
                return


def _headline(record: Record) -> Value:
    lines = (line.read_by(GAME_MASTER) for line in record.entry.lines)
    return next(filter(None, lines), "")


def _announce(game: Game[Any], key: str, records: Iterable[Record]) -> None:
    """Quotes to each reader the first line that they could read of it."""
    forms: dict[tuple[str, ...], Wording] = {}
    for line in (line for record in records for line in record.entry.lines):
        for form in line.forms:
            forms.setdefault(form.audience, Wording(message(key, line=form.message), form.audience))
    game.tell(Line("", tuple(forms.values())))
