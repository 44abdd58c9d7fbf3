"""What a game declares, as the rules in play read it. `System` adds the built-in entities and actions."""

from __future__ import annotations

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from paravent.dice.faces import DiceRequest, Die
from paravent.engine.model.base import Data, Model
from paravent.engine.model.creation import Creation
from paravent.engine.model.entities import Entity, Sheet
from paravent.engine.model.house import House
from paravent.engine.model.map_rules import MapRules
from paravent.engine.model.packing import Packing
from paravent.engine.model.rule_reference import Rule
from paravent.engine.play.actions import Action, By
from paravent.text.matching import unknown
from paravent.text.message import Message, Refusal, Value, message

if TYPE_CHECKING:
    from paravent.engine.play.game import Game

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Mortality:
    """What a game says of falling and dying."""

    health: str  # the field of a character that tells how near death they are
    is_down: Callable[[Game[Any], Any], bool]  # whether a character lies helpless, as anyone can see
    is_dead: Callable[[Game[Any], Any], bool]
    worst_face: Callable[[DiceRequest, Die], int]  # of a die rolled as time passes, for whoever it concerns


class Importer(Protocol):
    @property
    def action(self) -> type[Action]: ...


@dataclass(frozen=True, eq=False)
class Ruleset(ABC):
    id: str
    house: type[House]
    own_entities: Sequence[type[Entity]]
    own_actions: Sequence[type[Action]]
    rules: Sequence[Rule]
    catalogues: Path
    tray_rule: str = ""
    vocabularies: Mapping[str, Sequence[str]] = field(default_factory=dict)
    demo: Path | None = None  # a scenario file
    # A live-action game runs on the wall clock. Nothing is undone, there is no dice tray, and since nobody sits round
    # a table, players are not told who made an entry.
    live_action: bool = False
    knows_rule: Callable[[Game[Any], Rule], bool] = lambda game, rule: True
    # The rules that follow from a sheet being written by hand (with what it was, if anything), or removed.
    after_edit: Callable[[Game[Any], Any, Any], None] = lambda game, before, sheet: None
    before_removal: Callable[[Game[Any], Any], None] = lambda game, sheet: None
    # Ends what a step has left without its object, whichever rule wrote the entities in `game.written`.
    after_step: Callable[[Game[Any]], None] = field(default=lambda game: None, kw_only=True)
    # The rules that follow from a change of settings, given what they were.
    after_settings: Callable[[Game[Any], Any], None] = lambda game, before: None
    # Sets the timers that follow from the state of the sheets, each time the campaign's clock is about to move.
    before_time_passes: Callable[[Game[Any]], None] = lambda game: None
    audit: Callable[[Game[Any]], Iterable[Message]] = lambda game: ()  # what is amiss in a whole campaign
    # With a `paravent.roster.importing.Roster`, characters can come from a spreadsheet.
    roster: Importer | None = field(default=None, kw_only=True)
    # With it, whatever passes time names who may die.
    mortality: Mortality | None = field(default=None, kw_only=True)
    # The steps and the budgets by which a player makes a character.
    creation: Creation = field(default_factory=Creation, kw_only=True)
    # What a character takes to another campaign, by a library or a file.
    packing: Packing = field(default_factory=Packing, kw_only=True)
    # With them, a campaign has maps, and its characters must be tokens.
    maps: MapRules | None = field(default=None, kw_only=True)
    # The name of its usual attack, which a shortcut such as Discord's `/attaque` opens.
    attack: str = field(default="attack", kw_only=True)

    @property
    @abstractmethod
    def entities(self) -> dict[str, type[Entity]]:
        """Every kind, the engine's and the game's own."""

    @property
    @abstractmethod
    def actions(self) -> dict[str, type[Action]]:
        """Every action, the engine's and the game's own."""

    @abstractmethod
    def close_entry(self, game: Game[Any]) -> None:
        """What follows from all that an entry of play has changed. Neither odds nor offers run it."""

    @property
    def title(self) -> Message:
        return Message(self.id)

    @cached_property
    def sheets(self) -> dict[str, type[Sheet]]:
        return {name: kind for name, kind in self.entities.items() if issubclass(kind, Sheet)}

    @cached_property
    def commands(self) -> dict[str, type[Action]]:
        """The actions that people send."""
        return {name: kind for name, kind in self.actions.items() if kind.by is not By.RULES}

    def command(self, name: object) -> type[Action]:
        if not isinstance(name, str) or name not in self.commands:
            raise unknown(message("input.action"), name if isinstance(name, str) else reprlib.repr(name), self.commands)
        return self.commands[name]

    def word(self, vocabulary: str, word: str) -> Value:
        """A word of the system's own in the reader's language, and any other as it was typed."""
        return Message(f"{self.id}.{vocabulary}.{word}") if word in self.vocabularies.get(vocabulary, ()) else word

    def dump(self, entity: Entity) -> Data:
        return {"kind": entity.kind, "version": entity.version(), "fields": entity.model_dump(mode="json")}

    def load(self, stored: Data) -> Entity:
        return self._load(self.entities.get(stored["kind"]), stored)

    def load_action(self, stored: Data) -> Action:
        return self._load(self.actions.get(stored["do"]), stored)

    def _load(self, kind: type[M] | None, stored: Data) -> M:
        if kind is None:
            raise Refusal("store.newer-data")
        return kind.model_validate(kind.upgraded(stored["version"], stored["fields"]), context={"system": self})
