"""Who may die as time passes: the real rules are rehearsed, with the worst face on every die."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import DiceRequest, Die
from paravent.engine.combat.rounds import Reassess
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.ruleset import Mortality
from paravent.engine.play.runner import MAX_STEPS, run_one
from paravent.engine.play.timers import RunClock, Timer
from paravent.engine.secrets.views import Viewpoint
from paravent.text.message import Face, Refusal


@dataclass(frozen=True)
class _WorstFaces:
    mortality: Mortality

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        return [Face(self.mortality.worst_face(request, die))] * count


def endangered_by(viewpoint: Viewpoint, action: Action) -> list[Data]:
    """The views of those who may die of the time that an action passes. Only a game master's action passes any."""
    return _endangered(viewpoint, action) if viewpoint.seat.is_gm else []


def endangered_this_round(viewpoint: Viewpoint, fight: Data) -> list[Data]:
    """Those who may die before the turn under way comes round again, whatever ends the turns in between."""
    turn = viewpoint.game.get(Fight, fight["id"]).turn
    return _endangered(viewpoint, RunClock(clock=fight["id"], until=fight["round"] + 1, turn=turn))


def _endangered(viewpoint: Viewpoint, action: Action) -> list[Data]:
    """A player is told only of those whose health they may read, and of no secret cause."""
    mortality = viewpoint.system.mortality
    timers = viewpoint.game.find(Timer) if mortality else []
    if not (mortality and any(timer.subject for timer in timers)):
        return []
    occasion = Occasion(at_once=True, counting=True, skip_narrative=True)
    game: Game[Any] = Game(viewpoint.system, viewpoint.game.ledger, occasion, Roller(_WorstFaces(mortality)))
    for timer in timers:
        if timer.action.secret_cause and not viewpoint.seat.is_gm:
            game.remove(timer)
    with suppress(Refusal):  # the button or the form says why
        _rehearse(game, action)
    changed = (each for each in game.changes.values() if isinstance(each, Character))
    views = (viewpoint.get(each.id) or {} for each in changed if each.readings(game)["condition"] == "dead")
    return [view for view in views if mortality.health in view and view["condition"] != "dead"]


def _rehearse(game: Game[Any], action: Action) -> None:
    agenda = [action]
    for _ in range(MAX_STEPS):
        if not agenda:
            return
        step = agenda.pop()
        # One fighter's worst dice must not end the fight early, and so spare another who would go on bleeding.
        if not isinstance(step, Reassess) or step.after_wait:
            agenda += reversed(run_one(game, step))
