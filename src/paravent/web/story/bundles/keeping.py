"""Keeping NPCs, a row or the house rules in the library."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse

from paravent.engine.model.entities import NPCS
from paravent.engine.model.house import House
from paravent.engine.model.views import CharacterView
from paravent.store.transfer.bundles import with_pictures
from paravent.store.transfer.kept_items import Kind, NameTaken, keep
from paravent.story.bundles.bundle import Bundle
from paravent.story.bundles.packing import pack_characters, pack_house_rules, pack_row
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.name_lists import choosable
from paravent.web.rendering.responses import go_to, say, way_back, words


@gm_only
def npcs(visit: Visit) -> HttpResponse:
    ticked = visit.request.POST.getlist("npc")
    found = choosable(visit, CharacterView, [NPCS], ticked)
    listed = [each for each in found.rows if each.npc]
    chosen = [each for each in listed if each.id in ticked]

    def pack() -> Bundle:
        if len(chosen) < len(set(ticked)):
            raise Refusal("engine.not-found")
        return pack_characters(visit.view, [each.id for each in chosen])

    kind: Kind = "npc" if len(chosen) == 1 else "group"
    name, title = chosen[0].name if kind == "npc" else "", say("page.library.keep-npcs")
    return _keep(
        visit, kind, name, pack, title=title, picks_npcs=True, npcs=listed, is_partial=found.is_partial, ticked=ticked
    )


@gm_only
def row(visit: Visit) -> HttpResponse:
    rules, table, key = visit.view.house(House), visit.request.GET.get("table", ""), visit.request.GET.get("key", "")
    if table not in rules.tables() or key not in rules.rows(table):
        raise Http404
    name = words(rules.title(table, key))
    return _keep(visit, "row", name, lambda: pack_row(visit.view, table, key), title=name)


@gm_only
def house(visit: Visit) -> HttpResponse:
    texts = {"title": say("page.library.keep-house"), "intro": say("page.library.only-changes")}
    return _keep(visit, "house", visit.campaign.name, lambda: pack_house_rules(visit.view), **texts)


def _keep(visit: Visit, kind: Kind, usual_name: str, pack: Callable[[], Bundle], **context: Any) -> HttpResponse:
    """A refusal shows the form again, and for a name that is taken, a button that replaces its item."""
    request, back = visit.request, way_back(visit.request, visit.url("library"))
    name, status = request.POST.get("name", "").strip() or usual_name, 200
    if request.method == "POST":
        try:
            document = with_pictures(visit.campaign, pack())
            item = keep(visit.seat, kind, name, document, replacing=request.POST.get("replacing", ""))
            return go_to(request, visit.url("library", kept=item.id, next=back))
        except Refusal as refusal:
            namesake = refusal.namesake if isinstance(refusal, NameTaken) else None
            status, context = 422, context | {"cause": words(refusal.message), "namesake": namesake}
    return visit.render("story/bundles/keep.html", status, name=name, back=back, **context)
