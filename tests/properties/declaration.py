"""What a game declares to join the property tests: `DECLARATION`, in `systems/<its id>.py` beside this file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path

from paravent.system import load_system, system_ids


@dataclass(frozen=True, eq=False)
class Secret:
    """Two campaigns that differ only by these scenario steps, which the game master plays first."""

    name: str
    one: str
    other: str
    # (game after the move, action, record): whether the rules rightly let it show. Such a move is tried, and not kept.
    shows: Callable = lambda game, action, record: False
    about: str = ""  # the name of a sheet, or any id, that random play should keep naming
    outsiders: Sequence[str] = ()  # names of seats; by default, all but the game master's
    # Keys of refusals that the secret may bring on an insider. A move refused so in one twin alone is not kept.
    hinders: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Declaration:
    id: str
    scenario: str  # each character who is no NPC gets a seat of the same name
    secrets: Sequence[Secret]
    # By "action.field", "kind.field" or "field": (player, fields so far) -> a value, or None to leave the field out.
    hints: Mapping[str, Callable] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)  # how often a command is tried; 1 by default
    invariants: Callable = lambda game: None  # asserts what must hold after every move
    # Keys of refusals that an optional field can lift, so that the choice which brings one is rightly offered.
    lifted_by_other_fields: Sequence[str] = ()
    # By "Class field field…": why the rules rightly let them show to a seat whose view does not hold them.
    rightly_shown: Mapping[str, str] = field(default_factory=dict)
    rightly_shown_to_owners: Mapping[str, str] = field(default_factory=dict)  # the same, but to no other seat
    # Whether an entity and its twin agree on what several fields rightly show together.
    looks_alike: Callable = lambda entity, twin: True
    seeks_rare: float = 1  # how much more often a command is tried until the games have played it
    held_up: Sequence[type] = ()  # the kinds, other than fights, that wait for a prompt while they are running
    games: int = 16  # of random play
    moves: int = 200  # in each
    twins: int = 4  # games for each secret
    paths: int = 1_500  # through the dice of one move, beyond which its odds are not counted
    # For the story's own declaration, which plays its actions and only these of the game's.
    story_with: Sequence[str] = ()
    uploads: Sequence[tuple[str, str]] = ()  # pictures that are there from the start: (the seat's name, the title)
    portraits: Sequence[str] = ()  # the characters who have one once the scenario is played
    scale: float = 1  # of the numbers of cases that the properties expect to meet

    @property
    def name(self):
        return "story" if self.story_with else self.id

    @property
    def system(self):
        return load_system(self.id)

    @cached_property
    def commands(self):
        """The story has random play of its own, which leaves more of a game's moves for its rules."""
        return {do: kind for do, kind in self.system.commands.items() if self.covers(kind) or do in self.story_with}

    def covers(self, kind):
        """Whether this action, entity or view is for this declaration to test, or for the other on the same game."""
        return tells_the_story(kind) == bool(self.story_with)

    @property
    def playable(self):
        """No timer is ever parked, so there is none to release; and nobody moves the wall clock."""
        return set(self.commands) - {"release_timer", *(["wait"] if self.system.live_action else [])}


def tells_the_story(kind):
    return kind.__module__.startswith(("paravent.story.", "paravent.systems.gumshoe.clues."))


def declaration_of(id):
    return import_module(f"tests.properties.systems.{id}").DECLARATION


def declarations():
    """A game that has none fails in `test_declarations.py`, and does not keep the others from being tested."""
    folder = Path(__file__).with_name("systems")
    return [declaration_of(id) for id in (*system_ids(), "story") if (folder / f"{id}.py").exists()]
