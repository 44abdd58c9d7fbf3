"""What a gesture on the map would do, said before it is done: a token dragged to a square, or a door tapped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

from django.http import Http404, HttpResponse, JsonResponse
from django.utils.translation import get_language

from paravent.engine.maps.fog.seen_map import SeenDoor, seen_map
from paravent.engine.model.seats import Id
from paravent.engine.offers.offer import Offer
from paravent.maps.segments import UNIT
from paravent.maps.squares import Square, distance, is_square_name
from paravent.text.message import Value
from paravent.text.numbers import with_decimal_sign
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import or_404, say, words
from paravent.web.table.buttons import Button, cause, dangers_in_words, tap

_METRES = 1.5  # to a square


@dataclass(frozen=True)
class Proposal:
    title: str = ""
    lines: Sequence[str] = ()
    warning: str = ""
    refusal: str = ""
    path: Sequence[str] = ()
    provoked: Sequence[Id] = ()
    choices: Sequence[Button] = ()
    asks: bool = False  # otherwise the first choice is sent at once

    def response(self) -> HttpResponse:
        choices = [{"label": words(each.label), "url": each.url, "values": each.values} for each in self.choices]
        return JsonResponse({each.name: getattr(self, each.name) for each in fields(self)} | {"choices": choices})


Drag = Callable[[Visit, Id, Id, str], Proposal]  # given the map, the token and the square


def length_in_words(squares: int) -> str:
    metres = with_decimal_sign(f"{squares * _METRES:g}", get_language())
    return f"{say('page.map.squares', count=squares)} · {say('page.map.metres', metres=metres)}"


def _square(visit: Visit, name: str) -> Square:
    typed = visit.request.GET.get(name, "")
    if not is_square_name(typed):
        raise Http404
    return Square.named(typed)


@seated
def ruler(visit: Visit) -> HttpResponse:
    start, end = _square(visit, "start"), _square(visit, "end")
    return Proposal(f"{start.name} → {end.name}", [length_in_words(distance(start, end))]).response()


@seated
def free_proposal(visit: Visit) -> HttpResponse:
    return proposal(visit, free_drag).response()


def proposal(visit: Visit, drag: Drag, door_actions: Sequence[str] = ()) -> Proposal:
    """`door_actions` are those that a game adds to opening and closing."""
    query = visit.request.GET
    map_id, token = query.get("map", ""), query.get("token", "")
    if "door" not in query:
        return drag(visit, map_id, token, _square(visit, "to").name)
    known = or_404(seen_map(visit.view, map_id))
    doors = [each for each in known.doors if each.id in query.getlist("door")]
    if not doors:
        raise Http404
    each = [_setting(visit, door) if visit.seat.is_gm else _working(visit, token, door, door_actions) for door in doors]
    return each[0] if len(each) == 1 else _among_doors(doors, each)


def _offer(visit: Visit, do: str, **given: str) -> Offer:
    return visit.offer(visit.view.command(do), **given)


def free_move(visit: Visit, map_id: Id, token: Id, square: str) -> Offer:
    if visit.seat.is_gm:
        return _offer(visit, "place", map=map_id, target=token, at=square)
    return _offer(visit, "move_token", actor=token, to=square)


def free_drag(visit: Visit, map_id: Id, token: Id, square: str) -> Proposal:
    """Where no rule counts the steps."""
    offer = free_move(visit, map_id, token, square)
    if offer.refusal:
        return Proposal(square, refusal=cause(offer))
    lines, warning = [*map(words, offer.outlook.facts)], dangers_in_words(offer)
    lines += [say("page.map.placing")] if visit.seat.is_gm else []
    return Proposal(square, lines, warning, path=offer.outlook.squares, choices=[tap(visit, offer)], asks=bool(warning))


def _setting(visit: Visit, door: SeenDoor) -> Proposal:
    """The game master is asked, since a door opened by a slip would show the players the room."""
    labels: dict[str, Value] = {
        "open": say("page.map.set-door.open"),
        "closed": {"locked": say("page.map.unlock"), "secret": say("page.map.reveal-door")}.get(door.state)
        or say("page.map.set-door.closed"),
        "locked": say("page.map.set-door.locked"),
        "secret": say("page.map.set-door.secret"),
    }
    others = [state for state in labels if state != door.state]
    choices = [tap(visit, _offer(visit, "set_door", door=door.id, state=state), labels[state]) for state in others]
    return Proposal(_title(door), choices=choices, asks=True)


def _working(visit: Visit, actor: Id, door: SeenDoor, others: Sequence[str]) -> Proposal:
    usual = _offer(visit, "close_door" if door.state == "open" else "open_door", actor=actor, door=door.id)
    offers = [usual, *(_offer(visit, do, actor=actor, door=door.id) for do in others if door.state == "locked")]
    allowed = [each for each in offers if not each.refusal]
    if not allowed:
        return Proposal(_title(door), refusal=cause(usual))
    warning, choices = dangers_in_words(allowed[0]), [tap(visit, each) for each in allowed]
    return Proposal(_title(door), warning=warning, choices=choices, asks=bool(warning) or allowed != [usual])


def _title(door: SeenDoor) -> str:
    return say(f"page.map.door.{door.state}").capitalize()


def _among_doors(doors: list[SeenDoor], proposals: list[Proposal]) -> Proposal:
    """A keyboard chooses a square, which may have several. Each is named by the squares on its two sides."""
    choices = [
        replace(choice, label=f"{words(choice.label)} ({_sides(door)})")
        for door, each in zip(doors, proposals, strict=True)
        for choice in each.choices
    ]
    return Proposal(choices=choices, asks=True) if choices else proposals[0]


def _sides(door: SeenDoor) -> str:
    x1, y1, x2, y2 = door.segment
    across, down = (0, UNIT // 2) if abs(x2 - x1) > abs(y2 - y1) else (UNIT // 2, 0)
    points = (((x1 + x2) // 2 + way * across, (y1 + y2) // 2 + way * down) for way in (-1, 1))
    return "–".join(Square(max(x, 0) // UNIT, max(y, 0) // UNIT).name for x, y in points)
