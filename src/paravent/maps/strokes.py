"""What drawing and erasing do to segments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, product
from math import dist, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paravent.maps.segments import UNIT, Position, Segment
from paravent.maps.squares import Point

NEAR = 15  # a stroke this close to a wall is drawn along it
_SLANT = 0.3  # how far it may then stray for each unit of its length
_ROUNDING = 1.5  # how far from a slanting wall the whole positions of a cut may be
_SLIVER = 5


class _End(NamedTuple):
    """An end of a stroke, measured from the start of a segment."""

    along: float
    aside: float
    position: Position


def length(segment: Segment) -> float:
    return dist(segment[:2], segment[2:])


def middle(segment: Segment) -> Point:
    x1, y1, x2, y2 = segment
    return (x1 + x2) / 2, (y1 + y2) / 2


def legs(points: Sequence[Position]) -> list[Segment]:
    return [(*start, *end) for start, end in pairwise(points) if start != end]


def close_to(segments: Iterable[Segment], points: Sequence[Position], margin: int = NEAR) -> list[Segment]:
    """Those whose box meets that of the points: a quick way to leave out most of a map."""
    xs, ys = zip(*points, strict=True)
    left, right, top, bottom = min(xs) - margin, max(xs) + margin, min(ys) - margin, max(ys) + margin
    return [
        (x1, y1, x2, y2)
        for x1, y1, x2, y2 in segments
        if (x1 >= left or x2 >= left) and (x1 <= right or x2 <= right)
        if (y1 >= top or y2 >= top) and (y1 <= bottom or y2 <= bottom)
    ]


def _measured(segment: Segment, point: Position) -> _End:
    x1, y1, x2, y2 = segment
    size, x, y = length(segment) or 1, point[0] - x1, point[1] - y1
    return _End((x * (x2 - x1) + y * (y2 - y1)) / size, (x * (y2 - y1) - y * (x2 - x1)) / size, point)


def _parallel_ends(segment: Segment, stroke: Segment) -> tuple[_End, _End] | None:
    first, last = sorted((_measured(segment, stroke[:2]), _measured(segment, stroke[2:])))
    run = last.along - first.along
    return (first, last) if run and abs(last.aside - first.aside) <= _SLANT * run else None


def overlap(segment: Segment, stroke: Segment) -> float:
    """The length of the segment along which the stroke lies."""
    if not (ends := _parallel_ends(segment, stroke)):
        return 0
    first, last = ends
    start, end = max(first.along, 0), min(last.along, length(segment))
    slope = (last.aside - first.aside) / (last.along - first.along)
    strays = max(abs(first.aside + slope * (each - first.along)) for each in (start, end))
    return end - start if end - start >= 1 and strays <= NEAR else 0


def fitted(stroke: Segment, walls: Sequence[Segment]) -> Segment:
    """The stroke, moved onto the line of the walls along which it is drawn."""
    along = [wall for wall in close_to(walls, (stroke[:2], stroke[2:])) if overlap(wall, stroke)]
    if not along:
        return stroke
    start, end = (_onto(min(along, key=lambda wall: distance_to(wall, at)), at) for at in (stroke[:2], stroke[2:]))
    return (*start, *end) if start != end else stroke


def _onto(segment: Segment, point: Position) -> Position:
    return position_along(segment, _measured(segment, point).along / length(segment))


def position_along(segment: Segment, share: float) -> Position:
    x1, y1, x2, y2 = segment
    return round(x1 + share * (x2 - x1)), round(y1 + share * (y2 - y1))


def without(segments: Sequence[Segment], stroke: Segment) -> list[Segment]:
    """What is left of them beside a stroke. A part that is cut ends where the stroke does, which leaves no gap."""
    near = set(close_to(segments, (stroke[:2], stroke[2:])))
    return [part for each in segments for part in (_parts_beside(each, stroke) if each in near else [each])]


def _parts_beside(segment: Segment, stroke: Segment) -> list[Segment]:
    if not (overlap(segment, stroke) and (ends := _parallel_ends(segment, stroke))):
        return [segment]
    first, last = ends
    before = [(*segment[:2], *first.position)] if first.along >= 1 else []
    return [*before, *([(*last.position, *segment[2:])] if last.along <= length(segment) - 1 else [])]


def left_free(stroke: Segment, taken: Sequence[Segment]) -> list[Segment]:
    parts = [stroke]
    for each in close_to(taken, (stroke[:2], stroke[2:])):
        parts = without(parts, each)
    return parts


def walled_up(walls: Sequence[Segment], opening: Segment) -> list[Segment]:
    """With a wall wherever the opening has none."""
    parts = left_free(opening, walls)
    return rejoined(walls, parts) if parts == [opening] else [*walls, *(p for p in parts if length(p) > _SLIVER)]


def rejoined(walls: Iterable[Segment], gaps: Iterable[Segment]) -> list[Segment]:
    """With these gaps closed. A wall that one was cut from is as it was before, with no kink to tell of the cut."""
    links: defaultdict[Position, set[Position]] = defaultdict(set)

    def link(start: Position, end: Position) -> None:
        links[start].add(end)
        links[end].add(start)

    for wall in walls:
        link(wall[:2], wall[2:])
    for gap in sorted(gaps):
        near, far = gap[:2], gap[2:]
        spans = ((*start, *end) for start, end in product({near, *links[near]}, {far, *links[far]}))
        straight = (each for each in spans if max(distance_to(each, near), distance_to(each, far)) <= _ROUNDING)
        whole = max(straight, key=lambda each: (length(each), each))
        for joint, end in ((near, whole[:2]), (far, whole[2:])):
            links[joint].discard(end)
            links[end].discard(joint)
        link(whole[:2], whole[2:])
    return [(*start, *end) for start in links for end in sorted(links[start]) if start < end]


def continues(stroke: Segment, walls: Sequence[Segment]) -> bool:
    """Whether a wall goes on in line with it, from either of its ends."""
    return any(
        _parallel_ends(wall, stroke) and min(dist(end, wall[:2]), dist(end, wall[2:])) <= NEAR
        for end in (stroke[:2], stroke[2:])
        for wall in close_to(walls, [end])
    )


def pieces(segment: Segment) -> list[Segment]:
    """It is cut at each line of the grid that it crosses in its main direction."""
    x1, y1, x2, y2 = segment
    start, end = (x1, x2) if abs(x2 - x1) >= abs(y2 - y1) else (y1, y2)
    lines = range((min(start, end) // UNIT + 1) * UNIT, max(start, end), UNIT)
    shares = sorted((line - start) / (end - start) for line in lines)
    return legs([position_along(segment, share) for share in (0, *shares, 1)])


def less_pieces(segment: Segment, erased: set[Segment]) -> list[Segment]:
    runs = (list(run) for is_erased, run in groupby(pieces(segment), erased.__contains__) if not is_erased)
    return [(*run[0][:2], *run[-1][2:]) for run in runs]


def distance_to(segment: Segment, point: Position) -> float:
    if not length(segment):
        return dist(segment[:2], point)
    along, aside, _ = _measured(segment, point)
    return hypot(max(-along, along - length(segment), 0), aside)


def swept(points: Sequence[Point], sweep: Sequence[Segment], radius: int) -> list[bool]:
    """For each point, whether the sweep passes within that radius of it."""
    spots = np.array(points, dtype=float).reshape(-1, 2)
    met: NDArray[np.bool_] = np.zeros(len(spots), dtype=bool)
    for x1, y1, x2, y2 in sweep:
        offsets, way = spots - (x1, y1), np.array((x2 - x1, y2 - y1))
        shares = np.clip(offsets @ way / (way @ way), 0, 1)
        met |= np.hypot(*(offsets - shares[:, None] * way).T) <= radius
    return [bool(each) for each in met]
