"""First aid, the hospital, and rest."""

from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.actions import Action, By
from paravent.engine.fields import CharacterId, Characters, Flag, Mark, Number
from paravent.engine.game import rule
from paravent.engine.seats import PUBLIC, only
from paravent.engine.timers import Wait, schedule
from paravent.systems.gumshoe.cell import any_hunted, befall
from paravent.systems.gumshoe.chase import Chase
from paravent.systems.gumshoe.effects import StateTimer, inflict, lift, state_of
from paravent.systems.gumshoe.fight import fight_of, require_turn, use_turn
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.pools import DAY, pay, refill, shift
from paravent.systems.gumshoe.sheet import GRAVE, Character, characters
from paravent.systems.gumshoe.testing import Test, able, surcharge
from paravent.systems.gumshoe.wounds import bring_round
from paravent.text.message import Refusal, message

STABILISING_COST = 2
_HAZARDS = ("burning", "napalm", "acid", "holding_breath", "suffocating", "exposure")


class FirstAid(Action):
    do = "first_aid"
    by = By.ACTOR

    actor: CharacterId
    target: CharacterId
    points: Annotated[Points, Ge(1)] = 1
    undisturbed: Annotated[Flag, Mark.GM] = False  # in a fight or a chase, the medic can still attend to it

    def run(self, game: Game) -> None:
        give_first_aid(game, self)


@rule("gumshoe.first-aid")
def give_first_aid(game: Game, aid: FirstAid) -> None:
    medic, patient = able(game, aid.actor), living(game, aid.target)
    if (fight_of(game, medic) or game.find(Chase, f"with:{medic.id}")) and not aid.undisturbed:
        raise Refusal("gumshoe.refused.no-attention", who=medic.named)
    require_turn(game, medic)
    game.say(PUBLIC, "gumshoe.line.treats", who=medic, other=patient)
    if patient.health <= GRAVE:
        _stabilise(game, medic, patient)
    else:
        rate, healable = (
            1 if medic.id == patient.id else 2,
            min(patient.wound, patient.rating("health") - patient.health),
        )
        if healable <= 0:
            raise Refusal("gumshoe.refused.nothing-to-heal", who=patient.named)
        healed = min(aid.points * rate, healable)
        pay_for_care(game, medic, "first_aid", -(-healed // rate))
        game.update(shift(game, patient.id, "health", healed), wound=patient.wound - healed)
        bring_round(game, patient.id)
    use_turn(game, medic)


@rule("gumshoe.seriously-wounded")
def _stabilise(game: Game, medic: Character, patient: Character) -> None:
    if not state_of(game, patient.id, "bleeding"):
        raise Refusal("gumshoe.refused.needs-hospital", who=patient.named)
    pay_for_care(game, medic, "first_aid", STABILISING_COST)
    lift(game, patient.id, "bleeding")
    inflict(game, patient, "stabilised")


def pay_for_care(game: Game, carer: Character, ability: str, points: int) -> None:
    """Care takes no test, but as much concentration as one."""
    if extra := surcharge(game, carer, Test(actor=carer.id, ability=ability, difficulty=0)):
        game.say(only(carer.id), "gumshoe.line.surcharge", rule="gumshoe.schizophrenia", who=carer, count=extra)
    pay(game, carer.id, ability, points + extra)


def living(game: Game, id: str) -> Character:
    character = game.get(Character, id)
    if character.condition == "dead":
        raise Refusal("gumshoe.refused.dead", who=character.named)
    return character


class Hospitalise(Action):
    do = "hospitalise"
    by = By.GM

    target: CharacterId

    def run(self, game: Game) -> None:
        patient = living(game, self.target)
        if patient.health > 0 or state_of(game, patient.id, "hospital") or fight_of(game, patient):
            raise Refusal("gumshoe.refused.no-admission", who=patient.named)
        lift(game, patient.id, "bleeding", "stabilised", *_HAZARDS)
        bring_round(game, patient.id)
        inflict(game, game.update(patient, wound=0, drowned=0), "hospital")
        schedule(game, DayInHospital(subject=patient.id, state="hospital"), seconds=DAY, subject=patient.id)


class DayInHospital(StateTimer):
    do = "day_in_hospital"

    def run(self, game: Game) -> None:
        _spend_a_day(game, self)


@rule("gumshoe.seriously-wounded")
def _spend_a_day(game: Game, timer: DayInHospital) -> None:
    patient, cause = game.get(Character, timer.subject), message("gumshoe.state.hospital")
    if patient.health < -1:
        shift(game, patient.id, "health", 1, cause)
        schedule(game, timer, seconds=DAY, subject=patient.id)
        return
    shift(game, patient.id, "health", max(patient.rating("health") // 2 - patient.health, 0), cause)
    lift(game, patient.id, "hospital", "broken_limb")
    schedule(game, Convalesce(subject=patient.id), seconds=DAY, subject=patient.id)


class Convalesce(Action):
    do = "convalesce"

    subject: str

    def run(self, game: Game) -> None:
        patient = game.get(Character, self.subject)
        # A new wound since leaving is no part of the cure.
        if patient.in_play and not patient.wound:
            game.cite("gumshoe.seriously-wounded")
            refill(game, patient.id, ["health"], message("gumshoe.cause.convalescence"))


class Rest(Action):
    """Days pass, and those who rest get back 2 Health for each, unless they need a hospital."""

    do = "rest"
    by = By.GM
    passes_time = True

    targets: Characters
    days: Annotated[Number, Ge(1), Le(365)] = 1

    def run(self, game: Game) -> None:
        # A day in hospital is not also a day of rest.
        at_home = tuple(id for id in self.targets if not state_of(game, id, "hospital"))
        if any_hunted(game, self.targets):
            befall(game, "rested")
        game.then(Wait(days=self.days))
        game.then(Recuperate(targets=at_home, days=self.days))


class Recuperate(Action):
    do = "recuperate"

    targets: tuple[str, ...]
    days: int

    def run(self, game: Game) -> None:
        for sleeper in characters(game, self.targets):
            if sleeper.health > GRAVE:
                rested = shift(game, sleeper.id, "health", 2 * self.days, message("gumshoe.cause.rest"))
                game.update(rested, wound=0, drowned=0)
                bring_round(game, rested.id)
                if rested.health == rested.rating("health"):
                    lift(game, rested.id, "broken_limb")
