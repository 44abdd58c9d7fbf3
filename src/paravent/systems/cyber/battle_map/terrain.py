"""The battle map: its ground, and putting tokens on it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeAlias, TypeVar

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import FILLED, CharacterId, Flag, Key, Mark, Number
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Seat
from paravent.engine.model.visibility import Knowledge, Seen, SeenIf
from paravent.engine.play.actions import ActorAction, GmAction
from paravent.engine.play.game import part_of
from paravent.maps.paths import Ground
from paravent.maps.sight import lines_blocked
from paravent.maps.squares import Square, distance
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.square_names import COLUMNS, MAP_ID, ROWS, SquareName
from paravent.systems.cyber.turns.fight import able
from paravent.text.message import Listing, Refusal, message

USUAL_WIDTH, USUAL_HEIGHT = 16, 12
LAMP_LIGHTS, LAMP_SHOWS = 4, 20  # squares
Layer = Literal["walls", "cover", "high", "dark", "exits"]
LAYERS: tuple[Layer, ...] = ("walls", "cover", "high", "dark", "exits")

T = TypeVar("T")
SeenOnceShown: TypeAlias = Annotated[T, SeenIf(lambda ground, seat, game: seat.reads(ground.audience))]


class BattleMap(Entity):
    """With no width there is no map, and the game master states distances and cover."""

    kind = "map"
    bears_on_odds = True

    name: str = ""
    width: SeenOnceShown[int] = 0
    height: SeenOnceShown[int] = 0
    plan: SeenOnceShown[str] = ""  # the id of an uploaded picture
    blackout: Seen[bool] = False
    walls: SeenOnceShown[tuple[str, ...]] = ()
    cover: SeenOnceShown[tuple[str, ...]] = ()  # low, and slow to climb over
    high: SeenOnceShown[tuple[str, ...]] = ()
    dark: SeenOnceShown[tuple[str, ...]] = ()
    exits: SeenOnceShown[tuple[str, ...]] = ()
    cropped: dict[Layer, tuple[str, ...]] = {}  # noqa: RUF012  # drawn beyond the present edges
    hidden: bool = False  # the game master is preparing it

    @property
    def audience(self) -> Audience:
        return PUBLIC if self.width and not self.hidden else GM_ONLY

    def squares(self, layer: Layer) -> frozenset[Square]:
        return frozenset(map(Square.named, getattr(self, layer)))

    @property
    def ground(self) -> Ground:
        return Ground(self.width, self.height, self.squares("walls"), self.squares("cover"))

    def in_sight(self, one: Square, other: Square) -> bool:
        return lines_blocked(one, other, self.squares("walls")) < 4

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        if seat.is_gm:
            return Knowledge.GM
        return Knowledge.SIGHT if self.audience == PUBLIC or self.blackout else Knowledge.NOTHING


def battle_map(game: Game) -> BattleMap:
    return game.lookup(BattleMap, MAP_ID) or BattleMap(id=MAP_ID)


def has_map(game: Game) -> bool:
    """As far as the game's seat knows."""
    return bool(battle_map(game).width) and game.seat.reads(battle_map(game).audience)


@part_of("cyber.grid")
def show_map(game: Game) -> None:
    game.update(battle_map(game), hidden=False)
    game.say(PUBLIC, "cyber.line.map-shown")


def show_map_to(game: Game, token: Creature) -> None:
    """The players see a map once one of the team stands on it."""
    if token.at and not token.npc and battle_map(game).hidden:
        show_map(game)


@part_of("cyber.grid")
def hide_map(game: Game) -> None:
    """The team comes off it, and all else stays as it is."""
    if battle_map(game).audience == PUBLIC:
        game.update(battle_map(game), hidden=True)
        game.say(PUBLIC, "cyber.line.map-hidden")
        for token in game.find(Creature, "placed"):
            if not token.npc:
                game.update(token, at="")


def tokens(game: Game) -> list[Creature]:
    """A hidden one takes no part, since its effect on a move or a roll would give it away."""
    return [each for each in game.find(Creature, "placed") if not each.hidden]


def foes_of(game: Game, creature: Creature) -> Iterator[Creature]:
    return (other for other in tokens(game) if other.opposes(creature))


@part_of("cyber.grid")
def require_room(game: Game, mover: Creature, name: str) -> Square:
    square = Square.named(name)
    if not battle_map(game).ground.holds(square):
        raise Refusal("cyber.refused.off-map", square=name)
    if not mover.hidden and any(o.at == name and o.id != mover.id and not o.helpless for o in tokens(game)):
        raise Refusal("cyber.refused.occupied", square=name)
    return square


@part_of("cyber.darkness")
def spot_lamps(game: Game) -> None:
    """A lamp in the dark gives its hidden bearer away to their foes."""
    ground = battle_map(game)
    for bearer in game.find(Creature, "placed"):
        there = bearer.square
        if there and bearer.hidden and bearer.lamp and (ground.blackout or bearer.at in ground.dark):
            eyes = (each.square for each in foes_of(game, bearer) if each.conscious and not each.blind(game.house))
            if any(here and distance(here, there) <= LAMP_SHOWS and ground.in_sight(here, there) for here in eyes):
                game.say(PUBLIC, "cyber.line.lamp-seen", who=game.update(bearer, hidden=False))


def _stranded(game: Game) -> list[Creature]:
    """The tokens in a wall or beyond an edge."""
    ground = battle_map(game).ground
    return [token for token in game.find(Creature, "placed") if not ground.holds(Square.named(token.at))]


def _require_none_stranded(game: Game, refusal: str) -> None:
    if stranded := _stranded(game):
        where = (message("cyber.token-at", who=token.named, square=token.at) for token in stranded)
        raise Refusal(refusal, tokens=Listing(tuple(where)))


class SetMap(GmAction):
    do = "set_map"
    housekeeping = True

    # By default, as they are.
    width: Annotated[Number, Ge(2), Le(COLUMNS)] | None = None
    height: Annotated[Number, Ge(2), Le(ROWS)] | None = None
    blank: Flag = False

    def size(self, before: BattleMap) -> tuple[int, int]:
        return self.width or before.width or USUAL_WIDTH, self.height or before.height or USUAL_HEIGHT

    def choices(self, game: Game) -> Iterable[Choices]:
        width, height = self.size(battle_map(game))
        yield Choices("width", likely=width)
        yield Choices("height", likely=height)
        yield Choices("blank", useful=has_map(game))

    def run(self, game: Game) -> None:
        before = battle_map(game)
        width, height = self.size(before)
        inside = Ground(width, height, frozenset(), frozenset())
        layers, cropped = {}, {}
        for layer in LAYERS:
            drawn = [] if self.blank else sorted((*getattr(before, layer), *before.cropped.get(layer, ())))
            layers[layer] = tuple(name for name in drawn if inside.holds(Square.named(name)))
            cropped[layer] = tuple(name for name in drawn if not inside.holds(Square.named(name)))
        hidden = before.audience != PUBLIC
        after = game.update(before, width=width, height=height, cropped=cropped, hidden=hidden, **layers)
        if not self.blank:
            _require_none_stranded(game, "cyber.refused.tokens-beyond-edge")
        game.say(after.audience, "cyber.line.map", rule="cyber.grid", width=width, height=height)
        for token in _stranded(game):
            game.say(after.audience, "cyber.line.unplaced", rule="cyber.grid", who=game.update(token, at=""))


class ShowMap(GmAction):
    do = "show_map"

    def run(self, game: Game) -> None:
        if not battle_map(game).hidden:
            raise Refusal("cyber.refused.no-hidden-map")
        show_map(game)


class HideMap(GmAction):
    do = "hide_map"

    def run(self, game: Game) -> None:
        if battle_map(game).audience != PUBLIC:
            raise Refusal("cyber.refused.no-shown-map")
        hide_map(game)


class SetPlan(GmAction):
    do = "set_plan"
    housekeeping = True

    plan: Annotated[Key, Mark.RARE] = ""

    def run(self, game: Game) -> None:
        ground = game.update(battle_map(game), plan=self.plan)
        game.say(ground.audience, "cyber.line.plan", rule="cyber.grid")


class RemoveMap(GmAction):
    do = "remove_map"
    housekeeping = True

    def run(self, game: Game) -> None:
        before = battle_map(game)
        game.put(BattleMap(id=MAP_ID, blackout=before.blackout))
        for token in _stranded(game):
            game.update(token, at="")
        game.say(before.audience, "cyber.line.no-map", rule="cyber.grid")


class Draw(GmAction):
    """Fills the rectangle between two squares."""

    do = "draw"
    housekeeping = True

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
        _require_none_stranded(game, "cyber.refused.tokens-in-wall")
        what = message(f"cyber.layer.{self.layer}")
        game.say(before.audience, "cyber.line.drawn", rule="cyber.grid", layer=what, start=one.name, end=other.name)
        spot_lamps(game)


class Place(GmAction):
    """It costs nothing and provokes nothing. With no square, the token leaves the map."""

    do = "place"
    housekeeping = True

    target: CharacterId
    at: SquareName = ""

    def run(self, game: Game) -> None:
        token = game.get(Creature, self.target)
        if self.at:
            require_room(game, token, self.at)
        key = "cyber.line.placed" if self.at else "cyber.line.unplaced"
        token = game.update(token, at=self.at)
        show_map_to(game, token)
        game.say(battle_map(game).audience, key, rule="cyber.grid", who=token, square=self.at)
        spot_lamps(game)


class Blackout(GmAction):
    do = "blackout"

    over: Flag = False

    def run(self, game: Game) -> None:
        game.update(battle_map(game), blackout=not self.over)
        game.say(PUBLIC, "cyber.line.lights-on" if self.over else "cyber.line.blackout", rule="cyber.darkness")
        spot_lamps(game)


class SwitchLamp(ActorAction):
    do = "lamp"

    def run(self, game: Game) -> None:
        bearer = game.get(Creature, self.actor) if game.seat.is_gm else able(game, self.actor)
        key = "cyber.line.lamp-off" if bearer.lamp else "cyber.line.lamp-on"
        game.say(PUBLIC, key, rule="cyber.darkness", who=game.update(bearer, lamp=not bearer.lamp))
        spot_lamps(game)
