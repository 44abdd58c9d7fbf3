"""Where a seat stopped reading the journal. Its browser says which entries have been on screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from paravent.engine.model.seats import Id
from paravent.store.ledger import last_read
from paravent.store.ledger.journal import Post
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import or_404

MOST_COUNTED = 99
_IN_SIGHT = 3  # entries at the top of the journal, which need no link to be found


@dataclass(frozen=True)
class Place:
    unread: Sequence[Id]  # oldest first, and one more than are counted at most
    marked: Id  # the entry under which the mark is drawn
    is_far: bool

    @property
    def is_counted(self) -> bool:
        return len(self.unread) <= MOST_COUNTED


def place_in(visit: Visit, posts: Sequence[Post], *, are_latest: bool) -> Place:
    """A page that is drawn again names its mark, which thus stays put while the person reads on."""
    shown = [post.id for post in posts]
    if are_latest and visit.seat.last_read in shown:
        unread: list[Id] | None = shown[: shown.index(visit.seat.last_read)][::-1]
    else:
        unread = last_read.unread(visit.seat, MOST_COUNTED + 1)
    if unread is None:
        return Place(shown[:1], marked="", is_far=False)
    first = unread[0] if unread else ""
    is_far = len(unread) > _IN_SIGHT if are_latest else bool(first) and first not in shown
    return Place(unread, visit.request.headers.get("X-Reading-Mark", first), is_far)


@require_POST
@seated
def mark_read(visit: Visit) -> HttpResponse:
    or_404(last_read.advance(visit.seat, visit.request.POST.get("entry", "")) or None)
    return trigger_client_event(HttpResponse(status=204), "changed", {"target": "body"})
