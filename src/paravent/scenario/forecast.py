"""The distribution of a field once a scenario's steps have been played, over every roll that it leaves open."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import fsum
from typing import Any

from paravent.dice.chance import Dice
from paravent.dice.distribution import Budget, OverBudget
from paravent.dice.faces import BadFaces, GivenFaces, RandomFaces
from paravent.engine.builtin.sheet_edits import CloneSheet
from paravent.engine.corrections.correct import Correct
from paravent.engine.corrections.undo import Redo, Undo
from paravent.engine.play.actions import Question
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.play.runner import record_of
from paravent.odds.counting.branching import paths, summed
from paravent.odds.counting.outcomes import Odds
from paravent.odds.counting.worlds import Explorer, World, Worlds, merged
from paravent.scenario.naming import action_of, field_reader
from paravent.scenario.playing import attempt, numbered, numbered_steps, occasion_for, reader, rehearsed_work, set_up
from paravent.scenario.reading import Scenario, Step, located
from paravent.scenario.sampling import as_outcome, check_refusals, sampled_odds
from paravent.text.message import Refusal

PATHS = 90_000
_PATHS_BEFORE_A_FIGHT = 10_000
_FEW_STEPS, _FEW_PATHS = 3, 300
_ON_KEPT_DICE = (Redo.do, Correct.do)
_ENTITIES_PER_PATH = 50  # copying so many costs as much as a path
_JOURNALED_PATH = 8  # what a path costs, against one that writes no entry


def odds_of_field(scenario: Scenario, path: str, most_paths: int = PATHS) -> Odds:
    start = MemoryLedger()
    set_up(scenario, start, lambda number: replace(numbered(number), counting=True))
    # Playing it through once tells whether it is too heavy to count, which a few plain steps cannot be.
    if len(scenario.steps) <= _FEW_STEPS and not any(map(_needs_a_journal, scenario.steps)):
        with suppress(OverBudget):
            return _Count(scenario, start, Budget(min(most_paths, _FEW_PATHS))).odds(path)
    rehearsed_work(scenario, start)
    try:
        return _Count(scenario, start, Budget(most_paths)).odds(path)
    except OverBudget:
        return sampled_odds(scenario, start, path)


def worlds_after(scenario: Scenario, start: MemoryLedger) -> Worlds:
    return merged(_Count(scenario, start, Budget(_PATHS_BEFORE_A_FIGHT)).worlds())


def _needs_a_journal(step: Step) -> bool:
    return step.directions.dice is not None or step.do in (CloneSheet.do, Undo.do, *_ON_KEPT_DICE)


def _tells_stories(scenario: Scenario) -> bool:
    """Unless a step deals with them, prompts that only ask for words need not tell two worlds apart."""
    if not any(step.do in ("answer", "cancel_prompt") for step in scenario.steps):
        return False
    questions = (kind for kind in scenario.system.actions.values() if issubclass(kind, Question) and kind.narrative)
    words = {name for question in questions for name in question.replies()}
    return any(
        step.do == "cancel_prompt" or (step.do == "answer" and words & step.fields.keys()) for step in scenario.steps
    )


class _Count:
    def __init__(self, scenario: Scenario, start: MemoryLedger, budget: Budget) -> None:
        self._scenario, self._system, self._start, self._budget = scenario, scenario.system, start, budget
        self._refusals: list[Refusal] = []
        self._stories = _tells_stories(scenario)

    def worlds(self) -> Worlds:
        steps = list(numbered_steps(self._scenario))
        # An undo needs the journal, and worlds with different journals cannot merge.
        journaled = max(
            (index + 1 for index, (_, step) in enumerate(steps) if step.do in (Undo.do, *_ON_KEPT_DICE)), default=0
        )
        timelines = [(self._start, 1.0)]
        for number, step in steps[:journaled]:
            with located(step.place):
                after = [(end, p * q) for ledger, p in timelines for end, q in self._journaled(ledger, number, step)]
                self._check_refusals(step, len(timelines))
            timelines = after
        worlds: Worlds = [(self._world_of(ledger), p) for ledger, p in timelines]
        for number, step in steps[journaled:]:
            with located(step.place):
                worlds = self._advance(merged(worlds), number, step)
        return worlds

    def odds(self, path: str) -> Odds:
        worlds = self.worlds()
        explorer = self._explorer(Occasion())
        read = field_reader(explorer.game(worlds[0][0]), path)
        outcomes = summed((as_outcome(read(explorer.game(world)), path), p) for world, p in worlds)
        return Odds(dict(outcomes), unresolved=max(1 - fsum(p for _, p in worlds), 0))

    def _explorer(self, occasion: Occasion) -> Explorer:
        return Explorer(self._system, self._start, occasion, self._budget)

    def _occasion(self, game: Game[Any], number: int, step: Step) -> Occasion:
        return replace(occasion_for(game, step, numbered(number)), counting=True, skip_narrative=not self._stories)

    def _advance(self, worlds: Worlds, number: int, step: Step) -> Worlds:
        # A clone looks up many names, which only a ledger has an index of.
        if step.directions.dice is not None or step.do == CloneSheet.do:
            ledgers = ((self._ledger_of(world), p) for world, p in worlds)
            after = [
                (self._world_of(end), p * q)
                for ledger, p in ledgers
                for end, q in self._journaled(ledger, number, step)
            ]
        else:
            explorer = self._explorer(self._occasion(self._explorer(Occasion()).game(worlds[0][0]), number, step))
            after = explorer.settle([(w, p * q) for world, p in worlds for w, q in self._begin(explorer, world, step)])
        self._check_refusals(step, len(worlds))
        return after

    def _begin(self, explorer: Explorer, world: World, step: Step) -> Worlds:
        try:
            return explorer.start(World(world.changes), action_of(explorer.game(world), step))
        except Refusal as refusal:
            self._refusals.append(refusal)
            return [(world, 1.0)]

    def _journaled(self, ledger: MemoryLedger, number: int, step: Step) -> Iterator[tuple[MemoryLedger, float]]:
        def run(dice: Dice) -> Record:
            self._budget.spend(_JOURNALED_PATH)
            game = reader(self._system, ledger)
            return record_of(
                Game(self._system, ledger, self._occasion(game, number, step), dice), action_of(game, step)
            )

        outcomes: list[tuple[Record | Refusal, float]]
        if step.do in _ON_KEPT_DICE:
            self._budget.spend(_JOURNALED_PATH)
            outcomes = [(self._redone(ledger, number, step), 1.0)]
        elif step.directions.dice is not None:
            self._budget.spend(_JOURNALED_PATH)
            outcomes = [(attempt(self._system, ledger, step, numbered(number), RandomFaces()), 1.0)]
        else:
            try:
                outcomes = list(paths(run, self._budget))
            except Refusal as refusal:
                outcomes = [(refusal, 1.0)]
        for outcome, probability in outcomes:
            after = MemoryLedger(ledger.entities.values(), ledger.records)
            if isinstance(outcome, Record):
                after.append(outcome)
            else:
                self._refusals.append(outcome)
            yield after, probability

    def _redone(self, ledger: MemoryLedger, number: int, step: Step) -> Record:
        """A redo needs real faces. Unless the file gave them all, only simulated play has them."""
        with suppress(BadFaces):
            outcome = attempt(self._system, ledger, step, numbered(number), GivenFaces(()))
            if isinstance(outcome, Record) and step.directions.dice is None:
                return outcome
        raise OverBudget

    def _check_refusals(self, step: Step, worlds: int) -> None:
        refusals, self._refusals = self._refusals, []
        check_refusals(step, refusals, worlds)

    def _ledger_of(self, world: World) -> MemoryLedger:
        self._budget.spend((len(self._start.entities) + len(world.changes)) // _ENTITIES_PER_PATH)
        ledger = MemoryLedger(self._start.entities.values())
        ledger.apply(world.changes)
        return ledger

    def _world_of(self, ledger: MemoryLedger) -> World:
        ids = self._start.entities.keys() | ledger.entities.keys()
        return World({id: ledger.get(id) for id in ids if ledger.get(id) is not self._start.get(id)})
