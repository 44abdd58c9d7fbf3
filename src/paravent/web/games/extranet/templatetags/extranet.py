"""What staff read of hackers, and the long lists of a phone."""

import time
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from paravent.store.ledger.journal import Post
from paravent.text.message import Message, Value

register = template.Library()

_ROOM = 20_000  # rows: some 20 MB, and the first pages of 300 phones
_drawn: dict[bytes, str] = {}
_ON_HACKERS = {
    f"extranet.line.{key}"
    for key in (
        *("point", "hack-roll", "may-retry", "may-pick", "takes-mails", "theft-refunded"),
        *("vulnerability", "gives-vulnerability", "vulnerability-gone", "failures", "consequence"),
    )
}
_DEALINGS = {f"extranet.line.{key}" for key in ("paid", "mail", "reads")}


@register.filter
def without_points(post: Post) -> Post:
    """A payment or a mail that earns a hacker a point must look like any other: a fold would single them out."""
    if not any(line.message.key in _DEALINGS for line in post.lines):
        return post
    return replace(post, lines=[line for line in post.lines if line.message.key != "extranet.line.point"])


@register.filter
def names_a_hacker(post: Post) -> bool:
    """Staff read such an entry only once they have unfolded it, since a victim may be standing by."""
    return any(_is_on_a_hacker(line.message) for line in post.lines)


def _is_on_a_hacker(value: Value) -> bool:
    # A line may quote another, as that of a prompt which is let pass does.
    return isinstance(value, Message) and (value.key in _ON_HACKERS or any(map(_is_on_a_hacker, value.values.values())))


@register.simple_tag(takes_context=True)
def rows_of(context: template.Context, name: str, variable: str, rows: Iterable[object]) -> SafeString:
    """Draws a template for each row, once: a page is fetched again for one new row in thirty.

    The template gets nothing but the row and the campaign, and the key holds all of that, so none is ever stale.
    """
    assert context.template
    each, campaign, parts = context.template.engine.get_template(name), context["campaign"], []
    hour = time.time() // 3_600  # a date shows its year once that is past
    setting = name, campaign.id, campaign.time_zone, get_language(), hour
    for row in rows:
        key = blake2b(repr((setting, row)).encode(), digest_size=16).digest()
        if (html := _drawn.get(key)) is None:
            if len(_drawn) >= _ROOM:
                _drawn.clear()
            html = _drawn[key] = each.render(context.new({variable: row, "campaign": campaign, "visit": True}))
        parts.append(html)
    return mark_safe("".join(parts))
