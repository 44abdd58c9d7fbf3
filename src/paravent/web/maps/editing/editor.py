"""The page on which a map is drawn."""

from typing import NamedTuple

from django.http import HttpResponse

from paravent.engine.maps.fog.seen_map import SeenMap, seen_map
from paravent.engine.model.seats import Id
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.maps.data import as_attribute, seat_map_data
from paravent.web.maps.editing.listing import ListedMap, listed_maps, name_of
from paravent.web.maps.lookups import require_maps
from paravent.web.rendering.responses import go_to, is_partial, or_404

# Each tool's icon, by group. What a tool does is in static/maps/editor/tools.js.
_TOOLS = {
    "tokens": {"hand": "hand", "token": "chess-pawn", "team": "users", "eraser": "eraser"},
    "building": {"wall": "slash", "room": "square", "window": "grid-2x2", "door": "door-closed", "walls": "brick-wall"},
    "ground": {
        "cover": "fence",
        "difficult": "shrub",
        "water": "droplets",
        "drop": "arrow-down-to-line",
        "high": "mountain",
        "exits": "log-out",
        "entrances": "log-in",
    },
    "sight": {"light": "lightbulb", "dark": "moon", "revealed": "eye", "covered": "eye-off", "sight": "view"},
}
_DOOR_ICONS = {"open": "door-open", "closed": "door-closed", "locked": "lock", "secret": "eye-off"}
_ERASED = ("walls", "windows", "doors", "lights", "squares")


class Placeable(NamedTuple):
    id: Id
    name: str
    elsewhere: str  # the name of another map, on which they stand


@gm_only
def editor(visit: Visit, id: str) -> HttpResponse:
    require_maps(visit)
    ground = seen_map(visit.view, id)
    if ground is None and is_partial(visit.request):
        return go_to(visit.request, visit.url("maps"))  # it was removed in another tab
    ground, maps = or_404(ground), listed_maps(visit)
    return visit.render(
        "maps/editing/news.html" if is_partial(visit.request) else "maps/editing/editor.html",
        ground=ground,
        name=name_of(ground),
        map_json=as_attribute(seat_map_data(visit, ground)),
        placeable=_placeable(visit, ground, maps),
        has_team=any(listed.team for listed in maps if listed.ground.id == id),
        tools=_TOOLS,
        tool=_first_tool(visit, ground),
        door_icons=_DOOR_ICONS,
        erased=_ERASED,
    )


def _first_tool(visit: Visit, ground: SeenMap) -> str:
    asked = visit.request.GET.get("tool", "")
    if any(asked in group for group in _TOOLS.values()):
        return asked
    return "hand" if ground.plan or ground.walls or any(squares for _, squares in ground.layers) else "room"


def _placeable(visit: Visit, ground: SeenMap, maps: list[ListedMap]) -> list[Placeable]:
    """Placing one of the team would show a secret map, which only the team's own tool does."""
    others = (listed for listed in maps if listed.ground.id != ground.id)
    where = {token.id: listed.name for listed in others for token in listed.ground.tokens}
    characters = (each for each in visit.characters if each.npc or not ground.hidden)
    return [Placeable(each.id, each.name, where.get(each.id, "")) for each in characters]
