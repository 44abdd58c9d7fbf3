"""The list of sheets, a sheet, and its forms."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from paravent.engine.builtin.field_display import display
from paravent.engine.builtin.sheet_edits import CreateSheet, EditSheet
from paravent.engine.model.base import Data, label
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms.declared import DeclaredForm, grouped
from paravent.web.forms.submission import form_page, posted


@seated
def sheets(visit: Visit) -> HttpResponse:
    others = [
        (name, label(kind, "kinds", name), sorted(visit.view.find(kind), key=lambda view: alphabetical(view["name"])))
        for name, kind in visit.system.sheets.items()
        if name != "character"
    ]
    own = [character for character in visit.characters if character["id"] in visit.seat.characters]
    rest = [character for character in visit.characters if character not in own]
    players, npcs = ([character for character in rest if bool(character.get("npc")) is npc] for npc in (False, True))
    return visit.render("sheets/list.html", own=own, players=players, npcs=npcs, others=others)


def _open(visit: Visit, id: str) -> tuple[type[Sheet], Data, list[str]]:
    """The kind of sheet, the seat's view of it, and the fields that the seat may edit."""
    view = visit.view.get(id, Sheet)
    if view is None:
        raise Http404
    sheet = visit.view.game.get(Sheet, id)
    return type(sheet), view, list(sheet.editable_by(visit.view.seat, visit.view.game))


@seated
def sheet(visit: Visit, id: str) -> HttpResponse:
    kind, view, editable = _open(visit, id)
    specs = describe(kind)

    def row(name: str) -> dict[str, Any]:
        spec = specs[name]
        wide = spec.many or spec.shape == "scores" or Mark.LONG in spec.marks
        value = display(visit.view.game, kind, spec, view[name])
        return {"name": name, "label": kind.label(name), "value": value, "wide": wide}

    filled = [name for name, spec in specs.items() if name != "name" and name in view and _is_telling(spec, view[name])]
    groups = [[row(name) for name in group] for group in grouped(filled, visit.screens.sheet_groups)]
    character = view if kind.kind == "character" else None
    return visit.render("sheets/sheet.html", sheet=view, character=character, groups=groups, editable=editable)


def _is_telling(spec: FieldSpec, value: Any) -> bool:
    if Mark.RARE in spec.marks and value == spec.default:
        return False
    return bool(value) or spec.shape == "number"


@seated
def edit(visit: Visit, id: str) -> HttpResponse:
    kind, view, editable = _open(visit, id)
    if not editable:
        raise PermissionDenied
    only = visit.request.POST.get("only")  # for a button that sets one field
    specs = [spec for spec in describe(kind).values() if spec.name in editable and only in (None, spec.name)]
    form = DeclaredForm(visit, kind, specs, posted(visit), stored=view, groups=visit.screens.sheet_groups)
    visit.screens.fit_sheet(visit, form)
    back = visit.url("sheet", id)
    return form_page(
        visit,
        form,
        lambda values: EditSheet.read({"target": id, "values": values, "seen": form.seen()}),
        back,
        title=view["name"],
        saves=True,
    )


@gm_only
def new(visit: Visit, kind: str) -> HttpResponse:
    model = visit.system.sheets.get(kind)
    if model is None:
        raise Http404
    initial, groups = {"npc": "npc" in visit.request.GET}, visit.screens.sheet_groups
    form = DeclaredForm(visit, model, describe(model).values(), posted(visit), initial=initial, groups=groups)
    if kind == "character":
        form.page_title = _("New NPC") if initial["npc"] else _("New character")
    visit.screens.fit_sheet(visit, form)
    back, title = visit.url("sheets"), label(model, "new", kind)
    return form_page(
        visit, form, lambda values: CreateSheet.read({"kind": kind, "values": values}), back, title=title, saves=True
    )
