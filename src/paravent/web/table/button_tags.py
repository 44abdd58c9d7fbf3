"""The button of one action, for a template that needs nothing worked out for it."""

import json
from typing import Any

from django.template import Context, Library

from paravent.text.message import Value
from paravent.web.table.buttons import Button, dangers_in_words, key_for, menu

register = Library()
_button_tag = register.inclusion_tag("forms/offer.html", takes_context=True)


@_button_tag
def tap(
    context: Context, do: str, style: str = "", label: Value = "", *, named: bool = True, **fields: Any
) -> dict[str, Any]:
    """Sends the action, without asking the rules first. The second of its kind on a page cannot be `named` alike."""
    visit = context["visit"]
    kind = visit.system.commands[do]
    id = "-".join([do, *map(str, fields.values())]) if named else ""
    peril = dangers_in_words(visit.offer(kind, **fields)) if kind.passes_time else ""
    url, key = visit.url("do", do), key_for(visit, do)
    button = Button(label or kind.title(), url, json.dumps(fields), id, peril=peril, key=key)
    return {"offer": button, "style": style}


@_button_tag
def form_link(context: Context, do: str, style: str = "", **fields: str) -> dict[str, Any]:
    """Leads to the action's form, with these fields filled in."""
    visit = context["visit"]
    url = visit.url("do", do, **{name: value for name, value in fields.items() if value})
    return {"offer": Button(visit.system.commands[do].title(), url), "style": style}


@_button_tag
def tap_or_link(context: Context, do: str, style: str = "", **fields: str) -> dict[str, Any]:
    """Whichever its offer calls for; nothing where it does not apply, or is not this seat's to send."""
    return {"offer": next(iter(menu(context["visit"], [do], **fields)), None), "style": style}
