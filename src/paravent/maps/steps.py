"""Which steps from square to square a layout allows."""

from hashlib import blake2b
from itertools import product

import numpy as np

from paravent.maps.layout import Layout
from paravent.maps.lines import Box, Flags, Floats, Indices, cross, cut, meet, middles, near, nearest_points
from paravent.maps.memo import bounded_cache
from paravent.maps.segments import UNIT, Segment
from paravent.maps.walls import Walls

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1))  # the last four undo the first
_CLEARANCE = 20  # how near to a wall a diagonal may not pass the corner of its squares
_BATCH = 1_000
_NEARBY = np.array(list(product(range(4), range(-1, 2), range(-1, 2))))  # a direction, and the square that it leaves
# The steps that pass over a square: a direction, and how far that square is from the one that is left.
_OVER = np.array([(way, x, y) for way, (dx, dy) in enumerate(DIRECTIONS[:4]) for x, y in product({0, dx}, {0, dy})])


@bounded_cache(16, lambda tables: 2 * len(tables[0]))
def steps(layout: Layout, side: int) -> tuple[bytes, bytes]:
    """For each top left square, at `x * height + y`: whether the space fits, and a bit for each direction allowed."""
    free = _free_steps(layout, layout.open_doors if side == 1 else ())
    fits = (
        _all_over(_floor(layout), side, side) & _all_over(free[0], side - 1, side) & _all_over(free[1], side, side - 1)
    )
    allowed = [_all_over(free[way], side, side) & _shifted(fits, *step) for way, step in enumerate(DIRECTIONS)]
    return fits.tobytes(), np.packbits(allowed, axis=0, bitorder="little").tobytes()


def _shifted(grid: Flags, dx: int, dy: int) -> Flags:
    """What each square has at that offset from it, and False past the edge."""
    shifted = np.zeros_like(grid)
    part = grid[max(dx, 0) : dx if dx < 0 else None, max(dy, 0) : dy if dy < 0 else None]
    shifted[max(-dx, 0) :, max(-dy, 0) :][: part.shape[0], : part.shape[1]] = part
    return shifted


def _all_over(grid: Flags, width: int, height: int) -> Flags:
    """Whether it holds over the whole rectangle that starts at each square."""
    result = np.ones_like(grid)
    for dx, dy in product(range(width), range(height)):
        result &= _shifted(grid, dx, dy)
    return result


def _floor(layout: Layout) -> Flags:
    floor = np.ones((layout.width, layout.height), dtype=np.bool_)
    for x, y in layout.solid:
        if x < layout.width and y < layout.height:
            floor[x, y] = False
    return floor


def _free_steps(layout: Layout, doorways: tuple[Segment, ...]) -> list[Flags]:
    """For a single square, by direction. Whether there is room where it arrives is asked later."""
    barred = [_barred(each, layout.width, layout.height) for each in (layout.walls, layout.windows, layout.doors)]
    onward = ~(barred[0] | barred[1] | barred[2])
    for door in doorways:
        way, x, y = _steps_through(door, near(layout.stops_blows, _around(door)), layout.width, layout.height).T
        onward[way, x, y] = True
    back = [_shifted(onward[way], *step) for way, step in enumerate(DIRECTIONS[4:])]
    floor = _floor(layout)
    corners = [_shifted(floor, dx, 0) & _shifted(floor, 0, dy) if dx and dy else True for dx, dy in DIRECTIONS]
    return [free & clear for free, clear in zip((*onward, *back), corners, strict=True)]


def _around(door: Segment) -> Box:
    """It holds the centres of all the squares that a step through it could join."""
    x, y = ((door[axis] + door[axis + 2]) // (2 * UNIT) * UNIT + UNIT // 2 for axis in (0, 1))
    return x - UNIT, y - 2 * UNIT, x + 2 * UNIT, y + 2 * UNIT


# Known by the walls round it, since what a player knows of the rest changes with each move.
@bounded_cache(4, key=lambda door, walls, *size: (door, blake2b(walls.tobytes()).digest(), *size))
def _steps_through(door: Segment, walls: Floats, width: int, height: int) -> Indices:
    """A narrow or slanting doorway may lie between no two centres, so the nearest step may bend by its middle."""
    start, end = np.array(door, dtype=np.float64).reshape(2, 2)
    middle = (start + end) / 2
    tried: Indices = _NEARBY + np.array((0, *middle // UNIT), dtype=np.intp)
    step = np.array(DIRECTIONS)[tried[:, 0]]
    centres = (np.stack((tried[:, 1:], tried[:, 1:] + step)) + 0.5) * UNIT
    legs = np.concatenate(np.broadcast_arrays(centres, middle), axis=-1)
    inside = ((centres > 0) & (centres < (width * UNIT, height * UNIT))).all(axis=(0, 2))
    clear = ~meet(legs[..., None, :], walls).any(axis=(0, 2))
    sides, aside = _side(end - start, centres - start), np.abs(centres.mean(axis=0) - middle).max(axis=1)
    fit = inside & clear & (sides[0] != sides[1]) & (aside <= UNIT / 2)
    rank = np.where(fit, aside + UNIT * step.all(axis=1), np.inf)  # a diagonal only if nothing else serves
    return tried.compress(fit & (rank == rank.min()), axis=0)


@bounded_cache(8, lambda barred: barred.nbytes)
def _barred(walls: Walls, width: int, height: int) -> Flags:
    """By each of the first four directions, and the square that the step leaves."""
    barred = np.zeros((4, width, height), dtype=np.bool_)
    inside = near(walls.segments, (0, 0, width * UNIT, height * UNIT))
    for first in range(0, len(inside), _BATCH):
        owners, pieces = cut(inside[first : first + _BATCH], UNIT)
        squares, segments = middles(pieces) // UNIT, inside[first + owners]
        ways, starts = _OVER[:, 0].repeat(len(squares)), (squares - _OVER[:, None, 1:]).reshape(-1, 2)
        step = np.multiply(DIRECTIONS, float(UNIT)).take(ways, axis=0)
        met = _bars(np.tile(segments, (len(_OVER), 1)), (starts + 0.5) * UNIT, step)
        x, y = starts.astype(np.intp).T
        met &= (x >= 0) & (x < width) & (y >= 0) & (y < height)
        barred[ways[met], x[met], y[met]] = True
    return barred


def _bars(walls: Floats, starts: Floats, step: Floats) -> Flags:
    """As in sight, a centre that is on a wall is taken to be a hair to its east, or else to its south."""
    a, b = walls[:, :2] - starts, walls[:, 2:] - starts
    crossed = (_side(b - a, -a) != _side(b - a, step - a)) & (_side(-step, -a) != _side(-step, -b))
    grazed = np.hypot(*(nearest_points(walls, starts + step / 2) - starts - step / 2).T) <= _CLEARANCE + 1e-9
    return np.asarray(crossed | (grazed & (step[:, 0] * step[:, 1] != 0)))


def _side(line: Floats, point: Floats) -> Flags:
    """Which side of a line from the origin a point is on, once it is moved by that hair."""
    turn = cross(line, point)
    return np.where(turn != 0, turn, np.where(line[..., 1] != 0, -line[..., 1], line[..., 0])) > 0
