"""The outline of what is in sight from a point, and the cells and squares inside it.

Rays through the ends of the walls cut the view into sectors. Across one sector, a wall's nearness (one over its
distance, in lengths of the ray) is a linear function, so the nearest walls follow from their nearness at its two edges.
"""

from collections.abc import Iterator

import numpy as np

from paravent.maps.cells import CELL, PER_SQUARE, Cells
from paravent.maps.lines import ROUNDING, Box, Floats, Indices, bounds, cross, cut, dot, middles, near, ranges
from paravent.maps.segments import UNIT, Position
from paravent.maps.squares import MOST_SQUARES, Square

# Walls are taken in batches, nearest first, so that the cost does not grow with their square.
_MOST_WALLS = 1_024
_LONG_WALLS = 256  # a batch costs no more than would this many that each hide half of the view
_FEW_WALLS = 64  # not worth thinning out
_SLICES = 256
_HAIR = 1e-9


def outline(walls: Floats, eye: Position, box: Box) -> Floats:
    """Its corners, in order. The eye is strictly inside the box, and sees no further."""
    left, top, right, bottom = box
    frame = [
        (left, top, right, top),
        (right, top, right, bottom),
        (right, bottom, left, bottom),
        (left, bottom, left, top),
    ]
    origin = np.array((*eye, *eye), dtype=np.float64)
    waiting, rays = _facing(near(walls, box) - origin)
    waiting = _not_plainly_hidden(waiting) if len(waiting) > _FEW_WALLS else waiting
    front, count = np.array(frame) - origin, _batch_size(waiting)
    if count == len(waiting):
        return _in_front(np.vstack((front, waiting)), rays)[1] + origin[:2]
    waiting = _nearest_first(waiting)
    while len(waiting):
        count = _batch_size(waiting)
        front, corners = _in_front(np.vstack((front, waiting[:count])), rays)
        waiting = near(waiting[count:], bounds(np.vstack((corners - 1, corners + 1))))
    return corners + origin[:2]


def _facing(walls: Floats) -> tuple[Floats, Floats]:
    """The walls that show a face, each turning clockwise; and the directions in which others leave the eye itself."""
    turn = cross(walls[:, :2], walls[:, 2:])
    rays = walls[(turn == 0) & (dot(walls[:, :2], walls[:, 2:]) <= 0)].reshape(-1, 2)
    turned = walls.compress(turn < 0, axis=0).take((2, 3, 0, 1), axis=1)
    return np.concatenate((walls.compress(turn > 0, axis=0), turned)), rays[rays.any(axis=1)]


def _not_plainly_hidden(walls: Floats) -> Floats:
    """A quick first pass, over fixed slices of the view. A wall that spans a slice hides all that is further off."""
    ends = walls.reshape(-1, 2)
    first, last = (_bearings(ends) * (_SLICES / 4)).astype(np.intp).reshape(-1, 2).T
    counts = (last - first) % _SLICES + 1
    _, part = ranges(first, counts)
    part %= _SLICES
    starts, far = counts.cumsum() - counts, dot(ends, ends)
    hides_from = np.maximum(far[::2], far[1::2]).repeat(counts)
    hides_from[starts] = hides_from[starts + counts - 1] = np.inf  # it may cover only some of its first and last
    depth = np.full(_SLICES, np.inf)
    np.minimum.at(depth, part, hides_from)
    return walls.compress(_squared_distances(walls) <= np.maximum.reduceat(depth[part], starts) + 1, axis=0)


def _squared_distances(walls: Floats) -> Floats:
    x, y, x2, y2 = walls.T
    dx, dy = x2 - x, y2 - y
    share = ((x * dx + y * dy) / (dx * dx + dy * dy)).clip(-1, 0)
    squared: Floats = (x - dx * share) ** 2 + (y - dy * share) ** 2
    return squared


def _nearest_first(walls: Floats) -> Floats:
    return walls.take(_squared_distances(walls).argsort(), axis=0)


def _batch_size(walls: Floats) -> int:
    """Each wall adds sectors, and costs as many as it spans."""
    if len(walls) <= _LONG_WALLS:
        return len(walls)
    walls = walls[:_MOST_WALLS]
    half_turns = (_bearings(walls[:, 2:]) - _bearings(walls[:, :2])) % 4 / 2
    costs = half_turns.cumsum() * np.arange(1, len(walls) + 1)
    return max(int(costs.searchsorted(_LONG_WALLS**2)), _LONG_WALLS)


def _bearings(rays: Floats) -> Floats:
    """Clockwise from just past the east, up to 4. One division gives exactly the same number for the same direction."""
    x, y = rays.T
    east = x / (np.abs(x) + np.abs(y))
    bearings: Floats = np.where(y > 0, 1 - east, 3 + east)
    return bearings


def _in_front(walls: Floats, rays: Floats) -> tuple[Floats, Floats]:
    """The walls that are in sight, and the corners of the outline that they make."""
    ends = np.concatenate((walls[:, :2], walls[:, 2:], rays))
    _, examples, ranks = np.unique(_bearings(ends), return_index=True, return_inverse=True)
    first, last, through = ranks[: len(walls)], ranks[len(walls) : 2 * len(walls)], ranks[2 * len(walls) :]
    edges = _sides(ends.take(examples, axis=0))
    wall, sector = ranges(first, (last - first) % len(edges))
    sector %= len(edges)
    # `take` is several times as quick as indexing rows.
    along, turn = (walls[:, 2:] - walls[:, :2]).take(wall, axis=0), cross(walls[:, :2], walls[:, 2:])[wall]
    spans = edges.take(sector, axis=0)
    nearness = cross(spans[:, :2], along) / turn, cross(spans[:, 2:], along) / turn
    pairs, shares = _nearest(sector, *nearness, len(edges))
    sector, start, end = sector[pairs], nearness[0][pairs, None], nearness[1][pairs, None]
    spans = spans.take(pairs, axis=0)
    towards = spans[:, None, :2] * (1 - shares[..., None]) + spans[:, None, 2:] * shares[..., None]
    corners = towards / (start * (1 - shares) + end * shares)[..., None]
    if len(through):  # An eye that is on a wall is taken to be a hair to its east, or else to its south.
        corners[(through.min() <= sector) & (sector < through.max())] = 0
    return walls[np.bincount(wall[pairs]).nonzero()], corners.reshape(-1, 2)


def _nearest(sector: Indices, start: Floats, end: Floats, sectors: int) -> tuple[Indices, Floats]:
    """Which pairs of a wall and a sector are in front, in order, and between which shares of the sector."""
    best_start, best_end, winner = np.zeros(sectors), np.zeros(sectors), np.full(sectors, -1)
    np.maximum.at(best_start, sector, start)
    np.maximum.at(best_end, sector, end)
    (wins,) = ((start == best_start[sector]) & (end == best_end[sector])).nonzero()
    winner[sector[wins]] = wins
    pairs = winner[winner >= 0]
    shares = np.full((len(pairs), 2), (0.0, 1.0))
    if len(pairs) == sectors:
        return pairs, shares
    (rivals,) = (winner[sector] < 0).nonzero()
    rivals = rivals[sector[rivals].argsort()]
    groups = np.split(rivals, np.diff(sector[rivals]).nonzero()[0] + 1)
    turns = np.array([turn for group in groups for turn in _in_turn(group, start[group], end[group])])
    pairs, shares = np.concatenate((pairs, turns[:, 0].astype(np.intp))), np.vstack((shares, turns[:, 1:]))
    order = sector[pairs].argsort(kind="stable")
    return pairs[order], shares[order]


def _in_turn(pairs: Indices, start: Floats, end: Floats) -> Iterator[tuple[int, float, float]]:
    """Where walls cross within a sector, each is in front until one that ends nearer overtakes it."""
    rivals = list(zip(start.tolist(), end.tolist(), pairs.tolist(), strict=True))
    (a, b, pair), share = max(rivals), 0.0
    while rivals := [rival for rival in rivals if rival[1] > b]:
        until, rival = min(((a - c) / (a - c + d - b), (c, d, each)) for c, d, each in rivals)
        yield pair, share, until
        (a, b, pair), share = rival, until
    yield pair, share, 1.0


def _sides(corners: Floats) -> Floats:
    return np.concatenate((corners, np.concatenate((corners[1:], corners[:1]))), axis=1)


def cells_inside(corners: Floats) -> Cells:
    """Those whose centre is strictly inside, filled row by row."""
    most = MOST_SQUARES * PER_SQUARE
    x1, y1, x2, y2 = (_sides(corners) / CELL - 0.5).T
    first, last = (np.ceil(y).clip(0, most).astype(np.intp) for y in (np.minimum(y1, y2), np.maximum(y1, y2)))
    side, row = ranges(first, last - first)
    if not len(row):
        return Cells()
    x = x1[side] + (row - y1[side]) * (x2 - x1)[side] / (y2 - y1)[side]
    order = np.lexsort((x, row))
    starts = np.ceil(x[order[::2]] + ROUNDING / CELL).clip(0, most).astype(np.intp)
    ends = np.ceil(x[order[1::2]] - ROUNDING / CELL).clip(0, most).astype(np.intp)
    rows = [0] * (row.max() + 1)
    filled = starts < ends
    for y, start, end in zip(*(each[filled].tolist() for each in (row[order[::2]], starts, ends)), strict=True):
        rows[y] |= (1 << end) - (1 << start)
    return Cells.from_rows(rows)


def squares_inside(corners: Floats) -> frozenset[Square]:
    """Those of which some area is inside: either the outline runs through them, or they are inside whole."""
    points = middles(cut(_sides(corners), UNIT)[1]) / UNIT
    crossed = points[(np.abs(points - points.round()) > _HAIR).all(axis=1)].astype(np.intp)
    return cells_inside(corners).squares() | frozenset(map(Square, *crossed.T.tolist()))
