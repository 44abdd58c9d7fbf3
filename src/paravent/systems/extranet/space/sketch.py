"""A space fight as a sketch: surfaces and shields, with everyone firing and nobody moving."""

from dataclasses import dataclass
from typing import NamedTuple

from paravent.dice.chance import Dice, chance, unread
from paravent.engine.forecast.sketches import Lineup, Losses, Sketch, State, Step, by_lot, fall, replaced
from paravent.systems.extranet.conditions import conditions_that
from paravent.systems.extranet.d10 import d10, edge_of, level_of, succeeds
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.inventory import goods_of
from paravent.systems.extranet.space.crew import Hand, hands_of
from paravent.systems.extranet.space.crew_actions import Deed, helps_of
from paravent.systems.extranet.space.geometry import Surface, surface_facing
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
    return [hand for hand in hands if not conditions_that(game, hand.character, "disables")]


def surface_hit(target: Ship, shooter: Ship) -> Surface:
    return surface_facing(target.pose, shooter.pose) if target.pose and shooter.pose else "cockpit"


def sketch_of(game: Game, fight: SpaceFight, ships: list[Ship], lineup: Lineup) -> tuple[Sketch, State] | None:
    house = game.house
    row = house.ship_actions.get(plain_shot(game))
    begun = any(ship.acted or ship.hindered or ship.actions_lost for ship in ships)
    whole = all(ship.actions_left == house.actions_per_turn for ship in ships if ship.id == fight.turn)
    if begun or not (whole and fight.turn) or (row and not row.rolled):
        return None
    hulls = tuple(_hull(game, fight, ship, ships) for ship in ships)
    sketch = _Sketch(lineup, hulls, house.success_from, house.shield_delay)
    states = tuple(None if s.destroyed else _Ship(frozenset(s.hit), s.shield_counter, s.evading) for s in ships)
    order = tuple([ship.id for ship in ships].index(id) for id in fight.order)
    return sketch, _Now(fight.place(fight.turn), order, states)


class _Hull(NamedTuple):
    shots: tuple[tuple[bool, bool], ...]  # for each gunner: helped, and hindered
    strikes: tuple[Surface, ...]  # on each of the ships
    shield: bool
    quick: bool


def _hull(game: Game, fight: SpaceFight, ship: Ship, ships: list[Ship]) -> _Hull:
    def shot(hand: Hand) -> tuple[bool, bool]:
        deed = Deed(plain_shot(game), game.house.ship_actions[plain_shot(game)], ship, hand)
        return bool(helps_of(game, deed)), bool(conditions_that(game, hand.character, "hinders"))

    shots = tuple(map(shot, gunners(game, ship)[: game.house.actions_per_turn]))
    quick = bool(initiative_helps(game, fight, ship))
    return _Hull(shots, tuple(surface_hit(target, ship) for target in ships), ship.shield, quick)


class _Ship(NamedTuple):
    hit: frozenset[Surface]
    counter: int
    evading: bool


class _Now(NamedTuple):
    turn: int
    order: tuple[int, ...]
    ships: tuple[_Ship | None, ...]  # None for a wreck


@chance
def _succeeds(dice: Dice, edge: int, success_from: int) -> bool:
    return succeeds(level_of(d10(dice, edge, unread()), success_from))


@dataclass(frozen=True)
class _Sketch(Sketch):
    rolls_initiative = True

    lineup: Lineup
    hulls: tuple[_Hull, ...]
    success_from: int
    shield_delay: int

    def step(self, dice: Dice, state: _Now) -> Step:
        turn, order, ships = state
        place = order[turn]
        losses: Losses = ()
        if own := ships[place]:
            hull = self.hulls[place]
            for helped, hindered in hull.shots:
                aimed = self.lineup.target(place, ships)
                target = ships[aimed]
                assert target
                if _succeeds(dice, edge_of([""] * helped, [""] * (hindered or target.evading)), self.success_from):
                    ships = replaced(ships, aimed, self._struck(target, self.hulls[aimed], hull.strikes[aimed]))
                    losses += (fall(aimed),) * (ships[aimed] is None)
                    if ships[aimed] is None and (winner := self.lineup.winner(ships)):
                        return winner, losses, False
            recharged = hull.shield and own.counter and _succeeds(dice, 0, self.success_from)
            ships = replaced(ships, place, _Ship(own.hit, own.counter - bool(recharged), False))
        begins = turn + 1 == len(order)
        return _Now(0 if begins else turn + 1, order, ships), losses, begins

    def _struck(self, ship: _Ship, hull: _Hull, surface: Surface) -> _Ship | None:
        if hull.shield and not ship.counter:
            return ship._replace(counter=self.shield_delay)
        if surface in ship.hit:
            return None
        return _Ship(ship.hit | {surface}, ship.counter, ship.evading and surface != "thrusters")

    def reordered(self, dice: Dice, state: _Now) -> _Now:
        return state._replace(turn=0, order=self._ranked(dice, list(range(len(self.hulls)))))

    def _ranked(self, dice: Dice, places: list[int]) -> tuple[int, ...]:
        """Among ships that roll alike, every order is as likely."""
        if len({self.hulls[place].quick for place in places}) < 2:
            return tuple(places[rank] for rank in by_lot(dice, [0] * len(places)))
        faces = {place: d10(dice, self.hulls[place].quick, unread()) for place in places}
        ties = ([place for place in places if faces[place] == face] for face in sorted(set(faces.values()))[::-1])
        return tuple(place for tied in ties for place in self._ranked(dice, tied))
