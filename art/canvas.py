"""Paints a battle map from above. Positions are in squares. Paint, heights and neon are kept apart, then lit."""

import math
import random
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

PIXELS = 96  # to a square, in the finished picture
_FINE = 2 * PIXELS
_FONT = next(str(each) for each in (files("fontpkg_chakra_petch") / "files").iterdir() if "-SemiBold." in each.name)

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Segment = tuple[float, float, float, float]
Field = NDArray[np.float32]


class Light(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    strength: float = 1


def shaded(colour: str, factor: float) -> str:
    return "#" + "".join(f"{min(255, round(part * factor)):02x}" for part in ImageColor.getrgb(colour))


def around(x: float, y: float, across: float, down: float | None = None) -> Box:
    down = across if down is None else down
    return x - across, y - down, x + across, y + down


def inset(box: Box, margin: float) -> Box:
    return box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin


def steps(start: float, stop: float, step: float) -> list[float]:
    return [start + number * step for number in range(math.ceil((stop - start) / step - 1e-6))]


class Layer:
    def __init__(self, mode: str, width: int, height: int) -> None:
        self.image = Image.new(mode, (width * _FINE, height * _FINE))
        self._draw = ImageDraw.Draw(self.image)

    def box(self, box: Box, colour: str | int, radius: float = 0) -> None:
        self._draw.rounded_rectangle(_fine(box), round(radius * _FINE), colour)

    def frame(self, box: Box, colour: str, width: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(_fine(box), round(radius * _FINE), None, colour, round(width * _FINE))

    def oval(self, box: Box, colour: str | int) -> None:
        self._draw.ellipse(_fine(box), colour)

    def arc(self, box: Box, colour: str | int, width: float, start: float = 0, end: float = 360) -> None:
        self._draw.arc(_fine(box), start, end, colour, round(width * _FINE))

    def line(self, ends: Sequence[float], colour: str | int, width: float) -> None:
        self._draw.line(_fine(ends), colour, round(width * _FINE), "curve")

    def shape(self, corners: Iterable[Point], colour: str | int) -> None:
        self._draw.polygon(_fine([part for corner in corners for part in corner]), colour)

    def text(self, x: float, y: float, words: str, colour: str, size: float) -> None:
        self._draw.text((x * _FINE, y * _FINE), words, colour, ImageFont.truetype(_FONT, size * _FINE), "mm")

    def finished(self) -> Image.Image:
        return self.image.reduce(_FINE // PIXELS)


def _fine(values: Sequence[float]) -> list[float]:
    return [round(value * _FINE) for value in values]


def _field(image: Image.Image) -> Field:
    return np.atleast_3d(np.asarray(image, np.float32) / 255)


def _blurred(image: Image.Image, squares: float) -> Field:
    return _field(image.filter(ImageFilter.GaussianBlur(squares * PIXELS)))


def tint(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour), np.float32) / 255


class Canvas:
    def __init__(self, width: int, height: int, seed: int) -> None:
        self.width, self.height = width, height
        self.size = width * PIXELS, height * PIXELS
        self.chance = random.Random(seed)
        self.paint, self.neon = Layer("RGB", width, height), Layer("RGB", width, height)
        self.heights = Layer("L", width, height)
        self._noise = np.random.default_rng(seed)

    def varied(self, colour: str, amount: float) -> str:
        return shaded(colour, self.chance.uniform(1 - amount, 1 + amount))

    def block(self, box: Box, colour: str, height: int, radius: float = 0.04) -> None:
        """Something that stands on the floor, with a dark edge and a shadow."""
        self.paint.box(box, shaded(colour, 0.4), radius)
        self.paint.box(inset(box, 0.014), colour, radius)
        self.heights.box(box, height, radius)
        self.neon.box(box, "#000", radius)

    def drum(self, x: float, y: float, radius: float, colour: str, height: int) -> None:
        self.paint.oval(around(x, y, radius), shaded(colour, 0.4))
        self.paint.oval(around(x, y, radius - 0.014), colour)
        self.heights.oval(around(x, y, radius), height)

    def pave(self, room: Box, colour: str, slab: Point, *, joint: float, vary: float, stagger: float = 0) -> None:
        left, top, right, bottom = room
        self.paint.box(room, shaded(colour, 0.62))
        for row, y in enumerate(steps(top, bottom, slab[1])):
            for x in steps(left - row * stagger % slab[0], right, slab[0]):
                stone = inset((max(x, left), y, min(x + slab[0], right), min(y + slab[1], bottom)), joint / 2)
                if stone[0] < stone[2] and stone[1] < stone[3]:
                    self.paint.box(stone, self.varied(colour, vary), joint * 1.5)

    def noise(self, across: float, down: float) -> Field:
        """Smooth, about 0 give or take 1, with patches of that size."""
        coarse = self._noise.standard_normal((round(self.height / down), round(self.width / across)), np.float32)
        return np.atleast_3d(np.asarray(Image.fromarray(coarse).resize(self.size, Image.Resampling.BICUBIC)))

    def within(self, *boxes: Box) -> Field:
        mask = np.zeros((self.size[1], self.size[0], 1), np.float32)
        for box in boxes:
            left, top, right, bottom = (round(edge * PIXELS) for edge in box)
            mask[top:bottom, left:right] = 1
        return mask

    def bare_floor(self) -> Field:
        return np.clip(1 - _field(self.heights.finished()) * 30, 0, 1)

    def falloff(self, x: float, y: float, across: float, down: float) -> Field:
        columns, rows = (np.arange(count, dtype=np.float32) / PIXELS for count in self.size)
        return np.outer(np.exp(-(((rows - y) / down) ** 2)), np.exp(-(((columns - x) / across) ** 2)))[..., None]

    def lighting(self, lights: Iterable[Light], walls: Sequence[Segment]) -> Field:
        scale = PIXELS // 4
        rows, columns = np.mgrid[: self.height * scale, : self.width * scale].astype(np.float32) / scale
        total = np.zeros((*rows.shape, 3), np.float32)
        for light in lights:
            reach = np.exp(-2.6 * ((columns - light.x) ** 2 + (rows - light.y) ** 2) / light.radius**2)
            total += reach[..., None] * self._unshaded(light, walls, scale) * tint(light.colour) * light.strength
        parts = [Image.fromarray(total[..., part]).resize(self.size, Image.Resampling.BILINEAR) for part in range(3)]
        return np.dstack([np.asarray(part) for part in parts])

    def _unshaded(self, light: Light, walls: Sequence[Segment], scale: int) -> Field:
        mask = Image.new("L", (self.width * scale, self.height * scale), 255)
        for x1, y1, x2, y2 in walls:
            far = [(x + (x - light.x) * 200, y + (y - light.y) * 200) for x, y in ((x2, y2), (x1, y1))]
            ImageDraw.Draw(mask).polygon([(x * scale, y * scale) for x, y in [(x1, y1), (x2, y2), *far]], 0)
        return _field(mask.filter(ImageFilter.GaussianBlur(1.2)))

    def developed(self, light: Field, reflections: Field) -> Image.Image:
        heights, neon = self.heights.finished(), self.neon.finished()
        level, soft = _field(heights), _blurred(heights, 0.015)
        cast = np.roll(_blurred(heights, 0.07), (9, 6), (0, 1))
        shadow = np.clip(
            1 - 1.7 * np.maximum(cast - level, 0) - 1.2 * np.maximum(_blurred(heights, 0.3) - level, 0), 0.25, 1
        )
        bevel = 1 + np.clip((soft - np.roll(soft, (2, 2), (0, 1))) * 2.2, -0.3, 0.5)
        wear = 1 + 0.03 * self.noise(0.9, 0.9) + 0.02 * self.noise(0.2, 0.2)
        colour = _field(self.paint.finished()) * light * shadow * bevel * wear + reflections
        colour += 1.7 * _field(neon) + 0.9 * _blurred(neon, 0.06) + 1.3 * _blurred(neon, 0.3)
        return Image.fromarray((np.tanh(np.maximum(colour, 0) * 1.1) * 255).astype(np.uint8))
