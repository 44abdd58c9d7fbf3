"""The pad on which real dice are given: over the page where a button asked for them, or else on a page of its own."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from django.http import HttpResponse, QueryDict

from paravent.dice.faces import BadFaces, Die, FacesNeeded, read_faces
from paravent.engine.model.fields import describe
from paravent.engine.play.actions import Action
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
    """Asks for the next roll of the seat's draft. In place, it answers 202: the action is not done yet."""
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
    action, dice = drafts.action_of(draft), _asked(need) if need else []
    return visit.render(
        "table/dice_dialog.html" if is_partial(request) else "table/dice.html",
        422 if cause else 202 if is_partial(request) else 200,
        draft=draft,
        title=action.title(),
        target=_target_of(action),
        faces=drafts.faces_of(draft),
        need=need,
        roll=roll,
        notation=" + ".join(f"{len(list(alike))}{die}" for die, alike in groupby(dice)),
        mixed=len(set(dice)) > 1,
        rows=_rows(dice, refused),
        written=refused.get("faces", ""),
        cause=cause,
        stuck=stuck,
    )


def _target_of(action: Action) -> str:
    spec = describe(type(action)).get("target")
    return str(getattr(action, spec.name) or "") if spec and spec.shape == "entity" and not spec.many else ""


def _asked(need: FacesNeeded) -> list[Die]:
    """The first throw, and as many of the next as have room on the pad."""
    dice: list[Die] = []
    for die, count in need.throws:
        more = [*dice, *[die] * count]
        sides = [len(each.faces) for each in more]
        if dice and (max(sides) > _MOST_SIDES or sum(sides) > _MOST_KEYS):
            break
        dice = more
    return dice


def _rows(dice: list[Die], chosen: QueryDict) -> list[Row]:
    if len(dice) > _MOST_KEYS or any(len(die.faces) > _MOST_SIDES and die != _PERCENTILE for die in dice):
        return []
    titles = [str(die) if len(set(dice)) > 1 else say("page.dice.die", number=n) for n, die in enumerate(dice, 1)]
    rows = [
        Row(f"{name}{index}", title or titles[index], faces, chosen.get(f"{name}{index}", ""))
        for index, die in enumerate(dice)
        for name, title, faces in _parts(die)
    ]
    return rows if sum(len(row.faces) for row in rows) <= _MOST_KEYS else []


def _parts(die: Die) -> list[tuple[str, str, list[str]]]:
    """A d100 is read from two dice, as at a table."""
    if die != _PERCENTILE:
        return [("face", "", list(map(str, die.faces)))]
    tens, units = [f"{digit}0" for digit in range(10)], list(map(str, range(10)))
    return [("tens", say("page.dice.tens"), tens), ("units", say("page.dice.units"), units)]


def faces_given(form: QueryDict) -> list[int]:
    """Those that are written, or else those that are tapped."""
    if written := read_faces(form.get("faces", "")):
        return written

    def tapped(name: str) -> list[int]:
        faces = [form.get(f"{name}{index}", "") for index in range(_MOST_KEYS)]
        if any(later and not face for face, later in pairwise(faces)):  # it would go to the wrong die
            raise BadFaces("page.dice.skipped")
        return read_faces(" ".join(faces))

    return tapped("face") or [tens + units or 100 for tens, units in zip(tapped("tens"), tapped("units"), strict=False)]
