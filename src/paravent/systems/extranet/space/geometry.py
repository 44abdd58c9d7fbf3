"""The floor, in millimetres and in degrees clockwise. As on a screen, y grows downwards and heading 0 points up."""

from collections.abc import Collection, Iterator
from itertools import count
from math import atan2, cos, degrees, hypot, radians, sin
from typing import Literal, NamedTuple

Surface = Literal["cockpit", "port", "starboard", "thrusters"]

SHIP_LENGTH = 250
_APART = 1_250  # from the middle of the floor, where sides begin
_ABREAST = 450


class Pose(NamedTuple):
    x: int
    y: int
    heading: int


class Move(NamedTuple):
    """Both angles are counted from the heading before the move, so that it reads the same wherever the ship is."""

    distance: int
    course: int  # where it goes
    turn: int  # where it ends up pointing

    @property
    def sharpness(self) -> int:
        """A ship turns onto its course, then from its course to where it ends up pointing."""
        swerve = abs((self.turn - self.course + 180) % 360 - 180)
        return max(abs(self.turn), abs(self.course), swerve) if self.distance else abs(self.turn)

    def limited_to(self, angle: int) -> "Move":
        course, turn = _within(self.course, 0, angle), _within(self.turn, 0, angle)
        return Move(self.distance, course, _within(turn, course, angle) if self.distance else turn)


def _within(value: int, middle: int, margin: int) -> int:
    return max(middle - margin, min(value, middle + margin))


def ahead(pose: Pose, distance: int, course: int = 0) -> Pose:
    angle = radians(pose.heading + course)
    return Pose(pose.x + round(distance * sin(angle)), pose.y - round(distance * cos(angle)), pose.heading)


def after(pose: Pose, move: Move, others: Collection[Pose] = ()) -> Pose:
    """A ship passes over the others, but stops short of a place that one of them takes."""
    places = (ahead(pose, distance, move.course) for distance in range(move.distance, 0, -10))
    end = next((place for place in places if is_free(place, others)), pose)
    return end._replace(heading=(pose.heading + move.turn) % 360)


def gap(one: Pose, other: Pose) -> float:
    return hypot(one.x - other.x, one.y - other.y)


def is_free(place: Pose, others: Collection[Pose]) -> bool:
    return all(gap(place, other) >= SHIP_LENGTH for other in others)


def bearing(pose: Pose, other: Pose) -> float:
    """Of the other, from the nose: −180 to 180. Rounded, so that a diagonal is 45 degrees whichever way it lies."""
    return round((degrees(atan2(other.x - pose.x, pose.y - other.y)) - pose.heading + 180) % 360 - 180, 6)


def surface_facing(target: Pose, shooter: Pose) -> Surface:
    """The very edge between two quarters belongs to the flank."""
    angle = bearing(target, shooter)
    if 45 <= abs(angle) <= 135:
        return "starboard" if angle > 0 else "port"
    return "cockpit" if abs(angle) < 45 else "thrusters"


def arrivals(side: int, sides: int) -> Iterator[Pose]:
    """The places of one side, abreast and facing the middle, the first side on the left."""
    leader = ahead(Pose(0, 0, (90 + 360 * side // sides) % 360), -_APART)
    return (ahead(leader, _ABREAST * ((rank + 1) // 2), 90 if rank % 2 else -90) for rank in count())
