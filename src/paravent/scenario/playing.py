"""Plays a scenario with the game master's authority, under every rule of the game."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from random import Random
from typing import Any

from paravent.dice.faces import BadFaces, FaceSource, GivenFaces, RandomFaces
from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import Ledger, MemoryLedger
from paravent.engine.play.runner import prepare
from paravent.scenario.naming import Mistake, action_of, entity_named, field_reader
from paravent.scenario.reading import Scenario, Step, located
from paravent.scenario.step_cost import work_of
from paravent.system import System
from paravent.text.message import Listing, Refusal

Occasions = Callable[[int], Occasion]

MAX_WORK = 100_000


def numbered(number: int) -> Occasion:
    """Ids need be no secret in a game that nobody else can see."""
    return Occasion(seed=str(number), number=number)


def reader(system: System, ledger: Ledger) -> Game[Any]:
    return Game(system, ledger, Occasion())


def set_up(scenario: Scenario, ledger: Ledger, occasions: Occasions = numbered) -> None:
    """What the file declares was there from the start, so no `undo` reaches it."""
    for number, step in enumerate(scenario.setup, 1):
        with located(step.place), suppress(Unchanged):
            action = action_of(reader(scenario.system, ledger), step)
            record = prepare(scenario.system, ledger, action, RandomFaces(), occasions(number))
            ledger.append(Record(record.entry.model_copy(update={"permanent": True, "lines": ()}), record.changes))


def numbered_steps(scenario: Scenario) -> Iterator[tuple[int, Step]]:
    return enumerate(scenario.steps, len(scenario.setup) + 1)


def occasion_for(game: Game[Any], step: Step, base: Occasion) -> Occasion:
    spends = {entity_named(game, "character", name).id: spend for name, spend in step.directions.spends.items()}
    return replace(base, at_once=not step.directions.hold, spends=spends)


def attempt(system: System, ledger: Ledger, step: Step, occasion: Occasion, faces: FaceSource) -> Record | Refusal:
    """Returns a rule's refusal, and raises what is a mistake in the file."""
    game = reader(system, ledger)
    given = None if step.directions.dice is None else GivenFaces.typed(step.directions.dice)
    try:
        record = prepare(system, ledger, action_of(game, step), given or faces, occasion_for(game, step, occasion))
    except (Mistake, BadFaces):
        raise
    except Refusal as refusal:
        return refusal
    if given and not step.directions.refused:
        given.require_all_used()
    return record


class Meter:
    """Adds up the work of one game, and ends it past the limit."""

    def __init__(self) -> None:
        self.work = 0

    def add(self, step: Step, outcome: Record | Refusal) -> None:
        self.work += work_of(outcome)
        if self.work > MAX_WORK:
            with located(step.place):
                raise Refusal("scenario.too-heavy")


def unchecked_play(
    scenario: Scenario, ledger: Ledger, faces: FaceSource, *excused: type[Refusal]
) -> Iterator[tuple[Step, Record | Refusal]]:
    """One of many games, which skips a step that a rule refuses, or whose mistake may be so in this game alone."""
    for number, step in numbered_steps(scenario):
        with located(step.place):
            try:
                outcome = attempt(scenario.system, ledger, step, numbered(number), faces)
            except excused as mistake:
                outcome = mistake
        if isinstance(outcome, Record):
            ledger.append(outcome)
        yield step, outcome


def rehearsed_work(scenario: Scenario, start: MemoryLedger) -> int:
    """Of one game, played before its odds are counted, which refuses a scenario that is too heavy even for that."""
    ledger, meter = MemoryLedger(start.entities.values(), start.records), Meter()
    for step, outcome in unchecked_play(scenario, ledger, RandomFaces(Random(0)), Refusal):
        meter.add(step, outcome)
    return meter.work


def play(
    scenario: Scenario, ledger: Ledger | None = None, faces: FaceSource | None = None, occasions: Occasions = numbered
) -> tuple[Ledger, list[Record]]:
    ledger = ledger or MemoryLedger()
    set_up(scenario, ledger, occasions)
    records, meter = list[Record](), Meter()
    for number, step in numbered_steps(scenario):
        outcome = play_step(scenario.system, ledger, step, occasions(number), faces or RandomFaces())
        meter.add(step, outcome)
        if isinstance(outcome, Record):
            records += outcome.with_sequels()
    return ledger, records


def play_step(system: System, ledger: Ledger, step: Step, occasion: Occasion, faces: FaceSource) -> Record | Refusal:
    """Returns the refusal of a step that said it would be refused."""
    with located(step.place):
        outcome = attempt(system, ledger, step, occasion, faces)
        if isinstance(outcome, Refusal) != step.directions.refused:
            raise outcome if isinstance(outcome, Refusal) else Refusal("scenario.not-refused")
        if isinstance(outcome, Record):
            ledger.append(outcome)
        _check_rules(step, outcome)
        _check_expectations(reader(system, ledger), step.directions.expect)
    return outcome


def _check_rules(step: Step, outcome: Record | Refusal) -> None:
    applied = outcome.entry.rules if isinstance(outcome, Record) else (outcome.rule,)
    if missing := [rule for rule in step.directions.rules if rule not in applied]:
        raise Refusal("scenario.rule-not-applied", rules=Listing(tuple(missing)))


def _check_expectations(game: Game[Any], expected: dict[str, Any], prefix: str = "") -> None:
    for key, wanted in expected.items():
        if isinstance(wanted, dict) and wanted:
            _check_expectations(game, wanted, f"{prefix}{key}.")
            continue
        value = field_reader(game, prefix + key)(game)
        written = float(wanted) if isinstance(wanted, Decimal | int) and isinstance(value, float) else wanted
        found, wanted = (json.dumps(each, default=str, ensure_ascii=False) for each in (value, written))
        if found != wanted:
            raise Refusal("scenario.unexpected", path=prefix + key, found=found[:200], wanted=wanted[:200])
