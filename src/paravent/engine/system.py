"""What a game declares to the engine, and how installed games are found."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Protocol, TypeVar

from paravent.engine.builtin import clock_changes, dice_tray, house_edits, sheet_edits
from paravent.engine.combat.mortality import Mortality
from paravent.engine.corrections import correct, undo
from paravent.engine.forecast.encounters import Encounter
from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Entity, Sheet
from paravent.engine.model.house import House, HouseRules
from paravent.engine.model.rule_reference import Rule
from paravent.engine.play import prompts, timers
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import Game
from paravent.text.catalogue import add_catalogues
from paravent.text.matching import unknown
from paravent.text.message import Message, Refusal, Value, message

M = TypeVar("M", bound=Model)

_ENTITIES: tuple[type[Entity], ...] = (
    HouseRules,
    prompts.Prompt,
    prompts.FollowUp,
    timers.Clock,
    timers.Timer,
    clock_changes.Setback,
)
_ACTIONS: tuple[type[Action], ...] = (
    prompts.Answer,
    prompts.CancelPrompt,
    timers.Wait,
    timers.ReleaseTimer,
    timers.RunClock,
    clock_changes.FollowClock,
    sheet_edits.CreateSheet,
    sheet_edits.EditSheet,
    sheet_edits.CloneSheet,
    sheet_edits.RemoveSheet,
    house_edits.SetHouse,
    house_edits.SetRow,
    house_edits.DeleteRow,
)
_TABLETOP: tuple[type[Action], ...] = (
    dice_tray.RollDice,
    dice_tray.GiveUpDice,
    timers.LetTimePass,
    undo.Undo,
    undo.Redo,
    correct.Correct,
)


class Importer(Protocol):
    @property
    def action(self) -> type[Action]: ...


@dataclass(frozen=True, eq=False)
class System:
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
    # The rules that follow from a change of settings, given what they were.
    after_settings: Callable[[Game[Any], Any], None] = lambda game, before: None
    # Sets the timers that follow from the state of the sheets, each time the campaign's clock is about to move.
    before_time_passes: Callable[[Game[Any]], None] = lambda game: None
    audit: Callable[[Game[Any]], Iterable[Message]] = lambda game: ()  # what is amiss in a whole campaign
    encounters: Sequence[type[Encounter]] = ()  # what can be played out for its odds; the usual kind first
    mortality: Mortality | None = None  # with it, whatever passes time names who may die
    roster: Importer | None = None  # with a `paravent.roster.importing.Roster`, characters can come from a spreadsheet

    def __post_init__(self) -> None:
        add_catalogues(self.catalogues)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the game by its name."""
        return load_system, (self.id,)

    @property
    def title(self) -> Message:
        return Message(self.id)

    @cached_property
    def entities(self) -> dict[str, type[Entity]]:
        return {kind.kind: kind for kind in (*_ENTITIES, *self.own_entities)}

    @cached_property
    def sheets(self) -> dict[str, type[Sheet]]:
        return {name: kind for name, kind in self.entities.items() if issubclass(kind, Sheet)}

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        optional = (*(() if self.live_action else _TABLETOP), *((self.roster.action,) if self.roster else ()))
        return {kind.do: kind for kind in (*_ACTIONS, *optional, *self.own_actions)}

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


@cache
def system_ids() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group="paravent.systems").names))


@cache
def load_system(id: str) -> System:
    if id not in system_ids():
        raise unknown(message("input.system"), id, system_ids())
    system: System = entry_points(group="paravent.systems")[id].load()
    return system
