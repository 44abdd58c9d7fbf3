"""A space fight played to its end: everyone aboard fires, nobody moves, and miniatures stay nose to nose."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paravent.dice.chance import Dice, chance
from paravent.engine.actions import Action
from paravent.engine.encounters import Encounter
from paravent.engine.entities import Entity
from paravent.engine.house import HouseRules
from paravent.engine.prompts import FollowUp, Prompt
from paravent.engine.seats import Id
from paravent.engine.sketches import DRAW, Lineup, Losses, Sketch, State, Step, by_lot, fall, replaced, unread
from paravent.systems.extranet.conditions import conditions_that
from paravent.systems.extranet.d10 import d10, edge_of, level_of, succeeds
from paravent.systems.extranet.house import Equipment, Game
from paravent.systems.extranet.inventory import goods_of
from paravent.systems.extranet.scenes import Scene
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.crew import Hand, hands_of
from paravent.systems.extranet.space.damage import CrewHarm
from paravent.systems.extranet.space.deeds import Deed, Fire, helps_of
from paravent.systems.extranet.space.fight import EndTurn, JoinFight, StartFight
from paravent.systems.extranet.space.geometry import Surface, surface_facing
from paravent.systems.extranet.space.ships import Ship, SpaceFight


def _gun(game: Game) -> str:
    """The first shot of the action list that spends nothing."""
    rows = game.house.ship_actions.items()
    return next((key for key, row in rows if row.effect == "shoot" and not (goods_of(row) or row.skill)), "")


def _gunners(game: Game, ship: Ship) -> list[Hand]:
    row = game.house.ship_actions.get(_gun(game))
    if not (row and ship.armed and row.equipment in ("", *ship.equipment)):
        return []
    hands = (hand for hand in hands_of(game, ship) if hand.may_take(row))
    return [hand for hand in hands if not conditions_that(game, hand.character, "disables")]


def _surface(target: Ship, shooter: Ship) -> Surface:
    return surface_facing(target.pose, shooter.pose) if target.pose and shooter.pose else "cockpit"


class Dogfight(Encounter):
    kind = SpaceFight
    start = StartFight
    cast_field = "ships"
    arms_field = "equipment"
    tolls = ("wrecked",)

    def taking_part(self, game: Game) -> list[Ship]:
        return game.get(SpaceFight, self.id).ships(game)

    def _ships(self, game: Game) -> list[Ship]:
        return [game.get(Ship, each.id) for each in self.cast]

    def _lineup(self, ships: list[Ship]) -> Lineup:
        names = {ship.camp: ship.side or ship.name for ship in reversed(ships)}
        return Lineup(tuple(names[ship.camp] for ship in ships), self.tactics.fire == "spread")

    def moves(self, game: Game) -> Iterator[Action]:
        ships = self._ships(game)
        place = [ship.id for ship in ships].index(game.get(SpaceFight, self.id).turn)
        ship, target = ships[place], ships[self._lineup(ships).target(place, [not each.destroyed for each in ships])]
        for hand in (hand for hand in _gunners(game, ship) if hand.id not in ship.acted and ship.actions_left):
            actor = hand.id if hand.character else ""
            yield Fire(action=_gun(game), actor=actor, ship=ship.id, target=target.id, surface=_surface(target, ship))
        yield EndTurn(ship=ship.id)

    def awaited(self, game: Game) -> list[Prompt]:
        """A ship also waits to learn how its crew was hurt."""
        asked = (prompt for ship in self.cast for prompt in game.find(Prompt, f"about:{ship.id}"))
        return super().awaited(game) or [prompt for prompt in asked if isinstance(prompt.question, CrewHarm)]

    def winner(self, game: Game) -> str:
        fight, ships = game.get(SpaceFight, self.id), self._ships(game)
        decided = self._lineup(ships).winner([not ship.destroyed for ship in ships])
        return decided or (DRAW if fight.over else "")

    def round(self, game: Game) -> int:
        return game.get(SpaceFight, self.id).round

    def losses(self, game: Game) -> Losses:
        return tuple(fall(place) for place, ship in enumerate(self._ships(game)) if ship.destroyed)

    def fit_double(self, game: Game, original: Id, double: Id) -> None:
        """It flies on the same side, with doubles of the crew, who cannot be aboard two ships."""
        ship = game.get(Ship, original)
        ship = game.update(ship, side=ship.side or ship.name)
        crew = {each: game.get(Character, each) for each in ship.aboard}
        twins = {id: game.put(each.model_copy(update=game.birth(Character))).id for id, each in crew.items()}
        posts = {"pilot": twins.get(ship.pilot, ""), "copilot": twins.get(ship.copilot, "")}
        passengers = tuple(twins[each] for each in ship.passengers)
        game.update(game.get(Ship, double), **posts, side=ship.side, passengers=passengers)

    def is_arm(self, row: Equipment) -> bool:
        return row.helps == "shoot"

    def reinforcement(self, game: Game, newcomer: Id) -> Action:
        return JoinFight(ships=(newcomer,), fight=self.id)

    @classmethod
    def world(cls, game: Game) -> Iterable[Entity]:
        """A LARP is too large to take whole."""
        ships, scenes, fights = game.find(Ship), game.find(Scene, "open"), game.find(SpaceFight, "running")
        prompts = {each.id: each for ship in ships for each in game.find(Prompt, f"about:{ship.id}")}
        named = [id for ship in ships for id in ship.people] + [id for scene in scenes for id in scene.participants]
        yield from (*ships, *scenes, *fights, *game.find(HouseRules), *prompts.values())
        yield from (game.get(Character, id) for id in dict.fromkeys(named))
        yield from (each for id in prompts for each in game.find(FollowUp, f"after:{id}"))

    def sketch(self, game: Game) -> tuple[Sketch, State] | None:
        fight, ships, house = game.get(SpaceFight, self.id), self._ships(game), game.house
        row = house.ship_actions.get(_gun(game))
        begun = any(ship.acted or ship.hindered or ship.actions_lost for ship in ships)
        whole = all(ship.actions_left == house.actions_per_turn for ship in ships if ship.id == fight.turn)
        if begun or not (whole and fight.turn) or (row and not row.rolled):
            return None
        sketch = _Sketch(
            self._lineup(ships),
            tuple(_hull(game, ship, ships) for ship in ships),
            house.success_from,
            house.shield_delay,
        )
        states = tuple(None if s.destroyed else _Ship(frozenset(s.hit), s.shield_counter, s.evading) for s in ships)
        order = tuple([ship.id for ship in ships].index(id) for id in fight.order)
        return sketch, _Now(fight.place(fight.turn), order, states)


class _Hull(NamedTuple):
    shots: tuple[tuple[bool, bool], ...]  # for each gunner: helped, and hindered
    strikes: tuple[Surface, ...]  # on each of the ships
    shield: bool
    quick: bool


def _hull(game: Game, ship: Ship, ships: list[Ship]) -> _Hull:
    def shot(hand: Hand) -> tuple[bool, bool]:
        deed = Deed(_gun(game), game.house.ship_actions[_gun(game)], ship, hand)
        return bool(helps_of(game, deed)), bool(conditions_that(game, hand.character, "hinders"))

    shots = tuple(map(shot, _gunners(game, ship)[: game.house.actions_per_turn]))
    quick = bool(conditions_that(game, game.lookup(Character, ship.pilot), "quickens"))
    return _Hull(shots, tuple(_surface(target, ship) for target in ships), ship.shield, quick)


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
