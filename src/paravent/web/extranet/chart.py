"""The gridless map, in the floor's own millimetres."""

from dataclasses import dataclass

from paravent.engine.models import Data
from paravent.systems.extranet.space.geometry import Move, Pose, ahead

_MARGIN = 420  # room for a ship's shield and its name
_LEAST_WIDTH = 2_400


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


@dataclass(frozen=True)
class Chart:
    ships: list[Data]
    plan: Plan | None
    left: int
    top: int
    width: int
    height: int

    @property
    def letters(self) -> int:
        """Names keep their size on screen, however far apart the ships are."""
        return self.width // 30


def chart_of(ships: list[Data], plan: Plan | None = None, *, roomy: bool = False) -> Chart | None:
    """It frames the ships and the move, and is never much taller than wide."""
    placed = [ship for ship in ships if ship["pose"]]
    if not placed:
        return None
    circles = [(ship["pose"], _MARGIN * (3 if roomy else 1)) for ship in placed]
    circles += [(plan.start, plan.reach + _MARGIN // 2), (plan.end, _MARGIN)] if plan else []
    left, top = (min(pose[axis] - radius for pose, radius in circles) for axis in (0, 1))
    right, bottom = (max(pose[axis] + radius for pose, radius in circles) for axis in (0, 1))
    width = max(right - left, (bottom - top) * 5 // 4, _LEAST_WIDTH)
    # Names grow with the map: they need room beside the outermost ships, and under the lowest.
    width += width // 10
    bottom += width // 30
    height = max(bottom - top, width // 2)
    return Chart(placed, plan, (left + right - width) // 2, (top + bottom - height) // 2, width, height)
