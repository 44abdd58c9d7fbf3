"""What a game declares to join the property tests: `DECLARATION`, in `systems/<its id>.py` beside this file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module

from paravent.engine.system import load_system, system_ids


@dataclass(frozen=True, eq=False)
class Secret:
    """Two campaigns that differ only by these scenario steps, which the game master plays first."""

    name: str
    one: str
    other: str
    # (game after the move, action, record): whether the rules rightly let it show. Such a move is tried, and not kept.
    shows: Callable = lambda game, action, record: False
    about: str = ""  # the name of a sheet that random play should keep naming
    outsiders: Sequence[str] = ()  # names of seats; by default, all but the game master's


@dataclass(frozen=True, eq=False)
class Declaration:
    id: str
    scenario: str  # each character who is no NPC gets a seat of the same name
    secrets: Sequence[Secret]
    # By "action.field", "kind.field" or "field": (player, fields so far) -> a value, or None to leave the field out.
    hints: Mapping[str, Callable] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)  # how often a command is tried; 1 by default
    invariants: Callable = lambda game: None  # asserts what must hold after every move

    @property
    def system(self):
        return load_system(self.id)


def declaration_of(id):
    return import_module(f"tests.properties.systems.{id}").DECLARATION


def declarations():
    """One per installed game, so that none can stay out."""
    return [declaration_of(id) for id in system_ids()]
