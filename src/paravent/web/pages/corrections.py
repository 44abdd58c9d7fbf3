"""Correcting an entry: saying what was wrong, seeing what would come of it, and carrying it out."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from paravent.dice.faces import read_faces
from paravent.engine.corrections.correct import Correct
from paravent.engine.corrections.correctable import correctable, entry_to_correct
from paravent.engine.corrections.past import Past
from paravent.engine.corrections.preview import Preview, backdatable, preview_of
from paravent.engine.corrections.undo import headline
from paravent.engine.model.base import Data
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec
from paravent.engine.offers.offer import offer_to_edit, plain_offer
from paravent.engine.play.journal import Record
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.ledger import journal, writing
from paravent.text.matching import alphabetical
from paravent.text.message import Refusal
from paravent.web.auth.visit import View, Visit, gm_only
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import posted, refused, send
from paravent.web.rendering.responses import go_to, words


class Mistake:
    """The entry to correct, and the campaign as its game master saw it just before."""

    def __init__(self, visit: Visit, id: str) -> None:
        self.visit, self.record = visit, entry_to_correct(visit.view.ledger, id)
        self.past = Past(visit.view.ledger, self.record)
        self.then = replace(visit)
        self.then.view = Viewpoint(visit.system, self.past, visit.view.seat)

    def preview_url(self, change: Data) -> str:
        return self.visit.url("correct-preview", self.record.entry.id, change=json.dumps(change, ensure_ascii=False))

    def tried(self, change: Data) -> HttpResponse:
        """Leads to the preview, unless the change itself is refused."""
        _preview(self.visit, _order(self.record.entry.id, change))
        return go_to(self.visit.request, self.preview_url(change))

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        post = journal.post(self.visit.campaign, self.visit.view.seat, self.record.entry.id)
        back = self.visit.url("correct", self.record.entry.id)
        return self.visit.render(template, status, post=post, entry=self.record.entry, back=back, **context)


def about_a_mistake(view: Callable[..., HttpResponse]) -> View:
    def opened(visit: Visit, entry: str, **arguments: str) -> HttpResponse:
        _require_correctable(visit, entry)
        try:
            mistake = Mistake(visit, entry)
        except Refusal as refusal:
            return refused(visit, refusal)
        return view(mistake, **arguments)

    return gm_only(opened)


def _require_correctable(visit: Visit, entry: str) -> None:
    if Correct.do not in visit.system.commands or visit.view.ledger.record(entry) is None:
        raise Http404


@about_a_mistake
def choose(mistake: Mistake) -> HttpResponse:
    record, view = mistake.record, mistake.then.view
    sheets = (sheet for id in record.entry.reads if (sheet := view.old_get(id, Sheet)))
    named = json.dumps(record.entry.action)
    edits = [(headline(edit), mistake.preview_url({"backdate": edit.entry.id})) for edit in backdatable(mistake.past)]
    return mistake.render(
        "corrections/choose.html",
        has_fields=bool(correctable(view.game, record).specs),
        sheets=sorted(sheets, key=lambda sheet: (sheet["id"] not in named, alphabetical(sheet["name"]))),
        edits=edits,
        strike_out=mistake.preview_url({"strike_out": True}),
    )


@about_a_mistake
def action(mistake: Mistake) -> HttpResponse:
    kind, specs, played = correctable(mistake.then.view.game, mistake.record)
    form = DeclaredForm(
        mistake.then, plain_offer(mistake.then.view, kind, specs.values()), posted(mistake.visit), stored=played
    )

    def change() -> Data:
        typed = {name: specs[name].default if value is None else value for name, value in form.values().items()}
        return {"values": {name: v for name, v in typed.items() if not _same(specs[name], v, played[name])}}

    return _form_page(mistake, form, change, kind.title())


def _same(spec: FieldSpec, typed: Any, played: Any) -> bool:
    """A form gives ticked boxes in its own order, and has one way to say nothing."""
    if spec.many and spec.shape == "entity" and not spec.counted:
        return set(typed or ()) == set(played or ())
    return bool(typed == played or (played is None and typed in ("", [], {})))


@about_a_mistake
def sheet(mistake: Mistake, id: str) -> HttpResponse:
    then = mistake.then
    view = then.view.old_get(id, Sheet)
    if view is None:
        raise Http404
    groups = then.screens.sheet_groups
    form = DeclaredForm(then, offer_to_edit(then.view, id), posted(mistake.visit), stored=view, groups=groups)
    then.screens.fit_sheet(then, form)
    form.preamble = _("This is the sheet as it stood just before that entry. Write what it should have said.")
    return _form_page(mistake, form, lambda: {"target": id, "sheet": form.values()}, view["name"])


def _form_page(mistake: Mistake, form: DeclaredForm, change: Callable[[], Data], title: Any) -> HttpResponse:
    if form.is_bound:
        try:
            return mistake.tried(change())
        except Refusal as refusal:
            form.show(refusal)
    return mistake.render("corrections/form.html", 422 if form.is_bound else 200, form=form, title=title)


@about_a_mistake
def dice(mistake: Mistake) -> HttpResponse:
    form = _DiceForm(mistake.record, posted(mistake.visit))
    if form.is_valid():
        try:
            return mistake.tried({"faces": form.faces()})
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, words(refusal.message))
    return mistake.render("corrections/dice.html", 422 if form.is_bound else 200, form=form)


class _DiceForm(forms.Form):
    def __init__(self, record: Record, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self._throws = {f"throw{index}": throw for index, throw in enumerate(record.entry.throws)}
        for name, throw in self._throws.items():
            self.fields[name] = forms.CharField(
                label=f"{words(throw.purpose)} — {len(throw.faces)}{throw.die}",
                initial=" ".join(str(face.value) for face in throw.faces),
            )

    def faces(self) -> list[int]:
        faces = []
        for name, throw in self._throws.items():
            typed = read_faces(self.cleaned_data[name])
            if len(typed) != len(throw.faces):
                raise Refusal("correct.face-count", count=len(throw.faces)).about(name)
            faces += typed
        return faces


@gm_only
def preview(visit: Visit, entry: str) -> HttpResponse:
    _require_correctable(visit, entry)
    try:
        order = _order(entry, _change_asked(visit))
        if visit.request.method == "POST":
            return send(visit, order, visit.url("table"))
        foreseen = _preview(visit, order)
    except Refusal as refusal:
        return refused(visit, refusal)
    return visit.render("corrections/preview.html", preview=foreseen, back=visit.url("correct", entry))


def _change_asked(visit: Visit) -> Data:
    try:
        change = json.loads(visit.request.GET.get("change", ""))
    except (ValueError, RecursionError):
        raise Http404 from None
    if not isinstance(change, dict):
        raise Http404
    return change


def _order(entry: str, change: Data) -> Correct:
    return Correct.read(change | {"entry": entry})


def _preview(visit: Visit, order: Correct) -> Preview:
    ledger = visit.view.ledger
    return preview_of(visit.system, ledger, order, writing.occasion(ledger, visit.view.seat))
