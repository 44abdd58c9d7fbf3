"""The page of one note or file: whom to show it to, who has it, and its title."""

from typing import NamedTuple

from django.http import HttpResponse, QueryDict

from paravent.engine.model.views import CharacterView
from paravent.store.seats import listing
from paravent.story.attachments import OwnAttachmentView
from paravent.story.handouts.files import RetitleFile
from paravent.story.handouts.showing import HandoutView, Show, item_key
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.name_lists import Choosable, choosable
from paravent.web.forms.submission import posted, send
from paravent.web.rendering.responses import or_404, way_back, words
from paravent.web.story.handouts.items import Item, item_of


class Recipient(NamedTuple):
    id: str
    name: str
    players: list[str]  # those whose name is not the character's


@seated
def handout(visit: Visit, id: str) -> HttpResponse:
    item, back, cause = or_404(item_of(visit, id)), way_back(visit.request, visit.url("handouts")), ""
    if (form := posted(visit)) is not None:
        try:
            return _send(visit, item, form, back)
        except Refusal as refusal:
            cause = words(refusal.message)
    item.handouts = visit.view.find(HandoutView, item_key(id))
    return visit.render(
        "story/handouts/item.html",
        422 if cause else 200,
        item=item,
        own_file=visit.view.get(OwnAttachmentView, id),
        recipients=_recipients(visit) if visit.seat.is_gm else None,
        ticked=visit.request.POST.getlist("to"),
        cause=cause,
        back=back,
    )


def _send(visit: Visit, item: Item, form: QueryDict, back: str) -> HttpResponse:
    fields = {"file" if item.file else "note": item.view.id, "caption": form.get("caption", "")}
    if "retitle" in form:
        return send(visit, RetitleFile.read(fields), visit.url("handout", item.view.id, next=back))
    return send(visit, Show.read(fields | {"everyone": "everyone" in form, "to": form.getlist("to")}), back)


def _recipients(visit: Visit) -> Choosable[Recipient]:
    """The players' characters, and any other that a player has been given."""
    found = choosable(visit, CharacterView, chosen=visit.request.POST.getlist("to"))
    players: dict[str, list[str]] = {}
    for seat in listing.playing(visit.campaign, [each.id for each in found.rows]):
        for id in () if seat.is_gm else seat.characters:
            players.setdefault(id, []).append(seat.name)
    rows = [
        Recipient(each.id, each.name, [name for name in players.get(each.id, ()) if name != each.name])
        for each in found.rows
        if each.id in players or not each.npc
    ]
    return Choosable(rows, found.is_partial)
