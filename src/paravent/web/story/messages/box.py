"""The box that does both talk and dice, and the page on which an author edits their words."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from paravent.store.ledger.writing import digest_of
from paravent.story.messages.actions import Say
from paravent.story.messages.stored_message import MessageView
from paravent.story.messages.typed_text import read_typed
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.submission import send
from paravent.web.rendering.responses import or_404, way_back


@require_POST
@seated
def say(visit: Visit) -> HttpResponse:
    or_404(visit.system.commands.get(Say.do))
    form = visit.request.POST
    text, readers = form.get("words", ""), form.getlist("reader")
    if "roll" in form:
        text += f"\n/r {form['roll']}"
    to = readers if readers or "whisper" in form else None
    action = Say.read({"text": text, "actor": form.get("speaker") or None, "to": to})
    response = send(visit, action, visit.url("table"))
    if formulas := [roll.formula.text for roll in read_typed(action.text).rolls if not roll.inline]:
        trigger_client_event(response, "rolled", {"formula": formulas[-1], "target": "body"})
    return response


def people_in_box(visit: Visit) -> dict[str, Any]:
    known = sorted(visit.characters, key=lambda each: bool(each.npc))
    speakers = [each for each in known if visit.view.seat.plays(each.id)]
    version = digest_of([(each.id, each.name, each.hidden, each.npc) for each in known], visit.seat.characters)[:16]
    readers = [each for each in known if visit.seat.is_gm or each.id not in visit.seat.characters]
    return {"speakers": speakers, "readers": readers, "version": version}


@seated
def people(visit: Visit) -> HttpResponse:
    or_404(visit.system.commands.get(Say.do))
    return people_if_changed(visit, visit.request.GET.get("version", ""))


def people_if_changed(visit: Visit, version: str) -> HttpResponse:
    """The lists are drawn again only when they have changed, since one may be open under a finger."""
    lists = people_in_box(visit)
    if lists["version"] == version:
        return HttpResponse(status=204)
    return visit.render("story/messages/people.html", **lists)


@seated
def edit(visit: Visit, entry: str) -> HttpResponse:
    said = visit.view.get(MessageView, entry)
    said = or_404(said if said and said.editable else None)
    back = way_back(visit.request, visit.url("journal", at=entry))
    return visit.render("story/messages/edit.html", said=said, has_dice=bool(read_typed(said.text).rolls), back=back)
