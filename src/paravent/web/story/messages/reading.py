"""Where a seat stopped reading the journal. Its browser says which entries have been on screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from paravent.engine.model.seats import Id
from paravent.store.ledger import journal, last_read
from paravent.store.ledger.journal import Post
from paravent.web.auth.visit import Visit, seated
from paravent.web.rendering.responses import or_404

MOST_COUNTED = 99
_IN_SIGHT = 3  # entries at the top of the journal, which need no link to be found


@dataclass(frozen=True)
class Place:
    unread: Sequence[Id]  # oldest first, and one more than are counted at most
    by_others: Sequence[Id]  # those of them that are news to this seat
    marked: Id  # the entry under which the mark is drawn
    is_far: bool

    @property
    def own(self) -> list[Id]:
        return [id for id in self.unread if id not in self.by_others]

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
        return Place(shown[:1], by_others=(), marked="", is_far=False)
    by_others = _by_others(visit, unread, posts)
    first = by_others[0] if by_others else ""
    is_far = bool(first) and first not in (shown[:_IN_SIGHT] if are_latest else shown)
    return Place(unread, by_others, visit.request.headers.get("X-Reading-Mark", first), is_far)


def _by_others(visit: Visit, ids: Sequence[Id], at_hand: Sequence[Post]) -> Sequence[Id]:
    """An entry only names its author, so a seat that shares its name with another is told of them all."""
    name, known = visit.seat.name, {post.id for post in at_hand}
    further = journal.posts_among(visit.campaign, visit.view.seat, [id for id in ids if id not in known])
    own = {post.id for post in (*at_hand, *further) if post.author == name}
    silent = {post.id for post in (*at_hand, *further) if post.is_silent}
    ids = [id for id in ids if id not in silent]
    if own.isdisjoint(ids) or visit.campaign.seats.filter(name=name).count() > 1:
        return ids
    return [id for id in ids if id not in own]


@require_POST
@seated
def mark_read(visit: Visit) -> HttpResponse:
    or_404(last_read.advance(visit.seat, visit.request.POST.get("entry", "")) or None)
    return trigger_client_event(HttpResponse(status=204), "changed", {"target": "body"})
