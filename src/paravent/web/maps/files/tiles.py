"""A map's picture, as far as a seat has explored it."""

from django.http import Http404, HttpResponse

from paravent.store.files import tiles
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.maps.files.importing import map_named


@gm_only
def thumbnail(visit: Visit, id: str) -> HttpResponse:
    map = map_named(visit, id)
    if not (map and map.plan):
        raise Http404
    return HttpResponse(tiles.thumbnail(visit.campaign, map.plan, (map.width, map.height)), "image/jpeg")
