"""From a submitted form to the journal, or to the reason why not."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django_htmx.http import trigger_client_event

from paravent.engine.play.actions import Action
from paravent.store.ledger import drafts, writing
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.rendering.responses import go_to, is_partial, key_of, own_page, problem, way_back, words


def send(visit: Visit, action: Action, back: str, onward: Callable[[], str] | None = None) -> HttpResponse:
    key = key_of(visit.request)
    entry = drafts.begin(visit.seat, action, key) if visit.real_dice else writing.act(visit.seat, action, key)
    if not entry:
        visit.request.session[_after_dice(visit)] = own_page(visit.request) or back
        return go_to(visit.request, visit.url("dice"))
    return done(visit, entry, onward() if onward else back)


def _after_dice(visit: Visit) -> str:
    return f"after-dice:{visit.seat.id}"


def back_from_dice(visit: Visit) -> str:
    """The page where the action was sent."""
    return str(visit.request.session.get(_after_dice(visit)) or visit.url("table"))


def done(visit: Visit, entry: str, back: str) -> HttpResponse:
    if not is_partial(visit.request):
        page, hash, anchor = back.partition("#")
        return go_to(visit.request, f"{page}{'&' if '?' in page else '?'}done={entry}{hash}{anchor}")
    response = visit.render("notice.html", post=visit.notice_of(entry))
    return trigger_client_event(response, "acted", {"target": "body"})


def refused(visit: Visit, refusal: Refusal) -> HttpResponse:
    return problem(visit.request, words(refusal.message), 422)


def form_page(
    visit: Visit,
    form: DeclaredForm,
    action_of: Callable[[dict[str, Any]], Action],
    back: str = "",
    template: str = "forms/page.html",
    **context: Any,
) -> HttpResponse:
    """Shows the form, or carries it out. A refusal shows it again with all that was typed."""
    back = way_back(visit.request, back or visit.url("table"))
    if not form.is_bound:
        return visit.render(template, form=form, back=back, **context)
    try:
        return send(visit, action_of(form.values()), back, form.leads_to)
    except Refusal as refusal:
        if is_partial(visit.request):
            return refused(visit, refusal)
        form.show(refusal)
        return visit.render(template, 422, form=form, back=back, **context)


def posted(visit: Visit) -> Any:
    return visit.request.POST if visit.request.method == "POST" else None
