"""The cyberpunk demo's map: the Vesta laboratory, on a quay of the Seine. `python -m art.vesta` draws it again."""

import base64
import io
import json
import math
from pathlib import Path

import numpy as np
from PIL import Image

from art import furniture as f
from art.canvas import PIXELS, Box, Canvas, Field, Light, Segment, around, inset, shaded, steps, tint
from art.furniture import AMBER, CYAN, EAST, GREEN, ICE, PINK, RED, SOUTH, WEST
from art.vesta_layout import (
    ALLEY,
    COLD_ROOM,
    CORRIDOR,
    DIRECTOR,
    DOORS,
    GLOWS,
    GUARD_ROOM,
    HEIGHT,
    LAB,
    LAMPS,
    LIGHTS,
    LOBBY,
    OFFICES,
    QUAY,
    RIVER,
    SECRET_DOOR,
    SERVERS,
    STORE,
    VIOLET,
    WARM,
    WIDTH,
    WINDOWS,
    walls_without,
)

TARGET = Path(__file__).parent.parent / "src/paravent/systems/cyber/vesta.uvtt"


def floors(c: Canvas) -> None:
    c.pave(ALLEY, "#5d5c68", (0.375, 0.25), joint=0.035, vary=0.16, stagger=0.19)
    c.pave((0, 12, 26, 14), "#6f6f7c", (1, 0.5), joint=0.02, vary=0.07, stagger=0.5)
    c.pave((0, 14, 26, 15.5), "#565866", (0.25, 0.375), joint=0.035, vary=0.16)
    c.pave((0, 13.88, 26, 14.04), "#94949c", (0.8, 0.16), joint=0.02, vary=0.07)
    c.pave((0, 15.5, 26, 16), "#8b867e", (1, 0.5), joint=0.025, vary=0.08)
    c.paint.box(RIVER, "#0d2238")
    c.pave(STORE, "#77756f", (2.5, 2.5), joint=0.02, vary=0.05)
    c.pave(SERVERS, "#4a5266", (0.5, 0.5), joint=0.03, vary=0.08)
    c.pave(LAB, "#9fb0b6", (0.5, 0.5), joint=0.012, vary=0.03)
    c.pave(COLD_ROOM, "#8da4bc", (1, 1), joint=0.025, vary=0.05)
    c.pave(CORRIDOR, "#666d80", (1, 1), joint=0.018, vary=0.05)
    c.pave(OFFICES, "#4e5a78", (0.5, 0.5), joint=0.006, vary=0.08)
    c.pave(LOBBY, "#858598", (1, 1), joint=0.016, vary=0.08)
    c.pave(GUARD_ROOM, "#62666c", (0.5, 0.5), joint=0.015, vary=0.06)
    c.pave(DIRECTOR, "#80583a", (1.2, 0.2), joint=0.012, vary=0.14, stagger=0.45)


def alley(c: Canvas) -> None:
    c.paint.box((1.42, 0, 1.58, 12), "#383945")
    for y in (3.6, 10.6):
        f.grating(c, around(1.5, y, 0.3, 0.2))
    c.block((0.1, 4.08, 0.95, 5.92), "#2f6b4c", 90, 0.06)
    for top in (4.16, 5.03):
        c.block((0.17, top, 0.88, top + 0.8), "#3a8560", 100)
    for x, y in ((0.35, 3.7), (0.72, 3.78), (0.3, 6.25), (2.6, 5.4), (2.55, 5.8)):
        c.drum(x, y, c.chance.uniform(0.17, 0.24), "#2b2d3a", 50)
        c.paint.oval(around(x, y, 0.04), "#c9a227")
    f.barrel(c, 2.5, 0.9, "#3c6390")
    for x, y in ((1.9, 6.6), (0.9, 1.7), (2.2, 11)):
        f.papers(c, x, y)
    for y in (7.9, 8.5, 9.1, 9.7):
        c.drum(1.2, y, 0.15, "#b83a4a", 45)
    for number, y in enumerate(steps(7.5, 10, 0.25)):
        c.block((0, y, 0.95, y + 0.25), "#d9d0c8" if number % 2 else "#b8284e", 140, 0.02)
    c.neon.line((0.97, 7.5, 0.97, 10), PINK, 0.04)
    f.sign(c, 0.85, 7.1, "RAMEN", PINK, 0.38)
    f.hazard_stripes(c, 2.62, 2, 3)


def quay(c: Canvas) -> None:
    for y in steps(14.12, 15.4, 0.36):
        c.paint.box((13, y, 15, y + 0.2), "#b5b5b8", 0.02)
    c.paint.box((13, 12.1, 15, 12.75), "#23283a", 0.03)
    c.neon.text(14, 13.3, "V E S T A", shaded(CYAN, 0.55), 0.62)
    for left, right, colour in ((10, 12.9, CYAN), (15.1, 18, CYAN), (18.4, 25.6, PINK), (3.4, 9.6, VIOLET)):
        c.neon.line((left, 12.22, right, 12.22), colour, 0.035)
    f.sign(c, 22, 12.55, "VIVEZ DEUX FOIS", PINK, 0.34)
    for x in (11.5, 16.5):
        c.block(around(x, 12.62, 0.46, 0.27), "#8c8c96", 55)
        for offset in (-0.22, 0.22):
            f.foliage(c, x + offset, 12.62, 0.15, "#3f9a5e", 22, 65)
    for x in (*steps(2.5, 12.6, 2), *steps(15.5, 26, 2)):
        c.drum(x, 13.76, 0.07, "#3b2f2c", 90)
    f.car(c, 5, 14.62, "#b8bcc8", "TAXI")
    f.car(c, 19, 14.62, "#7d1f38")
    c.drum(16.6, 14.8, 0.33, "#4a4a52", 0)
    for radius in (0.1, 0.18, 0.26):
        c.paint.arc(around(16.6, 14.8, radius), "#26262e", 0.025)
    _advertising_column(c, 0.6, 12.9)
    for x in (0.9, 1.9, 11.2, 12.2, 14.8, 15.8):  # the booksellers' boxes
        c.block((x, 15.56, x + 0.95, 15.97), c.varied("#2d6a4a", 0.12), 70)
        c.paint.line((x + 0.04, 15.7, x + 0.91, 15.7), "#1c4230", 0.02)
    for x, y in LAMPS:
        f.street_lamp(c, x, y)


def _advertising_column(c: Canvas, x: float, y: float) -> None:
    c.drum(x, y, 0.46, "#28584a", 160)
    for turn in steps(0, math.tau, math.tau / 12):
        c.paint.line((x, y, x + 0.44 * math.cos(turn), y + 0.44 * math.sin(turn)), "#16352c", 0.02)
    c.drum(x, y, 0.12, "#b79a4e", 190)
    c.neon.arc(around(x, y, 0.5), shaded(GREEN, 0.7), 0.025)


def boats(c: Canvas) -> None:
    c.block((18, 16.3, 27, 17.85), "#252a38", 50, 0.75)
    c.paint.box((18.14, 16.42, 27, 17.73), "#7a5a3c", 0.65)
    for y in steps(16.58, 17.7, 0.16):
        c.paint.line((18.7, y, 26, y), "#543b27", 0.015)
    c.block((21.5, 16.58, 26.3, 17.57), "#39586a", 110, 0.12)
    for x in (22.2, 23.4, 24.6):
        c.block(around(x, 17.07, 0.32, 0.22), "#1a1c24", 120)
        c.neon.box(around(x, 17.07, 0.27, 0.17), shaded(WARM, 0.35))
    c.drum(20.2, 17.07, 0.26, "#c8c0b0", 80)
    f.chair(c, 19.65, 17.07, EAST, "#a8483c")
    f.chair(c, 20.75, 17.07, WEST, "#a8483c")
    for number, x in enumerate(steps(18.9, 26, 0.4)):
        c.neon.oval(around(x, 16.4, 0.035), (AMBER, PINK, CYAN)[number % 3])
    hull = [(5, 16.4), (7.2, 16.35), (7.9, 16.55), (8.5, 16.95), (7.9, 17.35), (7.2, 17.55), (5, 17.5)]
    c.paint.shape(hull, "#aab2c2")
    c.heights.shape(hull, 50)
    c.block((5.15, 16.53, 7.1, 17.37), "#2c3040", 30, 0.1)
    for x, y in ((5.6, 16.74), (5.6, 17.16), (6.45, 16.74), (6.45, 17.16)):
        c.block(around(x, y, 0.2, 0.17), "#b0603c", 55, 0.07)
    c.block((4.72, 16.78, 5.1, 17.12), "#23252e", 70, 0.08)
    c.neon.arc((6.7, 16.45, 7.45, 17.45), shaded(CYAN, 0.6), 0.04, -70, 70)
    for ends in ((8.3, 16.9, 8.9, 15.85), (5.1, 16.45, 4.6, 15.85), (18.6, 16.6, 18.2, 15.85)):
        c.paint.line(ends, "#b9a67c", 0.025)
        c.drum(*ends[2:], 0.09, "#30323a", 60)


def store(c: Canvas) -> None:
    f.shelves(c, (3.25, 0.18, 7.8, 0.8), ["#94754c", "#a8895c", "#5b7a99", "#b9b9b0"], 0.44)
    for x, y in ((7.45, 1.5), (7.45, 2.5), (6.5, 2.5)):
        f.crate(c, x, y)
    f.crate(c, 7.45, 2.45, 0.24, "#5b7a99", 120)
    for x, y, colour in ((3.55, 4.45, "#b5482f"), (4.15, 4.5, "#3c6390"), (3.5, 3.85, "#c9a227")):
        f.barrel(c, x, y, colour)
    c.paint.frame((6.05, 1.02, 7.92, 2.98), "#b39426", 0.04)
    f.grating(c, around(5.2, 3, 0.25))
    c.block((7.35, 3.6, 7.88, 4.7), "#59626e", 110)
    c.neon.oval(around(7.5, 3.8, 0.04), GREEN)


def servers(c: Canvas) -> None:
    for offset, colour in ((-0.1, "#b5482f"), (0, "#3c7fd0"), (0.1, "#c9a227")):
        c.paint.line((9.5, 0.55 + offset, 11.5, 0.55 + offset), colour, 0.04)
    for y in (1.5, 2.5, 3.5):
        f.grating(c, around(10.5, y, 0.3, 0.42))
    for x in (9, 11):
        for y in (0.1, 1.05, 2):
            f.rack(c, x, y)
    c.block((11.7, 4.2, 12.85, 4.85), "#4a5266", 70)
    f.monitor(c, 12.27, 4.52, GREEN, 0.8)
    f.chair(c, 12.3, 3.85, SOUTH)
    f.tank(c, 8.55, 4.45, ICE, 0.36)


def lab(c: Canvas) -> None:
    c.block((13.2, 0.18, 18.9, 0.85), "#c6d0d6", 70)
    for x in (13.8, 16.2, 18.4):
        f.glassware(c, x, 0.52)
    f.monitor(c, 15, 0.48, CYAN, 0.8)
    c.block(around(17.3, 0.52, 0.34, 0.22), "#66788a", 55, 0.1)
    for x in (19.5, 20.45, 21.4):
        f.tank(c, x, 0.62, GREEN)
    for x, y in ((14.6, 3.2), (16.2, 1.75), (15.9, 3.25)):
        c.drum(x, y, 0.17, "#2f7f8c", 45)
    c.block((14.05, 2.08, 16.95, 2.92), "#d2dade", 70, 0.06)
    f.glassware(c, 14.5, 2.5)
    f.monitor(c, 15.5, 2.5, GREEN, 0.6)
    f.papers(c, 16.4, 2.5)
    c.paint.arc(around(19.5, 2.9, 1.2), "#3f8f96", 0.05)
    c.block((19.15, 2.05, 19.85, 3.85), "#4a5566", 60, 0.2)
    for top, bottom in ((2.12, 2.45), (2.48, 3.15), (3.18, 3.78)):
        c.block((19.23, top, 19.77, bottom), "#2f8f9a", 70, 0.1)
    c.neon.arc(around(19.5, 2.3, 0.46), PINK, 0.04, 170, 370)
    c.block(around(20.3, 3.1, 0.18, 0.3), "#c6d0d6", 70)
    for y in (2.95, 3.1, 3.25):
        c.paint.line((20.2, y, 20.4, y), "#4a5566", 0.025)
    c.block((13.18, 3.7, 13.8, 4.82), "#dfe4e8", 120)
    f.hazard_stripes(c, 21.62, 2, 3)


def cold_room(c: Canvas) -> None:
    for _ in range(260):
        turn, far = c.chance.uniform(0, math.tau), c.chance.uniform(0.9, 1.85)
        x, y = 24.1 + far * math.cos(turn), 2.5 + far * 1.25 * math.sin(turn)
        c.paint.line((x, y, x + c.chance.uniform(-0.1, 0.1), y + c.chance.uniform(-0.1, 0.1)), "#c2d6ea", 0.015)
    for x in (22.7, 23.55, 24.4, 25.25):
        f.tank(c, x, 0.58, ICE, 0.37)
    for y in (2.35, 2.65):
        c.paint.line((24.5, y, 26, y), "#2c3a52", 0.08)
    c.drum(24.5, 2.5, 0.78, "#46566e", 25)
    c.neon.arc(around(24.5, 2.5, 0.7), "#2a6cff", 0.03)
    f.tank(c, 24.5, 2.5, CYAN, 0.46)
    c.neon.shape([(24.5, 2.33), (24.6, 2.5), (24.5, 2.67), (24.4, 2.5)], "#9fe0ff")


def corridor(c: Canvas) -> None:
    c.paint.box((4.2, 5.92, 21.6, 6.08), "#31506a")
    for x in steps(4.5, 21.5, 1):
        c.neon.line((x - 0.12, 6, x + 0.12, 6), shaded(CYAN, 0.4), 0.03)
    c.block((3.15, 5.2, 3.8, 6.1), "#8a2a48", 130)
    c.neon.box((3.68, 5.3, 3.76, 6), PINK)
    f.barrel(c, 3.5, 6.5, "#6fb0d8")
    f.plant(c, 21.5, 5.45)
    f.plant(c, 12.4, 5.45)


def offices(c: Canvas) -> None:
    for x, y, colour in ((4, 8, CYAN), (7, 8, AMBER), (4, 10, PINK), (7, 10, CYAN)):
        f.desk(c, x, y, colour)
    f.shelves(c, (7.4, 7.15, 9.85, 7.6), ["#b5482f", "#3c6390", "#c9c2b0"], 0.14)
    c.block((9.25, 9.1, 9.86, 9.9), "#c3c6cc", 90)
    f.papers(c, 9.55, 9.5)
    f.plant(c, 3.5, 7.5)
    f.plant(c, 9.5, 11.45)


def lobby(c: Canvas) -> None:
    c.paint.oval(around(14, 10.4, 1.15), "#2c3048")
    c.paint.arc(around(14, 10.4, 1.05), "#b79a4e", 0.035)
    flame = [(14, 11.1), (13.35, 9.9), (13.72, 9.9), (14, 10.5), (14.28, 9.9), (14.65, 9.9)]
    c.paint.shape(flame, "#c9ab5a")
    c.neon.shape([(14, 9.55), (14.12, 9.85), (14, 10.1), (13.88, 9.85)], shaded(CYAN, 0.7))
    f.rug(c, (10.25, 8.7, 12.4, 11.4), "#3a2c56", "#77609c")
    f.sofa(c, (10.2, 9, 10.98, 11), EAST, "#b43a72")
    c.block((11.3, 9.5, 11.85, 10.5), "#27384a", 45, 0.2)
    f.papers(c, 11.57, 9.85)
    f.chair(c, 16.3, 7.65, SOUTH)
    c.block((15.05, 8.1, 17.85, 8.9), "#d4d6de", 80, 0.3)
    c.neon.line((15.35, 8.93, 17.55, 8.93), CYAN, 0.04)
    f.monitor(c, 15.9, 8.45, CYAN)
    f.monitor(c, 16.8, 8.45, AMBER)
    for x in (13, 14, 14.93):
        c.block(around(x, 7.75, 0.08, 0.4), "#aab0bc", 80, 0.07)
        c.neon.box(around(x, 7.95, 0.03, 0.1), GREEN)
    c.block((10.2, 7.2, 12.4, 7.85), "#22303c", 70, 0.08)
    c.neon.box((10.28, 7.28, 12.32, 7.77), "#05303c", 0.05)
    for x, y in ((10.7, 7.45), (11.2, 7.62), (11.9, 7.48)):
        c.neon.oval(around(x, y, 0.1, 0.04), "#c8501a")
        c.neon.shape([(x - 0.07, y), (x - 0.18, y - 0.05), (x - 0.18, y + 0.05)], "#c8501a")
    f.plant(c, 17.5, 11.5)


def guard_room(c: Canvas) -> None:
    f.chair(c, 20.4, 10.7, SOUTH)
    c.block((19.05, 11.08, 21.85, 11.85), "#454b58", 70, 0.06)
    for x, colour in ((19.5, CYAN), (20.15, CYAN), (20.8, RED), (21.45, CYAN)):
        f.monitor(c, x, 11.52, colour, 0.58)
    for y in steps(7.2, 9.6, 0.6):
        c.block((21.3, y, 21.87, y + 0.58), c.varied("#587088", 0.08), 130, 0.02)
        c.neon.oval(around(21.38, y + 0.3, 0.025), RED)
    c.block((18.14, 7.9, 18.6, 9.5), "#2c3038", 80)
    for y in (8.05, 8.8):
        c.paint.line((18.37, y, 18.37, y + 0.6), "#9aa0aa", 0.05)
        c.paint.line((18.37, y + 0.38, 18.37, y + 0.6), "#8a5a34", 0.11)
    f.chair(c, 20.3, 8.15, SOUTH)
    c.drum(20.2, 8.75, 0.4, "#9a8f86", 65)
    f.papers(c, 20.15, 8.75)


def director(c: Canvas) -> None:
    f.rug(c, (22.6, 7.5, 25.4, 10.9), "#6a2030", "#b79a4e")
    f.desk(c, 23, 9, AMBER, "#4a3024")
    f.chair(c, 23.5, 8.55, SOUTH, "#2f6b5c")
    f.chair(c, 24.5, 8.55, SOUTH, "#2f6b5c")
    f.shelves(c, (22.2, 11.35, 25.8, 11.85), ["#8a2a2a", "#2f5b4c", "#b79a4e", "#33456a"], 0.11, "#3a261c")
    f.sofa(c, (25.15, 5.7, 25.87, 7.4), WEST, "#2f6b5c")
    f.plant(c, 22.55, 5.5)


def partitions(c: Canvas) -> None:
    def thickened(segment: Segment, half: float) -> Box:
        return inset(segment, -half)

    for door in DOORS:
        c.paint.box(thickened(door, 0.1), "#8f96a4")
        c.paint.box(thickened(door, 0.03), "#3a3f4c")
    for window in WINDOWS:
        c.block(thickened(window, 0.08), "#3a4a60", 90, 0)
        c.neon.box(thickened(window, 0.02), "#2a6a88")
    walls = walls_without(*DOORS, *WINDOWS)
    for wall in walls:
        c.block(thickened(wall, 0.13), "#565c74", 200, 0)
    for half, colour in ((0.115, "#b4bcd8"), (0.08, "#191b28")):
        for wall in walls:
            c.paint.box(thickened(wall, half), colour)


def reflections(c: Canvas, light: Field) -> Field:
    """Of the lights, in the puddles and in the river."""
    bare, river = c.bare_floor(), c.within(RIVER)
    puddles = np.clip((c.noise(1.3, 0.7) + 0.3 * c.noise(0.3, 0.2) - 0.55) * 5, 0, 1) * c.within(
        ALLEY, (0, 12, 26, 15.5)
    )
    sheen = (0.15 * puddles + 0.035 * np.maximum(c.noise(0.07, 0.9), 0) * c.within(ALLEY, QUAY)) * light
    ripples = np.clip(c.noise(0.45, 0.06) * 0.55 + 0.25, 0, 1.2)
    streaks = np.zeros_like(light) + tint("#14304a") * 0.5
    for x, colour, width in (*((x, AMBER, 0.5) for x, _ in LAMPS), (14, CYAN, 1.5), (1, PINK, 1), (9, VIOLET, 0.9)):
        streaks += c.falloff(x, 16.5, width, 1.5) * tint(colour) * 0.75
    return np.asarray((sheen + streaks * ripples * river) * bare, np.float32)


def picture() -> Image.Image:
    c = Canvas(WIDTH, HEIGHT, seed=2047)
    for part in (
        floors,
        alley,
        quay,
        boats,
        store,
        servers,
        lab,
        cold_room,
        corridor,
        offices,
        lobby,
        guard_room,
        director,
    ):
        part(c)
    partitions(c)
    lamps = c.lighting([*LIGHTS, *GLOWS], walls_without(*WINDOWS))
    return c.developed(lamps + tint("#4c547e"), reflections(c, lamps + tint("#303c66")))


def _ends(segment: Segment) -> list[dict[str, float]]:
    return [{"x": segment[0], "y": segment[1]}, {"x": segment[2], "y": segment[3]}]


def _portal(segment: Segment) -> dict[str, object]:
    x1, y1, x2, y2 = segment
    centre, turn = {"x": (x1 + x2) / 2, "y": (y1 + y2) / 2}, round(math.atan2(y2 - y1, x2 - x1), 6)
    return {"position": centre, "bounds": _ends(segment), "rotation": turn, "closed": True, "freestanding": False}


def _light(light: Light) -> dict[str, object]:
    position, colour = {"x": light.x, "y": light.y}, f"ff{light.colour[1:]}"
    return {"position": position, "range": light.radius, "intensity": light.strength, "color": colour, "shadows": True}


def universal_vtt(image: Image.Image) -> dict[str, object]:
    image.save(encoded := io.BytesIO(), "WEBP", quality=87, method=6)
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": WIDTH, "y": HEIGHT}, "pixels_per_grid": PIXELS}
    return {
        "format": 0.3,
        "resolution": size,
        "line_of_sight": [_ends(wall) for wall in walls_without(*DOORS, SECRET_DOOR)],
        "objects_line_of_sight": [],
        "portals": [_portal(door) for door in (*DOORS, SECRET_DOOR)],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [_light(light) for light in LIGHTS],
        "image": base64.b64encode(encoded.getvalue()).decode(),
    }


if __name__ == "__main__":
    TARGET.write_text(json.dumps(universal_vtt(picture()), separators=(",", ":")), "utf-8")
