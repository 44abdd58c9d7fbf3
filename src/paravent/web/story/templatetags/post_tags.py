"""The entries of a journal, each drawn once for all the seats that see it alike."""

import time
from collections.abc import Hashable

from django.conf import settings
from django.template import Context, Library
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from paravent.store.ledger.journal import Post
from paravent.web.story.portraits.tags import portrait

register = Library()

_MOST_KEPT = 400
_drawn: dict[Hashable, SafeString] = {}


@register.simple_tag(takes_context=True)
def post_setting(context: Context) -> Hashable:
    """All that `journal/post.html` and its inclusions read of the page, whatever the entry."""
    visit, campaign, request = context.get("visit"), context["campaign"], context["request"]
    return (
        (campaign.id, campaign.system_id, campaign.time_zone),
        (settings.HOSTING.public_origin, settings.HOSTING.permanent_origin),
        (bool(visit), bool(visit and visit.seat.is_gm), request.user.is_authenticated),
        (context.get("brief"), context.get("quoted"), context.get("pinned") is None),
        (get_language(), request.COOKIES.get("arithmetic") == "open", request.resolver_match.url_name == "journal"),
        time.time() // 3_600,  # a date shows its year once that is past
    )


@register.simple_tag(takes_context=True)
def drawn_post(context: Context, post: Post, setting: Hashable) -> SafeString:
    marks = post.id == context.get("opens_at"), post.id in (context.get("pinned") or ())
    key = post.digest, setting, marks, portrait(context, post.speaker)
    if (html := _drawn.get(key)) is None:
        if len(_drawn) >= _MOST_KEPT:
            _drawn.clear()
        assert context.template
        with context.push(post=post):
            html = _drawn[key] = context.template.engine.get_template("journal/post.html").render(context)
    return html
