"""The list of sheets, a sheet, and its forms."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from paravent.engine.builtin.sheet_edits import CreateSheet, EditSheet
from paravent.engine.corrections.correct import Correct
from paravent.engine.model.base import Data, label
from paravent.engine.model.entities import NPCS, PLAYED
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.model.views import CharacterView, SheetView, View
from paravent.engine.offers.offer import offer_to_create, offer_to_edit
from paravent.text.matching import alphabetical
from paravent.text.message import Value
from paravent.text.name_index import NameSearch, index_text
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms.declared import DeclaredForm, grouped
from paravent.web.forms.name_lists import page_of_characters
from paravent.web.forms.submission import form_page, posted
from paravent.web.rendering.responses import or_404, say


@seated
def sheets(visit: Visit) -> HttpResponse:
    kinds = {name: kind for name, kind in visit.system.sheets.items() if name != "character"}
    others = [(name, label(kind, "kinds", name), _by_name(visit.view.all_shown(kind))) for name, kind in kinds.items()]
    if visit.view.is_crowded:
        return _crowded_sheets(visit, others)
    own = [character for character in visit.characters if character.id in visit.seat.characters]
    rest = [character for character in visit.characters if character.id not in visit.seat.characters]
    players, npcs = [each for each in rest if not each.npc], [each for each in rest if each.npc]
    return visit.render("sheets/list.html", own=own, players=players, npcs=npcs, others=others)


def _crowded_sheets(visit: Visit, others: list[tuple[str, Value, list[View]]]) -> HttpResponse:
    """The players' characters and the NPCs are side by side, and their pages turn together."""
    (players, of_players), (npcs, of_npcs) = (page_of_characters(visit, CharacterView, [key]) for key in (PLAYED, NPCS))
    pager, search = max(of_players, of_npcs, key=lambda each: each.total), NameSearch.typed(of_players.asked.typed)
    found = [
        (kind, title, [each for each in views if search.finds(index_text(each.shown["name"]))])
        for kind, title, views in others
    ]
    is_needed = pager.total or not any(views for *_, views in found)
    return visit.render(
        "sheets/list.html", players=players, npcs=npcs, others=found, pager=pager, hides_pager=not is_needed
    )


def _by_name(sheets: list[View]) -> list[View]:
    return sorted(sheets, key=lambda sheet: alphabetical(sheet.shown["name"]))


@seated
def sheet(visit: Visit, id: str) -> HttpResponse:
    view = or_404(visit.view.get(SheetView, id))
    kind, shown = view.declaration, view.shown
    specs = describe(kind)

    def row(name: str) -> dict[str, Any]:
        spec = specs[name]
        wide = spec.many or spec.shape == "scores" or Mark.LONG in spec.marks
        value = visit.view.display(kind, spec, shown[name])
        return {"name": name, "label": kind.label(name), "value": value, "wide": wide}

    filled = [name for name in specs if name != "name" and name in view and _is_telling(specs[name], shown[name])]
    groups = [[row(name) for name in group] for group in grouped(filled, visit.screens.sheet_groups)]
    character = view if kind.kind == "character" else None
    return visit.render("sheets/sheet.html", sheet=view, character=character, groups=groups, editable=view.editable)


def _is_telling(spec: FieldSpec, value: Any) -> bool:
    if Mark.RARE in spec.marks and value == spec.default:
        return False
    return bool(value) or spec.shape == "number"


@seated
def edit(visit: Visit, id: str) -> HttpResponse:
    view = or_404(visit.view.get(SheetView, id))
    if not view.editable:
        raise PermissionDenied
    only = visit.request.POST.getlist("only") or None  # for a button that sets one field
    form = DeclaredForm(visit, offer_to_edit(visit.view, id), posted(visit), only=only, stored=view.shown)
    if Correct.do in visit.view.commands():
        form.preamble = say("page.sheets.correct-instead")

    def save(values: Data) -> EditSheet:
        return EditSheet.read({"target": id, "values": values, "seen": form.seen()})

    return form_page(visit, form, save, visit.url("sheet", id), title=view.name)


@gm_only
def new(visit: Visit, kind: str) -> HttpResponse:
    model = or_404(visit.system.sheets.get(kind))
    initial = {"npc": "npc" in visit.request.GET} if kind == "character" else {}
    form = DeclaredForm(visit, offer_to_create(visit.view, model), posted(visit), initial=initial)
    back, title = visit.url("sheets"), label(model, "new", "npc" if initial.get("npc") else kind)
    return form_page(visit, form, lambda values: CreateSheet.read({"kind": kind, "values": values}), back, title=title)
