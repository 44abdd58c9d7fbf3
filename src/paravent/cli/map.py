"""`paravent map`: what a map's file holds, and what is in sight from one of its squares."""

from pathlib import Path

from paravent.cli.output import Output
from paravent.maps.files.decoding import format_of, header_of
from paravent.maps.files.drawing import Drawing
from paravent.maps.files.grids import grid_in_name
from paravent.maps.files.limits import MOST_MEGABYTES, require_weight
from paravent.maps.files.uvtt import Uvtt, read_uvtt
from paravent.maps.layout import layout
from paravent.maps.segments import packed
from paravent.maps.sight import seen_squares
from paravent.maps.squares import Square, is_square_name
from paravent.text.files import read_up_to
from paravent.text.message import Refusal, message


def show_map(output: Output, path: Path, eye: str | None) -> None:
    data = read_up_to(path, MOST_MEGABYTES * 10**6)
    require_weight(len(data))
    if eye is not None and format_of(data):
        raise Refusal("map-file.refused.no-walls")
    if eye is not None:
        _show_sight(output, read_uvtt(data).drawing, eye.strip().upper())
    elif format_of(data):
        _show_picture(output, data, path.stem)
    else:
        _show_uvtt(output, read_uvtt(data))


def _show_sight(output: Output, drawing: Drawing, name: str) -> None:
    ground = layout(drawing.width, drawing.height, packed(drawing.walls), shut_doors=drawing.closed_doors)
    if not (is_square_name(name) and ground.holds(eye := Square.named(name))):
        last = Square(drawing.width - 1, drawing.height - 1)
        raise Refusal("map-file.refused.no-such-square", square=name[:20], last=last.name)
    seen = [square.name for square in sorted(seen_squares(ground, eye), key=lambda square: (square.y, square.x))]
    if output.as_json:
        output.json({"seen": seen})
    else:
        output.say(message("map-file.seen", count=len(seen), square=name, squares=" ".join(seen)))


def _picture(data: bytes) -> dict[str, str | int]:
    format, (width, height), _ = header_of(data)
    return {"format": format, "width": width, "height": height}


def _show_picture(output: Output, data: bytes, name: str) -> None:
    picture, grid = _picture(data), grid_in_name(name, header_of(data).size)
    if output.as_json:
        output.json({"columns": grid and grid.columns, "rows": grid and grid.rows, "picture": picture})
        return
    output.say(message("map-file.picture", **picture))
    output.say(
        message("map-file.size-in-name", columns=grid.columns, rows=grid.rows) if grid else message("map-file.no-grid")
    )


def _show_uvtt(output: Output, file: Uvtt) -> None:
    drawing = file.drawing
    picture = _picture(data) if (data := file.picture()) else None
    size = {"columns": drawing.width, "rows": drawing.height}
    doors = {"doors": len(drawing.closed_doors) + len(drawing.open_doors), "open_doors": len(drawing.open_doors)}
    counts = {"walls": len(drawing.walls), **doors, "lights": len(drawing.lights)}
    if output.as_json:
        output.json({**size, **counts, "lit": not drawing.unlit, "picture": picture})
        return
    output.say(message("map-file.size", **size, last=Square(drawing.width - 1, drawing.height - 1).name))
    output.say(message("map-file.picture", **picture) if picture else message("map-file.no-picture"))
    output.say(message("map-file.counts", **counts))
    output.say(message("map-file.unlit" if drawing.unlit else "map-file.lit"))
