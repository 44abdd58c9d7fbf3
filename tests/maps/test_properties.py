"""Sight, routes and known walls on random walls, against slow and exact methods that share no code with them."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from math import dist
from random import Random

import pytest

from paravent.maps.cells import Cells
from paravent.maps.known import known_walls
from paravent.maps.layout import layout
from paravent.maps.routes import Ground
from paravent.maps.segments import packed
from paravent.maps.sight import seen_cells, seen_squares
from paravent.maps.squares import Space, Square

WIDTH, HEIGHT = 4, 3
SQUARES = [Square(x, y) for x, y in product(range(WIDTH), range(HEIGHT))]
FRAME = [(0, 0, 400, 0), (400, 0, 400, 300), (0, 300, 400, 300), (0, 0, 0, 300)]
HAIR = Fraction(1, 10**9), Fraction(1, 10**18)
each_seed = pytest.mark.parametrize("seed", range(30))


def random_walls(random):
    """On a coarse lattice they often touch, overlap, follow the grid and pass through centres. Some leave the frame."""
    step = random.choice((100, 50, 50, 25, 1))
    return [tuple(random.randrange(-100, 501, step) for _ in range(4)) for _ in range(random.randint(2, 6))]


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hit(eye, towards, wall):
    """How far along the line from the eye it meets the wall, if it does and is not parallel."""
    a, b = wall[:2], wall[2:]
    one, other = turn(eye, towards, a), turn(eye, towards, b)
    return Fraction(turn(a, b, eye), other - one) if one != other and one * other <= 0 else None


def depth(eye, towards, walls):
    """To the first wall. An eye on a wall, unless on its free end, looks from a hair to the south-east."""
    hits = [(hit(eye, towards, wall), wall) for wall in walls]
    ends = [end for t, wall in hits for end in (wall[:2], wall[2:]) if end != eye and on(eye, wall)]
    forks = any(turn(eye, a, b) or on(eye, (*a, *b)) for a, b in combinations(ends, 2))
    if forks and not same_wedge(eye, towards, ends):
        return 0
    return min((t for t, _ in hits if t and t > 0), default=10**9)


def on(point, wall):
    a, b = sorted((wall[:2], wall[2:]))
    return turn(a, b, point) == 0 and a <= point <= b


def same_wedge(eye, towards, ends):
    def bearing(point):
        x, y = point[0] - eye[0], point[1] - eye[1]
        return (y < 0 or (y == 0 and x > 0), Fraction(-x, y) if y else 10**30)

    return not min(map(bearing, ends)) <= bearing(towards) <= max(map(bearing, ends))


def brute_cells(eye, walls):
    eye, walls = (2 * eye[0], 2 * eye[1]), [tuple(2 * each for each in wall) for wall in walls]
    return [[depth(eye, (50 * x + 25, 50 * y + 25), walls) > 1 for x in range(4 * WIDTH)] for y in range(4 * HEIGHT)]


def brute_squares(eye, walls):
    """Nothing changes between two rays through points where lines meet, so one ray between each two is enough."""
    grid = [(x, 0, x, 300) for x in range(0, 401, 100)] + [(0, y, 400, y) for y in range(0, 301, 100)]
    points = {end for wall in walls for end in (wall[:2], wall[2:])}
    for (x1, y1, x2, y2), other in combinations(walls + grid, 2):
        if (t := hit((x1, y1), (x2, y2), other)) is not None and 0 <= t <= 1:
            points.add((x1 + t * (x2 - x1), y1 + t * (y2 - y1)))
    slopes = sorted({Fraction(x - eye[0]) / (y - eye[1]) for x, y in points if y != eye[1]})
    seen = set()
    for (low, high), way in product(pairwise([slopes[0] - 1, *slopes, slopes[-1] + 1]), (1, -1)):
        dx, dy = (way * each for each in ((low + high) / 2).as_integer_ratio())
        towards = eye[0] + dx, eye[1] + dy
        far = depth(eye, towards, walls + FRAME)
        stops = sorted({0, far, *(t for line in grid if (t := hit(eye, towards, line)) and 0 < t < far)})
        seen |= {((eye[0] + dx * (a + b) / 2) // 100, (eye[1] + dy * (a + b) / 2) // 100) for a, b in pairwise(stops)}
    return seen


def as_tuples(array):
    return [tuple(wall) for wall in array.astype(int).tolist()]


@each_seed
def test_sight_agrees_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr("paravent.maps.outline._LONG_WALLS", 2 if seed % 2 else 256)
    random = Random(seed)
    space = Space(Square(random.randrange(3), random.randrange(2)), random.choice((1, 1, 2)))
    eye = x, y = tuple(int(100 * each) for each in space.centre)
    dx, dy = random.choice(((100, 0), (0, 50), (50, 50), (70, -30)))
    through = random.choice(
        ([], [], [(x - dx, y - dy, x + dx, y + dy)], [(x, y, x + dx, y + dy), (x, y, x - dy, y + dx)])
    )
    floor = layout(WIDTH, HEIGHT, packed(random_walls(random) + through))
    walls = as_tuples(floor.stops_sight)
    assert seen_cells(floor, space).array(0, 0, WIDTH, HEIGHT).tolist() == brute_cells(eye, walls)
    assert seen_squares(floor, space) == brute_squares(eye, walls)


def standing(square):
    return 100 * square.x + 50 + HAIR[0], 100 * square.y + 50 + HAIR[1]


@pytest.mark.parametrize("seed", range(15))
def test_routes_are_cheapest_the_same_both_ways_and_never_through_a_wall(seed):
    random = Random(seed)
    walls = random_walls(random)[:3]
    ground = Ground(layout(WIDTH, HEIGHT, packed(walls)), frozenset(random.sample(SQUARES, seed % 3)))
    steps = [(a, b) for a in SQUARES for b in a.around() if ground.allows(a, b)]
    assert {(b, a) for a, b in steps} == set(steps)
    assert not any(0 <= (hit(standing(a), standing(b), wall) or -1) <= 1 for a, b in steps if a < b for wall in walls)
    start, dangers = random.choice(SQUARES), frozenset(random.sample(SQUARES, 3))
    halves = {start: 0}  # a diagonal is a square and a half
    for _, (a, b) in product(SQUARES, steps):
        if a in halves:
            step = (3 if a.x != b.x and a.y != b.y else 2) * (2 if b in ground.rough else 1)
            halves[b] = min(halves.get(b, 999), halves[a] + step)
    routes = ground.routes(start, 99, dangers)
    assert {end: route.cost for end, route in routes.items()} == {end: cost // 2 for end, cost in halves.items()}
    assert all(ground.walked(route.squares) == route for route in routes.values())
    assert all(ground.route(start, end, 99, dangers) == routes.get(end) for end in SQUARES)


@each_seed
def test_known_walls_tell_nothing_more_than_was_seen(seed):
    random = Random(seed)
    walls = [tuple(3 * (each // 3) if seed % 2 else each for each in wall) for wall in random_walls(random)]
    cells = seen_cells(layout(WIDTH, HEIGHT, packed(walls)), random.choice(SQUARES))
    known = known_walls(walls, cells)
    centres = [(25 * x + 12.5, 25 * y + 12.5) for y, x in zip(*cells.array(0, 0, WIDTH, HEIGHT).nonzero(), strict=True)]
    between = [
        (x + dx, y + dy) for x, y in centres for dx, dy in ((12.5, 0), (0, 12.5)) if (x + 2 * dx, y + 2 * dy) in centres
    ]
    for end in {end for wall in known for end in (wall[:2], wall[2:])}:
        assert min(dist(end, each) for each in centres + between) <= 26.5  # a quarter of a square, then rounded
    if seed % 2:
        thirds = [[(x1 + (x2 - x1) * n // 3, y1 + (y2 - y1) * n // 3) for n in range(4)] for x1, y1, x2, y2 in walls]
        assert known_walls([(*b, *a) for points in reversed(thirds) for a, b in pairwise(points)], cells) == known
    longer = [
        (x1, y1, 2 * x2 - x1, 2 * y2 - y1) if is_far(x2, y2, x2 - x1, y2 - y1) else (x1, y1, x2, y2)
        for x1, y1, x2, y2 in walls
    ]
    assert known_walls([*longer, (0, 330, 400, 330)], cells) == known
    assert known_walls(walls, Cells()) == ()


def is_far(x, y, dx, dy):
    """Out of the frame, and heading away."""
    return (x < -25 and dx < 0) or (x > 425 and dx > 0) or (y < -25 and dy < 0) or (y > 325 and dy > 0)
