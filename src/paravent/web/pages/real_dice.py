"""Typing in real dice, one roll at a time."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import retarget, trigger_client_event

from paravent.dice.faces import read_faces
from paravent.store.ledger import drafts
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.dice_pad import faces_given, pad
from paravent.web.forms.submission import back_from_dice, done
from paravent.web.rendering.responses import is_partial, words


@require_POST
@seated
def choose_real_dice(visit: Visit) -> HttpResponse:
    visit.choose_real_dice("real_dice" in visit.request.POST)
    return trigger_client_event(HttpResponse(status=204), "changed", {"target": "body"})  # a target may now be guessed


@seated
def dice(visit: Visit) -> HttpResponse:
    """The pad aims at itself, so that its requests are never in doubt: sent twice, a throw is added once."""
    response = _take_throw(visit) if visit.request.method == "POST" else pad(visit)
    return retarget(response, "#notice") if is_partial(visit.request) else response


def _take_throw(visit: Visit) -> HttpResponse:
    try:
        entry = _supply(visit)
    except Refusal as refusal:
        return pad(visit, words(refusal.message))
    if entry:
        return done(visit, entry, back_from_dice(visit))
    return pad(visit) if is_partial(visit.request) else redirect(visit.url("dice"))


def _supply(visit: Visit) -> str | None:
    form = visit.request.POST
    how = form.get("how")
    if how == "give-up":
        drafts.give_up(visit.seat, form.get("digest", ""))
        return None
    held = next(iter(read_faces(form.get("held", ""))), 0)
    return drafts.supply(
        visit.seat,
        form.get("digest", ""),
        held,
        None if how in ("draw", "finish") else faces_given(form),
        roll=form.get("roll", ""),
        finish=how == "finish",
    )
