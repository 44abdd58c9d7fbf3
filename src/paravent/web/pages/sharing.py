"""Entries as a post for a forum or for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import get_language

from paravent.store.ledger import journal
from paravent.store.ledger.journal import Post
from paravent.story.messages.inline_rolls import with_totals
from paravent.story.outcomes import with_times
from paravent.text.posts import BBCODE, DISCORD, Markup
from paravent.web.auth.visit import Visit, seated
from paravent.web.hosting import permanent_origin
from paravent.web.rendering.responses import address, or_404

MOST_TICKED = 50


class Copies(NamedTuple):
    bbcode: str
    discord: str


def copies_of(posts: Sequence[Post]) -> Copies:
    """Whoever copies, a post holds only what anybody may read. Each entry has its link, if readers can open one."""
    return Copies(*("\n".join(_written(post, markup) for post in posts) for markup in (BBCODE, DISCORD)))


def _written(post: Post, markup: Markup) -> str:
    link = origin + address("permalink", post.id) if (origin := permanent_origin()) else ""
    lines = with_totals(post.public_lines, get_language())
    return markup.post(with_times(lines), link, get_language(), undone=post.undone)


@seated
def share(visit: Visit, entry: str) -> HttpResponse:
    """What an entry's menu fetches as it opens, so that pages need not hold every entry twice more."""
    post = journal.post(visit.campaign, visit.view.seat, entry)
    return visit.render("journal/copy.html", copy=copies_of([or_404(post if post and post.public_lines else None)]))


@seated
def ticked(visit: Visit) -> HttpResponse:
    ids = list(set(visit.request.GET.getlist("entry")))
    if len(ids) > MOST_TICKED:
        return visit.render("journal/ticked.html", limit=MOST_TICKED)
    posts = [post for post in journal.oldest_first(visit.campaign, visit.view.seat, ids) if post.public_lines]
    return visit.render("journal/ticked.html", count=len(posts), copy=copies_of(posts))
