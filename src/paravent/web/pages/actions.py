"""The generated form of an action or of an answer, and the odds shown while it is filled in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from paravent.engine.model.base import Data
from paravent.engine.model.fields import FieldSpec, describe
from paravent.engine.play.actions import Action, Question
from paravent.engine.play.permissions import commands_known, may_send
from paravent.engine.play.prompts import Answer, Prompt
from paravent.text.message import Refusal, message
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.declared import DeclaredForm, prefilled
from paravent.web.forms.submission import form_page, posted
from paravent.web.rendering.responses import is_partial, problem, words
from paravent.web.table.button_odds import chances
from paravent.web.table.time_warnings import peril_of


@seated
def do(visit: Visit, name: str) -> HttpResponse:
    kind = commands_known(visit.view.game).get(name)
    if kind is None or any(spec.shape == "data" for spec in describe(kind).values()):
        raise Http404
    if not may_send(visit.view.seat, kind):
        raise PermissionDenied
    return _page(visit, kind, describe(kind), kind.read)


@seated
def answer(visit: Visit, name: str, prompt: str) -> HttpResponse:
    """The address names the question, so that an answer sent twice is still understood once its prompt is gone."""
    question, view = visit.system.actions.get(name), visit.view.get(prompt, Prompt) or {}
    if not (question and issubclass(question, Question)):
        raise Http404
    if posted(visit) is None and view.get("question") != name:
        return problem(visit.request, words(message("prompt.not-yours" if view else "prompt.closed")), 404)

    def answer_with(reply: Data) -> Action:
        return Answer.read({"prompt": prompt, "reply": reply})

    return _page(visit, question, question.replies(), answer_with, intro=view.get("text"))


def _page(
    visit: Visit, kind: type[Action], specs: dict[str, FieldSpec], action_of: Callable[[Data], Action], **context: Any
) -> HttpResponse:
    query = visit.request.GET
    if "odds" in query:
        return _odds(visit, kind, DeclaredForm(visit, kind, specs.values(), query), action_of)
    form = DeclaredForm(visit, kind, specs.values(), posted(visit), initial=prefilled(specs.values(), query))
    visit.screens.fit_form(visit, kind.do, form)
    foretold = kind.do if any(each.start is kind for each in visit.system.encounters) else ""
    if kind.passes_time and not is_partial(visit.request):
        action_of = partial(_once_warned, visit, action_of)
    return form_page(
        visit, form, action_of, title=kind.title(), with_odds=kind.has_stakes, foretold=foretold, **context
    )


def _once_warned(visit: Visit, action_of: Callable[[Data], Action], values: Data) -> Action:
    """A form may be sent before its warning has come, or long after."""
    action = action_of(values)
    if peril_of(visit, action) not in ("", visit.request.POST.get("warned")):
        raise Refusal("time.unwarned")
    return action


def _odds(visit: Visit, kind: type[Action], form: DeclaredForm, action_of: Callable[[Data], Action]) -> HttpResponse:
    try:
        action = action_of(form.values())
    except Refusal:
        return HttpResponse()
    peril = peril_of(visit, action) if kind.passes_time else ""
    return visit.render("forms/foresight.html", chances=chances(visit, action), peril=peril)
