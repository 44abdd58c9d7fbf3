"""What range, cover and aim do to an attack."""

from collections.abc import Collection
from functools import partial
from operator import attrgetter
from typing import Literal, get_args

from paravent.engine.play.game import implements, rule
from paravent.systems.gumshoe.core.conditions import STATES, states_of
from paravent.systems.gumshoe.core.make_test import term
from paravent.systems.gumshoe.house import RIFLES, Game, Range, Weapon
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, Term, Value

Cover = Literal["exposed", "partial", "full"]

_RANGES: tuple[Range, ...] = get_args(Range)
# How far each family reaches for nothing, and for 2 Shooting.
_REACH: dict[str, tuple[Range, Range]] = {
    "unarmed": ("close", "close"),
    "melee": ("close", "close"),
    "thrown": ("close", "close"),
    "javelin": ("near", "near"),
    "pistol": ("near", "long"),
    "submachine": ("near", "long"),
    "shotgun": ("near", "near"),
    "rifle": ("long", "extreme"),
    "assault": ("long", "extreme"),
    "sniper": ("extreme", "kilometre"),
    "heavy": ("long", "long"),
}
_COVER = {"exposed": -1, "partial": 0, "full": 1}

Spot = Literal[
    "torso", "large_object", "windscreen",
    "chest", "abdomen", "head", "limb", "window", "tail_rotor",
    "hand", "foot", "joint", "tyre", "throat", "heart", "mouth", "face", "held",
    "eye", "headlight", "back",
]  # fmt: skip
_SPOTS: tuple[Spot, ...] = get_args(Spot)
SPOT_PENALTIES: dict[str, int] = dict(zip(_SPOTS, [1] * 3 + [2] * 6 + [3] * 9 + [4] * 3, strict=True))
THINGS = ("large_object", "windscreen", "window", "tail_rotor", "tyre", "held", "headlight")
_ARMED_BONUS = {"head": 2, "throat": 2, "chest": 2, "back": 2, "heart": 3}
_UNARMED_BONUS = {"joint": 2, "throat": 2, "eye": 3}


def as_thrown(weapon: Weapon) -> Weapon:
    """A melee weapon keeps its damage, and reaches as far as any thrown object."""
    return weapon.changed({"family": "thrown"}) if weapon.family == "melee" else weapon


def usual_range(weapon: Weapon) -> Range:
    return "close" if weapon.ranged else "point_blank"


def ranges_of(weapon: Weapon) -> tuple[Range, ...]:
    return _RANGES[: _RANGES.index(_REACH[weapon.family][1]) + 1]


@rule("gumshoe.range")
def range_cost(game: Game, weapon: Weapon, name: Value, distance: Range, sights: int) -> int:
    """In Shooting. `sights` counts a scope and a laser."""
    game.cite(game.rule)
    if distance not in ranges_of(weapon):
        raise Refusal("gumshoe.refused.out-of-range", weapon=name).about("range")
    if _RANGES.index(distance) <= _RANGES.index(_REACH[weapon.family][0]):
        return 0
    return _extended_range_cost(game, weapon, sights)


@rule("gumshoe.extended-range")
def _extended_range_cost(game: Game, weapon: Weapon, sights: int) -> int:
    game.cite(game.rule)
    return 2 - (sights if weapon.family in RIFLES else 0)


@implements("gumshoe.cover")
def _cover_term(cover: Cover, states: Collection[str]) -> Term:
    careless = STATES.forbidding(states, "cover")
    return term(_COVER["exposed" if careless else cover], "cover", "cover")


@implements("gumshoe.called-shot")
def _called_shot(spot: str) -> Term:
    return term(SPOT_PENALTIES.get(spot, 0), "called-shot", "called-shot")


def threshold_terms(
    game: Game, weapon: Weapon, target: Character, distance: Range, cover: Cover, spot: str
) -> list[Term]:
    states = states_of(game, target.id)
    terms = [_called_shot(spot)]
    if weapon.ranged:
        game.cite("gumshoe.cover")
        terms.append(_cover_term(cover, states))
        terms.append(term(1 if "shielded" in states else 0, "shield", "human-shield"))
    if weapon.family == "javelin" and distance == "near":
        terms.append(term(1, "range", "range"))
    if feint := states.get("feinted"):
        terms.append(term(-feint.amount, "feint", "feint"))
    if position := states.get("outmanoeuvred"):
        terms.append(term(position.amount, "tactics", "fact-finding"))
    return terms


def damage_terms(
    attacker: Character, weapon: Weapon, target: Character, distance: Range, spot: str = "", *, won_gun: bool = False
) -> tuple[Term, ...]:
    """Point-blank, a won gun and a vital spot do not add up: the best counts."""
    nearness = term(0, "range", "range")
    if weapon.firearm and distance == "point_blank":
        nearness = term(3 if weapon.family in ("shotgun", "heavy") else 2, "point-blank", "range")
    elif weapon.family == "shotgun" and distance == "close":
        nearness = term(1, "range", "range")
    bonuses = _UNARMED_BONUS if weapon.family == "unarmed" else _ARMED_BONUS
    vital = term(bonuses.get(spot, 0), "called-shot", "called-shot")
    struggle = term(2 if won_gun and weapon.firearm else 0, "struggle", "rushing-a-gun")
    best = partial(max, key=attrgetter("amount"))
    counted = [best(nearness, vital, struggle)] if distance == "point_blank" else [nearness, best(vital, struggle)]
    scattered = {"point_blank": -2, "close": -4}.get(distance, 0) if weapon.scatters and target.armour else 0
    thrown_far = -2 if weapon.family == "javelin" and distance == "near" else 0
    return (
        term(weapon.damage, "weapon", "damage"),
        *counted,
        term(scattered, "scatter", "vest"),
        term(thrown_far, "range", "range"),
        term(0 if attacker.rating(weapon.ability) else -2, "untrained", "damage"),
    )
