"""The heavy part of an import, which runs in a process of its own and leaves its results in a folder."""

import pyvips  # type: ignore[import-untyped]
from PIL import Image

from paravent.maps.files import decoding, photographs, tiles
from paravent.maps.files.grids import Grid
from paravent.maps.files.prepared import Folder, Prepared, Report
from paravent.maps.files.uvtt import read_uvtt

_PREVIEW_SIDE = 3_072


def prepare(folder: Folder, report: Report) -> Prepared:
    if photographs.is_heif(folder.sent):
        photographs.convert(folder.sent)
    data = folder.sent.read_bytes()
    if decoding.format_of(data):
        header = decoding.header_of(data)
        del data
        _write_preview(folder, header, report)
        return Prepared(picture=header.size)
    file = read_uvtt(data)
    del data
    if not (picture := file.picture()):
        return Prepared(file.drawing)
    size = decoding.header_of(picture).size
    prepared = Prepared(file.drawing, size, grid := file.grid_on(size))
    folder.sent.write_bytes(picture)
    del file, picture  # the decoder needs their room
    cut_tiles(folder, grid, report)
    return prepared


def _write_preview(folder: Folder, header: decoding.Header, report: Report) -> None:
    with decoding.refusing_damage():
        image = decoding.decoded(folder.sent, header, _PREVIEW_SIDE / max(header.size))
        rows, scale = _rows_of(image), min(_PREVIEW_SIDE / max(image.width, image.height), 1)
        preview = Image.new("RGB", (max(round(image.width * scale), 1), max(round(image.height * scale), 1)))
        bands = Grid.stretched(1, max(preview.height // 128, 1), preview.size)
        for top, bottom in map(bands.down, range(bands.rows)):
            report(top / preview.height)
            band = rows(top * image.height // preview.height, bottom * image.height // preview.height)
            preview.paste(band.resize((preview.width, bottom - top)), (0, top))
    preview.save(folder.preview, "JPEG", quality=80)


def cut_tiles(folder: Folder, grid: Grid, report: Report) -> None:
    header, finest = decoding.header_of(folder.sent.read_bytes()), tiles.finest_for(grid)
    folder.tiles.mkdir()
    with decoding.refusing_damage():
        # At twice the size of the tiles, a pixel that straddles two cells is too small to show anything.
        image = decoding.decoded(folder.sent, header, 2 * tiles.square_pixels(finest) / grid.square)
        grid = grid.scaled(image.width / header.size[0], image.height / header.size[1])
        for tile, data in tiles.cut(_rows_of(image), grid, finest, report):
            (folder.tiles / tile.name).write_bytes(data)


def _rows_of(image: decoding.Pixels) -> tiles.Rows:
    """Rows beyond an edge are black."""
    region = pyvips.Region.new(image)
    region.fetch(0, 0, 1, 1)  # a decoder that holds it all gets that over with, before anything else takes room

    def rows(top: int, bottom: int) -> Image.Image:
        band = Image.new("RGB", (image.width, bottom - top))
        for start in range(max(top, 0), end := min(bottom, image.height), 16):
            size = image.width, min(end - start, 16)
            band.paste(Image.frombytes("RGB", size, region.fetch(0, start, *size)), (0, start - top))
        return band

    return rows
