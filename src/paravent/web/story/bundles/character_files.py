"""Saving a character to a file, and bringing one in."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from paravent.engine.model.views import CharacterView
from paravent.store.transfer.bundles import bring_in, propose, with_pictures
from paravent.story.bundles.document import FILE_MEGABYTES, read_character_file, written
from paravent.story.bundles.packing import pack_characters
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.submission import done
from paravent.web.rendering.responses import go_to, key_of, or_404, say, words


@seated
def download(visit: Visit, id: str) -> HttpResponse:
    character = or_404(visit.view.get(CharacterView, id))
    if not visit.view.seat.plays(id):
        raise PermissionDenied(say("engine.not-yours"))
    text = written(with_pictures(visit.campaign, pack_characters(visit.view, [id])))
    name = f"{slugify(character.name, allow_unicode=True) or 'paravent'}.{visit.system.id}.json"
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(text, "application/json; charset=utf-8", headers=headers | {"Cache-Control": "no-store"})


@seated
def upload(visit: Visit) -> HttpResponse:
    """A game master brings the character in. A player proposes it."""
    if visit.system.live_action and not visit.seat.is_gm:
        raise PermissionDenied
    cause = ""
    if visit.request.method == "POST":
        try:
            return _take(visit)
        except Refusal as refusal:
            cause = words(refusal.message)
    return visit.render("story/bundles/upload.html", 422 if cause else 200, cause=cause, megabytes=FILE_MEGABYTES)


def _take(visit: Visit) -> HttpResponse:
    file, key = visit.request.FILES.get("file"), key_of(visit.request)
    document = read_character_file(file.read(FILE_MEGABYTES * 10**6 + 1) if file else b"")
    if visit.seat.is_gm:
        return done(visit, bring_in(visit.seat, document, key), visit.url("sheets"))
    propose(visit.seat, document, key)
    return go_to(visit.request, visit.url("make-character"))
