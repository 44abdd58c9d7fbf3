"""Correcting an entry: saying what was wrong, seeing what would come of it, and carrying it out."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404, HttpResponse

from paravent.dice.faces import read_faces
from paravent.engine.corrections.correct import Correct
from paravent.engine.corrections.mistake import has_entry, mistake_in
from paravent.engine.model.base import Data
from paravent.engine.model.fields import FieldSpec
from paravent.engine.model.views import SheetView
from paravent.engine.offers.offer import offer_to_edit, plain_offer
from paravent.engine.play.journal import Entry
from paravent.store.ledger import journal
from paravent.store.ledger.reading import preview_correction
from paravent.text.matching import alphabetical
from paravent.text.message import Refusal, Value
from paravent.web.auth.visit import View, Visit, gm_only
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import posted, send
from paravent.web.rendering.responses import go_to, or_404, say, words


class Correcting:
    """What the pages about one mistake share."""

    def __init__(self, visit: Visit, id: str) -> None:
        self.visit, self.mistake, self.id = visit, mistake_in(visit.view, id), id
        self.then = replace(visit)
        self.then.view = self.mistake.before

    def preview_url(self, change: Data) -> str:
        return self.visit.url("correct-preview", self.id, change=json.dumps(change, ensure_ascii=False))

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        post = journal.post(self.visit.campaign, self.visit.view.seat, self.id)
        back = self.visit.url("correct", self.id)
        return self.visit.render(template, status, post=post, entry=self.mistake.entry, back=back, **context)

    def form_page(
        self, template: str, form: "DeclaredForm | _DiceForm", change: Callable[[], Data], title: Value = ""
    ) -> HttpResponse:
        """Leads to the preview, unless the change itself is refused."""
        try:
            if form.is_bound:
                asked = change()
                preview_correction(self.visit.seat, _order(self.id, asked))
                return go_to(self.visit.request, self.preview_url(asked))
        except Refusal as refusal:
            form.show(refusal)
        return self.render(template, 422 if form.is_bound else 200, form=form, title=title)


def about_a_mistake(view: Callable[..., HttpResponse]) -> View:
    def opened(visit: Visit, entry: str, **arguments: str) -> HttpResponse:
        _require_correctable(visit, entry)
        return view(Correcting(visit, entry), **arguments)

    return gm_only(opened)


def _require_correctable(visit: Visit, entry: str) -> None:
    if Correct.do not in visit.system.commands or not has_entry(visit.view, entry):
        raise Http404


@about_a_mistake
def choose(page: Correcting) -> HttpResponse:
    entry, before, fields, later_edits = page.mistake
    sheets = (sheet for id in entry.reads if (sheet := before.get(SheetView, id)))
    named = json.dumps(entry.action)
    edits = [(headline, page.preview_url({"backdate": id})) for id, headline in later_edits.items()]
    return page.render(
        "corrections/choose.html",
        has_fields=bool(fields.specs),
        sheets=sorted(sheets, key=lambda sheet: (sheet.id not in named, alphabetical(sheet.name))),
        edits=edits,
        strike_out=page.preview_url({"strike_out": True}),
    )


@about_a_mistake
def action(page: Correcting) -> HttpResponse:
    kind, specs, played = page.mistake.fields
    form = DeclaredForm(page.then, plain_offer(page.then.view, kind, specs.values()), posted(page.visit), stored=played)

    def change() -> Data:
        typed = {name: specs[name].default if value is None else value for name, value in form.values().items()}
        return {"values": {name: v for name, v in typed.items() if not _same(specs[name], v, played[name])}}

    return page.form_page("corrections/form.html", form, change, kind.title())


def _same(spec: FieldSpec, typed: Any, played: Any) -> bool:
    """A form gives ticked boxes in its own order, and has one way to say nothing."""
    if spec.many and spec.shape == "entity" and not spec.counted:
        return set(typed or ()) == set(played or ())
    return bool(typed == played or (played is None and typed in ("", [], {})))


@about_a_mistake
def sheet(page: Correcting, id: str) -> HttpResponse:
    view = or_404(page.then.view.get(SheetView, id))
    form = DeclaredForm(page.then, offer_to_edit(page.then.view, id), posted(page.visit), stored=view.shown)
    form.preamble = say("page.correct.sheet-as-it-stood")
    return page.form_page("corrections/form.html", form, lambda: {"target": id, "sheet": form.values()}, view.name)


@about_a_mistake
def dice(page: Correcting) -> HttpResponse:
    form = _DiceForm(page.mistake.entry, posted(page.visit))
    return page.form_page("corrections/dice.html", form, lambda: {"faces": form.faces()})


class _DiceForm(forms.Form):
    def __init__(self, entry: Entry, data: Any) -> None:
        super().__init__(data)
        self._throws = {f"throw{index}": throw for index, throw in enumerate(entry.throws)}
        for name, throw in self._throws.items():
            self.fields[name] = forms.CharField(
                label=f"{words(throw.purpose)} — {len(throw.faces)}{throw.die}",
                initial=" ".join(str(face.value) for face in throw.faces),
            )

    def faces(self) -> list[int]:
        faces = []
        for name, throw in self._throws.items():
            typed = read_faces(self[name].data or "")
            if len(typed) != len(throw.faces):
                raise Refusal("correct.face-count", count=len(throw.faces)).about(name)
            faces += typed
        return faces

    def show(self, refusal: Refusal) -> None:
        if self.is_valid():  # or a blank field already says so
            self.add_error(refusal.field if refusal.field in self.fields else None, words(refusal.message))


@gm_only
def preview(visit: Visit, entry: str) -> HttpResponse:
    _require_correctable(visit, entry)
    order = _order(entry, _change_asked(visit))
    if visit.request.method == "POST":
        return send(visit, order, visit.url("table"))
    foreseen = preview_correction(visit.seat, order)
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
