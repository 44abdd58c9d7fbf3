"""Having a weapon, holding it, and keeping it loaded."""

from paravent.engine.actions import Action
from paravent.engine.game import rule
from paravent.engine.seats import PUBLIC
from paravent.systems.cyber.alert import heard_shot
from paravent.systems.cyber.deeds import Cost, Deed
from paravent.systems.cyber.house import Game, Weapon, WeaponKey
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.strike import spend_rounds
from paravent.text.message import Refusal


def weapon_of(game: Game, bearer: Creature, key: str) -> tuple[str, Weapon]:
    """With no key, the first carried."""
    carried = bearer.weapons(game.house)
    key = key or carried[0]
    weapon = game.house.weapons[key]
    if key not in carried:
        raise Refusal("cyber.refused.not-carried", who=bearer.named, weapon=weapon.title(key)).about("weapon")
    _require_arms(game, bearer, weapon)
    return key, weapon


@rule("cyber.implant-off")
def _require_arms(game: Game, bearer: Creature, weapon: Weapon) -> None:
    if weapon.two_handed and bearer.switched_off(game.house, "arm"):
        raise Refusal("cyber.refused.dead-arm", who=bearer.named)


@rule("cyber.firearms")
def require_rounds(game: Game, shooter: Creature, key: str, rounds: int) -> None:
    left = shooter.loaded(game.house, key)
    if left is not None and left < rounds:
        raise Refusal("cyber.refused.rounds", weapon=game.house.title("weapons", key), needed=rounds, count=left)


@rule("cyber.firearms")
def use_up(game: Game, shooter: Creature, key: str, rounds: int) -> None:
    """What is thrown is gone, and a shot is heard."""
    shooter, weapon = spend_rounds(game, game.get(Creature, shooter.id), key, rounds), game.house.weapons[key]
    if (weapon.bursts or weapon.category == "thrown") and key in shooter.gear:
        place = shooter.gear.index(key)
        game.update(shooter, gear=shooter.gear[:place] + shooter.gear[place + 1 :])
    if weapon.category == "ranged" and not weapon.silenced:
        game.then(ShotHeard())


class ShotHeard(Action):
    do = "shot_heard"
    tidying = True

    def run(self, game: Game) -> None:
        heard_shot(game)


class Reload(Deed):
    do = "reload"
    provokes = True

    weapon: WeaponKey = ""

    def cost(self, game: Game, actor: Creature) -> Cost:
        return "full" if weapon_of(game, actor, self.weapon)[1].slow_reload else "move"

    def check(self, game: Game, actor: Creature) -> None:
        key, weapon = weapon_of(game, actor, self.weapon)
        if not actor.fired.get(key):
            raise Refusal("cyber.refused.full", weapon=weapon.title(key))

    def carry_out(self, game: Game, actor: Creature) -> None:
        key, weapon = weapon_of(game, actor, self.weapon)
        game.update(actor, fired={other: rounds for other, rounds in actor.fired.items() if other != key})
        game.say(PUBLIC, "cyber.line.reloads", rule="cyber.firearms", who=actor, weapon=weapon.title(key))
