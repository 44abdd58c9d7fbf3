"""The battle map: its ground, and putting tokens on it."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from annotated_types import Ge, Le

from paravent.engine.actions import Action, By
from paravent.engine.entities import Entity
from paravent.engine.fields import FILLED, CharacterId, Flag, Key, Mark, Number
from paravent.engine.game import rule
from paravent.engine.seats import PUBLIC, Seat
from paravent.systems.cyber.fight import able
from paravent.systems.cyber.grid import COLUMNS, ROWS, Ground, Square, SquareName, distance, lines_blocked
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Refusal, message

MAP_ID = "map"
LAMP_LIGHTS, LAMP_SHOWS = 4, 20  # squares
Layer = Literal["walls", "cover", "high", "dark", "exits"]
LAYERS: tuple[Layer, ...] = ("walls", "cover", "high", "dark", "exits")


class BattleMap(Entity):
    """With no width there is no map, and the game master states distances and cover."""

    kind = "map"

    name: str = ""
    width: int = 0
    height: int = 0
    plan: str = ""  # the id of an uploaded picture
    blackout: bool = False
    walls: tuple[str, ...] = ()
    cover: tuple[str, ...] = ()  # low, and slow to climb over
    high: tuple[str, ...] = ()
    dark: tuple[str, ...] = ()
    exits: tuple[str, ...] = ()

    def squares(self, layer: Layer) -> frozenset[Square]:
        return frozenset(map(Square.named, getattr(self, layer)))

    @property
    def ground(self) -> Ground:
        return Ground(self.width, self.height, self.squares("walls"), self.squares("cover"))

    def in_sight(self, one: Square, other: Square) -> bool:
        return lines_blocked(one, other, self.squares("walls")) < 4

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("width", "height", "plan", "blackout", *LAYERS)

    def as_known_by(self, seat: Seat, game: Game) -> Self:
        return self


def battle_map(game: Game) -> BattleMap:
    return game.lookup(BattleMap, MAP_ID) or BattleMap(id=MAP_ID)


def tokens(game: Game) -> list[Creature]:
    """A hidden one takes no part, since its effect on a move or a roll would give it away."""
    return [each for each in game.find(Creature, "placed") if not each.hidden]


@rule("cyber.grid")
def require_room(game: Game, mover: Creature, name: str) -> Square:
    square = Square.named(name)
    if not battle_map(game).ground.holds(square):
        raise Refusal("cyber.refused.off-map", square=name)
    if not mover.hidden and any(o.at == name and o.id != mover.id and not o.helpless for o in tokens(game)):
        raise Refusal("cyber.refused.occupied", square=name)
    return square


@rule("cyber.darkness")
def spot_lamps(game: Game) -> None:
    """A lamp in the dark gives its hidden bearer away to their foes."""
    ground = battle_map(game)
    for bearer in game.find(Creature, "placed"):
        there = bearer.square
        if there and bearer.hidden and bearer.lamp and (ground.blackout or bearer.at in ground.dark):
            foes = (each for each in tokens(game) if each.opposes(bearer))
            eyes = (each.square for each in foes if each.conscious and not each.blind(game.house))
            if any(here and distance(here, there) <= LAMP_SHOWS and ground.in_sight(here, there) for here in eyes):
                game.say(PUBLIC, "cyber.line.lamp-seen", who=game.update(bearer, hidden=False))


def _clear_tokens(game: Game) -> None:
    ground = battle_map(game).ground
    for token in game.find(Creature, "placed"):
        if not ground.holds(Square.named(token.at)):
            game.update(token, at="")


class SetMap(Action):
    do = "set_map"
    by = By.GM

    width: Annotated[Number, Ge(2), Le(COLUMNS)] = 16
    height: Annotated[Number, Ge(2), Le(ROWS)] = 12
    blank: Flag = False

    def run(self, game: Game) -> None:
        before = battle_map(game)
        inside = Ground(self.width, self.height, frozenset(), frozenset())
        layers = {
            layer: tuple(name for name in getattr(before, layer) if inside.holds(Square.named(name)) and not self.blank)
            for layer in LAYERS
        }
        game.update(before, width=self.width, height=self.height, **layers)
        _clear_tokens(game)
        game.say(PUBLIC, "cyber.line.map", rule="cyber.grid", width=self.width, height=self.height)


class SetPlan(Action):
    do = "set_plan"
    by = By.GM

    plan: Annotated[Key, Mark.RARE] = ""

    def run(self, game: Game) -> None:
        game.update(battle_map(game), plan=self.plan)
        game.say(PUBLIC, "cyber.line.plan", rule="cyber.grid")


class RemoveMap(Action):
    do = "remove_map"
    by = By.GM

    def run(self, game: Game) -> None:
        game.put(BattleMap(id=MAP_ID, blackout=battle_map(game).blackout))
        _clear_tokens(game)
        game.say(PUBLIC, "cyber.line.no-map", rule="cyber.grid")


class Draw(Action):
    """Fills the rectangle between two squares."""

    do = "draw"
    by = By.GM

    layer: Literal[Layer, "floor"]
    start: Annotated[SquareName, FILLED]
    end: SquareName = ""

    def run(self, game: Game) -> None:
        before = battle_map(game)
        one, other = Square.named(self.start), Square.named(self.end or self.start)
        for corner in (one, other):
            if corner.x >= before.width or corner.y >= before.height:
                raise Refusal("cyber.refused.off-map", square=corner.name)
        across, down = (range(min(a, b), max(a, b) + 1) for a, b in zip(one, other, strict=True))
        names = {Square(x, y).name for x in across for y in down}
        # Darkness lies over anything; the other layers replace each other.
        wiped = [each for each in LAYERS if self.layer == "floor" or "dark" not in (each, self.layer)]
        layers = {each: set(getattr(before, each)) - (names if each in wiped else set()) for each in LAYERS}
        if self.layer != "floor":
            layers[self.layer] |= names
        game.update(before, **{each: tuple(sorted(squares)) for each, squares in layers.items()})
        _clear_tokens(game)
        what = message(f"cyber.layer.{self.layer}")
        game.say(PUBLIC, "cyber.line.drawn", rule="cyber.grid", layer=what, start=one.name, end=other.name)
        spot_lamps(game)


class Place(Action):
    """It costs nothing and provokes nothing. With no square, the token leaves the map."""

    do = "place"
    by = By.GM

    target: CharacterId
    at: SquareName = ""

    def run(self, game: Game) -> None:
        token = game.get(Creature, self.target)
        if self.at:
            require_room(game, token, self.at)
        key = "cyber.line.placed" if self.at else "cyber.line.unplaced"
        game.say(PUBLIC, key, rule="cyber.grid", who=game.update(token, at=self.at), square=self.at)
        spot_lamps(game)


class Blackout(Action):
    do = "blackout"
    by = By.GM

    over: Flag = False

    def run(self, game: Game) -> None:
        game.update(battle_map(game), blackout=not self.over)
        game.say(PUBLIC, "cyber.line.lights-on" if self.over else "cyber.line.blackout", rule="cyber.darkness")
        spot_lamps(game)


class SwitchLamp(Action):
    do = "lamp"
    by = By.ACTOR

    actor: CharacterId

    def run(self, game: Game) -> None:
        bearer = game.get(Creature, self.actor) if game.seat.is_gm else able(game, self.actor)
        bearer = game.update(bearer, lamp=not bearer.lamp)
        game.say(
            PUBLIC, "cyber.line.lamp-on" if bearer.lamp else "cyber.line.lamp-off", rule="cyber.darkness", who=bearer
        )
        spot_lamps(game)
