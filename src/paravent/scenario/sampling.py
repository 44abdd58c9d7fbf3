"""Odds by playing a scenario many times, for when its outcomes are too many to count."""

from collections.abc import Hashable
from random import Random
from typing import Any

from paravent.dice.faces import FaceSource, RandomFaces
from paravent.engine.play.ledger import MemoryLedger
from paravent.odds.counting.outcomes import Odds, simulate
from paravent.scenario.naming import Mistake, field_reader
from paravent.scenario.playing import MAX_WORK, reader, unchecked_play
from paravent.scenario.reading import Scenario, Step, located
from paravent.scenario.step_cost import work_of
from paravent.text.message import Refusal

_FEWEST_SAMPLES = 20
_MOST_SAMPLES = 10_000


def as_outcome(value: Any, path: str) -> Hashable:
    if isinstance(value, dict):
        raise Refusal("scenario.not-a-value", path=path)
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else value


def check_refusals(step: Step, refusals: list[Refusal], worlds: int) -> None:
    """A step is skipped in the worlds that alone refuse it."""
    if len(refusals) == worlds and (not step.directions.refused or isinstance(refusals[0], Mistake)):
        raise refusals[0]
    if step.directions.refused and not refusals:
        raise Refusal("scenario.not-refused")


def require_room_for_samples(work: int) -> None:
    if work * _FEWEST_SAMPLES > MAX_WORK:
        raise Refusal("scenario.too-heavy")


def sampled_odds(scenario: Scenario, start: MemoryLedger, path: str) -> Odds:
    trial, faces, runs = _Replays(scenario, start, path), RandomFaces(Random(1)), 0
    while trial.work < MAX_WORK // _FEWEST_SAMPLES and runs < _MOST_SAMPLES // _FEWEST_SAMPLES:
        trial.play(faces)
        runs += 1
    samples = min(MAX_WORK * runs // trial.work, _MOST_SAMPLES)
    if samples < _FEWEST_SAMPLES:
        raise Refusal("scenario.too-heavy")
    replays = _Replays(scenario, start, path)
    odds = simulate(replays.play, samples)
    for step, refusals in zip(scenario.steps, replays.refusals, strict=True):
        with located(step.place):
            check_refusals(step, refusals, samples)
    return odds


class _Replays:
    def __init__(self, scenario: Scenario, start: MemoryLedger, path: str) -> None:
        self._scenario, self._start, self._path = scenario, start, path
        self.refusals: list[list[Refusal]] = [[] for _ in scenario.steps]
        self.work = 0

    def play(self, faces: FaceSource) -> Hashable:
        system, ledger = self._scenario.system, MemoryLedger(self._start.entities.values(), self._start.records)
        self.work += 1 + len(ledger.entities)
        # A name may be missing from some games only.
        for index, (_, outcome) in enumerate(unchecked_play(self._scenario, ledger, faces, Mistake)):
            if isinstance(outcome, Refusal):
                self.refusals[index].append(outcome.with_traceback(None))
            self.work += work_of(outcome)
            if self.work > 3 * MAX_WORK:
                raise Refusal("scenario.too-heavy")
        game = reader(system, ledger)
        return as_outcome(field_reader(game, self._path)(game), self._path)
