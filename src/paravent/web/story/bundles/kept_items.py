"""The library's page, and using, renaming and removing what it holds."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from paravent.store.ledger.writing import act, digest_of
from paravent.store.models import KeptItem
from paravent.store.transfer import kept_items
from paravent.store.transfer.bundles import bring_in
from paravent.story.bundles.bundle import Bundle
from paravent.story.bundles.document import read
from paravent.story.bundles.house_rules import UseHouseRules, WouldReplace, changes_from
from paravent.text.matching import alphabetical
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.submission import done
from paravent.web.rendering.responses import go_to, key_of, or_404, say, way_back, words


@gm_only
def library(visit: Visit) -> HttpResponse:
    return _page(visit)


def _page(visit: Visit, cause: str = "") -> HttpResponse:
    items = sorted(kept_items.items_of(visit.seat), key=lambda item: alphabetical(item.name))
    titles = {
        "npc": say("page.sheets.npcs"),
        "group": say("page.library.groups"),
        "row": say("page.library.rows"),
        "house": say("page.house.title"),
    }
    sections = [(kind, title, [item for item in items if item.kind == kind]) for kind, title in titles.items()]
    return visit.render(
        "story/bundles/library.html",
        422 if cause else 200,
        cause=cause,
        sections=sections,
        all_items=items,
        kept=next((item for item in items if item.id == visit.request.GET.get("kept")), None),
        back=way_back(visit.request, visit.url("sheets")),
    )


def _item(visit: Visit, id: str) -> KeptItem:
    return or_404(kept_items.items_of(visit.seat).filter(id=id).first())


@gm_only
def manage(visit: Visit, id: str) -> HttpResponse:
    item, name = _item(visit, id), visit.request.POST.get("name", "")
    if visit.request.method != "POST":
        return visit.render("story/bundles/item.html", item=item, name=item.name)
    try:
        kept_items.rename(visit.seat, item, name)
    except Refusal as refusal:
        return visit.render("story/bundles/item.html", 422, item=item, name=name, cause=words(refusal.message))
    return go_to(visit.request, visit.url("library"))


@require_POST
@gm_only
def remove(visit: Visit, id: str) -> HttpResponse:
    kept_items.remove(visit.seat, id)
    return go_to(visit.request, visit.url("library"))


@require_POST
@gm_only
def use(visit: Visit, id: str) -> HttpResponse:
    try:
        return _use(visit, _item(visit, id))
    except Refusal as refusal:
        return _page(visit, words(refusal.message))


def _use(visit: Visit, item: KeptItem) -> HttpResponse:
    document = read(item.json)
    if not document.bundle.characters:
        return _use_rules(visit, item, document.bundle)
    entry = bring_in(visit.seat, document, key_of(visit.request), hidden="in_sight" not in visit.request.POST)
    return done(visit, entry, visit.url("sheets"))


def _use_rules(visit: Visit, item: KeptItem, bundle: Bundle) -> HttpResponse:
    """A row that is new to the campaign is added at once. Anything else is shown first, and again if it has changed."""
    key, seen = key_of(visit.request), visit.request.POST.get("seen")
    if item.kind == "row" and seen is None:
        try:
            return done(visit, act(visit.seat, UseHouseRules(bundle=bundle, only_adding=True), key), visit.url("house"))
        except WouldReplace:
            pass
    changes = changes_from(visit.view, bundle)
    if seen == (digest := digest_of(repr(changes))):
        return done(visit, act(visit.seat, UseHouseRules(bundle=bundle), key), visit.url("house"))
    return visit.render("story/bundles/changes.html", item=item, changes=changes, seen=digest, stale=seen is not None)
