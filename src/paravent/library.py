"""The public Python API: dice, games played in memory, and their odds. docs/library.md has examples."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self

from paravent.dice.faces import DiceRequest, Die, RandomFaces
from paravent.dice.free_roll import Roll, roll_freely
from paravent.dice.notation import parse
from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.secrets.viewpoint import lines_for
from paravent.odds.counting.outcomes import Odds, odds_of_formula
from paravent.odds.fights.endings import outlooks
from paravent.odds.fights.outlook import Outlook
from paravent.scenario.endings import question_of
from paravent.scenario.forecast import odds_of_field
from paravent.scenario.naming import state
from paravent.scenario.playing import Meter, numbered, play_step, reader, set_up
from paravent.scenario.reading import Scenario, Step, read_file, read_step, read_text
from paravent.text.message import Face, Message, Refusal, Value
from paravent.text.spans import plain

__all__ = ["Odds", "Outlook", "Refusal", "Roll", "Table", "odds", "roll", "words"]


def roll(expression: str, dice: Iterable[int] | None = None) -> Roll:
    """Rolls, or uses the faces given."""
    return roll_freely(parse(expression), dice)


def odds(expression: str) -> Odds:
    return odds_of_formula(parse(expression))


def words(said: Value | Refusal, language: str = "en") -> str:
    """A journal line, a roll's arithmetic or a refusal's reason, in "en" or "fr"."""
    return plain(said.message if isinstance(said, Refusal) else said, language, every_die=True)


class Table:
    """A scenario that grows by one step at a time, with the game master's authority."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        self._played, self._ledger = replace(scenario, steps=[]), MemoryLedger()
        self._faces = _NotedFaces(None if seed is None else Random(seed))
        set_up(scenario, self._ledger)
        meter = Meter()
        for step in scenario.steps:
            meter.add(step, self._play(step))

    @classmethod
    def from_text(cls, toml: str, seed: int | None = None) -> Self:
        return cls(read_text(toml), seed)

    @classmethod
    def from_file(cls, path: str | PathLike[str], seed: int | None = None) -> Self:
        return cls(read_file(Path(path)), seed)

    @property
    def state(self) -> dict[str, dict[str, Any]]:
        """Each sheet's fields, by name."""
        return state(reader(self._played.system, self._ledger))

    def do(self, action: str, /, **fields: Any) -> list[Message]:
        """Plays a step, given as in a scenario file, and returns its journal lines."""
        step = self._step(action, fields)
        # These would be checked once it is played, and a refusal must change nothing.
        if step.directions.expect or step.directions.rules:
            raise TypeError("`expect` and `rules` are for scenario files")
        outcome = self._play(step)
        entries = [each.entry for each in outcome.with_sequels()] if isinstance(outcome, Record) else []
        return [line.message for entry in entries for line in lines_for(GAME_MASTER, entry)]

    def odds(self, field: str, action: str, /, **fields: Any) -> Odds:
        """What a field, such as "Bruno.hp", would be after a step. Nothing is played."""
        return odds_of_field(replace(self._played, steps=[*self._played.steps, self._step(action, fields)]), field)

    def ending(self, **tactics: Any) -> Outlook:
        """How the fight or the chase under way will go. With none, everybody fights."""
        *_, outlook = outlooks(question_of(self._played, Tactics.read(tactics)))
        return outlook

    def _step(self, action: str, fields: dict[str, Any]) -> Step:
        return read_step(self._played.system, len(self._played.steps) + 1, {"do": action, **fields})

    def _play(self, step: Step) -> Record | Refusal:
        played, self._faces.drawn = self._played, []
        occasion = numbered(len(played.setup) + len(played.steps) + 1)
        outcome = play_step(played.system, self._ledger, step, occasion, self._faces)
        # The odds replay the story, and must find it as it fell.
        if self._faces.drawn:
            step = replace(step, directions=step.directions.changed({"dice": tuple(self._faces.drawn)}))
        played.steps.append(step)
        return outcome


class _NotedFaces(RandomFaces):
    drawn: list[int]

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        faces = super().draw(request, die, count)
        self.drawn += (face.value for face in faces)
        return faces
