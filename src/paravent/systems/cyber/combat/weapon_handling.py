"""Having a weapon, holding it, and keeping it loaded."""

from collections.abc import Callable, Iterable

from paravent.engine.maps.finding import map_with_id
from paravent.engine.maps.fog.knowing import as_seen
from paravent.engine.model.choices import Choices
from paravent.engine.model.seats import PUBLIC, Id
from paravent.maps.squares import Square
from paravent.systems.cyber.alert.alarm import ShotHeard
from paravent.systems.cyber.combat.action_costs import ActionType, Deed
from paravent.systems.cyber.ground.surroundings import can_touch, open_ground
from paravent.systems.cyber.house import Game, Weapon, WeaponKey
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.weapons.magazines import refill
from paravent.systems.cyber.weapons.wielding import wield
from paravent.text.message import Refusal


def weapon_of(game: Game, bearer: Creature, key: str) -> tuple[str, Weapon]:
    """With no key, the first carried."""
    carried = bearer.weapons(game.house)
    key = key or carried[0]
    weapon = bearer.weapon(game.house, key)
    if key not in carried:
        cause = "cyber.refused.dropped" if key in bearer.lying else "cyber.refused.not-carried"
        raise Refusal(cause, who=bearer.named, weapon=weapon.title(key)).about("weapon")
    if weapon.two_handed and bearer.one_armed(game.house):
        raise Refusal("cyber.refused.dead-arm", who=bearer.named).under("cyber.implant-off")
    return key, weapon


def weapon_choices(game: Game, bearer: Id, suits: Callable[[Weapon], object]) -> Choices:
    """Those of its weapons that suit an action, in the order in which it carries them."""
    weapons, creature = game.house.weapons, game.lookup(Creature, bearer)
    if not creature:
        return Choices("weapon", where=lambda key: suits(weapons[key]))
    keys = [key for key in creature.usable(game.house) if suits(weapons[key])]
    return Choices("weapon", among=keys, rank=lambda key: [*keys, key].index(key), likely=next(iter(keys), None))


def use_up(game: Game, shooter: Creature, key: str) -> None:
    """What is thrown is gone, and a shot is heard."""
    shooter, weapon = game.get(Creature, shooter.id), game.house.weapons[key]
    if (weapon.bursts or weapon.category == "thrown") and key in shooter.gear:
        place = shooter.gear.index(key)
        game.update(shooter, gear=shooter.gear[:place] + shooter.gear[place + 1 :])
    else:
        wield(game, shooter, key)
    if weapon.loud:
        game.then(ShotHeard())


def cost_of_reloading(weapon: Weapon) -> ActionType:
    return "full" if weapon.slow_reload else "move"


class Reload(Deed):
    do = "reload"
    takes = "move"
    provokes = True

    weapon: WeaponKey = ""

    def cost(self, game: Game, actor: Creature) -> ActionType:
        return cost_of_reloading(weapon_of(game, actor, self.weapon)[1])

    def check(self, game: Game, actor: Creature) -> None:
        key, weapon = weapon_of(game, actor, self.weapon)
        if not any(actor.spent(key)[: actor.guns(key)]):
            raise Refusal("cyber.refused.full", weapon=weapon.title(key))

    def carry_out(self, game: Game, actor: Creature) -> None:
        key, weapon = weapon_of(game, actor, self.weapon)
        refill(game, actor, key)
        game.say(PUBLIC, "cyber.line.reloads", rule="cyber.firearms", who=actor, weapon=weapon.title(key))
        wield(game, actor, key)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield weapon_choices(game, self.actor, lambda weapon: weapon.magazine)


class PickUp(Deed):
    do = "pick_up"
    takes = "move"
    provokes = True

    def check_actor(self, game: Game, actor: Creature) -> None:
        if not actor.lying:
            raise Refusal("cyber.refused.nothing-to-do")
        there = Square.named(actor.dropped_at) if actor.dropped_at else None
        seen = as_seen(game)
        if not (there and actor.at and open_ground(seen, map_with_id(seen, actor.dropped_on)).holds(there)):
            return
        if actor.dropped_on != actor.on_map or not can_touch(seen, actor, there, actor.arms_length):
            raise Refusal("cyber.refused.lies-at", square=there.name)

    def carry_out(self, game: Game, actor: Creature) -> None:
        things = [game.house.title("weapons", key) for key in actor.lying]
        game.update(actor, held=tuple(actor.lying[:2]), dropped=(), dropped_at="")
        game.say(PUBLIC, "cyber.line.picks-up", rule="cyber.actions", who=actor, things=things)
