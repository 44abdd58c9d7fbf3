"""What a game may declare of how players make a character. With none of it, the steps follow from its sheet."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from paravent.engine.model.base import Data
from paravent.text.message import Message, Sum, Value

# Given the game and a character, the figure that one of its fields would usually hold, with its arithmetic.
Suggestion: TypeAlias = Callable[[Any, Any], Sum]


class RowGroup(NamedTuple):
    """Rows of a house table that are rated under one heading."""

    title: Value
    keys: Sequence[str]


@dataclass(frozen=True)
class CreationStep:
    """One screen. Its title is the key `GAME.creation_step.NAME`, and its advice `GAME.creation_help.NAME`."""

    name: str
    fields: Sequence[str]
    budgets: Sequence[str] = ()  # the names of those that it draws on
    # Given the house rules, the only rows that it rates, where several steps share a field.
    rows: Callable[[Any], Sequence[RowGroup]] | None = None


class Budget(NamedTuple):
    name: str
    title: Value
    spent: int
    allowed: int
    breaches: Sequence[Message] = ()  # the limits that these points are spent against

    @property
    def left(self) -> int:
        return max(self.allowed - self.spent, 0)

    @property
    def excess(self) -> int:
        return max(self.spent - self.allowed, 0)


@dataclass(frozen=True)
class Creation:
    steps: Sequence[CreationStep] = ()  # a player sets their fields, and no others
    budgets: Callable[[Any, Any], Sequence[Budget]] = lambda game, sheet: ()
    # Given the game and what a player has filled in, the same with what every character has for nothing.
    with_free: Callable[[Any, Data], Data] = lambda game, values: values
    # Given the game and a character, what its player should know before sending it. None of it stops them.
    cautions: Callable[[Any, Any], Sequence[Message]] = lambda game, sheet: ()
    # By field that lists choices, those that a player may not take.
    npc_only: Mapping[str, Collection[str]] = field(default_factory=dict)
    # By field, on every form of a character. A figure comes after those that it is worked out from.
    suggestions: Mapping[str, Suggestion] = field(default_factory=dict)
