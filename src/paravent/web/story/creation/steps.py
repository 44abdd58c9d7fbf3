"""One step of a character in the making, and the count of its points."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.http import reswap, retarget

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.base import Data, label
from paravent.engine.model.creation import Budget, CreationStep, RowGroup
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import describe
from paravent.engine.model.house import House
from paravent.engine.offers.offer import offer_to_create
from paravent.store.ledger.writing import act
from paravent.story.creation.actions import FillInCharacter, budgets_after
from paravent.story.creation.draft import DraftView, ReadableDraftView
from paravent.story.creation.steps import steps_of
from paravent.text.matching import alphabetical
from paravent.text.message import Message, Refusal, Value
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import posted
from paravent.web.forms.widgets import Stock
from paravent.web.rendering.responses import go_to, is_partial, key_of, or_404, way_back, words


class Ratings(Stock):
    """A number for each row, under its heading. None goes below what is free."""

    def __init__(self, groups: Sequence[tuple[Value, Sequence[tuple[str, str]]]], free: Data) -> None:
        super().__init__()
        self.groups, self.free = groups, free

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        groups = [
            (title, [(key, text, (value or {}).get(key) or 0, self.free.get(key, 0)) for key, text in rows])
            for title, rows in self.groups
        ]
        return render_to_string("story/creation/ratings.html", {"name": name, "groups": groups})


def step_title(visit: Visit, step: CreationStep) -> Value:
    return label(visit.system.sheets[Character.kind], "creation_step", step.name)


def row_groups(visit: Visit, step: CreationStep) -> Sequence[RowGroup]:
    return step.rows(visit.view.listed_house(House)) if step.rows else ()


def step_values(visit: Visit, draft: ReadableDraftView, step: CreationStep) -> Data:
    values = {name: draft.sheet[name] for name in step.fields}
    if not step.rows:
        return values
    keys = {key for group in row_groups(visit, step) for key in group.keys}
    return values | {
        name: {key: number for key, number in values[name].items() if key in keys} for name in _rated(visit, step)
    }


def _rated(visit: Visit, step: CreationStep) -> list[str]:
    specs = describe(visit.system.sheets[Character.kind])
    return [name for name in step.fields if step.rows and specs[name].counted]


@seated
def step(visit: Visit, id: str, name: str) -> HttpResponse:
    steps = {each.name: each for each in steps_of(visit.system)}
    state = or_404(visit.view.get(DraftView, id)).state
    if name not in steps:
        raise Http404
    if visit.seat.is_gm or state == "accepted":
        return go_to(visit.request, visit.url("character-draft", id))
    draft, current = or_404(visit.view.get(ReadableDraftView, id)), steps[name]
    if "count" in visit.request.GET:
        return _count(visit, draft, current)
    form = _form(visit, draft, current, posted(visit))
    context: dict[str, Any] = _context(visit, draft, current) | {"form": form}
    if not form.is_bound:
        return visit.render("story/creation/step.html", **context)
    try:
        with suppress(Unchanged):
            change = FillInCharacter.read({"draft": id, "values": form.values(), "seen": form.seen()})
            act(visit.seat, change, key_of(visit.request))
    except Refusal as refusal:
        form.show(refusal)
        if not is_partial(visit.request):
            return visit.render("story/creation/step.html", 422, **context)
        again = visit.render("story/creation/fields.html", 422, **context)
        return reswap(retarget(again, "#step-fields"), "innerHTML")
    # A script goes on by itself, once it has forgotten the browser's copy of what was typed.
    onward = way_back(visit.request, context["following"])
    return HttpResponse() if is_partial(visit.request) else go_to(visit.request, onward)


def _form(visit: Visit, draft: ReadableDraftView, step: CreationStep, data: QueryDict | None) -> DeclaredForm:
    offer = offer_to_create(visit.view, visit.system.sheets[Character.kind])
    stored = step_values(visit, draft, step) | dict.fromkeys(draft.left_blank)
    form = DeclaredForm(visit, offer, data, only=step.fields, initial=draft.sheet, stored=stored, redrawn=True)
    form.fills_blanks = False
    for name in _rated(visit, step):
        table, free = form.specs[name].target, draft.free.get(name, {})
        groups = [(title, _in_order(visit, table, keys, free)) for title, keys in row_groups(visit, step) if keys]
        form.fields[name].widget = Ratings(groups, free)
    form.order_fields(step.fields)
    return form


def _in_order(visit: Visit, table: str, keys: Sequence[str], free: Data) -> list[tuple[str, str]]:
    """Those that everyone has come first."""
    rows = ((key, words(visit.view.row_title(table, key))) for key in keys)
    return sorted(rows, key=lambda row: (row[0] not in free, alphabetical(row[1])))


def _context(visit: Visit, draft: ReadableDraftView, step: CreationStep) -> dict[str, Any]:
    steps, review = list(steps_of(visit.system)), visit.url("character-draft", draft.id)
    place, pages = steps.index(step), [*(visit.url("creation-step", draft.id, each.name) for each in steps), review]
    advice = label(visit.system.sheets[Character.kind], "creation_help", step.name)
    return {
        "draft": draft,
        "step": step,
        "title": step_title(visit, step),
        "advice": advice if isinstance(advice, Message) else "",
        "number": place + 1,
        "total": len(steps),
        "previous": pages[place - 1] if place else "",
        "following": pages[place + 1],
        "review": review,
        "budgets": _drawn_on(step, draft.budgets),
    }


def _drawn_on(step: CreationStep, budgets: Sequence[Budget]) -> list[Budget]:
    return [each for each in budgets if each.name in step.budgets]


def _count(visit: Visit, draft: ReadableDraftView, step: CreationStep) -> HttpResponse:
    try:
        values = _form(visit, draft, step, visit.request.GET).values()
        change = FillInCharacter.read({"draft": draft.id, "values": values, "seen": step_values(visit, draft, step)})
        budgets = budgets_after(visit.view, change)
    except Refusal as refusal:
        return visit.render("story/creation/budgets.html", cause=refusal.message)
    return visit.render("story/creation/budgets.html", budgets=_drawn_on(step, budgets))
