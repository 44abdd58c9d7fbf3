"""A map's picture, as far as a seat has explored it."""

from django.http import Http404, HttpResponse

from paravent.engine.maps.fog.seen_map import explored_cells
from paravent.store.files import tiles
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.rendering.responses import or_404
from paravent.web.rendering.tiles import tile_response


@seated
def tile(visit: Visit, id: str, zoom: int, x: int, y: int) -> HttpResponse:
    known = or_404(explored_cells(visit.view, id, seen_as=visit.request.GET.get("as", "")))
    return tile_response(visit.request, visit.campaign, known.plan, known.width, known.height, known.cells, zoom, x, y)


@gm_only
def thumbnail(visit: Visit, id: str) -> HttpResponse:
    known = explored_cells(visit.view, id)
    if not (known and known.plan):
        raise Http404
    return HttpResponse(tiles.thumbnail(visit.campaign, known.plan, (known.width, known.height)), "image/jpeg")
