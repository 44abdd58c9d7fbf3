"""The reply that carries a tile of a map's picture, masked by what its reader knows now, whatever the address says."""

import zlib

from django.http import Http404, HttpRequest, HttpResponse

from paravent.maps.cells import Cells
from paravent.maps.files.tiles import Tile
from paravent.store.files.tiles import finest_zoom, masked_tile
from paravent.store.models import Campaign

_HEADERS = {"Vary": "Cookie", "Cross-Origin-Resource-Policy": "same-origin"}
_FOR_GOOD = "private, max-age=31536000, immutable"


def tile_response(
    request: HttpRequest,
    campaign: Campaign,
    plan: str,
    width: int,
    height: int,
    cells: Cells | None,
    zoom: int,
    x: int,
    y: int,
) -> HttpResponse:
    """With no cells, the whole map is shown. `maps/picture.js` works out the same version."""
    tile, whole = Tile(zoom, x, y), Cells.rectangle(0, 0, width, height)
    if not (plan and tile.is_on(width, height) and zoom <= finest_zoom(campaign, plan)):
        raise Http404
    known = whole if cells is None else whole & cells
    shown = known.array(x * tile.squares, y * tile.squares, tile.squares, tile.squares).tobytes()
    is_current = request.GET.get("v") == f"{plan}.{width}x{height}.{zlib.crc32(shown)}"
    headers = _HEADERS | {"Cache-Control": _FOR_GOOD if is_current else "no-store"}
    return HttpResponse(masked_tile(campaign, plan, (width, height), tile, shown), "image/jpeg", headers=headers)
