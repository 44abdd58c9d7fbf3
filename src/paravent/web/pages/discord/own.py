"""Each seat's page: who they are on Discord."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect

from paravent.store.discord import setup, users
from paravent.store.discord.credentials import read_user_id
from paravent.store.seats import discord_codes, seating
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, seated


@seated
def page(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _drawn(visit)
    typed = visit.request.POST.get("user_id", "")
    try:
        _carry_out(visit, visit.request.POST.get("change", ""), typed)
    except Refusal as refusal:
        # Anything much longer than an id may be a token, pasted by mistake.
        return _drawn(visit, 422, refusal=refusal.message, typed=typed if len(typed) <= 32 else "")
    return redirect(visit.url("own-discord"))


def _carry_out(visit: Visit, change: str, typed: str) -> None:
    if change == "id":
        users.set_typed_id(visit.seat, read_user_id(typed))
    elif change == "unlink":
        users.unlink(visit.seat)
    elif change != "code":
        raise BadRequest
    elif not _may_link(visit):
        raise Refusal("page.discord.cannot-link")
    elif users.user_of(visit.seat).login:
        raise Refusal("discord.already-linked")
    else:
        discord_codes.ensure_code(visit.seat)


def _may_link(visit: Visit) -> bool:
    return not visit.seat.is_gm and bool(setup.setup_of(visit.campaign).bot_id)


def _drawn(visit: Visit, status: int = 200, **context: Any) -> HttpResponse:
    user, code = users.user_of(visit.seat), discord_codes.code_of(visit.seat)
    facts = {
        "has_channel": bool(setup.setup_of(visit.campaign).webhook_id),
        "may_link": _may_link(visit),
        "is_linked": bool(user.login),
        "has_id": bool(user.user_id),
        "user_name": user.user_name,
        "is_unreached": bool(user.trouble),
        "typed": user.user_id,
        "code": code and seating.spelt(code),
        "minutes": discord_codes.MINUTES,
    }
    return visit.render("discord/own.html", status, **facts | context)
