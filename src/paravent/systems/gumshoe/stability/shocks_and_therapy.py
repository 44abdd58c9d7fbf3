"""Shocks, and the care that mends a mind."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, MaxLen

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Characters, Count, Flag, Mark, Sentence
from paravent.engine.model.seats import PUBLIC, only
from paravent.engine.play.game import part_of, rule
from paravent.systems.gumshoe.core.able_to_act import is_shaken, require_in_play, require_seemingly_in_play
from paravent.systems.gumshoe.core.alters import give_way
from paravent.systems.gumshoe.core.called_tests import Roll, call_for
from paravent.systems.gumshoe.core.commands import ActorCommand, Command
from paravent.systems.gumshoe.core.conditions import inflict, state_of
from paravent.systems.gumshoe.core.make_test import Result, make_test, pay_with_surcharge, set_test
from paravent.systems.gumshoe.core.pools import shift
from paravent.systems.gumshoe.core.retries import is_a_players
from paravent.systems.gumshoe.core.team_heat import team
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.injuries.falls_and_crashes import victims
from paravent.systems.gumshoe.injuries.patients import knows_pools, living, tell_care_is_needless
from paravent.systems.gumshoe.sheet import Ailment, Character, require_ailment
from paravent.systems.gumshoe.stability.disorders_and_illnesses import make_dormant, named, set_off_illnesses
from paravent.systems.gumshoe.turn_order import Fight, use_turn
from paravent.text.message import Refusal, message

_SUCCESSES_TO_CURE = 3


class _Shocking(Command):
    explained_by = "gumshoe.stability-test"

    dark: Flag = False
    reason: Sentence = ""
    difficulty: Annotated[Count, Mark.GM, Mark.RARE] = 4
    loss: Annotated[Points | None, Mark.GM] = None  # by default, the difficulty
    other_losses: Annotated[tuple[Points, ...], MaxLen(10), Mark.GM, Mark.RARE] = ()  # of shocks at the same moment

    @part_of("gumshoe.stability-test")
    def shock(self, game: Game, agent: Character) -> "FaceShock":
        difficulty = self.difficulty + 1 if self.dark else self.difficulty
        loss = difficulty if self.loss is None else self.loss
        if self.other_losses:
            loss = _worst_shock(game, agent, (loss, *self.other_losses))
        test = set_test(game, agent, "stability", at=difficulty, purpose=self.reason)
        return FaceShock(actor=agent.id, test=test, loss=loss)


@rule("gumshoe.worst-shock")
def _worst_shock(game: Game, agent: Character, losses: tuple[int, ...]) -> int:
    game.say(PUBLIC, "gumshoe.line.worst-shock", who=agent, count=max(losses))
    return max(losses)


class StabilityTest(ActorCommand, _Shocking):
    do = "stability_test"
    pool = "stability"
    takes_able_actor = False

    spend: Points = 0

    def carry_out(self, game: Game, agent: Character) -> None:
        require_in_play(game, agent)
        shock = self.shock(game, agent)
        shock.conclude(game, make_test(game, shock.test, self.spend))


class Shock(_Shocking):
    do = "shock"

    targets: Characters

    def run(self, game: Game) -> None:
        for agent in [each for each in victims(game, self.targets) if each.in_play]:
            call_for(game, self.shock(game, agent))


class FaceShock(Roll):
    do = "face_shock"

    loss: int

    def conclude(self, game: Game, result: Result) -> None:
        if not result.passed:
            give_way_to_shock(game, self.actor, self.loss)


@rule("gumshoe.stability-test")
def give_way_to_shock(game: Game, id: str, loss: int) -> None:
    shift(game, id, "stability", -loss)
    set_off_illnesses(game, id)


class Therapy(ActorCommand):
    do = "therapy"
    pool = "shrink"

    target: CharacterId
    ailment: Ailment
    spend: Points = 0

    @rule("gumshoe.therapy")
    def carry_out(self, game: Game, therapist: Character) -> None:
        patient = living(game, self.target)
        if therapist.id == patient.id:
            raise Refusal("gumshoe.refused.oneself").about("target")
        # A refusal would read a closed sheet out, one ailment at a time: it takes a passed test to learn it.
        if game.seat.plays(patient.id) and not game.redoes:
            require_ailment(patient, self.ailment)
        (successes, last), operation = patient.therapy.get(self.ailment, (0, 0)), team(game).operation
        # Likewise, a player is refused only for their own earlier try, and not for another therapist's.
        case, too_soon = f"{patient.id} {self.ailment}", last == operation
        if therapist.treated.get(case) == operation if is_a_players(game) else too_soon:
            raise Refusal("gumshoe.refused.once-per-operation")
        game.update(therapist, treated=therapist.treated | {case: operation})
        test = set_test(
            game, therapist, "shrink", at=3 if therapist.npc else 4, purpose=message("gumshoe.purpose.therapy")
        )
        passed, ailing = make_test(game, test, self.spend).passed, self.ailment in patient.ailments
        told = only(patient.id, therapist.id) if passed else only(patient.id)
        if too_soon:
            game.say(told, "gumshoe.line.already-treated", who=patient, ailment=named(self.ailment))
            return
        if not ailing or successes >= _SUCCESSES_TO_CURE:  # those that made a cure do not count after a relapse
            successes = 0
        if ailing and passed:
            successes += 1
        patient = game.update(patient, therapy=patient.therapy | {self.ailment: (successes, operation)})
        key = "gumshoe.line.not-ailing" if passed and not ailing else "gumshoe.line.therapy"
        game.say(told, key, who=patient, ailment=named(self.ailment), count=successes)
        if successes >= _SUCCESSES_TO_CURE:
            if self.ailment == "dissociation":
                give_way(game, patient.id)
            make_dormant(game, game.get(Character, patient.id), self.ailment)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("actor", where=lambda each: each.rating("shrink"))
        yield Choices("target", where=lambda each: each.ailments if game.seat.plays(each.id) else not each.npc)


class Triage(ActorCommand):
    do = "triage"
    liftable = ("nothing-to-restore",)

    target: CharacterId
    relief: Literal["stability", "lucidity"] = "stability"
    times: Annotated[Points, Ge(1)] = 1

    def may_lift(self, refusal: Refusal) -> bool:
        """Lucidity has one price, whatever `times` says."""
        return super().may_lift(refusal) or (self.times > 1 and refusal.message.key == "gumshoe.refused.pool")

    @rule("gumshoe.triage")
    def carry_out(self, game: Game, helper: Character) -> None:
        patient = living(game, self.target)
        if helper.id == patient.id:
            raise Refusal("gumshoe.refused.oneself").about("target")
        require_seemingly_in_play(game, patient)
        Fight.require_turn(game, helper)
        game.say(PUBLIC, "gumshoe.line.comforts", who=helper, other=patient)
        if self.relief == "lucidity":
            _make_lucid(game, helper, patient)
        else:
            _steady(game, helper, patient, self.times)
        use_turn(game, helper)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("actor", where=lambda each: each.rating("shrink"))


def _make_lucid(game: Game, helper: Character, patient: Character) -> None:
    """Even an open sheet shows neither a withdrawal nor a delusion, so only the game master is refused."""
    needed = patient.in_play and (is_shaken(game, patient) or state_of(game, patient.id, "delusional"))
    if not (needed or is_a_players(game)):
        raise Refusal("gumshoe.refused.not-shaken", who=patient.named)
    pay_with_surcharge(game, helper, "shrink", 2)
    if needed:
        inflict(game, patient.id, "lucid")
    else:
        tell_care_is_needless(game, patient)


def _steady(game: Game, helper: Character, patient: Character, times: int) -> None:
    cost, gain = (1, 2) if game.house.generous_triage else (2, 1)
    lost = patient.rating("stability") - patient.stability
    if knows_pools(game, helper, patient):
        if not lost:
            raise Refusal("gumshoe.refused.nothing-to-restore", who=patient.named)
        times = min(times, -(-lost // gain))
    pay_with_surcharge(game, helper, "shrink", cost * times)
    if lost and patient.in_play:
        shift(game, patient.id, "stability", gain * times)
    else:
        tell_care_is_needless(game, patient)
