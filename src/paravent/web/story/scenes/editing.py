"""The form of a scene or a clue. It is sent without leaving its page, so that a lost connection loses nothing."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse
from django_htmx.http import reswap, retarget

from paravent.engine.model.base import Data
from paravent.engine.play.actions import Action
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import send
from paravent.web.rendering.responses import is_partial


def editing_page(
    visit: Visit,
    form: DeclaredForm,
    action_of: Callable[[Data], Action],
    back: str,
    template: str = "story/scenes/form.html",
    *,
    onward: str = "",  # where the browser goes once it is saved, if not `back`
    **context: Any,
) -> HttpResponse:
    context |= {"form": form, "back": back, "onward": onward or back}
    if "as_shown" in form.fields:
        # A draft leaves out inputs of the hidden type, and must come back with the values on which it was begun.
        form.fields["as_shown"].widget = _KeptWithDraft()
    if not form.is_bound:
        return visit.render(template, **context)
    try:
        return send(visit, action_of(form.values()), onward or back)
    except Refusal as refusal:
        form.show(refusal)
    response = visit.render(template, 422, **context)
    if is_partial(visit.request):
        response["HX-Reselect"] = "#form"
        return reswap(retarget(response, "#form"), "outerHTML")
    return response


class _KeptWithDraft(forms.TextInput):
    is_hidden = True

    def __init__(self) -> None:
        super().__init__({"hidden": True})
