"""A map: its size, its picture, and all that is drawn on it but the doors."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias, TypeVar, get_args

from pydantic import Field

from paravent.engine.maps.fog_questions import fog_of
from paravent.engine.maps.names import MAP_ID, on_key
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience, Id, Seat
from paravent.engine.model.visibility import Knowledge, Seen, SeenIf, reading
from paravent.engine.play.game import Game
from paravent.maps.squares import Space, Square
from paravent.text.message import Name, Value, message

Fog = Literal["off", "own", "team"]
GroundLayer = Literal["walls", "cover", "high", "dark", "exits", "difficult", "entrances", "water", "drop"]
Layer = Literal[GroundLayer, "revealed", "covered"]
GROUND_LAYERS: tuple[GroundLayer, ...] = get_args(GroundLayer)
LAYERS: tuple[Layer, ...] = get_args(Layer)
SUNKEN_LAYERS: tuple[Layer, ...] = ("water", "drop")  # those that have a depth
FLOOR_LAYERS: tuple[Layer, ...] = ("cover", "high", "dark", "exits", "difficult", *SUNKEN_LAYERS)  # players see them
Light: TypeAlias = tuple[int, int, int]  # x, y and radius, in hundredths of a square
SHOWN, FOGGED = "shown", "fogged"

T = TypeVar("T")
_ONCE_KNOWN = SeenIf(lambda ground, seat, game: seat.reads(ground.known_to(game)))
SeenOnceKnown: TypeAlias = Annotated[T, _ONCE_KNOWN]


def _known_part(field: str) -> Callable[..., Any]:
    def part(self: "BattleMap", seat: Seat, game: Game[Any]) -> Any:
        return getattr(self if seat.is_gm else fog_of(game).known_map(seat, self.id), field)

    return reading(_ONCE_KNOWN, field)(part)


class BattleMap(Entity):
    """With no width there is no map, and the game master states distances and cover."""

    kind = "map"
    bears_on_odds = True

    name: SeenOnceKnown[str] = ""
    width: SeenOnceKnown[int] = 0
    height: SeenOnceKnown[int] = 0
    plan: SeenOnceKnown[str] = ""  # the id of an uploaded picture
    hidden: bool = False  # the game master is preparing it
    fog: SeenOnceKnown[Fog] = "off"
    unlit: SeenOnceKnown[bool] = False  # dark but for its lights
    blackout: Seen[bool] = False

    thin_walls: str = ""  # packed segments
    windows: str = ""
    lights: tuple[Light, ...] = ()

    walls: tuple[str, ...] = ()  # solid squares
    cover: tuple[str, ...] = ()  # low, and slow to climb over
    high: tuple[str, ...] = ()
    dark: tuple[str, ...] = ()
    exits: tuple[str, ...] = ()
    difficult: tuple[str, ...] = ()
    entrances: tuple[str, ...] = ()
    water: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    depths: dict[str, int] = Field(default_factory=dict)  # by square: the metres down to the water, or to the bottom
    revealed: tuple[str, ...] = ()  # in sight of all, with whoever stands there
    covered: tuple[str, ...] = ()  # out of sight, and forgotten

    # What is drawn beyond the present edges.
    cropped: dict[Layer, tuple[str, ...]] = Field(default_factory=dict)
    cropped_walls: str = ""
    cropped_windows: str = ""
    cropped_lights: tuple[Light, ...] = ()

    thin_walls_known: ClassVar = _known_part("thin_walls")
    windows_known: ClassVar = _known_part("windows")
    walls_known: ClassVar = _known_part("walls")
    cover_known: ClassVar = _known_part("cover")
    high_known: ClassVar = _known_part("high")
    dark_known: ClassVar = _known_part("dark")
    exits_known: ClassVar = _known_part("exits")
    difficult_known: ClassVar = _known_part("difficult")
    water_known: ClassVar = _known_part("water")
    drop_known: ClassVar = _known_part("drop")
    depths_known: ClassVar = _known_part("depths")

    def keys(self) -> Iterable[str]:
        held = {SHOWN: self.is_shown, FOGGED: self.is_fogged}
        return [key for key, holds in held.items() if holds]

    def likeness(self) -> Hashable:
        return ()

    @property
    def is_shown(self) -> bool:
        return bool(self.width) and not self.hidden

    @property
    def is_fogged(self) -> bool:
        """It is in play, with its fog on."""
        return self.is_shown and self.fog != "off"

    @property
    def audience(self) -> Audience:
        """Those who see all of it, and so may read of any stroke."""
        return PUBLIC if self.is_shown and self.fog == "off" else GM_ONLY

    def known_to(self, game: Game[Any]) -> Audience:
        """Those who know that it exists."""
        return fog_of(game).map_known_to(self) if self.is_fogged else self.audience

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        if seat.is_gm:
            return Knowledge.GM
        known = seat.reads(self.known_to(game)) or (self.blackout and self.id == MAP_ID and self.fog == "off")
        return Knowledge.SIGHT if known else Knowledge.NOTHING

    def as_known_by(self, seat: Seat, game: Game[Any]) -> Self | None:
        """What a player knows of it has no fog of its own."""
        if seat.is_gm:
            return self
        known: Self | None = fog_of(game).known_map(seat, self.id, with_lights=True)
        return known or super().as_known_by(seat, game)

    @property
    def named(self) -> Value:
        return Name(self.name) if self.name else message("map.unnamed")

    def called(self, seat: Seat, game: Game[Any]) -> Value:
        return self.named

    def squares(self, layer: Layer) -> frozenset[Square]:
        return _squares(getattr(self, layer))

    @property
    def rough(self) -> frozenset[Square]:
        """The squares that cost double to enter."""
        return self.squares("cover") | self.squares("difficult") | self.squares("water")

    @property
    def sunken(self) -> frozenset[Square]:
        """The squares that one falls into."""
        return _squares(self.water + self.drop)

    def depth_under(self, space: Space) -> int:
        """In metres. Whoever has a foot on higher ground stands on that."""
        return min(self.depths.get(each.name, 0) for each in space.squares()) if self.depths else 0

    def contains(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height


@lru_cache(maxsize=64)
def _squares(names: tuple[str, ...]) -> frozenset[Square]:
    return frozenset(map(Square.named, names))


class MapPart(Entity):
    """What belongs to one map, and is removed with it."""

    map: Id

    def keys(self) -> Iterable[str]:
        return (on_key(self.map),)
