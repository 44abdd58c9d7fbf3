"""A space fight as a sketch: surfaces and shields, with everyone firing and nobody moving."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from paravent.dice.chance import Dice, chance, unread
from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import Sketch, State, by_lot, replaced
from paravent.engine.forecast.turns import FightSketch, Now
from paravent.systems.extranet.conditions import is_disabled
from paravent.systems.extranet.d10 import d10, edge_of, level_of, succeeds
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.inventory import goods_of
from paravent.systems.extranet.space.crew import Hand, hands_of
from paravent.systems.extranet.space.crew_actions import Deed, helps_of, hinders_of
from paravent.systems.extranet.space.damage_and_shields import exposed_surface
from paravent.systems.extranet.space.geometry import Surface
from paravent.systems.extranet.space.hull import Hull
from paravent.systems.extranet.space.initiative import initiative_helps
from paravent.systems.extranet.space.ships import Ship, SpaceFight


def plain_shot(game: Game) -> str:
    """The first shot of the action list that spends nothing."""
    rows = game.house.ship_actions.items()
    return next((key for key, row in rows if row.effect == "shoot" and not (goods_of(row) or row.skill)), "")


def gunners(game: Game, ship: Ship) -> list[Hand]:
    row = game.house.ship_actions.get(plain_shot(game))
    if not (row and ship.armed and row.equipment in ("", *ship.equipment)):
        return []
    hands = (hand for hand in hands_of(game, ship) if hand.may_take(row))
    return [hand for hand in hands if not is_disabled(game, hand.id)]


def surface_hit(target: Ship, shooter: Ship) -> Surface:
    return exposed_surface(target, shooter) or "cockpit"


def sketch_of(game: Game, forecaster: FightForecaster) -> tuple[Sketch, State] | None:
    house, fight, ships = game.house, game.get(SpaceFight, forecaster.id), forecaster.fighters(game)
    row = house.ship_actions.get(plain_shot(game))
    begun = any(ship.acted or ship.hindered or ship.actions_lost for ship in ships)
    # A free action gives a turn back whole, but the sketch would end an evasion made in it.
    playing = (ship for ship in ships if ship.id == fight.turn)
    whole = all(ship.actions_left == house.actions_per_turn and not (ship.played and ship.evading) for ship in playing)
    if begun or not (whole and fight.turn) or (row and not row.rolled):
        return None
    flyers = tuple(_flyer(game, fight, ship, ships) for ship in ships)
    sketch = _Sketch(forecaster.lineup(game), flyers, house.success_from, house.shield_delay)
    hulls = tuple(None if ship.destroyed else ship.hull for ship in ships)
    return sketch, _Now(*forecaster.turns(game), hp=(), hulls=hulls)


class _Flyer(NamedTuple):
    """What does not change in the course of the fight."""

    edges: tuple[tuple[int, int], ...]  # for each gunner: as a rule, and against a ship that evades
    strikes: tuple[Surface, ...]  # on each of the ships
    initiative: int  # its edge


def _flyer(game: Game, fight: SpaceFight, ship: Ship, ships: list[Ship]) -> _Flyer:
    def edge(hand: Hand, target: Ship | None) -> int:
        deed = Deed(plain_shot(game), game.house.ship_actions[plain_shot(game)], ship, hand, target)
        return edge_of(helps_of(game, deed), hinders_of(game, deed))

    evader, firing = ship.changed({"evading": True}), gunners(game, ship)[: game.house.actions_per_turn]
    edges = tuple((edge(hand, None), edge(hand, evader)) for hand in firing)
    strikes = tuple(surface_hit(target, ship) for target in ships)
    return _Flyer(edges, strikes, edge_of(initiative_helps(game, fight, ship), ()))


@dataclass(slots=True, unsafe_hash=True)
class _Now(Now):
    hulls: tuple[Hull | None, ...]  # None for a wreck


@chance
def _succeeds(dice: Dice, edge: int, success_from: int) -> bool:
    return succeeds(level_of(d10(dice, edge, unread()), success_from))


@dataclass(frozen=True)
class _Sketch(FightSketch[_Now]):
    rolls_initiative = True

    flyers: tuple[_Flyer, ...]
    success_from: int
    shield_delay: int

    def play(self, dice: Dice, now: _Now, place: int) -> None:
        if not (own := now.hulls[place]):
            return
        flyer = self.flyers[place]
        for edge, evaded in flyer.edges:
            target = self.lineup.target(place, now.standing)
            hull = now.hulls[target]
            if hull and _succeeds(dice, evaded if hull.evading else edge, self.success_from):
                hull = hull.absorbing(self.shield_delay) or hull.struck(flyer.strikes[target])
                now.hulls = replaced(now.hulls, target, hull)
                if not hull:
                    self.fell(now, target)
                if now.winner:
                    return
        if own.recharging and _succeeds(dice, 0, self.success_from):
            own = own.counted_down()
        now.hulls = replaced(now.hulls, place, own._replace(evading=False) if own.evading else own)

    def reordered(self, dice: Dice, state: _Now) -> _Now:
        return replace(state, turn=0, order=self._ranked(dice, list(range(len(self.flyers)))))

    def _ranked(self, dice: Dice, places: list[int]) -> tuple[int, ...]:
        """Among ships that roll alike, every order is as likely."""
        if len({self.flyers[place].initiative for place in places}) < 2:
            return tuple(places[rank] for rank in by_lot(dice, [0] * len(places)))
        faces = {place: d10(dice, self.flyers[place].initiative, unread()) for place in places}
        ties = ([place for place in places if faces[place] == face] for face in sorted(set(faces.values()))[::-1])
        return tuple(place for tied in ties for place in self._ranked(dice, tied))
