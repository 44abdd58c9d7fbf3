"""A game as it is played, built-in actions included, and how installed games are found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import entry_points
from inspect import isclass
from pathlib import Path
from pkgutil import walk_packages
from typing import Any, TypeVar

from paravent import story
from paravent.engine import maps
from paravent.engine.builtin import clock_changes, dice_tray, house_edits, next_round, sheet_edits, waiting
from paravent.engine.combat import rounds
from paravent.engine.corrections import correct, undo
from paravent.engine.forecast.forecasters import Forecaster
from paravent.engine.maps.fog.following import follow_sight
from paravent.engine.maps.fog.knowing import FogOfWar
from paravent.engine.model.entities import Entity, HouseRules
from paravent.engine.model.rule_reference import read_rules
from paravent.engine.play import prompts, timers
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game
from paravent.engine.play.ruleset import Ruleset
from paravent.story.absence.delay import restart_reopened
from paravent.story.evenings.facts import RecapRule
from paravent.story.outcomes import Outcomes
from paravent.text.catalogue import add_catalogues
from paravent.text.matching import unknown
from paravent.text.message import message

M = TypeVar("M", Entity, Action)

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
    waiting.Wait,
    timers.ReleaseTimer,
    timers.RunClock,
    rounds.FinishTurn,
    rounds.Reassess,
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
    waiting.LetTimePass,
    next_round.NextRound,
    undo.Undo,
    undo.Redo,
    correct.Correct,
)
# A live-action game has its mail and its own scenes, so of the story it takes only these parts.
_LIVE_STORY = tuple(
    f"{story.__name__}.{part}" for part in ("absence", "attachments", "bundles", "notes", "handouts", "portraits")
)
_FREE_MOVEMENT = f"{maps.__name__}.free_movement"


@dataclass(frozen=True, eq=False)
class System(Ruleset):
    """A game's ruleset, with the entities and the actions that every game has, the story's among them."""

    forecasters: Sequence[type[Forecaster]] = ()  # what can be played out for its odds; the usual kind first
    outcomes: Outcomes = field(default_factory=Outcomes, kw_only=True)  # how the journal tells its lines
    recap_rules: Sequence[RecapRule] = field(default=(), kw_only=True)  # what it adds to the recap of an evening

    fog_of_war = FogOfWar

    def __post_init__(self) -> None:
        add_catalogues(self.catalogues)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the game by its name."""
        return load_system, (self.id,)

    @cached_property
    def entities(self) -> dict[str, type[Entity]]:
        kinds = (*_ENTITIES, *self._of_story(Entity), *self.own_entities)
        own = {kind.kind: kind for kind in kinds}
        return own | {kind.kind: kind for kind in self._of_maps(Entity) if kind.kind not in own}

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        optional = (*(() if self.live_action else _TABLETOP), *((self.roster.action,) if self.roster else ()))
        own = {kind.do: kind for kind in (*_ACTIONS, *optional, *self.own_actions)}
        shared = (*self._of_story(Action), *self._of_maps(Action))
        return own | {kind.do: kind for kind in shared if kind.do not in own}

    def close_entry(self, game: Game[Any]) -> None:
        if game.undoes:
            restart_reopened(game)
        if self.maps:
            follow_sight(game)

    def _of_maps(self, base: type[M]) -> list[type[M]]:
        if self.maps is None:
            return []
        kinds = _declared(_classes_in(maps.__name__), base)
        return [kind for kind in kinds if not (self.maps.rules_read and kind.__module__ == _FREE_MOVEMENT)]

    def _of_story(self, base: type[M]) -> list[type[M]]:
        kinds = _declared(_classes_in(story.__name__), base)
        return [kind for kind in kinds if not self.live_action or kind.__module__.startswith(_LIVE_STORY)]


def found_in(package: str, *shared: type[Action]) -> dict[str, Any]:
    """What a `System` takes from its package as it is laid out, with the engine's actions that it uses unchanged."""
    id, folder = package.rpartition(".")[2], Path(import_module(package).__path__[0])
    classes = _classes_in(package)
    return {
        "id": id,
        "own_entities": _declared(classes, Entity),
        "own_actions": (*_declared(classes, Action), *shared),
        "rules": read_rules(id, folder / "rules.toml"),
        "catalogues": folder / "locale",
        "demo": folder / "demo.toml",
    }


@cache
def _classes_in(package: str) -> list[type]:
    modules = (import_module(each.name) for each in walk_packages(import_module(package).__path__, f"{package}."))
    members = ((module.__name__, each) for module in modules for each in vars(module).values())
    return [each for module, each in members if isclass(each) and each.__module__ == module]


def _declared(classes: list[type], base: type[M]) -> list[type[M]]:
    """The entities or the actions among these, but for the bases that they share."""
    name = "do" if issubclass(base, Action) else "kind"
    found = {each: getattr(each, name) for each in classes if issubclass(each, base) and hasattr(each, name)}
    return [each for each in found if all(found.get(heir) != found[each] for heir in each.__subclasses__())]


@cache
def system_ids() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group="paravent.systems").names))


@cache
def load_system(id: str) -> System:
    if id not in system_ids():
        raise unknown(message("input.system"), id, system_ids())
    system: System = entry_points(group="paravent.systems")[id].load()
    return system
