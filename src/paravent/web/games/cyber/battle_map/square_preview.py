"""What is shown before a token is let go on a square: the way there, and the chances to hit and to be hit."""

from math import prod
from typing import NamedTuple

from paravent.engine.model.seats import Id
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.odds.counting.branching import results_of
from paravent.systems.cyber.combat.hit_roll import Shot, lands
from paravent.systems.cyber.odds.from_a_square import prospect
from paravent.text.message import Refusal


class SquarePreview(NamedTuple):
    path: tuple[str, ...]  # from the start; empty if there is no way
    cost: int
    refusal: Refusal | None  # why a plain move cannot go there now
    provoked: tuple[Id, ...]
    target: Id  # the one given, or else the nearest foe in line
    weapon: str
    to_hit: float | None
    no_attack: Refusal | None
    threats: tuple[tuple[Id, float], ...]  # the likeliest to hit first
    to_be_hit: float  # by at least one of them, were each to attack once from where it stands
    estimated: bool  # stand-ins took the place of secrets


def preview_square(view: Viewpoint, actor: Id, square: str, target: Id = "", weapon: str = "") -> SquarePreview:
    found = prospect(view, actor, square, target, weapon)
    threats = sorted(((id, _chance(shot)) for id, shot in found.threats), key=lambda each: -each[1])
    return SquarePreview(
        path=tuple(each.name for each in found.route.squares) if found.route else (),
        cost=found.route.cost if found.route else 0,
        refusal=found.refusal,
        provoked=found.provoked,
        target=found.target,
        weapon=found.weapon,
        to_hit=_chance(found.shot) if found.shot else None,
        no_attack=found.no_attack,
        threats=tuple(threats),
        to_be_hit=1 - prod(1 - chance for _, chance in threats),
        estimated=found.estimated,
    )


def _chance(shot: Shot) -> float:
    return dict(results_of(lands, (shot,))).get(True, 0.0)
