"""The list of a campaign's maps."""

from typing import NamedTuple

from django.http import HttpResponse

from paravent.engine.maps.fog.seen_map import SeenMap, seen_map, seen_maps
from paravent.engine.model.views import CharacterView
from paravent.maps.squares import Square
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.maps.lookups import MapView, require_maps
from paravent.web.rendering.responses import say

_MOST_SKETCHED = 1_500  # walls, which is more than a thumbnail can show


class ListedMap(NamedTuple):
    ground: SeenMap
    name: str
    team: list[CharacterView]
    others: list[CharacterView]

    @property
    def walls(self) -> str:
        """As an SVG path, in hundredths of a square."""
        segments = (*self.ground.walls, *self.ground.windows)[:_MOST_SKETCHED]
        return "".join("M{} {}L{} {}".format(*segment) for segment in segments)

    @property
    def solid(self) -> str:
        squares = map(Square.named, dict(self.ground.layers).get("walls", ()))
        return "".join(f"M{square.x} {square.y}h1v1h-1z" for square in squares)


def name_of(ground: SeenMap | MapView) -> str:
    return ground.name or say("map.unnamed")


def listed_maps(visit: Visit) -> list[ListedMap]:
    """Those on which the team stands, then the newest."""
    grounds = filter(None, (seen_map(visit.view, id) for id, _ in reversed(seen_maps(visit.view))))
    return sorted((_listed(visit, ground) for ground in grounds), key=lambda listed: not listed.team)


def _listed(visit: Visit, ground: SeenMap) -> ListedMap:
    ids = {token.id for token in ground.tokens}
    there = [each for each in visit.characters if each.id in ids]
    return ListedMap(ground, name_of(ground), [c for c in there if not c.npc], [c for c in there if c.npc])


@gm_only
def maps(visit: Visit) -> HttpResponse:
    require_maps(visit)
    return visit.render("maps/editing/list.html", maps=listed_maps(visit))
