"""Where the rooms, doors, windows and lights of the Vesta laboratory are, in squares."""

from art.canvas import Box, Light, Segment, steps
from art.furniture import AMBER, CYAN, GREEN, ICE, PINK

WIDTH, HEIGHT = 26, 18

ALLEY, QUAY, RIVER = (0, 0, 3, 12), (0, 12, 26, 16), (0, 16, 26, 18)
STORE, SERVERS, LAB, COLD_ROOM = (3, 0, 8, 5), (8, 0, 13, 5), (13, 0, 22, 5), (22, 0, 26, 5)
CORRIDOR, DIRECTOR = (3, 5, 22, 7), (22, 5, 26, 12)
OFFICES, LOBBY, GUARD_ROOM = (3, 7, 10, 12), (10, 7, 18, 12), (18, 7, 22, 12)
ROOMS = STORE, SERVERS, LAB, COLD_ROOM, CORRIDOR, DIRECTOR, OFFICES, LOBBY, GUARD_ROOM

DOORS: list[Segment] = [
    *[(13, 12, 15, 12), (13, 7, 15, 7), (3, 2, 3, 3), (5, 5, 6, 5), (10, 5, 11, 5), (17, 5, 18, 5)],
    *[(22, 2, 22, 3), (22, 6, 22, 7), (6, 7, 7, 7), (19, 7, 20, 7), (18, 10, 18, 11)],
]
SECRET_DOOR: Segment = (24, 5, 25, 5)  # painted and lit as the wall around it
WINDOWS: list[Segment] = [  # walls in the file, which the demo's scenario draws over
    *[(11, 12, 13, 12), (15, 12, 17, 12), (4, 12, 6, 12), (7, 12, 9, 12), (3, 9, 3, 10)],
    *[(14, 5, 16, 5), (19, 5, 21, 5)],
]

WARM, WHITE, VIOLET = "#ffc98a", "#d8ecff", "#9a5cff"
LAMPS = [(3.5, 15.75), (10.5, 15.75), (17.5, 15.75), (24.5, 15.75)]
LIGHTS = [
    *(Light(x, y, 3, AMBER, 1.15) for x, y in LAMPS),
    *[Light(14, 12.8, 4, CYAN, 1.1), Light(1.2, 8.5, 3.5, PINK, 1.5), Light(2.5, 2.5, 2.6, AMBER, 1.2)],
    *[Light(21, 12.7, 3.6, PINK, 1.2), Light(6.5, 12.8, 3.2, VIOLET, 0.9), Light(0.8, 13, 2.2, GREEN, 0.6)],
    *[Light(5.5, 2.4, 3.6, WARM, 1), Light(15.5, 2.5, 3.8, WHITE, 0.6), Light(19.5, 2.5, 3.8, "#9dffe0", 0.6)],
    *[Light(24, 2.5, 2.8, "#4d9dff", 1.2), Light(24, 9, 3.6, WARM, 1.2), Light(20, 9.5, 3, "#ff6a55", 1.2)],
    *[Light(5, 9.5, 3, WARM, 0.8), Light(8.3, 9.3, 2.8, ICE, 0.8), Light(14, 9.8, 4, WHITE, 0.7)],
    *[Light(11, 10, 2.6, PINK, 0.7), Light(17, 9, 2.6, CYAN, 0.6)],
    *(Light(x, 6, 2.4, WHITE, 0.75) for x in (5.5, 10, 14.5, 19.5)),
]
GLOWS = [Light(10.5, 2.5, 2.8, "#2a5cff", 0.7), Light(21, 17, 3, WARM, 0.7), Light(7, 17, 2, ICE, 0.6)]  # paint only


def _units(x1: float, y1: float, x2: float, y2: float) -> set[Segment]:
    if y1 == y2:
        return {(x, y1, x + 1, y1) for x in steps(x1, x2, 1)}
    return {(x1, y, x1, y + 1) for y in steps(y1, y2, 1)}


def _outline(room: Box) -> list[Segment]:
    left, top, right, bottom = room
    return [
        (left, top, right, top),
        (left, bottom, right, bottom),
        (left, top, left, bottom),
        (right, top, right, bottom),
    ]


def walls_without(*openings: Segment) -> list[Segment]:
    """The rooms' outlines, in as few strokes as can be."""
    left = {unit for room in ROOMS for side in _outline(room) for unit in _units(*side)}
    left -= {unit for opening in openings for unit in _units(*opening)}
    walls = []
    while left:
        left.remove(unit := min(left))
        x1, y1, x2, y2 = unit
        across, down = x2 - x1, y2 - y1
        while (following := (x2, y2, x2 + across, y2 + down)) in left:
            left.remove(following)
            x2, y2 = following[2:]
        walls.append((x1, y1, x2, y2))
    return walls
