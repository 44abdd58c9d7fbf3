"""What the days give back by themselves, and resting on purpose."""

from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.builtin.waiting import Wait
from paravent.engine.model.fields import Characters, Number
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import rule
from paravent.engine.play.timers import now, schedule, timers_of
from paravent.systems.gumshoe.core.conditions import STATES, lift, state_of, states_of
from paravent.systems.gumshoe.core.pools import DAY, await_refreshes, shift
from paravent.systems.gumshoe.core.team_heat import any_hunted, befall, team
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.injuries.wounds import bring_round
from paravent.systems.gumshoe.sheet import GRAVE, Character, characters
from paravent.systems.gumshoe.turn_order import fight_of
from paravent.text.message import Refusal, message

HEALTH_PER_DAY = 2


def before_time_passes(game: Game) -> None:
    """Whatever is missing from a sheet starts to come back, however it was lost."""
    for character in [each for each in game.find(Character) if each.in_play]:
        await_refreshes(game, character)
        if _is_recovering(game, character) and not timers_of(game, character.id, Recuperate):
            schedule(game, Recuperate(subject=character.id), seconds=DAY, subject=character.id)


def _is_recovering(game: Game, character: Character) -> bool:
    if character.wound:
        return True
    hurt = character.health < character.rating("health") or bool(state_of(game, character.id, "broken_limb"))
    return hurt and _needs_no_hospital(game, character)


def _needs_no_hospital(game: Game, character: Character) -> bool:
    return character.in_play and character.health > GRAVE and not state_of(game, character.id, "hospital")


class Recuperate(Action):
    """A whole day has passed with no new wound."""

    do = "recuperate"

    subject: Id

    def run(self, game: Game) -> None:
        patient = game.update(game.get(Character, self.subject), wound=0, drowned=0)
        if _needs_no_hospital(game, patient) and _is_at_rest(game, patient):
            patient = _heal(game, patient)
        if _is_recovering(game, patient):
            schedule(game, self, seconds=DAY, subject=patient.id)


def _is_at_rest(game: Game, character: Character) -> bool:
    if now(game) <= character.rests_until:
        return True
    states = states_of(game, character.id)
    on_the_run = team(game).hot_lead is not None and character.hunted and not (character.npc or "hiding" in states)
    return not on_the_run and not STATES.forbidding(states, "rest")


@rule("gumshoe.seriously-wounded")
def _heal(game: Game, patient: Character) -> Character:
    rested = shift(game, patient.id, "health", HEALTH_PER_DAY, message("gumshoe.cause.rest"))
    bring_round(game, rested.id)
    if rested.health == rested.rating("health"):
        lift(game, rested.id, "broken_limb")
    return rested


class Rest(Action):
    """Days pass, and those named heal even if they are on the run, in withdrawal or exposed."""

    do = "rest"
    by = By.GM
    passes_time = True

    targets: Characters
    days: Annotated[Number, Ge(1), Le(365)] = 1

    def run(self, game: Game) -> None:
        sleepers = characters(game, self.targets)
        if any(fight_of(game, each) for each in sleepers):
            raise Refusal("gumshoe.refused.fight-under-way")  # their days would pass on the fight's clock
        if any_hunted(game, self.targets):
            befall(game, "rested")
        for sleeper in sleepers:
            game.update(sleeper, rests_until=now(game) + self.days * DAY)
        game.then(Wait(days=self.days))
