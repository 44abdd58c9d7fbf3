"""Playing an entry's action again, with the dice, the ids and the spent things of its first time."""

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import SkipValidation

from paravent.dice.faces import Throw
from paravent.dice.kept import with_unused
from paravent.engine.builtin.house_edits import SetHouse, SetRow
from paravent.engine.builtin.sheet_edits import EditSheet
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game, Replaying
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import Ledger
from paravent.engine.play.permissions import authorise
from paravent.engine.play.prompts import Answer, CancelPrompt, Prompt
from paravent.engine.play.runner import run_to_the_end

REDO = "redo"


class Step(NamedTuple):
    """One action to play again. A redo holds an action with its answers, and so stands for several."""

    original: Record  # the entry whose action it is
    within: Record  # the same, or the redo that played it last


def steps_of(ledger: Ledger, record: Record) -> list[Step]:
    if record.entry.action["do"] != REDO:
        return [Step(record, record)]
    return [Step(step.original, record) for each in _replaced(ledger, record) for step in steps_of(ledger, each)]


def _replaced(ledger: Ledger, record: Record) -> list[Record]:
    if record.entry.action["do"] == REDO:
        return ledger.undone_with(record.entry.redoes)
    return [earlier] if record.entry.redoes and (earlier := ledger.record(record.entry.redoes)) else []


def versions_of(ledger: Ledger, record: Record) -> list[Id]:
    """The entries that it plays again, oldest first, and then itself."""
    return [*(id for each in _replaced(ledger, record) for id in versions_of(ledger, each)), record.entry.id]


def is_replayed(ledger: Ledger, record: Record) -> bool:
    """Whether some version of this entry stands."""
    while earlier := _replaced(ledger, record):
        record = earlier[0]
    versions = [record]
    for version in versions:
        versions += ledger.replays_of(version.entry.id)
    return not all(ledger.undone_by(version.entry.id) for version in versions)


def throws_of(ledger: Ledger, record: Record) -> list[Throw]:
    earlier = (throw for each in _replaced(ledger, record) for throw in throws_of(ledger, each))
    return with_unused(record.entry.throws, earlier)


def _first_version(ledger: Ledger, original: Record) -> Record:
    earlier = _replaced(ledger, original)
    return _first_version(ledger, steps_of(ledger, earlier[0])[0].original) if earlier else original


def begin_step(game: Game[Any], step: Step) -> Action:
    """Readies the game, and returns the action to run in it."""
    # In formats 1 to 3 a redo gave new ids, and those are the ones that later entries name.
    records = (step.original, step.within) if step.within.entry.sender else (step.within, step.original)
    made = [change.entity for record in records for change in record.changes if change.before is None]
    first = _first_version(game.ledger, step.original)
    spent = [change.entity for change in first.changes if change.after is None and change.entity.spent_for_good]
    game.replaying = Replaying(made, spent, first.entry.number, frozenset(first.entry.reads))
    game.occasion = game.occasion.as_sent(step.original.entry)
    game.seat = game.occasion.seat
    action = game.system.load_action(step.original.entry.action)
    if isinstance(action, EditSheet):
        before = next((change.before for change in step.original.changes if change.entity.id == action.target), None)
        return action.again(game, vars(before)) if before else action
    if isinstance(action, SetHouse | SetRow):
        return action.changed({"seen": {}})
    return action


def lacks_its_prompt(game: Game[Any], action: Action) -> bool:
    return isinstance(action, Answer | CancelPrompt) and game.lookup(Prompt, action.prompt) is None


class Replay(Action):
    """One step of a redo."""

    do = "replay"

    step: SkipValidation[Step]
    at_once: bool  # a scenario asks so, and no answer is waiting to be replayed

    def run(self, game: Game[Any]) -> None:
        spends = game.occasion.spends
        action = begin_step(game, self.step)
        if self.at_once:
            game.occasion = replace(game.occasion, at_once=True, spends={**game.occasion.spends, **spends})
        if not lacks_its_prompt(game, action):  # it may not have been asked this time
            authorise(game, action)  # what it names may have gone since
            run_to_the_end(game, action)  # so that none of its steps waits for the next replay
