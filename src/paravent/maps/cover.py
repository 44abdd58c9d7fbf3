"""Lines between the corners of two spaces, which give cover and line of effect; and flanking."""

from collections.abc import Collection, Iterable
from itertools import product

import numpy as np

from paravent.maps.cells import CELL
from paravent.maps.layout import Layout
from paravent.maps.lines import Floats, bounds, cross, meet, near
from paravent.maps.memo import bounded_cache
from paravent.maps.segments import UNIT
from paravent.maps.sight import own_side
from paravent.maps.squares import Place, Point, Space, Square, space_of


def lines_blocked(
    layout: Layout, viewer: Place, target: Place, *, windows: bool = False, screens: Collection[Square] = ()
) -> int:
    """Of the four lines to the corners of the target's most exposed square, from the viewer's best corner."""
    viewer, target = space_of(viewer), space_of(target)
    return _lines_blocked(layout, viewer, target, windows, in_the_line_of_fire(viewer, target, screens))


def line_of_effect(layout: Layout, one: Place, other: Place, *, blow: bool = False) -> bool:
    """A window stops a blow, but neither a shot nor a blast."""
    return lines_blocked(layout, one, other, windows=blow) < 4


def in_the_line_of_fire(one: Space, other: Space, squares: Iterable[Square]) -> frozenset[Square]:
    """Those that a line between the two spaces may touch. The others screen nothing."""
    ((ax, ay), a), ((bx, by), b) = one, other
    left, top, right, bottom = min(ax, bx), min(ay, by), max(ax + a, bx + b), max(ay + a, by + b)
    dx, dy = bx - ax, by - ay
    width = (abs(dx) + abs(dy)) * max(a, b)  # from the line between their corners, times its length
    inside = [each for each in squares if left <= each[0] < right and top <= each[1] < bottom]
    near = (each for each in inside if abs((each[0] - ax) * dy - (each[1] - ay) * dx) <= width)
    return frozenset(each for each in near if not (one.holds(each) or other.holds(each)))


@bounded_cache(16, lambda _: 400)
def _lines_blocked(layout: Layout, viewer: Space, target: Space, windows: bool, screens: frozenset[Square]) -> int:
    eyes, marks = _corners(layout, viewer, windows).reshape(-1, 2), _corners(layout, target, windows)
    walls = near(layout.stops_blows if windows else layout.stops_shots, bounds(np.vstack((eyes, *marks))))
    squares = screens | in_the_line_of_fire(viewer, target, layout.solid)
    if viewer == target or not (len(walls) or squares):
        return 0
    walls = np.vstack((walls, _borders(squares)))
    fewest = 4
    for some in np.split(eyes, len(eyes) // 4):
        lines = np.concatenate(np.broadcast_arrays(some[:, None, None], marks), axis=-1)
        blocked = meet(lines[..., None, :], _beside(walls, lines.reshape(-1, 4))).any(axis=-1)
        if not (fewest := min(fewest, int(blocked.sum(axis=-1).min()))):
            break
    return fewest


def _borders(squares: Collection[Square]) -> Floats:
    corners = np.array([(x, y, x, y) for x, y in squares], dtype=np.float64).reshape(-1, 1, 4)
    borders = corners + np.array([(0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1), (0, 0, 0, 1)])
    return np.asarray(borders.reshape(-1, 4) * UNIT)


def _beside(walls: Floats, lines: Floats) -> Floats:
    """Without those that are well to one side of all the lines."""
    start, along = lines[0, :2], lines[0, 2:] - lines[0, :2]
    spread = cross(along, lines.reshape(-1, 2) - start)
    sides = cross(along, walls.reshape(-1, 2, 2) - start)
    return walls.compress((sides.max(axis=1) >= spread.min()) & (sides.min(axis=1) <= spread.max()), axis=0)


@bounded_cache(8, lambda corners: corners.nbytes)
def _corners(layout: Layout, space: Space, windows: bool) -> Floats:
    """Four for each square, all on the creature's own side of any wall."""
    corners: Floats = (np.array([square.corners() for square in space.squares()]) * UNIT).round()
    walls = near(layout.stops_blows if windows else layout.stops_shots, bounds(corners))
    if not len(walls):
        return corners
    cells = own_side(walls, space)
    moved = []
    for square, four in zip(space.squares(), corners, strict=True):
        if len(centres := (np.argwhere(cells.array(*square, 1, 1).T) + 0.5) * CELL + np.multiply(square, UNIT)):
            moved.append([_on_own_side(corner, centres, walls) for corner in four])
    return np.array(moved or [[np.multiply(space.centre, UNIT)] * 4])


def _on_own_side(corner: Floats, centres: Floats, walls: Floats) -> Floats:
    """The corner, or if a wall cuts it off, the nearest of these centres of cells."""
    centre: Floats = centres[np.hypot(*(centres - corner).T).argmin()]
    return centre if meet(np.hstack((centre, corner)), walls).any() else corner


def flank(one: Place, other: Place, target: Place) -> bool:
    """Whether a line between the centres of any of their squares crosses opposite borders of the target's space."""
    (x, y), side = space_of(target)

    def spans(a: Point, b: Point, low: int, beside: int) -> bool:
        if not min(a[0], b[0]) < low < low + side < max(a[0], b[0]):
            return False
        slope = (b[1] - a[1]) / (b[0] - a[0])
        return all(-1e-9 <= a[1] + slope * (edge - a[0]) - beside <= side + 1e-9 for edge in (low, low + side))

    pairs = product(*([square.centre for square in space_of(each).squares()] for each in (one, other)))
    return any(spans(a, b, x, y) or spans(a[::-1], b[::-1], y, x) for a, b in pairs)
