"""A message, the box in which it is written, and where the reader stopped."""

from collections.abc import Sequence
from typing import Any

from django.template import Context, Library
from django.utils.translation import get_language

from paravent.store.ledger.journal import Post
from paravent.story.messages.inline_rolls import runs_of
from paravent.story.messages.stored_message import MessageView
from paravent.story.messages.wording import CHANGES, EDITED, WITHDRAWN
from paravent.text.message import Value
from paravent.web.story.messages.box import people_in_box
from paravent.web.story.messages.reading import Place, place_in

register = Library()


@register.inclusion_tag("story/messages/box.html", takes_context=True)
def message_box(context: Context) -> dict[str, Any]:
    """Back from real dice, it is told what went through, and so knows whether to keep its text."""
    visit = context["visit"]
    sent = visit.view.get(MessageView, visit.request.GET.get("done", ""))
    return {"visit": visit, "campaign": visit.campaign, "sent": sent, **people_in_box(visit)}


@register.simple_tag(takes_context=True)
def reading_place(context: Context, posts: Sequence[Post]) -> Place:
    return place_in(context["visit"], posts, are_latest=not context.get("newer"))


@register.simple_tag
def message_parts(post: Post) -> dict[str, Any]:
    said, *rolls = post.lines
    key, values, runs = said.message.key, said.message.values, runs_of(post.lines, get_language())
    return {"who": values["who"], "runs": runs, "edited": key == EDITED, "withdrawn": key == WITHDRAWN, "rolls": rolls}


@register.filter
def changed_message(post: Post) -> Value:
    """The id of the message that this entry edits, withdraws or restores."""
    line = post.lines[0].message
    return line.values["entry"] if line.key in CHANGES else ""
