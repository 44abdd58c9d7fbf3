"""extranet.ship-surfaces, extranet.ship-move: where the floor's origin lies, and which way is up, changes nothing."""

from itertools import islice
from math import cos, radians, sin

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from paravent.systems.extranet.space.geometry import Move, Pose, after, arrivals, bearing, gap, surface_facing

lengths = st.integers(-3_000, 3_000)
poses = st.builds(Pose, lengths, lengths, st.integers(0, 359))
moves = st.builds(Move, st.integers(0, 100).map(lambda cm: 10 * cm), st.integers(-180, 180), st.integers(-180, 180))
far = st.integers(-(10**6), 10**6)


def carried(pose, angle, x, y):
    """The whole scene turned clockwise about the origin, then shifted."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return Pose(round(pose.x * c - pose.y * s) + x, round(pose.x * s + pose.y * c) + y, (pose.heading + angle) % 360)


@pytest.mark.parametrize(
    ("x", "y", "surface"),
    [
        *((x, -1_000, "cockpit") for x in (-999, 0, 999)),
        *((1_000, y, "starboard") for y in (-1_000, 0, 1_000)),
        *((-1_000, y, "port") for y in (-1_000, 0, 1_000)),
        *((x, 1_000, "thrusters") for x in (-999, 0, 999)),
    ],
)
@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_each_quarter_and_its_edges(x, y, surface, angle):
    assert surface_facing(carried(Pose(0, 0, 0), angle, 7, -3), carried(Pose(x, y, 33), angle, 7, -3)) == surface


@given(poses, poses, moves, st.sampled_from([0, 90, 180, 270]), far, far)
def test_a_shift_and_quarter_turns_change_nothing_at_all(ship, other, move, angle, x, y):
    assume(gap(ship, other) >= 250)
    ship_there, other_there = carried(ship, angle, x, y), carried(other, angle, x, y)
    end, end_there = after(ship, move, [other]), after(ship_there, move, [other_there])
    assert end_there == carried(end, angle, x, y)
    assert surface_facing(other_there, end_there) == surface_facing(other, end)
    assert surface_facing(end_there, other_there) == surface_facing(end, other)


@given(poses, poses, moves, st.integers(0, 359), far, far)
def test_any_rotation_changes_nothing_beyond_the_rounding_to_millimetres(ship, other, move, angle, x, y):
    end, end_there = after(ship, move), after(carried(ship, angle, x, y), move)
    assert gap(end_there, carried(end, angle, x, y)) <= 3
    assert end_there.heading == carried(end, angle, x, y).heading
    # 4 mm at 250 mm is under a degree.
    assume(gap(end, other) >= 250 and min(abs(abs(bearing(other, end)) - edge) for edge in (45, 135)) > 1)
    assert surface_facing(carried(other, angle, x, y), end_there) == surface_facing(other, end)


@given(poses, poses)
def test_a_mirror_swaps_the_flanks(ship, other):
    assume(gap(ship, other))
    mirrored = [Pose(-pose.x, pose.y, -pose.heading % 360) for pose in (ship, other)]
    surface = surface_facing(ship, other)
    assert surface_facing(*mirrored) == {"port": "starboard", "starboard": "port"}.get(surface, surface)


@given(poses, moves, st.lists(poses, max_size=8))
def test_a_move_stays_within_its_distance_and_off_the_other_ships(ship, move, others):
    others = [other for other in others if gap(ship, other) >= 250]
    end = after(ship, move, others)
    assert gap(ship, end) <= move.distance + 1
    assert all(gap(end, other) >= 250 for other in others)


@given(moves)
def test_a_failed_manoeuvre_leaves_a_free_move(move):
    assert move.limited_to(90).sharpness == min(move.sharpness, 90)


@pytest.mark.parametrize("sides", [2, 3, 4])
def test_sides_begin_nose_to_the_middle(sides):
    for side in range(sides):
        assert abs(bearing(next(arrivals(side, sides)), Pose(0, 0, 0))) < 0.1


@pytest.mark.parametrize(("sides", "headings"), [(2, {90, 270}), (3, {90, 210, 330}), (4, {0, 90, 180, 270})])
def test_sides_begin_evenly_round_the_middle(sides, headings):
    assert {next(arrivals(side, sides)).heading for side in range(sides)} == headings


def test_allies_begin_abreast_evenly_spaced_on_each_side_of_their_leader_in_turn():
    places = list(islice(arrivals(0, 2), 5))
    step = places[1].y
    assert abs(step) > 300  # the longest miniature
    assert places == [Pose(-1_250, rank * step, 90) for rank in (0, 1, -1, 2, -2)]


def test_a_swerve_is_counted_the_short_way_round():
    assert Move(100, 100, -110).sharpness == 150  # 360 − 100 − 110


@pytest.mark.parametrize(("other", "flown"), [(750, 500), (749, 490)])
def test_a_ship_stops_one_length_from_another_at_the_nearest(other, flown):
    assert after(Pose(0, 0, 90), Move(500, 0, 0), [Pose(other, 0, 0)]) == Pose(flown, 0, 90)  # a ship is 250 mm long
