"""Runs one action and all that follows from it, as a single journal entry or not at all."""

from dataclasses import replace
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import FacesNeeded, FaceSource, GivenFaces
from paravent.engine.play.actions import Action, dump_action
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.journal import Change, Entry, Record, rules_cited
from paravent.engine.play.ledger import Ledger
from paravent.engine.play.permissions import authorise
from paravent.engine.play.prompts import lapse_prompts
from paravent.engine.play.ruleset import Ruleset
from paravent.engine.play.timers import CLOCK_ID, RunClock, next_timer
from paravent.text.message import Refusal

MAX_STEPS = 20_000
_AFTER_ANY_ENTRY = 1 << 40


class TooManySteps(Refusal):
    pass


def prepare(system: Ruleset, ledger: Ledger, action: Action, faces: FaceSource, occasion: Occasion) -> Record:
    """The record to append. The ledger is left untouched."""
    occasion = replace(occasion, number=max(occasion.number, ledger.last_number() + 1))
    return record_of(Game(system, ledger, occasion, Roller(faces)), action)


def record_of(game: Game[Any], action: Action) -> Record:
    authorise(game, action)
    return _run_and_record(game, action)


def due_timer(system: Ruleset, ledger: Ledger, faces: FaceSource, occasion: Occasion) -> Record | None:
    """The record of the next timer that the wall clock has reached, dated at its own time however late that is."""
    timer = next_timer(Game(system, ledger, occasion), CLOCK_ID, occasion.wall) if system.live_action else None
    if timer is None:
        return None
    return unsent(system, ledger, RunClock(until=timer.due), faces, Occasion(seed=occasion.seed, wall=timer.due))


def unsent(system: Ruleset, ledger: Ledger, action: Action, faces: FaceSource, occasion: Occasion) -> Record:
    """The record of an action that the wall clock calls for, and that no seat may send."""
    occasion = replace(occasion, number=ledger.last_number() + 1)
    return _run_and_record(Game(system, ledger, occasion, Roller(faces)), action)


def _run_and_record(game: Game[Any], action: Action) -> Record:
    occasion, permanent = game.occasion, action.permanent or game.system.live_action
    run_to_the_end(game, action)
    id = occasion.derive_id("entry")
    cited = {rule for line in game.lines for form in line.forms for rule in (line.rule, *rules_cited(form.message))}
    entry = Entry(
        id=id,
        number=occasion.number,
        at=occasion.wall,
        author=occasion.seat.name,
        action=dump_action(action),
        root=game.root or id,
        permanent=permanent,
        throws=tuple(game.dice.throws),
        lines=tuple(game.lines),
        rules=tuple(sorted((cited | game.applied) - {""})),
        reads=() if permanent else tuple(sorted(game.reads.union(game.changes))),
        undoes=game.undoes,
        redoes=game.redoes,
        sender=occasion.sender,
    )
    changes = (Change(game.ledger.get(id), after) for id, after in game.changes.items())
    return Record(entry, tuple(change for change in changes if change.before != change.after), game.sequels)


def perform(system: Ruleset, ledger: Ledger, action: Action, faces: FaceSource, occasion: Occasion) -> Record:
    record = prepare(system, ledger, action, faces, occasion)
    ledger.append(record)
    return record


def refusal_of(system: Ruleset, ledger: Ledger, action: Action, occasion: Occasion) -> Refusal | None:
    """Every refusal comes before the first die, so running with none tells whether the action is allowed."""
    game: Game[Any] = Game(system, ledger, replace(occasion, number=_AFTER_ANY_ENTRY), Roller(GivenFaces(())))
    try:
        authorise(game, action)
        run_to_the_end(game, action)
    except FacesNeeded:
        return None
    except Refusal as refusal:
        return refusal
    return None


def run_to_the_end(game: Game[Any], action: Action) -> None:
    agenda = [action]
    for _ in range(MAX_STEPS):
        agenda += reversed(run_one(game, agenda.pop()))
        if not agenda:
            return
    raise TooManySteps("engine.too-many-steps")


def run_one(game: Game[Any], action: Action) -> list[Action]:
    """Returns what the action left to run next."""
    game.next = []
    action.run(game)
    if game.written:
        lapse_prompts(game)
    return game.next
