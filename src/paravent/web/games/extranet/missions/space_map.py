"""The gridless map, in the floor's own millimetres."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from paravent.systems.extranet.space.geometry import Move, Pose, ahead
from paravent.web.games.extranet.missions.ship_cards import Card

_MARGIN = 420  # room for a ship's shield and its name
_LEAST_WIDTH = 2_400
_HULL, _CLEAR = 130, 220  # from a ship's centre to its side, and to its name
_LETTER = 0.6  # a letter's width, for a height of 1


@dataclass(frozen=True)
class Plan:
    """A move that is being drawn."""

    start: Pose
    move: Move
    end: Pose
    reach: int
    free_turn: int

    @property
    def fan(self) -> str:
        """The outline of where it may go with no Manoeuvre."""
        arc = f"A{self.reach} {self.reach} 0 0 1"
        left, middle, right = (ahead(self.start, self.reach, side * self.free_turn) for side in (-1, 0, 1))
        return f"M{self.start.x} {self.start.y}L{left.x} {left.y}{arc} {middle.x} {middle.y}{arc} {right.x} {right.y}z"


class Box(NamedTuple):
    x: int  # of its centre
    y: int
    width: int
    height: int

    def overlap(self, other: "Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        return max(min(across, self.width, other.width), 0) * max(min(down, self.height, other.height), 0)


@dataclass(frozen=True)
class Chart:
    pieces: list[tuple[Card, Pose]]
    plan: Plan | None
    left: int
    top: int
    width: int
    height: int

    @property
    def letters(self) -> int:
        """Names keep their size on screen, however far apart the ships are."""
        return self.width // 30

    @property
    def labels(self) -> list[tuple[Card, Box]]:
        """Each name takes the nearest place that is on the map, and clear of the ships and of the other names."""
        frame = Box(self.left + self.width // 2, self.top + self.height // 2, self.width, self.height)
        taken = [Box(pose.x, pose.y, 2 * _HULL, 2 * _HULL) for _, pose in self.pieces]

        def hidden(box: Box) -> float:
            return sum(map(box.overlap, taken)) + box.width * box.height - box.overlap(frame)

        for card, pose in self.pieces:
            taken.append(min(self._places(card.ship.name, pose), key=hidden))
        return [(card, box) for (card, _), box in zip(self.pieces, taken[len(self.pieces) :], strict=True)]

    def _places(self, name: str, pose: Pose) -> Iterator[Box]:
        width, height = int(len(name) * self.letters * _LETTER), self.letters * 5 // 4
        for rank in range(len(self.pieces)):
            beside, under = _CLEAR + width // 2, _CLEAR + height // 2 + rank * height
            steps = [
                (0, under),
                (0, -under),
                *((side * beside, way * rank * height) for side in (1, -1) for way in (1, -1)),
            ]
            yield from (Box(pose.x + across, pose.y + down, width, height) for across, down in steps)


def chart_of(cards: list[Card], plan: Plan | None = None, *, roomy: bool = False) -> Chart | None:
    """It frames the ships and the move, and is never much taller than wide."""
    placed = [(card, card.ship.pose) for card in cards if card.ship.pose]
    if not placed:
        return None
    circles = [(pose, _MARGIN * (3 if roomy else 1)) for _, pose in placed]
    circles += [(plan.start, plan.reach + _MARGIN // 2), (plan.end, _MARGIN)] if plan else []
    left, top = (min(pose[axis] - radius for pose, radius in circles) for axis in (0, 1))
    right, bottom = (max(pose[axis] + radius for pose, radius in circles) for axis in (0, 1))
    width = max(right - left, (bottom - top) * 5 // 4, _LEAST_WIDTH)
    # Names grow with the map: they need room beside the outermost ships, and under the lowest.
    width += width // 10
    bottom += width // 30
    height = max(bottom - top, width // 2)
    return Chart(placed, plan, (left + right - width) // 2, (top + bottom - height) // 2, width, height)
