"""What the days give back by themselves."""

from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import part_of
from paravent.engine.play.timers import cancel_timers, now, schedule, timers_of
from paravent.systems.gumshoe.core.conditions import STATES, lift, state_of, states_of
from paravent.systems.gumshoe.core.pools import DAY, await_refreshes, shift
from paravent.systems.gumshoe.core.team_heat import count_days_on_the_run, team
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import GRAVE, Character
from paravent.text.message import message

HEALTH_PER_DAY = 2


def before_time_passes(game: Game) -> None:
    """Whatever is missing from a sheet starts to come back, however it was lost."""
    count_days_on_the_run(game)
    for character in [each for each in game.find(Character) if each.in_play]:
        await_refreshes(game, character)
        if _is_recovering(game, character) and not timers_of(game, character.id, Recuperate):
            schedule(game, Recuperate(subject=character.id), seconds=DAY, subject=character.id)


def restart_recovery(game: Game, id: Id) -> None:
    cancel_timers(game, id, Recuperate)
    # No day passes in a fight, and a deadline for each blow would keep equal outcomes from merging in the odds.
    if not Fight.of(game, id):
        schedule(game, Recuperate(subject=id), seconds=DAY, subject=id)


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


@part_of("gumshoe.seriously-wounded")
def _heal(game: Game, patient: Character) -> Character:
    rested = shift(game, patient.id, "health", HEALTH_PER_DAY, message("gumshoe.cause.rest"))
    bring_round(game, rested.id)
    if rested.health == rested.rating("health"):
        lift(game, rested.id, "broken_limb")
    return rested


def bring_round(game: Game, id: Id) -> None:
    """A drugged sleep lasts its time, whatever becomes of the wounds."""
    if (state := state_of(game, id, "unconscious")) and state.until:
        lift(game, id, "unconscious")
