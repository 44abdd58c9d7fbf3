"""The pad on which real dice are given: over the page where a button asked for them, or else on a page of its own."""

from dataclasses import dataclass

from django.http import HttpResponse, QueryDict

from paravent.dice.faces import Die, FacesNeeded, read_faces
from paravent.store.ledger import drafts
from paravent.store.models import Draft
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import go_to, is_partial, problem, say, words

# Beyond these, faces are written rather than tapped.
_MOST_SIDES = 20
_MOST_KEYS = 80
_PERCENTILE = Die(1, 100)


@dataclass(frozen=True)
class Row:
    """The faces of one die."""

    name: str
    title: str
    faces: list[str]
    chosen: str


def pad(visit: Visit, cause: str = "") -> HttpResponse:
    """Asks for the next throw of the seat's draft. In place, it answers 202: the action is not done yet."""
    request, draft = visit.request, Draft.objects.filter(seat=visit.seat).first()
    if draft is None and cause:
        return problem(request, say("page.dice.no-longer-awaited"), 422)
    if draft is None:
        return HttpResponse() if is_partial(request) else go_to(request, visit.url("table"))
    need, stuck = None, False
    try:
        need = drafts.needed(draft)
    except Refusal as refusal:
        cause, stuck = words(refusal.message), True
    roll = drafts.roll_of(draft, need) if need else ""
    refused = request.POST if cause and request.POST.get("roll") == roll else QueryDict()
    return visit.render(
        "table/dice_dialog.html" if is_partial(request) else "table/dice.html",
        422 if cause else 202 if is_partial(request) else 200,
        draft=draft,
        title=drafts.action_of(draft).title(),
        faces=drafts.faces_of(draft),
        need=need,
        roll=roll,
        rows=_rows(need, refused) if need else [],
        written=refused.get("faces", ""),
        cause=cause,
        stuck=stuck,
    )


def _rows(need: FacesNeeded, chosen: QueryDict) -> list[Row]:
    """A d100 is read from two dice, as at a table."""
    if need.die == _PERCENTILE:
        tens, units = [f"{digit}0" for digit in range(10)], list(map(str, range(10)))
        parts = [("tens", say("page.dice.tens"), tens), ("units", say("page.dice.units"), units)]
    elif len(need.die.faces) <= _MOST_SIDES:
        parts = [("face", "", list(map(str, need.die.faces)))]
    else:
        return []
    if need.count * sum(len(faces) for _, _, faces in parts) > _MOST_KEYS:
        return []
    return [
        Row(f"{name}{index}", title or say("page.dice.die", number=index + 1), faces, chosen.get(f"{name}{index}", ""))
        for index in range(need.count)
        for name, title, faces in parts
    ]


def faces_given(form: QueryDict) -> list[int]:
    """Those that are written, or else those that are tapped."""
    if written := read_faces(form.get("faces", "")):
        return written

    def tapped(name: str) -> list[int]:
        return read_faces(" ".join(form.get(f"{name}{index}", "") for index in range(_MOST_KEYS)))

    return tapped("face") or [tens + units or 100 for tens, units in zip(tapped("tens"), tapped("units"), strict=False)]
