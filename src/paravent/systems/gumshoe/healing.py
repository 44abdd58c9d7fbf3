"""Getting Health back: first aid, the hospital and rest."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.builtin.waiting import Wait
from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Flag, Mark, Number
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import Action
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import now, schedule
from paravent.systems.gumshoe.chases.passengers import has_own_place
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import STATES, inflict, lift, state_of
from paravent.systems.gumshoe.core.make_test import pay_with_surcharge
from paravent.systems.gumshoe.core.pools import DAY, refill, shift
from paravent.systems.gumshoe.core.team_heat import any_hunted, befall
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.injuries.patients import knows_pools, living, tell_care_is_needless
from paravent.systems.gumshoe.injuries.recuperation import bring_round
from paravent.systems.gumshoe.sheet import GRAVE, Character, pool_readers
from paravent.systems.gumshoe.turn_order import Fight, use_turn
from paravent.text.message import Refusal, message

STABILISING_COST = 2


class FirstAid(ActorCommand):
    do = "first_aid"
    pool = "first_aid"
    may_target_actor = True
    liftable = ("no-attention",)

    target: CharacterId
    points: Annotated[Points, Ge(1)] = 1
    undisturbed: Annotated[Flag, Mark.GM] = False  # in a fight or a chase, the medic can still attend to it

    @rule("gumshoe.first-aid")
    def carry_out(self, game: Game, medic: Character) -> None:
        patient = living(game, self.target)
        if not self.undisturbed:
            _require_attention(game, medic)
        Fight.require_turn(game, medic)
        game.say(PUBLIC, "gumshoe.line.treats", who=medic, other=patient)
        if patient.health <= GRAVE:
            _stabilise(game, medic, patient)
        else:
            _dress_wound(game, medic, patient, self.points)
        use_turn(game, medic)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("actor", where=lambda each: each.rating(self.pool))
        yield Choices("target", where=partial(_may_be_wounded, game))
        if not game.seat.is_gm:  # who alone may say that the medic is undisturbed
            yield Choices("actor", require=_require_attention)


def _require_attention(game: Game, medic: Character) -> None:
    if Fight.of(game, medic.id) or has_own_place(game, medic.id):
        raise Refusal("gumshoe.refused.no-attention", who=medic.named)


def _may_be_wounded(game: Game, patient: Character) -> bool:
    """A light wound does not show on a closed sheet."""
    return not game.seat.reads(pool_readers(patient)) or patient.health < patient.rating("health")


def _dress_wound(game: Game, medic: Character, patient: Character, points: int) -> None:
    rate = 1 if medic.id == patient.id else 2
    healed = min(points * rate, patient.wound, patient.rating("health") - patient.health)
    if knows_pools(game, medic, patient):
        if not healed:
            raise Refusal("gumshoe.refused.nothing-to-heal", who=patient.named)
        points = -(-healed // rate)
    pay_with_surcharge(game, medic, "first_aid", points)
    if not healed:
        tell_care_is_needless(game, patient)
    game.update(shift(game, patient.id, "health", healed), wound=patient.wound - healed)
    bring_round(game, patient.id)


@part_of("gumshoe.seriously-wounded")
def _stabilise(game: Game, medic: Character, patient: Character) -> None:
    if not state_of(game, patient.id, "bleeding"):
        raise Refusal("gumshoe.refused.needs-hospital", who=patient.named)
    pay_with_surcharge(game, medic, "first_aid", STABILISING_COST)
    lift(game, patient.id, "bleeding")
    inflict(game, patient.id, "stabilised")


class Hospitalise(Command):
    do = "hospitalise"
    explained_by = "gumshoe.seriously-wounded"

    target: CharacterId

    def run(self, game: Game) -> None:
        patient = living(game, self.target)
        if patient.health > 0 or state_of(game, patient.id, "hospital") or Fight.of(game, patient.id):
            raise Refusal("gumshoe.refused.no-admission", who=patient.named)
        lift(game, patient.id, *STATES.ending_with("hospital"))
        bring_round(game, patient.id)
        inflict(game, game.update(patient, wound=0, drowned=0).id, "hospital")
        schedule(game, DayInHospital(subject=patient.id, state="hospital"), seconds=DAY, subject=patient.id)


class DayInHospital(ConditionTimer):
    do = "day_in_hospital"

    @part_of("gumshoe.seriously-wounded")
    def run(self, game: Game) -> None:
        patient, cause = game.get(Character, self.subject), message("gumshoe.state.hospital")
        if patient.health < -1:
            shift(game, patient.id, "health", 1, cause)
            schedule(game, self, seconds=DAY, subject=patient.id)
            return
        shift(game, patient.id, "health", max(_health_on_leaving(patient) - patient.health, 0), cause)
        lift(game, patient.id, "hospital", "broken_limb")
        schedule(game, Convalesce(subject=patient.id), seconds=DAY, subject=patient.id)


def _health_on_leaving(patient: Character) -> int:
    return patient.rating("health") // 2


class Convalesce(Action):
    do = "convalesce"

    subject: str

    def run(self, game: Game) -> None:
        patient = game.get(Character, self.subject)
        # A new wound since leaving is no part of the cure.
        if patient.in_play and patient.health >= _health_on_leaving(patient):
            game.cite("gumshoe.seriously-wounded")
            refill(game, patient.id, ["health"], message("gumshoe.cause.convalescence"))


class Rest(Command):
    """Days pass, and those named heal even if they are on the run, in withdrawal or exposed."""

    do = "rest"
    passes_time = True

    targets: Characters
    days: Annotated[Number, Ge(1), Le(365)] = 1

    def run(self, game: Game) -> None:
        sleepers = game.get_each(Character, self.targets)
        if any(Fight.of(game, each.id) for each in sleepers):
            raise Refusal("gumshoe.refused.fight-under-way")  # their days would pass on the fight's clock
        if any_hunted(game, self.targets):
            befall(game, "rested")
        for sleeper in sleepers:
            game.update(sleeper, rests_until=now(game) + self.days * DAY)
        game.then(Wait(days=self.days))
