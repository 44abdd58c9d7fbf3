"""The pages on which a game master types. No live update touches them, so none can take away what is being typed."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.base import Data
from paravent.engine.model.seats import PUBLIC
from paravent.store.ledger import writing
from paravent.store.ledger.reading import viewpoint_of
from paravent.story.evenings.draft import Item
from paravent.story.evenings.editing import MOST_CHARACTERS, RewordInRecap, WriteInRecap
from paravent.story.evenings.ending import EndSession, TitleEvening
from paravent.story.evenings.evening import EveningView
from paravent.story.evenings.publishing import drafting
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.submission import send
from paravent.web.rendering.responses import key_of, or_404, words
from paravent.web.story.evenings.pages import evening_at
from paravent.web.story.evenings.readers import names_of_keys, readers_in_words
from paravent.web.table.buttons import dangers_in_words


def _back(visit: Visit, evening: EveningView) -> str:
    return visit.url("evenings", serial=evening.serial)


def _page(visit: Visit, template: str, evening: EveningView, **context: Any) -> HttpResponse:
    return visit.render(template, evening=evening, back=_back(visit, evening), most=MOST_CHARACTERS, **context)


def _sent(visit: Visit, *names: str) -> Data:
    return {name: visit.request.POST[name] for name in names if name in visit.request.POST}


@gm_only
def title_or_end(visit: Visit, number: str) -> HttpResponse:
    evening, end = evening_at(visit, number), visit.system.commands.get(EndSession.do, EndSession)
    if visit.request.method != "POST":
        offer = visit.offer(end, evening=evening.number)
        return _page(visit, "story/evenings/title.html", evening, effects=offer.help, peril=dangers_in_words(offer))
    titling = TitleEvening.read({"evening": evening.number, **_changed_heading(visit)})
    if "end" not in visit.request.POST:
        return send(visit, titling, _back(visit, evening))
    with suppress(Unchanged):
        writing.act(visit.seat, titling, key_of(visit.request))
    visit.view = viewpoint_of(visit.seat)
    return send(visit, end.read({"evening": evening_at(visit, number).number}), _back(visit, evening))


def _changed_heading(visit: Visit) -> Data:
    """What was left as it was shown is not sent, since another game master may have changed it."""
    sent = visit.request.POST
    changed: Data = {
        name: sent[name] for name in ("name", "number") if sent.get(name) != sent.get(f"seen-{name}") and name in sent
    }
    with suppress(KeyError, ValueError):
        changed["number"] = int(changed["number"]) if changed["number"] else None
    return changed


def _item_at(visit: Visit, evening: EveningView) -> Item:
    return or_404(drafting(visit.view, evening).draft.item(visit.request.GET.get("item", "")))


@gm_only
def write(visit: Visit, number: str) -> HttpResponse:
    evening, sent = evening_at(visit, number), visit.request.POST
    if visit.request.method == "POST":
        everyone = sent.get("readers") == "everyone"
        ticked = {"everyone": everyone, "to": () if everyone else sent.getlist("to"), "first": "first" in sent}
        action = WriteInRecap.read({"evening": evening.number, **_sent(visit, "item", "text", "seen"), **ticked})
        return send(visit, action, _back(visit, evening))
    item = _item_at(visit, evening) if "item" in visit.request.GET else None
    form = or_404(item.forms[0] if item.added else None) if item else None
    audience = form.audience if form else PUBLIC
    return _page(
        visit,
        "story/evenings/write.html",
        evening,
        item=item,
        text=form.text if form else "",
        everyone=audience == PUBLIC,
        choices=[(each, each.id in audience) for each in visit.characters if not each.npc or each.id in audience],
    )


@gm_only
def reword(visit: Visit, number: str) -> HttpResponse:
    evening = evening_at(visit, number)
    if visit.request.method == "POST":
        fields = _sent(visit, "item", "readers", "based_on", "text", "seen")
        return send(visit, RewordInRecap.read({"evening": evening.number, **fields}), _back(visit, evening))
    item, audience = _item_at(visit, evening), tuple(visit.request.GET.get("readers", "").split())
    drafted, own = item.drafted_for(audience), item.rewording_for(audience)
    or_404(drafted or own)
    proposed = " ".join(map(words, drafted.sentences)) if drafted else ""
    return _page(
        visit,
        "story/evenings/reword.html",
        evening,
        item=item,
        keys=" ".join(audience),
        readers=readers_in_words(audience, names_of_keys(visit)),
        proposed=proposed,
        text=own.text if own else proposed,
        seen=own.text if own else "",
        based_on=item.version_for(audience),
    )
