"""Picking up a fallen weapon, one's own or another's."""

from collections.abc import Iterable
from typing import NamedTuple

from paravent.engine.maps.finding import map_with_id
from paravent.engine.maps.fog.knowing import as_seen
from paravent.engine.model.choices import Choices
from paravent.engine.model.seats import PUBLIC, only
from paravent.maps.squares import Square
from paravent.systems.cyber.combat.action_costs import Deed
from paravent.systems.cyber.ground.surroundings import can_touch, open_ground
from paravent.systems.cyber.house import Game, WeaponKey
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import Dropped
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.weapons.wielding import MOST_GEAR, lift_weapon, wield
from paravent.text.message import Refusal


class _Found(NamedTuple):
    owner: Creature  # whose gear still lists it
    item: Dropped


def _can_reach(game: Game, actor: Creature, found: _Found) -> bool:
    owner, item = found
    there, seen = Square.named(item.at) if item.at else None, as_seen(game)
    if there and actor.at and open_ground(seen, map_with_id(seen, item.on_map)).holds(there):
        return item.on_map == actor.on_map and can_touch(seen, actor, there, actor.arms_length)
    # With no square to go by, it is at the feet of its owner.
    return owner.id == actor.id or (not (actor.at or owner.at) and game.seat.reads(owner.known_to(game)))


def _takes_part_with(game: Game, actor: Creature, owner: Creature) -> bool:
    fight = Fight.of(game, owner.id)
    return not owner.hidden and (not fight or actor.id in fight.order)


def _within_reach(game: Game, actor: Creature) -> list[_Found]:
    """Its own come first."""
    others = (each for each in game.find(Creature) if each.dropped and each.id != actor.id)
    owners = [actor, *(each for each in others if _takes_part_with(game, actor, each))]
    lying = (_Found(owner, item) for owner in owners for item in owner.lying_where)
    return [found for found in lying if _can_reach(game, actor, found)]


class PickUp(Deed):
    do = "pick_up"
    takes = "move"
    provokes = True

    weapon: WeaponKey = ""  # by default, all its own that it can reach, or else one of another's

    def _wanted(self, game: Game, actor: Creature) -> list[_Found]:
        near = _within_reach(game, actor)
        if self.weapon:
            return [found for found in near if found.item.weapon == self.weapon][:1]
        return [found for found in near if found.owner.id == actor.id] or near[:1]

    def check_actor(self, game: Game, actor: Creature) -> None:
        if _within_reach(game, actor):
            return
        if actor.lying:
            raise Refusal("cyber.refused.lies-at", square=actor.lying_where[-1].at)
        raise Refusal("cyber.refused.nothing-to-do")

    def check(self, game: Game, actor: Creature) -> None:
        if not (wanted := self._wanted(game, actor)):
            raise Refusal("cyber.refused.not-lying", weapon=game.house.title("weapons", self.weapon)).about("weapon")
        if wanted[0].owner.id != actor.id and len(actor.gear) >= MOST_GEAR:
            raise Refusal("cyber.refused.gear-full", who=actor.named, most=MOST_GEAR)

    def carry_out(self, game: Game, actor: Creature) -> None:
        wanted = self._wanted(game, actor)
        keys = [found.item.weapon for found in wanted]
        things = [game.house.title("weapons", key) for key in keys]
        game.say(PUBLIC, "cyber.line.picks-up", rule="cyber.actions", who=actor, things=things)
        for owner, item in wanted:
            lift_weapon(game, actor.id, owner.id, item)
            if owner.id != actor.id:
                game.say(only(owner.id), "cyber.line.taken", rule="cyber.actions", who=owner, things=things)
        hands = 1 if actor.one_armed(game.house) or any(game.house.weapons[key].two_handed for key in keys) else 2
        wield(game, actor, *keys[:hands])

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        if actor := game.lookup(Creature, self.actor):
            yield Choices("weapon", among=[found.item.weapon for found in _within_reach(game, actor)])
