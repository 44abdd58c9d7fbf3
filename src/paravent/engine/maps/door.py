"""A door, which is an entity of its own, so that opening one leaves the map and the other doors as they were."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Any, Literal

from paravent.engine.maps.battle_map import MapPart
from paravent.engine.maps.names import on_key
from paravent.engine.model.fields import Key, Refers
from paravent.engine.model.seats import Id, Seat
from paravent.engine.model.visibility import Knowledge
from paravent.engine.play.game import Game
from paravent.maps.squares import Square
from paravent.text.message import Value, message

DoorState = Literal["open", "closed", "locked", "secret"]
DoorId = Annotated[Key, Refers("door")]
USUAL_DC = 20


class Door(MapPart):
    kind = "door"
    bears_on_odds = True

    segment: tuple[int, int, int, int]
    state: DoorState = "closed"
    dc: int = USUAL_DC  # of its lock
    tried: bool = False  # someone has found it locked
    broken: bool = False  # it was forced
    cropped: bool = False  # it lies beyond the map's present edges

    def keys(self) -> Iterable[str]:
        return (cropped_key(self.map),) if self.cropped else super().keys()

    def likeness(self) -> Hashable:
        return self.map, self.segment

    @property
    def shut(self) -> bool:
        return self.state != "open"

    @property
    def square(self) -> Square:
        """That of its middle, by which people are told which door is meant."""
        x1, y1, x2, y2 = self.segment
        return Square(max((x1 + x2 - 1) // 200, 0), max((y1 + y2 - 1) // 200, 0))

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        return Knowledge.GM if seat.is_gm else Knowledge.NOTHING

    def called(self, seat: Seat, game: Game[Any]) -> Value:
        return message("map.door-at", square=self.square.name)


def cropped_key(map_id: Id) -> str:
    return f"beyond:{map_id}"


def doors_on(game: Game[Any], map_id: Id) -> list[Door]:
    return game.find(Door, on_key(map_id))


def doors_beyond(game: Game[Any], map_id: Id) -> list[Door]:
    return game.find(Door, cropped_key(map_id))


def set_state(game: Game[Any], door: Door, state: DoorState) -> Door:
    return game.update(door, state=state, tried=door.tried and state == door.state)
