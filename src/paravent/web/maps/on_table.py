"""The map on the table: which one a seat is looking at, and what it can do there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import Any

from django.http import HttpResponse, QueryDict

from paravent.engine.maps.fog.seen_map import SeenMap, seen_map, seen_maps
from paravent.engine.maps.token import Token
from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView
from paravent.maps.cells import Cells
from paravent.maps.squares import Square, is_square_name
from paravent.web.auth.visit import Visit, seated
from paravent.web.maps.blocks import blocks_response
from paravent.web.maps.data import as_attribute, seat_map_data
from paravent.web.maps.proposals import free_move
from paravent.web.rendering.chips import Chip, Choice, choose
from paravent.web.rendering.responses import or_404, say
from paravent.web.table.buttons import Button, cause, noted, tap_if_allowed
from paravent.web.table.scene import Scene

Tint = tuple[str, Iterable[Square]]  # with its classes in maps.css


class TokenView(CharacterView, of=Token):
    at: str | None = None
    on_map: Id | None = None

    @property
    def map(self) -> Id:
        return (self.at and self.on_map) or ""


@dataclass(frozen=True)
class ShownMap:
    known: SeenMap
    maps: Choice
    followed: str  # the character being played and their map, for as long as which a choice of map holds
    seen_as: Choice
    square: Square | None

    def holds(self, id: Id) -> bool:
        return any(token.id == id for token in self.known.tokens)


@seated
def blocks(visit: Visit, id: str) -> HttpResponse:
    query = visit.request.GET
    known = seen_map(visit.view, id, seen_as=query.get("as", ""), watched="watched" in query)
    return blocks_response(visit.request, or_404(known))


def shown_map(visit: Visit, here: Scene[Any]) -> ShownMap | None:
    chips = [Chip(id, name or say("page.map.title")) for id, name in seen_maps(visit.view)]
    if not chips:
        return None
    query, actor = visit.request.GET, here.actor and visit.view.get(TokenView, here.actor.id)
    followed = f"{actor.id}.{actor.map}" if actor else ""
    kept = query if query.get("map_for", followed) == followed else QueryDict()
    maps = choose(kept, "map", say("page.map.title"), chips, _usual_map(visit, here, [chip.value for chip in chips]))
    team = [Chip(each.id, each.name) for each in visit.characters if not each.npc] if visit.seat.is_gm else []
    seen_as = choose(query, "seen_as", say("page.map.seen-as"), [Chip("", say("page.map.seen-as-gm")), *team])
    known = seen_map(visit.view, maps.chosen, seen_as=seen_as.chosen, watched="watched" in query)
    known = known or _unknown(visit, maps.chosen)
    typed = here.choices.get("square", "") if query.get("square_on", known.id) == known.id else ""
    square = Square.named(typed) if is_square_name(typed) else None
    is_inside = square and square.x < known.width and square.y < known.height
    return ShownMap(known, maps, followed, seen_as, square if is_inside else None)


def _unknown(visit: Visit, map_id: Id) -> SeenMap:
    """All black, as it is to someone who has never been there."""
    whole = or_404(seen_map(visit.view, map_id))
    return replace(
        whole, explored=Cells(), seen=Cells(), walls=(), windows=(), doors=(), lights=(), layers=(), tokens=()
    )


def _usual_map(visit: Visit, here: Scene[Any], known: list[Id]) -> Id:
    """That of the character being played, or else of the team, or else the latest."""
    team = (each for each in visit.characters if not each.npc)
    tokens = (visit.view.get(TokenView, each.id) for each in chain([here.actor] if here.actor else [], team))
    return next((token.map for token in tokens if token and token.map in known), known[-1])


def map_context(
    visit: Visit,
    here: Scene[Any],
    shown: ShownMap,
    *,
    proposals: str = "map-proposal",
    tints: Iterable[Tint] = (),
    path: Sequence[str] = (),
) -> dict[str, Any]:
    """What `maps/on_table.html` shows. `proposals` names the route that says what a gesture would do."""
    data = seat_map_data(visit, shown.known, shown.seen_as.chosen)
    play = {
        "played": here.actor.id if here.actor else "",
        "movable": [token.id for token in shown.known.tokens if visit.view.seat.plays(token.id)],
        "aims": bool(visit.system.maps and visit.system.maps.rules_read),
        "proposals": visit.url(proposals),
        "ruler": visit.url("map-ruler"),
        "tints": [(name, _runs(squares)) for name, squares in tints],
        "path": path,
    }
    context = {"shown": shown, "data": as_attribute({**data, "play": play}), "watched": "watched" in visit.request.GET}
    return context | _to_place(visit, here, shown) if visit.seat.is_gm else context


def picture_map(visit: Visit, here: Scene[Any]) -> dict[str, Any] | None:
    """What `maps/card.html` shows, in a game whose rules read no map."""
    if not (shown := shown_map(visit, here)):
        return None
    context = map_context(visit, here, shown)
    if not (here.actor and shown.holds(here.actor.id)):
        return context
    if not shown.square or any(token.space.holds(shown.square) for token in shown.known.tokens):
        return context | {"may_move": True}
    offer = free_move(visit, shown.known.id, here.actor.id, shown.square.name)
    return context | {"toward": noted(tap_if_allowed(visit, offer), here.actor.name), "barred": cause(offer)}


def _runs(squares: Iterable[Square]) -> str:
    """Each run along a row, as "x,y,count"."""
    ordered = enumerate(sorted(squares, key=lambda square: (square.y, square.x)))
    runs = ([square for _, square in run] for _, run in groupby(ordered, lambda each: (each[1].y, each[1].x - each[0])))
    return " ".join(f"{run[0].x},{run[0].y},{len(run)}" for run in runs)


def _to_place(visit: Visit, here: Scene[Any], shown: ShownMap) -> dict[str, Any]:
    """Those who are on no map, and from another floor the team and whoever is being played."""
    tokens = [token for each in here.cast if (token := visit.view.get(TokenView, each.id))]
    unplaced = [each for each in tokens if not each.at and not each.down]
    played = here.actor and here.actor.id
    elsewhere = [
        each for each in tokens if each.map not in ("", shown.known.id) and (not each.npc or each.id == played)
    ]
    placings = [button for each in unplaced + elsewhere for button in _placing(visit, shown, each)]
    return {"unplaced": unplaced, "placings": placings}


def _placing(visit: Visit, shown: ShownMap, token: TokenView) -> list[Button]:
    if not shown.square:
        return []
    offer = free_move(visit, shown.known.id, token.id, shown.square.name)
    return noted(tap_if_allowed(visit, offer, token.name), shown.square.name)
