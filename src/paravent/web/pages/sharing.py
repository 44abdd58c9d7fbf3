"""Entries as a post for a forum or for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import get_language

from paravent.store.ledger import journal
from paravent.store.ledger.journal import Post
from paravent.story.messages.inline_rolls import with_totals
from paravent.story.outcomes import with_times
from paravent.text.posts import BBCODE, DISCORD, packed
from paravent.web.auth.visit import Visit, seated
from paravent.web.hosting import permanent_origin
from paravent.web.rendering.responses import address, or_404

MOST_TICKED = 50


class Copies(NamedTuple):
    bbcode: str
    discord: list[str]  # one message after another


def copies_of(posts: Sequence[Post]) -> Copies:
    """Whoever copies, a post holds only what anybody may read. Each entry has its link, if readers can open one."""
    bbcode, discord, language = [], [], get_language()
    for post in posts:
        link = origin + address("permalink", post.id) if (origin := permanent_origin()) else ""
        lines = list(with_times(with_totals(post.public_lines, language)))
        bbcode.append(BBCODE.post(lines, link, language, undone=post.undone))
        discord += DISCORD.parts(lines, link, language, undone=post.undone)
    return Copies("\n".join(bbcode), packed(discord))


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
