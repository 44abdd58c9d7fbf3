"""Template tags for users' Markdown, and for the notes that link to a page."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.attachments import AttachmentView
from paravent.story.markdown import to_html
from paravent.story.notes.links import link_finder, linking_to
from paravent.story.notes.note import WrittenView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say

register = template.Library()


@register.simple_tag(takes_context=True)
def markdown(
    context: template.Context, text: str, within: WrittenView | None = None, reader: Viewpoint | None = None
) -> SafeString:
    """`within` is the note that holds the text. `reader` lets a game master see it as someone else does."""
    visit: Visit = context["visit"]
    viewpoint = reader or visit.view
    find = link_finder(viewpoint, within)

    def link(name: str) -> str | None:
        target = find(name)
        return visit.url(target.kind, target.id) if target else None

    def file(id: str) -> str | None:
        return visit.url("file", id) if visit.view.get(AttachmentView, id) else None

    title = say("page.notes.gm-only") if viewpoint.seat.is_gm else ""
    html = to_html(text, link=link, file=file, passage_title=title)
    return format_html('<div class="markdown">{}</div>', mark_safe(html))


@register.inclusion_tag("story/notes/links_here.html", takes_context=True)
def links_here(context: template.Context, id: str) -> dict[str, Any]:
    visit: Visit = context["visit"]
    return {"campaign": visit.campaign, "notes": linking_to(visit.view, id)}
