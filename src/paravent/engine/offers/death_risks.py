"""Who may die as time passes: the real rules are rehearsed, with the worst face on every die."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import DiceRequest, Die
from paravent.engine.builtin.next_round import NextRound
from paravent.engine.combat.rounds import Reassess
from paravent.engine.model.entities import Character
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import Fight, FightView
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.ruleset import Mortality
from paravent.engine.play.runner import run_to_the_end
from paravent.engine.play.timers import RunClock, Timer
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.matching import alphabetical
from paravent.text.message import Face, Message, Refusal, message


@dataclass(frozen=True)
class _WorstFaces:
    mortality: Mortality

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        return [Face(self.mortality.worst_face(request, die))] * count


def may_die_meanwhile(game: Game[Any], action: Action) -> list[Message]:
    """Of the time that an action passes. Only a game master's action passes any."""
    if not game.seat.is_gm:
        return []
    victims = _endangered(game, action)
    if isinstance(action, NextRound):  # the worst dice may end the fight between two rounds, and so spare someone
        with suppress(Refusal):
            victims += [each for each in _endangered(game, action.clock_alone(game)) if each not in victims]
    return _warning("time.may-die", victims)


def may_die_this_round(viewpoint: Viewpoint, fight: FightView) -> list[Message]:
    """Before the turn under way comes round again, whatever ends the turns in between."""
    game = unfiltered(viewpoint)
    a_round = RunClock(clock=fight.id, until=fight.round + 1, turn=game.get(Fight, fight.id).turn)
    return _warning("time.may-die-this-round", _endangered(game, a_round))


def _warning(key: str, victims: list[Character]) -> list[Message]:
    """The players' characters come first."""
    names = [each.name for each in sorted(victims, key=lambda each: (each.npc, alphabetical(each.name)))]
    return [message(key, who=", ".join(names), count=len(names))] if names else []


def _endangered(present: Game[Any], action: Action) -> list[Character]:
    """A player is told only of those whose health they may read, and of no secret cause."""
    mortality, seat = present.system.mortality, present.seat
    timers = present.find(Timer) if mortality else []
    if not (mortality and any(timer.subject for timer in timers)):
        return []
    occasion = Occasion(at_once=True, counting=True, skip_narrative=True)
    game: Game[Any] = Game(present.system, present.ledger, occasion, Roller(_WorstFaces(mortality)))
    for timer in timers:
        if timer.action.secret_cause and not seat.is_gm:
            game.remove(timer)
    with suppress(Refusal):  # the button or the form says why
        run_to_the_end(game, action, _worth_rehearsing)
    dead = (each for each in game.changes.values() if isinstance(each, Character) and mortality.is_dead(game, each))
    victims = filter(None, (present.lookup(Character, each.id) for each in dead))
    living = (each for each in victims if not mortality.is_dead(present, each))
    return [each for each in living if mortality.health in each.shown_to(seat, present)]


def _worth_rehearsing(step: Action) -> bool:
    """One fighter's worst dice must not end the fight early, and so spare another who would go on bleeding."""
    return not isinstance(step, Reassess) or step.after_wait
