"""A fight or a chase that has not started, from the form that would start it."""

from contextlib import suppress
from dataclasses import replace

from django.http import QueryDict

from paravent.engine.encounters import Encounter
from paravent.engine.fields import describe
from paravent.odds.questions import Question
from paravent.odds.variants import afresh
from paravent.text.message import Refusal
from paravent.web.forms import DeclaredForm
from paravent.web.visit import Visit


def start_form(visit: Visit, question: Question) -> DeclaredForm:
    """With nobody ticked, it is everybody whom the players can see."""
    kind, query = question.kind, visit.request.GET.copy()
    if kind.cast_field and kind.cast_field not in query:
        query.setlist(kind.cast_field, _everybody(question))
    return _fitted(visit, kind, query)


def _everybody(question: Question) -> list[str]:
    with suppress(Refusal):
        cast = afresh(replace(question, subject=question.kind.start())).example().cast
        seen = [each for each in cast if not getattr(each, "hidden", False)]
        return [each.id for each in (seen if seen[1:] else cast)]
    return []


def _fitted(visit: Visit, kind: type[Encounter], query: QueryDict) -> DeclaredForm:
    specs = sorted(describe(kind.start).values(), key=lambda spec: not spec.required)
    form = DeclaredForm(visit, kind.start, specs, query)
    # The real form leaves out whoever is already fighting, but they may be asked about.
    lists = [name for name, spec in form.specs.items() if spec.many and spec.target in visit.system.sheets]
    everybody = {name: dict(form.fields[name].widget.choices) for name in lists}
    visit.screens.fit_form(visit, kind.start.do, form)
    for name in everybody.keys() & form.fields.keys():
        widget = form.fields[name].widget
        widget.choices = list((everybody[name] | dict(widget.choices)).items())
    form.drop("name")
    form.folded = [name for name in lists if name != kind.cast_field]
    return form


def is_filled(form: DeclaredForm) -> bool:
    return all(form.data.get(name) for name, spec in form.specs.items() if spec.required)


def prepared(question: Question, form: DeclaredForm) -> Question:
    question = replace(question, subject=question.kind.start.read(form.values()))
    return afresh(question) if question.kind.cast_field else question
