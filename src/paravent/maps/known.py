"""What someone knows of the walls, having seen some cells.

The centres of cells are the corners of a lattice. A mesh of it is known whole if two of its corners are seen, and up to
its diagonal if one is. That keeps within a quarter of a square of the seen centres, or of the lines between them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import dist, hypot

import numpy as np
from numpy.typing import NDArray

from paravent.maps.cells import CELL, Cells
from paravent.maps.lines import Flags, Floats, Indices, as_array, cross, cut, middles, near, point_at
from paravent.maps.memo import bounded_cache
from paravent.maps.segments import UNIT, Position, Segment, merged
from paravent.maps.squares import MOST_SQUARES, Square

_DRAWN_BACK = 5
_CORNER_GAP = 42  # a mesh's diagonal, once the ends have drawn back
_SLACK = 1e-3
_BATCH = 1_000


def known_solid(solid: Iterable[Square], cells: Cells) -> frozenset[Square]:
    """Sight stops at the face of a solid square, so it is known by the cells beside it."""
    return cells.grown().squares().intersection(solid)


def known_walls(segments: Iterable[Segment], cells: Cells) -> tuple[Segment, ...]:
    """The parts beside these cells, in a form that tells neither how they were drawn nor how far they go on."""
    walls = _joined(tuple(segments))
    if not (cells and len(walls)):
        return ()
    seen = np.pad(cells.array(0, 0, MOST_SQUARES, cells.height), 2)
    walls = near(walls, (-CELL, -CELL, seen.shape[1] * CELL, seen.shape[0] * CELL))
    parts: list[Segment] = []
    cut_ends: set[Position] = set()
    for batch in np.array_split(walls, len(walls) // _BATCH + 1):
        owners, exact = _known_parts(batch, seen)
        whole = _in_whole_positions(exact, batch[owners])
        parts += map(tuple, whole.tolist())
        cut_ends.update(map(tuple, whole.reshape(-1, 2)[_at_the_edge(exact, seen)].tolist()))
    return _straightened(merged([*parts, *_corners_closed(sorted(cut_ends))]))


@bounded_cache(16, lambda walls: 8 * walls.nbytes)
def _joined(segments: tuple[Segment, ...]) -> Floats:
    return as_array(merged(segments))


def _meshes(points: Floats, seen: Flags) -> tuple[NDArray[np.int8], Floats]:
    """How many corners of each point's mesh are seen, and which if only one is."""
    corner = np.floor(points / CELL - 0.5)
    x, y = (corner + 2).clip(0, np.subtract(seen.shape[::-1], 2)).astype(np.intp).T
    a, b, c, d = (seen[y + dy, x + dx].astype(np.int8) for dy, dx in product((0, 1), repeat=2))
    return a + b + c + d, (corner + np.column_stack((b + d, c + d)) + 0.5) * CELL


def _excess(points: Floats, count: NDArray[np.int8], centre: Floats) -> Floats:
    """How far each point is past what is known of its mesh."""
    beyond = (np.abs(points - centre).sum(axis=1) - CELL).round(6)
    return np.where(count == 1, beyond, np.where(count > 1, -1, 1))


def _known_parts(walls: Floats, seen: Flags) -> tuple[Indices, Floats]:
    owners, pieces = cut(walls, CELL, CELL / 2)
    meshes = _meshes(middles(pieces), seen)
    start, end = _excess(pieces[:, :2], *meshes), _excess(pieces[:, 2:], *meshes)
    kept = np.minimum(start, end) <= 0
    owners, pieces, start, end = owners[kept], pieces[kept], start[kept], end[kept]
    limit = start / np.where(start == end, 1, start - end)
    ends = point_at(pieces, np.where(start > 0, limit, 0)), point_at(pieces, np.where(end > 0, limit, 1))
    return _runs(owners, np.hstack(ends))


def _runs(owners: Indices, pieces: Floats) -> tuple[Indices, Floats]:
    """Pieces that follow one another, joined again. Mere specks are dropped."""
    if not len(pieces):
        return owners, pieces
    breaks = (owners[1:] != owners[:-1]) | (np.abs(pieces[1:, :2] - pieces[:-1, 2:]).max(axis=1) > _SLACK)
    first, last = np.r_[True, breaks], np.r_[breaks, True]
    runs = np.hstack((pieces[first, :2], pieces[last, 2:]))
    kept = np.abs(runs[:, 2:] - runs[:, :2]).max(axis=1) > 1 - _SLACK
    return owners[first][kept], runs[kept]


def _in_whole_positions(parts: Floats, walls: Floats) -> Indices:
    """Each end draws back to where it is nearest to its wall, so that a centre beside the wall stays on its side."""
    origin, along = walls[:, None, :2], (walls[:, 2:] - walls[:, :2])[:, None]
    reached = np.abs(parts.reshape(-1, 2, 2) - origin).max(axis=2)
    first, last = np.ceil(reached[:, :1] - _SLACK), np.floor(reached[:, 1:] + _SLACK)
    middle, back = (first + last) // 2, np.arange(_DRAWN_BACK)
    ends = []
    for tried in (np.minimum(first + back, middle), np.maximum(last - back, np.minimum(middle + 1, last))):
        offsets = np.floor(tried[..., None] * along / np.abs(along).max(axis=2, keepdims=True) + 0.5)
        ends.append((origin + offsets)[np.arange(len(parts)), np.abs(cross(along, offsets)).argmin(axis=1)])
    return np.hstack(ends).astype(np.intp)


def _at_the_edge(parts: Floats, seen: Flags) -> Flags:
    """For each of their ends, whether it reaches the edge of what is known, be there more of the wall or not."""
    towards = np.hstack((parts[:, (2, 3, 0, 1)], parts)).reshape(-1, 4)
    further = point_at(towards, 1 + 0.05 / np.hypot(*(towards[:, 2:] - towards[:, :2]).T))
    return _excess(further, *_meshes(further, seen)) > 0


def _corners_closed(ends: list[Position]) -> Iterator[Segment]:
    """The tip of a room's corner can be too far from any cell's centre, and a planned route must not leave by it."""
    by_area = defaultdict(list)
    for x, y in ends:
        by_area[x // _CORNER_GAP, y // _CORNER_GAP].append((x, y))
    for end in ends:
        areas = ((end[0] // _CORNER_GAP + dx, end[1] // _CORNER_GAP + dy) for dx, dy in product((-1, 0, 1), repeat=2))
        others = ((dist(end, other), other) for area in areas for other in by_area.get(area, ()) if other != end)
        gap, nearest = min(others, default=(0, end))
        if 0 < gap <= _CORNER_GAP:
            yield *end, *nearest


def _straightened(segments: tuple[Segment, ...]) -> tuple[Segment, ...]:
    """Without the kinks that rounding leaves in a slanting wall, which would show where a secret door was put."""
    links: defaultdict[Position, dict[Position, list[Position]]] = defaultdict(dict)  # with the kinks taken out of each
    for x1, y1, x2, y2 in segments:
        links[x1, y1][x2, y2] = links[x2, y2][x1, y1] = []
    for joint in sorted(links):
        if len(links[joint]) == 2:
            (start, before), (end, after) = links[joint].items()
            kinks = [*before, joint, *after]
            slight = len(kinks) <= 16 and all(_on_the_way(start, each, end) for each in kinks)
            if slight and end not in links[start] and not _holds_a_centre(start, joint, end):
                del links[joint], links[start][joint], links[end][joint]
                links[start][end] = links[end][start] = kinks
    return merged((*start, *end) for start, ends in links.items() for end in ends if start < end)


def _on_the_way(start: Position, point: Position, end: Position) -> bool:
    (ax, ay), (bx, by) = ((x - point[0], y - point[1]) for x, y in (start, end))
    return ax * bx + ay * by < 0 and abs(ax * by - ay * bx) <= 1.5 * hypot(bx - ax, by - ay)


def _holds_a_centre(start: Position, joint: Position, end: Position) -> bool:
    """Whether this thin triangle does, in which case straightening it could put a creature on the wrong side."""
    corners, count = (start, joint, end, start), int(dist(start, end)) // CELL + 1
    points = ([a + (b - a) * n // count for a, b in zip(start, end, strict=True)] for n in range(count + 1))
    for x, y in {(x // UNIT * UNIT + UNIT // 2, y // UNIT * UNIT + UNIT // 2) for x, y in points}:
        turns = [(ax - x) * (by - y) - (ay - y) * (bx - x) for (ax, ay), (bx, by) in pairwise(corners)]
        if min(turns) >= 0 or max(turns) <= 0:
            return True
    return False
