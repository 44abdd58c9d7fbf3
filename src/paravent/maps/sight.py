"""What is in sight, in full light, from the centre of a space."""

from collections.abc import Collection
from functools import lru_cache

from paravent.maps.cells import Cells
from paravent.maps.layout import Layout
from paravent.maps.lines import Box, Floats, near
from paravent.maps.memo import remembered
from paravent.maps.outline import cells_inside, outline, squares_inside
from paravent.maps.segments import UNIT, Position
from paravent.maps.squares import Place, Point, Space, Square, space_of


def seen_cells(layout: Layout, eye: Place) -> Cells:
    """Those whose centre is in sight. A line that touches a wall stops there."""
    return _seen_cells(layout, space_of(eye))


def seen_squares(layout: Layout, eye: Place) -> frozenset[Square]:
    """Those of which any part is in sight."""
    return squares_inside(_view(layout, space_of(eye))) if layout.cells.touches(eye) else frozenset()


def body_cells(layout: Layout, place: Place) -> Cells:
    """The cells by which a creature is seen: those of its space that are on its own side of any wall."""
    return _body_cells(layout, space_of(place))


def in_sight(layout: Layout, eye: Place, target: Place) -> bool:
    return bool(seen_cells(layout, eye) & body_cells(layout, target))


def own_side(walls: Floats, space: Space) -> Cells:
    left, top, right, bottom = _box(space)
    if not len(walls := near(walls, (left + 1, top + 1, right - 1, bottom - 1))):
        return Cells.rectangle(*space.corner, space.side, space.side)
    return cells_inside(outline(walls, _centre(space), _box(space)))


@remembered(32, lambda cells: cells.nbytes)
def _seen_cells(layout: Layout, eye: Space) -> Cells:
    return cells_inside(_view(layout, eye)) & layout.cells if layout.cells.touches(eye) else Cells()


@remembered(16, lambda cells: cells.nbytes)
def _body_cells(layout: Layout, space: Space) -> Cells:
    return own_side(layout.stops_shots, space)


def _view(layout: Layout, eye: Space) -> Floats:
    *_, right, bottom = _box(eye)
    frame = 0, 0, max(layout.width * UNIT, right), max(layout.height * UNIT, bottom)
    return outline(layout.stops_sight, _centre(eye), frame)


def _centre(space: Space) -> Position:
    x, y = space.centre
    return round(x * UNIT), round(y * UNIT)


def _box(space: Space) -> Box:
    (x, y), side = space
    return x * UNIT, y * UNIT, (x + side) * UNIT, (y + side) * UNIT


def crosses(start: Point, end: Point, square: Square) -> bool:
    enters, leaves = 0.0, 1.0
    for origin, goal, low in zip(start, end, square, strict=True):
        if origin == goal:
            if not low <= origin <= low + 1:
                return False
            continue
        near, far = sorted(((low - origin) / (goal - origin), (low + 1 - origin) / (goal - origin)))
        enters, leaves = max(enters, near), min(leaves, far)
    return enters <= leaves + 1e-9


def lines_blocked(viewer: Square, target: Square, obstacles: Collection[Square]) -> int:
    """Of the four lines to the target's corners, from the viewer's best corner."""
    (left, right), (top, bottom) = sorted((viewer.x, target.x)), sorted((viewer.y, target.y))
    between = frozenset(o for o in obstacles if left <= o.x <= right and top <= o.y <= bottom)
    return _lines_blocked(viewer, target, between - {viewer, target})


@lru_cache(maxsize=4_096)
def _lines_blocked(viewer: Square, target: Square, between: frozenset[Square]) -> int:
    return min(
        sum(any(crosses(eye, corner, obstacle) for obstacle in between) for corner in target.corners())
        for eye in viewer.corners()
    )


def flank(one: Square, other: Square, target: Square) -> bool:
    """Whether the line between their centres crosses opposite borders of the target's square."""

    def spans(a: Point, b: Point, low: int, side: int) -> bool:
        if not min(a[0], b[0]) < low < low + 1 < max(a[0], b[0]):
            return False
        slope = (b[1] - a[1]) / (b[0] - a[0])
        return all(side - 1e-9 <= a[1] + slope * (edge - a[0]) <= side + 1 + 1e-9 for edge in (low, low + 1))

    a, b = one.centre, other.centre
    return spans(a, b, target.x, target.y) or spans(a[::-1], b[::-1], target.y, target.x)
