"""What stands on a map, seen from above."""

import math

from art.canvas import Box, Canvas, around, inset, shaded, steps

CYAN, PINK, AMBER, GREEN, RED, ICE = "#19d8f0", "#ff2d95", "#ffae42", "#2df09a", "#ff3b3b", "#7db8ff"
EAST, SOUTH, WEST, NORTH = 0, 90, 180, 270


def chair(c: Canvas, x: float, y: float, facing: float, colour: str = "#3c4460") -> None:
    back = facing + 180 + c.chance.uniform(-18, 18)
    c.drum(x, y, 0.23, colour, 40)
    c.paint.oval(around(x, y, 0.15), shaded(colour, 1.25))
    c.paint.arc(around(x, y, 0.29), shaded(colour, 0.55), 0.1, back - 65, back + 65)
    c.heights.arc(around(x, y, 0.29), 70, 0.1, back - 65, back + 65)


def monitor(c: Canvas, x: float, y: float, colour: str, width: float = 0.5) -> None:
    c.block(around(x, y, width / 2, 0.14), "#141824", 95, 0.02)
    c.neon.box(around(x, y, width / 2 - 0.03, 0.11), shaded(colour, 0.2))
    for row in (-0.06, 0, 0.06):
        start = x - width / 2 + 0.06
        c.neon.line(
            (start, y + row, start + c.chance.uniform(0.3, 1) * (width - 0.12), y + row), shaded(colour, 0.6), 0.02
        )


def papers(c: Canvas, x: float, y: float) -> None:
    for _ in range(3):
        turn = c.chance.uniform(0, 1.2)
        corners = [(x + 0.15 * math.cos(turn + at), y + 0.15 * math.sin(turn + at)) for at in (0, 1.25, 3.14, 4.39)]
        c.paint.shape(corners, c.varied("#d5d6da", 0.14))


def desk(c: Canvas, x: float, y: float, colour: str = CYAN, top: str = "#9a8f86") -> None:
    """Two squares wide, with its chair below."""
    chair(c, x + 0.9, y + 1.15, NORTH)
    c.block((x + 0.08, y + 0.1, x + 1.92, y + 0.9), top, 70, 0.06)
    monitor(c, x + 0.9, y + 0.35, colour, 0.7)
    c.paint.box(around(x + 0.9, y + 0.69, 0.24, 0.07), "#262a36", 0.02)
    papers(c, x + 1.6, y + 0.5)
    c.drum(x + 0.3, y + 0.6, 0.07, "#e8e2d8", 85)
    c.paint.oval(around(x + 0.3, y + 0.6, 0.04), "#40230f")


def foliage(c: Canvas, x: float, y: float, radius: float, colour: str, leaves: int, height: int) -> None:
    for number in range(leaves):
        turn, far = c.chance.uniform(0, math.tau), radius * (1 - number / leaves) ** 0.5
        at, size = (x + far * math.cos(turn), y + far * math.sin(turn)), c.chance.uniform(0.11, 0.17)
        leaf = [
            (at[0] + size * long * math.cos(turn + angle), at[1] + size * long * math.sin(turn + angle))
            for angle, long in ((0, 1.3), (1.2, 0.55), (2.2, 0.5), (3.14, 1), (4.1, 0.5), (5.1, 0.55))
        ]
        c.paint.shape(leaf, c.varied(shaded(colour, 0.65 + 0.6 * number / leaves), 0.2))
        c.heights.shape(leaf, height + 30 * number // leaves)


def plant(c: Canvas, x: float, y: float) -> None:
    c.drum(x, y, 0.27, "#b9b4ae", 45)
    c.paint.oval(around(x, y, 0.21), "#2a1e18")
    foliage(c, x, y, 0.22, "#3f9a5e", 26, 60)


def sofa(c: Canvas, box: Box, facing: int, colour: str) -> None:
    c.block(box, shaded(colour, 0.75), 70, 0.14)
    left, top, right, bottom = (
        edge + inwards * (0.02 if facing == side else 0.18)
        for edge, inwards, side in zip(box, (1, 1, -1, -1), (WEST, NORTH, EAST, SOUTH), strict=True)
    )
    if facing in (NORTH, SOUTH):
        cushions = [(x, top, x + (right - left) / 3, bottom) for x in steps(left, right, (right - left) / 3)]
    else:
        cushions = [(left, y, right, y + (bottom - top) / 3) for y in steps(top, bottom, (bottom - top) / 3)]
    for cushion in cushions:
        c.block(cushion, c.varied(colour, 0.06), 50, 0.07)


def rug(c: Canvas, box: Box, colour: str, trim: str) -> None:
    c.paint.box(box, colour, 0.04)
    c.paint.frame(inset(box, 0.1), trim, 0.05)
    c.paint.frame(inset(box, 0.22), shaded(trim, 0.7), 0.02)


def crate(c: Canvas, x: float, y: float, half: float = 0.4, colour: str = "#94754c", height: int = 80) -> None:
    box = around(x, y, half)
    c.block(box, c.varied(colour, 0.12), height)
    left, top, right, bottom = inset(box, 0.08)
    c.paint.frame((left, top, right, bottom), shaded(colour, 0.6), 0.025)
    c.paint.line((left, top, right, bottom), shaded(colour, 0.65), 0.05)
    c.paint.line((left, bottom, right, top), shaded(colour, 0.65), 0.05)
    c.paint.box(around(x, y, half / 3, half / 5), "#d9d4c4")


def barrel(c: Canvas, x: float, y: float, colour: str) -> None:
    c.drum(x, y, 0.28, colour, 80)
    c.paint.arc(around(x, y, 0.22), shaded(colour, 0.6), 0.025)
    c.paint.oval(around(x + 0.09, y - 0.06, 0.045), "#c9ccd2")


def shelves(c: Canvas, box: Box, colours: list[str], width: float = 0.3, frame: str = "#454b58") -> None:
    c.block(box, frame, 100)
    left, top, right, bottom = inset(box, 0.06)
    for x in steps(left, right - width + 0.02, width):
        item = (x, top, x + width * c.chance.uniform(0.7, 0.95), bottom - c.chance.uniform(0, 0.12))
        c.block(item, c.varied(c.chance.choice(colours), 0.15), 115, 0.01)


def rack(c: Canvas, x: float, y: float) -> None:
    c.block((x + 0.08, y + 0.03, x + 0.92, y + 0.97), "#363d52", 150)
    for centre in (0.3, 0.7):
        c.paint.oval(around(x + 0.5, y + centre, 0.16), "#12151f")
        c.paint.arc(around(x + 0.5, y + centre, 0.1), "#59627e", 0.02)
    for down in steps(0.12, 0.92, 0.11):
        for side in (0.15, 0.85):
            led = c.chance.choice([CYAN, CYAN, GREEN, GREEN, AMBER, "#000", "#000"])
            c.neon.box(around(x + side, y + down, 0.028, 0.02), led)


def glassware(c: Canvas, x: float, y: float) -> None:
    for _ in range(4):
        at = x + c.chance.uniform(-0.22, 0.22), y + c.chance.uniform(-0.2, 0.2)
        radius = c.chance.uniform(0.06, 0.1)
        c.drum(*at, radius, "#a9c6d0", 90)
        c.paint.oval(around(*at, radius * 0.65), "#123")
        c.neon.oval(around(*at, radius * 0.6), shaded(c.chance.choice([GREEN, PINK, CYAN, AMBER]), 0.55))


def tank(c: Canvas, x: float, y: float, colour: str, radius: float = 0.42) -> None:
    c.drum(x, y, radius, "#7d8a9a", 130)
    c.paint.oval(around(x, y, radius * 0.76), "#0b1c26")
    c.neon.oval(around(x, y, radius * 0.7), shaded(colour, 0.16))
    for start in (10, 130, 250):
        c.neon.arc(around(x, y, radius * 0.72), shaded(colour, 0.7), 0.03, start, start + 95)


def car(c: Canvas, x: float, y: float, colour: str, sign: str = "") -> None:
    """Three squares long, heading east from x."""
    for axle in (0.6, 2.3):
        c.block(around(x + axle, y, 0.24, 0.66), "#15161b", 40)
    c.block((x + 0.05, y - 0.61, x + 2.95, y + 0.61), colour, 90, 0.36)
    c.paint.box((x + 0.5, y - 0.5, x + 2.15, y + 0.5), "#111c2e", 0.3)
    c.paint.shape([(x + 1.85, y - 0.4), (x + 2.05, y - 0.3), (x + 2.08, y - 0.05), (x + 1.85, y + 0.1)], "#3b5678")
    c.block((x + 0.85, y - 0.41, x + 1.75, y + 0.41), shaded(colour, 1.15), 115, 0.14)
    for side in (-1, 1):
        c.paint.line((x + 2.2, y + side * 0.33, x + 2.78, y + side * 0.22), shaded(colour, 0.65), 0.02)
        c.neon.line((x + 2.8, y + side * 0.46, x + 2.9, y + side * 0.24), "#cfe6ff", 0.05)
        c.neon.line((x + 0.17, y + side * 0.45, x + 0.09, y + side * 0.18), RED, 0.05)
    if sign:
        c.paint.box(around(x + 1.3, y, 0.36, 0.15), "#14161c", 0.04)
        c.neon.text(x + 1.3, y, sign, GREEN, 0.24)


def street_lamp(c: Canvas, x: float, y: float) -> None:
    c.drum(x, y, 0.19, "#22302c", 150)
    c.neon.oval(around(x, y, 0.12), "#ffd08a")
    c.neon.line((x - 0.14, y, x + 0.14, y), "#000", 0.03)
    c.neon.line((x, y - 0.14, x, y + 0.14), "#000", 0.03)


def grating(c: Canvas, box: Box) -> None:
    c.paint.box(box, "#5b616c", 0.02)
    left, top, right, bottom = inset(box, 0.05)
    for x in steps(left, right - 0.03, 0.1):
        c.paint.box((x, top, x + 0.05, bottom), "#14161c")


def hazard_stripes(c: Canvas, x: float, top: float, bottom: float) -> None:
    c.paint.box((x, top, x + 0.2, bottom), "#c9a227")
    for y in steps(top, bottom - 0.25, 0.25):
        c.paint.shape([(x, y), (x + 0.2, y + 0.14), (x + 0.2, y + 0.26), (x, y + 0.12)], "#1b1b20")


def sign(c: Canvas, x: float, y: float, words: str, colour: str, size: float) -> None:
    box = around(x, y, len(words) * size * 0.31 + 0.14, size * 0.68)
    c.block(box, "#15131f", 170, 0.08)
    c.neon.frame(inset(box, 0.035), shaded(colour, 0.7), 0.02, 0.06)
    c.neon.text(x, y, words, colour, size)
