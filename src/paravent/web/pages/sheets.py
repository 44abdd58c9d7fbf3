"""The list of sheets, a sheet, and its forms."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from paravent.engine.builtin.sheet_edits import CreateSheet, EditSheet
from paravent.engine.corrections.correct import Correct
from paravent.engine.model.base import label
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.model.views import SheetView, View
from paravent.engine.offers.offer import offer_to_create, offer_to_edit
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms.declared import DeclaredForm, grouped
from paravent.web.forms.submission import form_page, posted
from paravent.web.rendering.responses import or_404, say


@seated
def sheets(visit: Visit) -> HttpResponse:
    others = [
        (name, label(kind, "kinds", name), sorted(visit.view.all_shown(kind), key=_by_name))
        for name, kind in visit.system.sheets.items()
        if name != "character"
    ]
    own = [character for character in visit.characters if character.id in visit.seat.characters]
    rest = [character for character in visit.characters if character.id not in visit.seat.characters]
    players, npcs = [each for each in rest if not each.npc], [each for each in rest if each.npc]
    return visit.render("sheets/list.html", own=own, players=players, npcs=npcs, others=others)


def _by_name(sheet: View) -> Any:
    return alphabetical(sheet.shown["name"])


def _open(visit: Visit, id: str) -> SheetView:
    return or_404(visit.view.get(SheetView, id))


@seated
def sheet(visit: Visit, id: str) -> HttpResponse:
    view = _open(visit, id)
    kind, shown = view.declaration, view.shown
    specs = describe(kind)

    def row(name: str) -> dict[str, Any]:
        spec = specs[name]
        wide = spec.many or spec.shape == "scores" or Mark.LONG in spec.marks
        value = visit.view.display(kind, spec, shown[name])
        return {"name": name, "label": kind.label(name), "value": value, "wide": wide}

    filled = [
        name for name, spec in specs.items() if name != "name" and name in view and _is_telling(spec, shown[name])
    ]
    groups = [[row(name) for name in group] for group in grouped(filled, visit.screens.sheet_groups)]
    character = view if kind.kind == "character" else None
    return visit.render("sheets/sheet.html", sheet=view, character=character, groups=groups, editable=view.editable)


def _is_telling(spec: FieldSpec, value: Any) -> bool:
    if Mark.RARE in spec.marks and value == spec.default:
        return False
    return bool(value) or spec.shape == "number"


@seated
def edit(visit: Visit, id: str) -> HttpResponse:
    view = _open(visit, id)
    if not view.editable:
        raise PermissionDenied
    only = visit.request.POST.getlist("only") or None  # for a button that sets one field
    offer, groups = offer_to_edit(visit.view, id), visit.screens.sheet_groups
    form = DeclaredForm(visit, offer, posted(visit), only=only, stored=view.shown, groups=groups)
    visit.screens.fit_sheet(visit, form)
    if Correct.do in visit.view.commands():
        form.preamble = say("page.sheets.correct-instead")
    back = visit.url("sheet", id)
    return form_page(
        visit,
        form,
        lambda values: EditSheet.read({"target": id, "values": values, "seen": form.seen()}),
        back,
        title=view.name,
        saves=True,
    )


@gm_only
def new(visit: Visit, kind: str) -> HttpResponse:
    model = or_404(visit.system.sheets.get(kind))
    initial = {"npc": "npc" in visit.request.GET} if kind == "character" else {}
    offer, groups = offer_to_create(visit.view, model), visit.screens.sheet_groups
    form = DeclaredForm(visit, offer, posted(visit), initial=initial, groups=groups)
    if initial:
        form.page_title = say("page.sheets.new-npc" if initial["npc"] else "page.sheets.new-character")
    visit.screens.fit_sheet(visit, form)
    back, title = visit.url("sheets"), label(model, "new", kind)
    return form_page(
        visit, form, lambda values: CreateSheet.read({"kind": kind, "values": values}), back, title=title, saves=True
    )
