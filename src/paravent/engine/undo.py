"""Undo restores what an action changed, with its prompts, answers and timers. Redo plays it again on the same dice."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import KeptFaces
from paravent.engine.actions import Action, By
from paravent.engine.authority import authorise
from paravent.engine.entities import Entity
from paravent.engine.fields import Key
from paravent.engine.game import Game
from paravent.engine.journal import Line, Record, Wording
from paravent.engine.prompts import Answer, CancelPrompt, Prompt, owed_by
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
        current = game.lookup(Entity, change.entity.id)
        if current is None and change.entity.spent_for_good:
            continue
        if current != change.after:
            raise Refusal("undo.permanent")  # restoring it would wipe out what a permanent entry has written since
        if change.before is None:
            game.remove(change.entity)
        else:
            game.put(change.before)


class Redo(Action):
    do = "redo"
    by = By.GM

    entry: Key = ""  # an undone entry; by default, the one undone last

    def run(self, game: Game[Any]) -> None:
        undo = game.ledger.undone_by(self.entry) if self.entry else game.ledger.last_undo()
        group = _undone(game, undo)
        throws = [throw for record in group for throw in record.entry.throws]
        if not (undo and throws and isinstance(game.dice, Roller)):
            raise Refusal("redo.nothing")
        original = _original(game, group[0])
        later = takewhile(lambda record: record.entry.number > original.entry.number, game.ledger.standing())
        if any(_original(game, record).entry.id == original.entry.id for record in later):
            raise Refusal("redo.already")
        game.redoes = group[0].entry.id
        game.dice.source = KeptFaces(throws, game.dice.source)
        _announce(game, "redo.done", group)
        _replay(game, group, opens=True)


def _undone(game: Game[Any], undo: Record | None) -> list[Record]:
    return [record for id in (undo.entry.undoes if undo else ()) if (record := game.ledger.record(id))]


def _original(game: Game[Any], record: Record) -> Record:
    while record.entry.redoes and (earlier := game.ledger.record(record.entry.redoes)):
        record = earlier
    return record


def _replay(game: Game[Any], group: list[Record], *, opens: bool) -> None:
    for index, record in enumerate(group):
        game.then(Replay(entry=record.entry.id, opens=opens and not index))


class Replay(Action):
    """Runs an undone entry's action again, lending it what it had spent for good."""

    do = "replay"

    entry: Id
    opens: bool  # the others answer prompts, which may not have been asked this time

    def run(self, game: Game[Any]) -> None:
        record = game.ledger.record(self.entry)
        assert record
        spent = [c.entity for c in record.changes if c.after is None and c.entity.spent_for_good]
        for entity in spent:
            game.put(entity)
        if record.entry.redoes:
            _replay(game, _undone(game, game.ledger.undone_by(record.entry.redoes)), opens=self.opens)
        elif action := self._action(game, record):
            authorise(game, action)  # what it names may have gone since
            action.run(game)
        game.then(TakeBack(spent=tuple(entity.id for entity in spent)))

    def _action(self, game: Game[Any], record: Record) -> Action | None:
        action = game.system.load_action(record.entry.action)
        if self.opens or not isinstance(action, Answer | CancelPrompt):
            return action
        asked = next(c.before for c in record.changes if isinstance(c.before, Prompt) and c.before.id == action.prompt)
        prompt = _asked_again(game, asked)
        return action.model_copy(update={"prompt": prompt.id}) if prompt else None


def _asked_again(game: Game[Any], asked: Prompt) -> Prompt | None:
    """Ids are new, so of the prompts that the replay has left, this is the one most like it."""
    root = game.root or game.occasion.derive_id("entry")
    alike = (p for p in owed_by(game, asked.owner) if p.root == root and p.question.do == asked.question.do)
    return max(alike, key=lambda prompt: sum(map(eq, prompt.question, asked.question)), default=None)


class TakeBack(Action):
    """What was revealed stays spent, even if the replay had no use for it."""

    do = "take_back"

    spent: tuple[Id, ...]

    def run(self, game: Game[Any]) -> None:
        for id in self.spent:
            if entity := game.lookup(Entity, id):
                game.remove(entity)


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
