"""What a creature has in its hands, fighting with two weapons, and what makes it let go."""

from collections.abc import Iterable
from typing import NamedTuple

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import part_of
from paravent.systems.cyber.house import Game, House
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import Dropped, term
from paravent.systems.cyber.weapons.magazines import keep_count
from paravent.text.message import Refusal, Term

MOST_GEAR = 50  # that a sheet can hold


def wield(game: Game, bearer: Creature, *keys: str) -> None:
    """With no key, its hands are empty."""
    held = keys or ("fists",)
    if game.get(Creature, bearer.id).held != held:
        game.update(bearer, held=held)


def two_weapon_penalties(game: Game, fighter: Creature, off_hand: str) -> tuple[Term, Term]:
    """For the main hand, and for the other."""
    main, other = (-4, -4) if "two_weapons" in fighter.traits else (-6, -10)
    eased = 2 if game.house.weapons[off_hand].light else 0
    return term(main + eased, "two-weapons", "actions"), term(other + eased, "two-weapons", "actions")


@part_of("cyber.actions")
def require_pair(game: Game, fighter: Creature, main: str, other: str) -> None:
    weapons = [game.house.weapons[key] for key in (main, other)]
    only_one = main == other != "fists" and fighter.carried.count(main) < 2
    unwieldy = any(each.two_handed or each.category == "thrown" for each in weapons)
    if only_one or unwieldy or fighter.one_armed(game.house):
        raise Refusal("cyber.refused.no-pair").about("off_hand")


def _without(keys: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    left = list(keys)
    for key in gone:
        if key in left:
            left.remove(key)
    return tuple(left)


class Wear(NamedTuple):
    """What goes with one weapon, whoever has it."""

    fired: int
    dents: int


def _wear(bearer: Creature, key: str) -> list[Wear]:
    return [*map(Wear, bearer.spent(key), bearer.dents(key))]


def _keep_wear(game: Game, bearer: Creature, key: str, wear: list[Wear]) -> None:
    keep_count(game, bearer, key, [each.fired for each in wear] or [0])
    keep_dents(game, bearer, key, [each.dents for each in wear])


def keep_dents(game: Game, bearer: Creature, key: str, dents: list[int]) -> None:
    game.update(bearer, dented={kind: n for kind, n in (bearer.dented | {key: tuple(dents)}).items() if any(n)})


def take_wear(game: Game, id: Id) -> dict[str, tuple[Wear, ...]]:
    """That of all its gear, which is about to leave it."""
    bearer = game.get(Creature, id)
    wear = {key: tuple(_wear(bearer, key)) for key in bearer.gear}
    for key in wear:
        _keep_wear(game, game.get(Creature, id), key, [])
    return wear


def return_wear(game: Game, before: Creature, wear: dict[str, tuple[Wear, ...]]) -> None:
    """Call it once those weapons are back in the gear, with the creature as it was."""
    for key, returned in wear.items():
        own, carried = _wear(before, key), before.carried.count(key)
        _keep_wear(game, game.get(Creature, before.id), key, [*own[:carried], *returned, *own[carried:]])


def _set_aside(game: Game, id: Id, key: str) -> None:
    """The one in hand falls, and those that lie are counted last."""
    bearer = game.get(Creature, id)
    first, *others = _wear(bearer, key)
    _keep_wear(game, bearer, key, [*others, first])


def let_go(game: Game, id: Id, *keys: str) -> None:
    """Of these weapons, or else of all that it holds. An implant cannot fall."""
    bearer = game.get(Creature, id)
    falling = keys or bearer.in_hand
    for key in falling:
        _set_aside(game, id, key)
    if falling:
        game.update(bearer, dropped=(*bearer.lying, *falling), dropped_at=bearer.at, dropped_on=bearer.on_map)
        game.update(bearer, dropped_earlier=tuple(bearer.lying_where))
        wield(game, bearer, *_without(bearer.in_hand, falling))
        game.say(PUBLIC, "cyber.line.drops", who=bearer, things=[game.house.title("weapons", key) for key in falling])


def lose_weapon(game: Game, id: Id, key: str) -> Wear:
    """It leaves the hand and the gear, with no line."""
    bearer = game.get(Creature, id)
    lost, *others = _wear(bearer, key)
    _keep_wear(game, bearer, key, others)
    game.update(bearer, gear=_without(bearer.gear, [key]))
    wield(game, bearer, *_without(bearer.in_hand, [key]))
    return lost


def _gain_weapon(game: Game, id: Id, key: str, wear: Wear) -> None:
    bearer = game.get(Creature, id)
    _keep_wear(game, bearer, key, [wear, *_wear(bearer, key)])
    wield(game, game.update(bearer, gear=(*bearer.gear, key)), key)


def take_weapon(game: Game, taker: Id, loser: Id, key: str) -> None:
    """From one's hand to the other's, with its rounds and no line. It falls if the taker has no room for it."""
    if len(game.get(Creature, taker).gear) >= MOST_GEAR:
        let_go(game, loser, key)
    else:
        _gain_weapon(game, taker, key, lose_weapon(game, loser, key))


def lift_weapon(game: Game, taker: Id, owner: Id, item: Dropped) -> None:
    """From the ground, with its rounds and no line."""
    loser, key = game.get(Creature, owner), item.weapon
    lying, others = loser.lying_where, _wear(loser, key)
    taken = others.pop(loser.carried.count(key) + [each for each in lying if each.weapon == key].index(item))
    lying.remove(item)
    game.update(loser, dropped=tuple(each.weapon for each in lying), dropped_earlier=tuple(lying), dropped_at="")
    if taker == owner:
        _keep_wear(game, loser, key, [taken, *others])
        return
    _keep_wear(game, game.update(loser, gear=_without(loser.gear, [key])), key, others)
    _gain_weapon(game, taker, key, taken)


def stowed(house: House, bearer: Creature, keys: Iterable[str]) -> tuple[str, ...]:
    """Those of these weapons that it would have to draw."""
    return _without(_hand_held(house, bearer, keys), bearer.in_hand)


def _hand_held(house: House, bearer: Creature, keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in ("fists", *bearer.built_in(house)))


@part_of("cyber.hands")
def take_in_hand(game: Game, id: Id, keys: Iterable[str]) -> None:
    """In place of what it held."""
    bearer = game.get(Creature, id)
    if (held := _hand_held(game.house, bearer, keys)) and held != bearer.in_hand:
        wield(game, bearer, *held)
        game.say(PUBLIC, "cyber.line.draws", who=bearer, things=[game.house.title("weapons", key) for key in held])
