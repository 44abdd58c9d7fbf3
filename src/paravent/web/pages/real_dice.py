"""Typing in real dice, one throw at a time."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from paravent.dice.faces import read_faces
from paravent.store.ledger import drafts
from paravent.store.models import Draft
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.submission import back_from_dice, done
from paravent.web.rendering.responses import words

# Beyond these, faces are written rather than tapped.
_TAPPED_DICE = 4
_TAPPED_SIDES = 20


@require_POST
@seated
def choose_real_dice(visit: Visit) -> HttpResponse:
    visit.choose_real_dice("real_dice" in visit.request.POST)
    return HttpResponse(status=204)


@seated
def dice(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _next_throw(visit)
    try:
        entry = _supply(visit)
    except Refusal as refusal:
        return _next_throw(visit, words(refusal.message))
    return done(visit, entry, back_from_dice(visit)) if entry else redirect(visit.url("dice"))


def _supply(visit: Visit) -> str | None:
    form = visit.request.POST
    how = form.get("how")
    if how == "give-up":
        drafts.give_up(visit.seat)
        return None
    typed = read_faces(" ".join(form.get(name, "") for name in sorted(form) if name.startswith("face")))
    held = next(iter(read_faces(form.get("held", ""))), 0)
    return drafts.supply(
        visit.seat,
        form.get("digest", ""),
        held,
        None if how == "draw" else typed,
        roll=form.get("roll", ""),
        finish=how == "finish",
    )


def _next_throw(visit: Visit, cause: str = "") -> HttpResponse:
    draft = Draft.objects.filter(seat=visit.seat).first()
    if draft is None:
        return redirect(visit.url("table"))
    need, stuck = None, False
    try:
        need = drafts.needed(draft)
    except Refusal as refusal:
        cause, stuck = words(refusal.message), True
    tapped = need and need.count <= _TAPPED_DICE and len(need.die.faces) <= _TAPPED_SIDES
    return visit.render(
        "table/dice.html",
        422 if cause else 200,
        draft=draft,
        title=drafts.action_of(draft).title(),
        faces=drafts.faces_of(draft),
        need=need,
        roll=drafts.roll_of(draft, need) if need else "",
        tapped=range(need.count) if need and tapped else (),
        cause=cause,
        stuck=stuck,
    )
