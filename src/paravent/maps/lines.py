"""Arithmetic on many segments at once. Each row of an array is one segment, or one point, in hundredths of a square."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from paravent.maps.segments import Segment

# Products of positions are whole numbers far below 2**53, so these floats hold them exactly.
Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # left, top, right, bottom
ROUNDING = 1e-6  # more than a division loses, and less than any true distance between a line and a point of the grid


def as_array(segments: Iterable[Segment]) -> Floats:
    return np.array(list(segments), dtype=np.float64).reshape(-1, 4)


def cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def dot(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 0] + one[..., 1] * other[..., 1]


def bounds(points: Floats) -> Box:
    x, y = points[..., 0], points[..., 1]
    return x.min(), y.min(), x.max(), y.max()


def near(segments: Floats, box: Box) -> Floats:
    """Those that are not wholly to one side of the box."""
    (x1, y1, x2, y2), (left, top, right, bottom) = segments.T, box
    across = (np.maximum(x1, x2) >= left) & (np.minimum(x1, x2) <= right)
    return segments.compress(across & (np.maximum(y1, y2) >= top) & (np.minimum(y1, y2) <= bottom), axis=0)


def ranges(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Each number of several ranges, after the index of the range that it is from."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts + counts - counts.cumsum())[owners]


def point_at(segments: Floats, share: Floats) -> Floats:
    return segments[:, :2] + (segments[:, 2:] - segments[:, :2]) * share[:, None]


def nearest_points(segments: Floats, points: Floats) -> Floats:
    """The point of each segment that is nearest to the point in the same row."""
    along = segments[:, 2:] - segments[:, :2]
    return point_at(segments, (dot(points - segments[:, :2], along) / dot(along, along)).clip(0, 1))


def meet(lines: Floats, walls: Floats) -> Flags:
    """Whether they cross or touch. A line that runs along a wall does not meet it."""
    a, b, c, d = lines[..., :2], lines[..., 2:], walls[..., :2], walls[..., 2:]
    sides = np.sign(cross(b - a, c - a)) != np.sign(cross(b - a, d - a))
    met: Flags = sides & (np.sign(cross(d - c, a - c)) != np.sign(cross(d - c, b - c)))
    return met


def crossings(segments: Floats, axis: int, spacing: float, offset: float) -> tuple[Indices, Floats]:
    """Which segments cross the grid's lines on one axis, and at what share of their length."""
    start, end = (segments[:, axis] - offset) / spacing, (segments[:, axis + 2] - offset) / spacing
    first, last = np.floor(np.minimum(start, end)) + 1, np.ceil(np.maximum(start, end))
    owners, line = ranges(first.astype(np.intp), (last - first).clip(0).astype(np.intp))
    return owners, (line - start[owners]) / (end - start)[owners]


def cut(segments: Floats, spacing: float, offset: float = 0) -> tuple[Indices, Floats]:
    """Their pieces between the lines of a grid, in order, after the index of the segment that each is from."""
    each = np.arange(len(segments))
    ends = (each, np.zeros(len(each))), (each, np.ones(len(each)))
    marks = (*ends, *(crossings(segments, axis, spacing, offset) for axis in (0, 1)))
    owners, shares = (np.concatenate(column) for column in zip(*marks, strict=True))
    order = np.lexsort((shares, owners))
    owners, points = owners[order], point_at(segments[owners[order]], shares[order])
    kept = (owners[:-1] == owners[1:]) & (np.abs(points[1:] - points[:-1]).max(axis=1) > ROUNDING)
    return owners[:-1][kept], np.hstack((points[:-1][kept], points[1:][kept]))


def middles(segments: Floats) -> Floats:
    return (segments[:, :2] + segments[:, 2:]) / 2
