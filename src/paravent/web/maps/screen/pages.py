"""All that the screen's link opens. Nothing here reads a session or changes anything."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from paravent.engine.maps.fog.common_map import common_map, explored_in_common
from paravent.store.models import ScreenLink
from paravent.store.seats.screen_link import link_with_code
from paravent.story.attachments import AttachmentView
from paravent.story.markdown import to_html
from paravent.story.notes.note import NoteView
from paravent.web.auth.logins import TooManyGuesses, address_of, by_code
from paravent.web.auth.visit import View
from paravent.web.maps.blocks import blocks_response
from paravent.web.maps.data import Addresses, as_attribute, map_data
from paravent.web.maps.screen.content import Screen
from paravent.web.rendering.files import file_response
from paravent.web.rendering.responses import or_404, say
from paravent.web.rendering.tiles import tile_response


def _linked(view: Callable[Concatenate[HttpRequest, Screen, ...], HttpResponse]) -> View:
    @wraps(view)
    def with_screen(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
        try:
            link = by_code(address_of(request), code, link_with_code)
        except TooManyGuesses as refusal:
            return _page(429, cause=str(refusal))
        return view(request, Screen(link), **arguments) if link else _page(404, cause=say("page.screen.closed"))

    return require_safe(with_screen)


def _page(status: int, **context: object) -> HttpResponse:
    html = render_to_string("maps/screen/page.html", {"language": get_language(), "campaign": None, **context})
    return HttpResponse(html, status=status)


def _map_json(screen: Screen) -> SafeString | None:
    if not (known := screen.battle_map):
        return None
    tiles = screen.url("screen-tile", known.id, "0", "0", "0").removesuffix("0/0/0")
    addresses = Addresses(blocks=screen.url("screen-blocks", known.id), tiles=tiles, face=screen.face)
    return as_attribute(map_data(screen.campaign, screen.view, known, addresses))


def _note_html(screen: Screen) -> SafeString | None:
    def file(id: str) -> str | None:
        return screen.url("screen-file", id) if screen.public_view.get(AttachmentView, id) else None

    note = screen.handout
    return mark_safe(to_html(note.text, link=lambda name: None, file=file)) if isinstance(note, NoteView) else None


def _parts(screen: Screen) -> str:
    context = {"screen": screen, "campaign": screen.campaign, "data": _map_json(screen), "note": _note_html(screen)}
    return render_to_string("maps/screen/parts.html", context)


def stamp_of_screen(link: ScreenLink) -> str:
    """Changes with what it shows, and with nothing else."""
    return hashlib.sha256(_parts(Screen(link)).encode()).hexdigest()[:24]


@_linked
def page(request: HttpRequest, screen: Screen) -> HttpResponse:
    return _page(200, screen=screen, campaign=screen.campaign)


@_linked
def parts(request: HttpRequest, screen: Screen) -> HttpResponse:
    return HttpResponse(_parts(screen))


@_linked
def blocks(request: HttpRequest, screen: Screen, id: str) -> HttpResponse:
    return blocks_response(request, or_404(common_map(screen.members, id)))


@_linked
def tile(request: HttpRequest, screen: Screen, id: str, zoom: int, x: int, y: int) -> HttpResponse:
    return tile_response(request, screen.campaign, *or_404(explored_in_common(screen.members, id)), zoom, x, y)


@_linked
def portrait(request: HttpRequest, screen: Screen, id: str, file: str) -> HttpResponse:
    if screen.portraits.read_alone(id) != file:
        raise Http404
    return file_response(request, screen.campaign, file)


@_linked
def file(request: HttpRequest, screen: Screen, id: str) -> HttpResponse:
    """A picture that is on the screen now, alone or in a note."""
    shown, attachment = or_404(screen.handout), or_404(screen.public_view.get(AttachmentView, id))
    if attachment.media != "picture" or (
        id != shown.id and screen.url("screen-file", id) not in (_note_html(screen) or "")
    ):
        raise Http404
    return file_response(request, screen.campaign, id)
