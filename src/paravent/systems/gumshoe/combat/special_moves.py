"""What a fighter may do other than attack."""

from collections.abc import Iterable
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Flag, Mark, Number
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import implements, rule
from paravent.systems.gumshoe.abilities.contests import struggle_for_weapon
from paravent.systems.gumshoe.chases.attacks import require_reach
from paravent.systems.gumshoe.chases.lead import chase_between
from paravent.systems.gumshoe.combat.attack import hold_as_shield
from paravent.systems.gumshoe.combat.rushing_a_gun import (
    UNDER_FIRE,
    come_to_grips,
    has_ready_gun,
    must_rush,
    points_gun,
    rush_to,
    shoot_rusher,
)
from paravent.systems.gumshoe.core.able_to_act import is_fit
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import inflict, lift, release_holds, state_of, stop_strangling
from paravent.systems.gumshoe.core.equipment import empty_guns, forget_empty, grasp, is_empty, mark_empty
from paravent.systems.gumshoe.core.make_test import make_test, set_test
from paravent.systems.gumshoe.core.pools import pay, shift
from paravent.systems.gumshoe.house import Game, Points, Weapon
from paravent.systems.gumshoe.injuries.wounds import put_off
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import Fight, count_as_drawn, fighter_named, opponent, use_turn
from paravent.text.message import Message, Refusal, message

Fighting = Literal["hand_to_hand", "weapons"]


class Move(ActorCommand):
    """It is made on one's turn."""

    def run(self, game: Game) -> None:
        fighter = fighter_named(game, self.actor)
        Fight.require_turn(game, fighter)
        self.carry_out(game, fighter)


def within_reach(game: Game, fighter: Character, id: str) -> Character:
    target = opponent(game, fighter, id)
    require_reach(game, fighter.id, target.id)
    return target


class Feint(Move):
    do = "feint"
    liftable = ("pool",)

    target: CharacterId
    points: Annotated[Number, Ge(1), Le(3)] = 1
    ability: Fighting = "hand_to_hand"

    @rule("gumshoe.feint")
    def carry_out(self, game: Game, fighter: Character) -> None:
        target = within_reach(game, fighter, self.target)
        if state_of(game, target.id, "feinted"):
            raise Refusal("gumshoe.refused.already-feinted", who=target.named)
        game.say(PUBLIC, "gumshoe.line.feints", who=game.get(Character, fighter.id), other=target)
        pay(game, fighter.id, self.ability, self.points)
        inflict(game, target.id, "feinted", amount=self.points, other=fighter.id)
        use_turn(game, fighter)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        if game.house.weapons[actor.wielded].ability == "weapons":
            yield Choices("ability", likely="weapons")


class Grab(Move):
    """Laying hands on someone, who shoots first if they have a gun ready and the two start apart."""

    target: CharacterId
    range: Literal["point_blank", "close"] = "point_blank"

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        if (victim := game.lookup(Character, self.target)) and must_rush(game, actor, victim):
            yield Choices("range", likely="close")

    def dangers(self, game: Game) -> Iterable[Message]:
        if (victim := game.lookup(Character, self.target)) and self.starts_apart(game) and points_gun(game, victim):
            yield UNDER_FIRE

    def starts_apart(self, game: Game) -> bool:
        return self.range == "close" or bool(chase_between(game, self.actor, self.target))

    def close_in(self, game: Game, fighter: Character, victim: Character, hold: Action) -> None:
        """It takes the turn. The hold is tried once any shot has been fired."""
        release_holds(game, fighter.id)
        come_to_grips(game, fighter, victim)
        if self.starts_apart(game) and has_ready_gun(game, victim):
            rush_to(game, hold, fighter, victim)
        else:
            game.then(hold)
        use_turn(game, fighter, keeps_hold=True)


class HumanShield(Grab):
    do = "human_shield"

    @rule("gumshoe.human-shield")
    def carry_out(self, game: Game, fighter: Character) -> None:
        hostage = within_reach(game, fighter, self.target)
        if state_of(game, hostage.id, "held"):
            raise Refusal("gumshoe.refused.already-held", who=hostage.named)
        costs = {"hand_to_hand": 3, "athletics": 2 if self.starts_apart(game) else 0}
        for ability, points in costs.items():
            pay(game, fighter.id, ability, points)
        self.close_in(game, fighter, hostage, TakeHostage(holder=fighter.id, hostage=hostage.id))


class TakeHostage(Action):
    do = "take_hostage"

    holder: str
    hostage: str

    def run(self, game: Game) -> None:
        if not state_of(game, self.hostage, "held"):
            release_holds(game, self.hostage)
            hold_as_shield(game, game.get(Character, self.holder), game.get(Character, self.hostage))


class RushGun(Move):
    do = "rush_gun"
    explained_by = "gumshoe.rushing-a-gun"

    target: CharacterId
    adjacent: Annotated[Flag, Mark.GM] = False  # from under 2 metres
    off_trigger: Annotated[Flag, Mark.GM] = False

    @rule("gumshoe.rushing-a-gun")
    def carry_out(self, game: Game, fighter: Character) -> None:
        gunman = within_reach(game, fighter, self.target)
        gun, fighter = _gun_of(game, gunman), game.get(Character, fighter.id)
        game.say(PUBLIC, "gumshoe.line.rushes", who=fighter, other=gunman)
        release_holds(game, fighter.id)
        from_afar = must_rush(game, fighter, gunman) and not self.adjacent
        come_to_grips(game, fighter, gunman)
        if from_afar and has_ready_gun(game, gunman) and not self.off_trigger:
            shoot_rusher(game, gunman, fighter)
        if gun.family in ("pistol", "submachine"):
            game.then(Grapple(attacker=fighter.id, holder=gunman.id))
        use_turn(game, fighter)

    def dangers(self, game: Game) -> Iterable[Message]:
        fighter, gunman = game.lookup(Character, self.actor), game.lookup(Character, self.target)
        if fighter and gunman and must_rush(game, fighter, gunman) and not (self.adjacent or self.off_trigger):
            yield UNDER_FIRE


def _gun_of(game: Game, holder: Character) -> Weapon:
    gun = game.house.weapons[holder.wielded]
    if not gun.firearm:
        raise Refusal("gumshoe.refused.no-gun", who=holder.named)
    return gun


class Grapple(Action):
    do = "grapple"

    attacker: str
    holder: str

    def run(self, game: Game) -> None:
        attacker = game.get(Character, self.attacker)
        if is_fit(game, attacker) and not put_off(game, self, attacker.id):
            struggle_for_weapon(game, attacker, game.get(Character, self.holder))


class RunDry(ActorCommand):
    do = "run_dry"

    def run(self, game: Game) -> None:
        fighter = fighter_named(game, self.actor)
        _gun_of(game, fighter)
        mark_empty(game, fighter, fighter.wielded)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("actor", where=lambda each: not is_empty(game, each, each.wielded))


class Reload(Move):
    """One gun is loaded either way: the one in hand, or else the last to run dry. A failure takes the round."""

    do = "reload"
    pool = "shooting"

    spend: Points = 0

    @implements("gumshoe.reload")
    def carry_out(self, game: Game, fighter: Character) -> None:
        if not (dry := empty_guns(game, fighter.id)):
            _gun_of(game, fighter)
        purpose = message("gumshoe.purpose.reload")
        test = set_test(game, fighter, "shooting", at=3, rule="gumshoe.reload", aim="reload", purpose=purpose)
        passed = make_test(game, test, self.spend).passed
        if dry:
            forget_empty(game, fighter, fighter.wielded if fighter.wielded in dry else dry[-1])
        stop_strangling(game, fighter.id)
        if not passed:
            use_turn(game, fighter)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("actor", where=lambda each: empty_guns(game, each.id))
        if not Fight.of(game, actor.id):
            yield Choices("spend", among=[0])  # there is no round to lose


class PickUp(Move):
    do = "pick_up"

    def carry_out(self, game: Game, fighter: Character) -> None:
        dropped = state_of(game, fighter.id, "disarmed")
        if not (dropped and dropped.text in game.house.weapons):
            raise Refusal("gumshoe.refused.nothing-dropped")
        grasp(game, fighter, dropped.text)
        count_as_drawn(game, fighter.id)
        name = game.house.title("weapons", dropped.text)
        game.say(PUBLIC, "gumshoe.line.picks-up", rule="gumshoe.disarm", who=fighter, weapon=name)
        lift(game, fighter.id, "disarmed")
        use_turn(game, fighter)


class MartialArts(ActorCommand):
    do = "martial_arts"
    by = By.GM

    ability: Fighting = "hand_to_hand"

    @rule("gumshoe.martial-arts")
    def run(self, game: Game) -> None:
        fighter = fighter_named(game, self.actor)
        fight = Fight.of(game, fighter.id)
        if state_of(game, fighter.id, "flourished") or (fight and fighter.id in fight.flourished):
            raise Refusal("gumshoe.refused.once-per-fight")
        if fight:
            game.update(fight, flourished=(*fight.flourished, fighter.id))
        inflict(game, fighter.id, "flourished", until="fight" if fight else "scene")
        shift(game, fighter.id, self.ability, 3)
