"""A phone's tabs, and whose phone they lead to."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from paravent.web.games.extranet.phone_access import Phone, usual_phone
from paravent.web.pages.template_filters import icon
from paravent.web.rendering.responses import say

register = template.Library()

_TABS = {  # by the name of its address, each one's icon and label
    "phone": ("home", "page.home"),
    "phone-bank": ("coins", "extranet.screen.bank.title"),
    "phone-mail": ("mail", "extranet.screen.mail.title"),
    "phone-contacts": ("people", "extranet.screen.contacts.title"),
    "phone-inventory": ("crate", "extranet.screen.inventory.title"),
}


@register.simple_tag(takes_context=True)
def phone_in_tabs(context: template.Context) -> Phone | None:
    """A player keeps their tabs on the pages that belong to no phone, such as their notes."""
    visit = context["visit"]
    return context.get("phone") or (None if visit.seat.is_gm else usual_phone(visit))


@register.simple_tag
def phone_tabs(phone: Phone, at: str) -> SafeString:
    """Every live update draws them. A page that has no tab of its own belongs to the first."""
    current = next((name for name in reversed(_TABS) if at.startswith(name)), "phone")
    marks = {current: ' aria-current="true"' if current == "phone" != at else ' aria-current="page"'}
    counts = {"phone-mail": f'<b class="count">{unread}</b>'} if (unread := phone.unread) else {}
    links = (
        f'<a href="{phone.visit.url(name, phone.id)}"{marks.get(name, "")}>{label}{counts.get(name, "")}</a>'
        for name, label in _labels(get_language()).items()
    )
    return SafeString("\n  ".join(links))


@lru_cache
def _labels(language: str) -> dict[str, str]:
    return {name: format_html("{}{}", icon(drawing), say(key)) for name, (drawing, key) in _TABS.items()}
