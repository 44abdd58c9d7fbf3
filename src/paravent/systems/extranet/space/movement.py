"""A ship's free move, and the Manoeuvre that a sharp turn takes."""

from collections.abc import Iterable
from typing import Annotated

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Count, Flag, Mark, Number
from paravent.engine.play.actions import Action, By, GmAction
from paravent.engine.play.game import rule
from paravent.systems.extranet.conditions import is_disabled
from paravent.systems.extranet.d10 import Edge, Level, succeeds
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.space.crew import Hand, hand_for, hands_of, require_helm, require_turn_to_steer, steers
from paravent.systems.extranet.space.crew_actions import Deed, attempt, require_thrusters
from paravent.systems.extranet.space.criticals import offer_critical
from paravent.systems.extranet.space.geometry import Move, Pose, after, gap, is_free
from paravent.systems.extranet.space.ships import Ship, ShipId, SpaceFight, audience_of, poses_around
from paravent.systems.extranet.space.turns import play_turn
from paravent.text.message import Refusal

Angle = Annotated[Number, Ge(-180), Le(180)]  # to starboard when positive
Centimetres = Annotated[Number, Ge(-100_000), Le(100_000)]


class MoveShip(Action):
    do = "move_ship"
    by = By.ANYONE

    ship: ShipId
    distance: Count = 0  # in centimetres
    course: Angle = 0
    turn: Angle | None = None  # by default, the nose follows the course
    autopilot: Flag = False  # makes the Manoeuvre, and leaves the pilot their action
    aided: Annotated[Flag, Mark.RARE] = False
    edge: Annotated[Edge, Mark.GM, Mark.RARE] = ""

    @property
    def move(self) -> Move:
        return Move(10 * self.distance, self.course, self.course if self.turn is None else self.turn)

    @rule("extranet.ship-move")
    def run(self, game: Game) -> None:
        ship = game.get(Ship, self.ship)
        _require_move(game, self, ship)
        if self.move.sharpness <= free_turn(game, ship):
            _fly(game, ship, self.move)
            return
        level, hand = manoeuvre(game, self, ship)
        _fly(game, ship, self.move if succeeds(level) else self.move.limited_to(game.house.free_turn))
        offer_critical(game, level, ship, hand, "")

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("ship", require=(require_turn_to_steer, require_thrusters, _require_unmoved))
        ship = game.lookup(Ship, self.ship)
        if ship and steers(game, ship) and self.move.sharpness > free_turn(game, ship):
            pilots = [hand.name for hand in hands_of(game, ship) if hand.post == "pilot" and game.seat.plays(hand.id)]
            title = game.house.title("ship_actions", game.house.manoeuvre)
            yield Choices("autopilot", useful=ship.autopilot, hint=title, blank=pilots[0] if pilots else "")


def free_turn(game: Game, ship: Ship) -> int:
    """The sharpest that it can make with no roll."""
    return 180 if ship.cleared else game.house.free_turn


def _require_unmoved(game: Game, ship: Ship) -> None:
    if ship.moved:
        raise Refusal("extranet.refused.moved", ship=ship.named)


def _require_move(game: Game, asked: MoveShip, ship: Ship) -> None:
    require_turn_to_steer(game, ship)
    require_thrusters(game, ship)
    require_helm(game, ship)
    _require_unmoved(game, ship)
    if asked.distance > game.house.ship_reach:
        raise Refusal("extranet.refused.too-far", count=game.house.ship_reach).about("distance")
    if not (asked.distance or asked.move.turn):
        raise Refusal("extranet.refused.no-move")


@rule("extranet.ship-turn")
def manoeuvre(game: Game, asked: MoveShip, ship: Ship) -> tuple[Level, Hand]:
    """The pilot's action; the autopilot stands in when asked to, or when the pilot cannot or does not ask."""
    key = game.house.manoeuvre
    row, pilot = game.house.ship_actions[key], ship.pilot if game.seat.plays(ship.pilot) else ""
    if ship.autopilot and is_disabled(game, pilot):
        pilot = ""
    if not (pilot or ship.autopilot or (game.seat.is_gm and ship.extras)):
        raise Refusal("extranet.refused.pilot-only", count=game.house.free_turn)
    hand = hand_for(game, ship, row, pilot, autopilot=asked.autopilot)
    level = attempt(game, Deed(key, row, ship, hand, aided=asked.aided, edge=asked.edge))
    game.cite(game.rule)
    if not succeeds(level):
        game.say(audience_of(game, ship), "extranet.line.turn-stops", count=game.house.free_turn)
    return level, hand


def _fly(game: Game, ship: Ship, move: Move) -> None:
    pose = ship.pose and after(ship.pose, move, poses_around(game, ship))
    if fight := SpaceFight.of(game, ship.id):
        play_turn(game, ship.id)
    game.update(ship, pose=pose, moved=bool(fight), cleared=False)
    flown = round(gap(ship.pose, pose) / 10) if ship.pose and pose else move.distance // 10
    if not move.turn:
        game.say(audience_of(game, ship), "extranet.line.flies-straight", ship=ship, distance=flown)
        return
    side = "starboard" if move.turn > 0 else "port"
    game.say(audience_of(game, ship), f"extranet.line.flies-{side}", ship=ship, distance=flown, angle=abs(move.turn))


class PlaceShip(GmAction):
    """The narrator sets the floor, or mends a mistake."""

    do = "place_ship"

    ship: ShipId
    x: Centimetres
    y: Centimetres
    heading: Annotated[Number, Ge(0), Le(359)] = 0

    def run(self, game: Game) -> None:
        ship, pose = game.get(Ship, self.ship), Pose(10 * self.x, 10 * self.y, self.heading)
        _require_on_map(game, ship)
        if not is_free(pose, poses_around(game, ship)):
            raise Refusal("extranet.refused.place-taken")
        game.update(ship, pose=pose)
        game.say(audience_of(game, ship), "extranet.line.placed", rule="extranet.ship-move", ship=ship)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("ship", require=_require_on_map)


def _require_on_map(game: Game, ship: Ship) -> None:
    if ship.pose is None:
        raise Refusal("extranet.refused.no-map", ship=ship.named)
