"""Finding a campaign's maps, for the game master's pages."""

from django.http import Http404

from paravent.engine.maps.battle_map import BattleMap, Fog
from paravent.engine.model.views import View
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import or_404


class MapView(View, of=BattleMap):
    name: str
    width: int
    height: int
    plan: str
    fog: Fog
    unlit: bool


def require_maps(visit: Visit) -> None:
    if visit.system.maps is None:
        raise Http404


def known_maps(visit: Visit) -> list[MapView]:
    require_maps(visit)
    return [each for each in visit.view.find(MapView) if each.width]


def existing_map(visit: Visit, id: str) -> MapView:
    return or_404(next((each for each in known_maps(visit) if each.id == id), None))


def optional_map(visit: Visit, id: str) -> MapView | None:
    require_maps(visit)
    return existing_map(visit, id) if id else None
