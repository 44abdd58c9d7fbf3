"""The rows of a statement and of a mailbox. Each phone has dozens of its own, too many to draw by a template."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from django import template
from django.template.defaultfilters import truncatechars
from django.utils.safestring import SafeString

from paravent.store.models import Campaign
from paravent.systems.extranet.views import DeliveryView, StatementLine
from paravent.web.games.extranet.phone_access import Phone
from paravent.web.rendering.figures import Figures
from paravent.web.rendering.responses import say, words

register = template.Library()

_LONGEST_LIST = 60  # characters, of those to whom a mail went


@register.simple_tag
def payment_rows(rows: Iterable[StatementLine], campaign: Campaign) -> SafeString:
    figures = Figures(campaign)
    return SafeString("".join(_payment(row.shown, figures) for row in rows))


def _payment(row: Mapping[str, Any], figures: Figures) -> str:
    theft = say("extranet.reason.theft") if row.get("reason") == "theft" else ""
    notes = figures.moment(row["at"]), theft, row.get("memo")
    style, sign, balance = ("", "−", "payer_balance") if "payer" in row else (" gain", "+", "payee_balance")
    return (
        f"<li><span><b>{escape(_other_party(row))}</b> <small>{escape(' · '.join(filter(None, notes)))}</small></span> "
        f'<span class="amount{style}"><b>{sign}{figures.number(row["amount"])}</b>'
        f"<small>{figures.number(row[balance])}</small></span></li>\n"
    )


def _other_party(row: Mapping[str, Any]) -> str:
    if not row.get("reason"):
        return say("extranet.screen.bank.debit")
    name = ("payer" in row and row.get("payee_name")) or ("payee" in row and row.get("payer_name"))
    return name or say(f"extranet.reason.{row['reason']}")


@register.simple_tag
def delivery_rows(rows: Iterable[DeliveryView], readers: Mapping[str, Sequence[str]], phone: Phone) -> SafeString:
    """`readers` are those of the threads in which this character wrote last."""
    mailbox, figures = phone.visit.url("phone-mail", phone.id), Figures(phone.visit.campaign)
    to = say("extranet.field.to")
    unread = ' class="unread"', f'<span class="badge accent">{say("extranet.screen.mail.unread")}</span>'

    def drawn(row: Mapping[str, Any]) -> str:
        names, subject = ", ".join(readers.get(row["thread"], ())), row["subject"]
        who = f"{to} {_shortened(names)}" if names else row["author"]
        style, badge = unread if row["unread"] else ("", "")
        return (
            f'<li{style}><a href="{mailbox}/{escape(row["thread"])}"><b>{escape(words(subject))}</b>'
            f"<small>{escape(who)} · {figures.moment(row['at'])}</small></a>{badge}</li>\n"
        )

    return SafeString("".join(drawn(row.shown) for row in rows))


def _shortened(names: str) -> str:
    return names if len(names) <= _LONGEST_LIST else truncatechars(names, _LONGEST_LIST)
