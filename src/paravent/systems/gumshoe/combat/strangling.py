"""Taking someone by the throat, keeping the hold, and breaking it."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action
from paravent.engine.play.game import part_of
from paravent.systems.gumshoe.chases.attacks import (
    Payment,
    attack_on_the_move,
    chase_attacked_from,
    chase_costs,
    moving_target,
)
from paravent.systems.gumshoe.combat.range_and_cover import threshold_terms
from paravent.systems.gumshoe.combat.special_moves import Grab, Move, within_reach
from paravent.systems.gumshoe.core.able_to_act import is_out_of_action
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import free_throat, inflict, state_of, strangled_by
from paravent.systems.gumshoe.core.make_test import make_test, set_test
from paravent.systems.gumshoe.core.pools import pay
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.injuries.drowning_temperature_toxins import cut_off_air
from paravent.systems.gumshoe.sheet import USUAL_DIFFICULTY, Character, is_alive
from paravent.systems.gumshoe.turn_order import use_turn
from paravent.text.message import Refusal, message

Breath = Literal["", "held", "none"]  # by default, held unless the victim is surprised or out of action


class Strangle(Grab):
    do = "strangle"
    liftable = ("pool",)
    pool = "hand_to_hand"

    spend: Points = 0
    breath: Annotated[Breath, Mark.GM, Mark.RARE] = ""
    pay_with: Annotated[Payment, Mark.RARE] = "shooting"  # in a chase

    @part_of("gumshoe.drowning")
    def carry_out(self, game: Game, fighter: Character) -> None:
        if not fighter.is_fighting(game):
            raise Refusal("fight.not-fighting", who=fighter.named)
        victim = within_reach(game, fighter, self.target)
        if state_of(game, victim.id, "strangled"):
            raise Refusal("gumshoe.refused.already-strangled", who=victim.named)
        game.say(PUBLIC, "gumshoe.line.goes-for-throat", who=game.get(Character, fighter.id), other=victim)
        costs = Counter({"hand_to_hand": self.spend})
        if chase := chase_attacked_from(game, fighter.id, victim.id):
            costs += chase_costs(chase, fighter.id, self.pay_with)
            attack_on_the_move(game, chase, fighter.id, self.pay_with)
        for ability, points in costs.items():
            pay(game, fighter.id, ability, points)
        grip = GripThroat(strangler=fighter.id, victim=victim.id, spend=self.spend, breath=self.breath)
        self.close_in(game, fighter, victim, grip)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield from super().choices_for(game, actor)
        yield Choices("pay_with", useful=bool(chase_attacked_from(game, actor.id, self.target)))


class GripThroat(Action):
    """A called shot at the throat, which buys a hold in place of damage."""

    do = "grip_throat"

    strangler: Id
    victim: Id
    spend: int
    breath: Breath

    @part_of("gumshoe.drowning")
    def run(self, game: Game) -> None:
        strangler, victim = game.get(Character, self.strangler), game.get(Character, self.victim)
        if not (strangler.is_fighting(game) and is_alive(victim)):
            return
        test = set_test(
            game,
            strangler,
            "hand_to_hand",
            at=victim.hit_threshold,
            aim="attack",
            hardships=(
                *threshold_terms(game, game.house.weapons["fists"], victim, "point_blank", "partial", "throat"),
                moving_target(game, strangler.id, victim.id),
            ),
            against=victim.id,
            hidden=victim.numbers_known_to != PUBLIC,
            purpose=message("gumshoe.purpose.strangle"),
        )
        if make_test(game, test, self.spend, prepaid=True).passed:
            unready = state_of(game, victim.id, "surprised") or is_out_of_action(game, victim)
            game.say(PUBLIC, "gumshoe.line.strangles", who=strangler, other=victim)
            inflict(game, victim.id, "strangled", other=strangler.id)
            cut_off_air(game, victim, strangler.id, held=self.breath == "held" if self.breath else not unready)


def _victim_of(game: Game, strangler: Character) -> Character:
    if hold := strangled_by(game, strangler.id):
        return game.get(Character, hold.subject)
    raise Refusal("gumshoe.refused.not-strangling", who=strangler.named)


class KeepStrangling(Move):
    do = "keep_strangling"

    @part_of("gumshoe.drowning")
    def carry_out(self, game: Game, strangler: Character) -> None:
        game.say(PUBLIC, "gumshoe.line.keeps-strangling", who=strangler, other=_victim_of(game, strangler))
        use_turn(game, strangler, keeps_hold=True)


class StopStrangling(ActorCommand):
    """At any moment, and it takes no turn."""

    do = "stop_strangling"

    @part_of("gumshoe.drowning")
    def carry_out(self, game: Game, strangler: Character) -> None:
        victim = _victim_of(game, strangler)
        game.say(PUBLIC, "gumshoe.line.stops-strangling", who=strangler, other=victim)
        free_throat(game, victim.id)


class BreakFree(Move):
    do = "break_free"
    pool = "hand_to_hand"

    spend: Points = 0

    @part_of("gumshoe.drowning")
    def carry_out(self, game: Game, victim: Character) -> None:
        if not (hold := state_of(game, victim.id, "strangled")):
            raise Refusal("gumshoe.refused.not-strangled", who=victim.named)
        purpose = message("gumshoe.purpose.break-free")
        test = set_test(game, victim, self.pool, at=USUAL_DIFFICULTY, aim="escape", against=hold.other, purpose=purpose)
        if make_test(game, test, self.spend).passed:
            game.say(PUBLIC, "gumshoe.line.breaks-free", who=victim)
            free_throat(game, victim.id)
        use_turn(game, victim)
