"""A map's picture as square tiles, at five zooms. No pixel of a cell depends on what another cell shows.

A cell is a whole number of JPEG's blocks, or else the tile is lossless. Each square is resampled apart from the others.
"""

import math
from collections.abc import Callable, Iterator
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from paravent.maps.files.grids import Grid

SIDE = 256  # pixels
FINEST = 4
_COARSEST_JPEG = 2  # the zoom at which a cell is one block of 8 by 8 pixels
_MOST_PIXELS = 42 * 10**6  # at the finest zoom that is kept
_SMOOTH_FROM = 28  # pixels a square: with fewer, a smooth filter would reach too far into the next cell
_QUALITY = 85

Rows = Callable[[int, int], Image.Image]  # those of a picture, from one to another


class Tile(NamedTuple):
    zoom: int
    x: int
    y: int

    @property
    def squares(self) -> int:
        """Along its side."""
        return SIDE // square_pixels(self.zoom)

    @property
    def name(self) -> str:
        return f"{self.zoom}{self.x:02}{self.y:02}"

    def is_on(self, columns: int, rows: int) -> bool:
        return 0 <= self.zoom <= FINEST and 0 <= self.x * self.squares < columns and 0 <= self.y * self.squares < rows


def square_pixels(zoom: int) -> int:
    return 8 << zoom


def finest_for(grid: Grid) -> int:
    """The first zoom that loses little of the picture, as far as the map's size allows."""
    zooms = range(_COARSEST_JPEG, FINEST + 1)
    allowed = [zoom for zoom in zooms if grid.columns * grid.rows * square_pixels(zoom) ** 2 <= _MOST_PIXELS]
    return next((zoom for zoom in allowed if square_pixels(zoom) >= 0.85 * grid.square), allowed[-1])


def resampled(source: Rows, grid: Grid, zoom: int, columns: range, rows: range) -> Image.Image:
    """These squares, at this zoom."""
    side = square_pixels(zoom)
    filter = Image.Resampling.BICUBIC if min(grid.square, side) >= _SMOOTH_FROM else Image.Resampling.BOX
    drawn = Image.new("RGB", (len(columns) * side, len(rows) * side))
    for y, row in enumerate(rows):
        band = source(*grid.down(row))
        for x, column in enumerate(columns):
            left, right = grid.across(column)
            drawn.paste(band.crop((left, 0, right, band.height)).resize((side, side), filter), (x * side, y * side))
    return drawn


def cut(source: Rows, grid: Grid, finest: int, report: Callable[[float], None]) -> Iterator[tuple[Tile, bytes]]:
    """Reads the source once, from the top down, and never holds the finest zoom whole."""
    span, side = Tile(finest, 0, 0).squares, square_pixels(finest - 1)
    coarser = Image.new("RGB", (grid.columns * side, grid.rows * side))
    for y, top in enumerate(range(0, grid.rows, span)):
        report(top / grid.rows)
        strip = resampled(source, grid, finest, range(grid.columns), range(top, min(top + span, grid.rows)))
        yield from _tiles_of(strip, finest, y)
        coarser.paste(strip.reduce(2), (0, top * side))
    for zoom in reversed(range(finest)):
        yield from _tiles_of(coarser, zoom)
        coarser = coarser.reduce(2)


def _tiles_of(image: Image.Image, zoom: int, first_row: int = 0) -> Iterator[tuple[Tile, bytes]]:
    for y in range(math.ceil(image.height / SIDE)):
        for x in range(math.ceil(image.width / SIDE)):
            pixels = image.crop((x * SIDE, y * SIDE, (x + 1) * SIDE, (y + 1) * SIDE))
            yield Tile(zoom, x, first_row + y), jpeg(pixels) if zoom >= _COARSEST_JPEG else _png(pixels)


def jpeg(pixels: Image.Image) -> bytes:
    """With colours at full resolution, so that each block stands alone."""
    pixels.save(out := BytesIO(), "JPEG", quality=_QUALITY, subsampling="4:4:4")
    return out.getvalue()


def _png(pixels: Image.Image) -> bytes:
    pixels.save(out := BytesIO(), "PNG", compress_level=3)
    return out.getvalue()


def masked(pixels: Image.Image, shown: bytes) -> bytes:
    """`shown` has a byte for each cell, row by row. The others turn black before anything is encoded."""
    cells = math.isqrt(len(shown))
    mask = Image.frombytes("1", (cells, cells), shown, "raw", "1;8").resize(pixels.size, Image.Resampling.NEAREST)
    return jpeg(Image.composite(pixels, Image.new("RGB", pixels.size), mask))
