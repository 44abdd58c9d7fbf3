"""The game master's page: the webhook, the bot, and the state of each."""

from typing import Any

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language

from paravent.engine.secrets.owed import all_owed, owed_by_seat
from paravent.store.discord import outbox, setup, users
from paravent.store.discord.credentials import read_bot_token, read_webhook
from paravent.store.discord.setup import is_installed
from paravent.store.ledger.reading import viewpoint_of
from paravent.store.models import Campaign, DiscordSetup, Seat
from paravent.store.seats import discord_codes, listing, seating
from paravent.text.catalogue import LANGUAGES
from paravent.text.matching import alphabetical
from paravent.text.message import Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.name_lists import Asked, Choosable, page_of_seats
from paravent.web.hosting import permanent_origin

# It asks for no permission: a bot needs none to answer commands and to write in private.
_INVITATION = "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions=0"

_BUTTONS = {
    "test": setup.send_test,
    "skip": outbox.skip_backlog,
    "dismiss": setup.dismiss_troubles,
    "remove-webhook": setup.remove_webhook,
    "remove-bot": setup.remove_bot,
}
_WEBHOOK_STATES = {
    "": "page.discord.trying",
    "connected": "page.discord.webhook-connected",
    "unreachable": "page.discord.unreachable",
    "refused": "page.discord.webhook-refused",
    "needs-thread": "page.discord.needs-thread",
}
_BOT_STATES = _WEBHOOK_STATES | {"connected": "page.discord.bot-connected", "refused": "page.discord.bot-refused"}
_TROUBLES = {
    "refused": "page.discord.post-refused",
    "deleted": "page.discord.post-deleted",
    "repeated": "page.discord.post-repeated",
}


@gm_only
def page(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _drawn(visit)
    change = visit.request.POST.get("change", "")
    try:
        if change == "code":
            return redirect(visit.url("discord", code_for=_give_code(visit).id))
        _carry_out(visit, change)
    except Refusal as refusal:
        return _drawn(visit, 422, refusal=refusal.message, refused=change)
    return redirect(visit.url("discord"))


def _carry_out(visit: Visit, change: str) -> None:
    """Each may be sent twice, to the same effect."""
    campaign, sent = visit.campaign, visit.request.POST
    if change in _BUTTONS:
        _BUTTONS[change](campaign)
    elif change in LANGUAGES:
        setup.set_language(campaign, change)
    elif change == "webhook":
        webhook = read_webhook(sent.get("webhook", ""))
        _begin(campaign)
        setup.set_webhook(campaign, webhook)
    elif change == "bot":
        bot = read_bot_token(sent.get("token", ""))
        _begin(campaign)
        setup.set_bot(campaign, bot)
    else:
        raise BadRequest


def _players(campaign: Campaign) -> QuerySet[Seat]:
    """Those who may be given a code. It goes through the game master when the table has no public address."""
    return campaign.seats.filter(is_gm=False) if setup.setup_of(campaign).bot_id else Seat.objects.none()


def _choosable(visit: Visit, players: QuerySet[Seat]) -> Choosable[Seat]:
    if not (visit.view.is_crowded and players.exists()):
        return Choosable(sorted(players, key=lambda seat: alphabetical(seat.name)))
    typed, _, size = Asked.by(visit)
    found = listing.page(visit.campaign, listing.named(typed, listing.PLAYERS), typed, size=size + 1)
    return Choosable(found[:size], bool(typed or found[size:]))


def _give_code(visit: Visit) -> Seat:
    id = visit.request.POST.get("seat", "")
    seat = _players(visit.campaign).filter(id=id).first() if id.isalnum() else None  # PostgreSQL cannot look up a NUL
    if seat is None:
        raise Refusal("page.discord.cannot-link")
    discord_codes.ensure_code(seat)
    return seat


def _codes(visit: Visit) -> dict[str, Any]:
    players = _players(visit.campaign)
    seat = players.filter(id=visit.request.GET.get("code_for", "")).first()
    code = seat and discord_codes.code_of(seat)
    shown = {"code_seat": seat, "code": code and seating.spelt(code), "minutes": discord_codes.MINUTES}
    return {"players": _choosable(visit, players), **shown}


def _begin(campaign: Campaign) -> None:
    if not is_installed():
        raise Refusal("page.discord.not-installed")
    if not campaign.uses_discord:
        setup.set_language(campaign, get_language())


def _drawn(visit: Visit, status: int = 200, **context: Any) -> HttpResponse:
    general = {"is_installed": is_installed(), "has_links": bool(permanent_origin())} | _codes(visit)
    return visit.render("discord/campaign.html", status, **general, **_status(visit), **context)


@gm_only
def status(visit: Visit) -> HttpResponse:
    return visit.render("discord/status.html", **_status(visit))


def _status(visit: Visit) -> dict[str, Any]:
    """It holds no token, so that no template can show one."""
    campaign = visit.campaign
    found = setup.setup_of(campaign)
    page, pager = page_of_seats(visit, listing.ON_DISCORD) if visit.view.is_crowded else ([], None)
    known = users.known(campaign, [seat.id for seat in page] if pager else None)
    people = sorted(known, key=lambda pair: alphabetical(pair[0].name))
    return {
        "pager": pager,
        "channel": found.webhook_id and _described(_WEBHOOK_STATES, found.webhook_state),
        "bot": found.bot_id and _described(_BOT_STATES, found.bot_state),
        "bot_name": found.bot_name,
        "invitation": _INVITATION.format(found.bot_id),
        "backlog": outbox.backlog(campaign, outbox.CHANNEL),
        "troubles": [(_TROUBLES[trouble], entry, at) for trouble, entry, at in reversed(found.troubles)],
        "posts_language": found.language,
        "people": [(seat.name, bool(user.login), bool(user.trouble)) for seat, user in people],
    }


def _described(keys: dict[str, str], state: str) -> dict[str, Any]:
    return {
        "key": keys.get(state, keys[""]),
        "is_stopped": state not in ("", "connected"),
        "is_closed": state in setup.CLOSED,
    }


@gm_only
def warning(visit: Visit) -> HttpResponse:
    """Every page of a game master's fetches it."""
    found = setup.setup_of(visit.campaign)
    general = _warning_of(found) if visit.campaign.uses_discord else ""
    return visit.render("discord/warning.html", warning=general, untold=", ".join(_untold(visit, found)))


def _untold(visit: Visit, found: DiscordSetup) -> list[str]:
    """The players whom private messages do not reach, and who owe something that the channel cannot mention."""
    if not (found.bot_id and (seats := users.unreached(visit.campaign))):
        return []
    mentioned = {each.key for each in all_owed(visit.view.narrowed_to(""))} if found.webhook_id else set()
    untold = (seat for seat in seats if any(each.key not in mentioned for each in owed_by_seat(viewpoint_of(seat))))
    return sorted((seat.name for seat in untold), key=alphabetical)


def _warning_of(found: DiscordSetup) -> str:
    if not is_installed():
        return "page.discord.warning-not-installed"
    if found.webhook_state in setup.CLOSED:
        return "page.discord.warning-webhook"
    if found.bot_state in setup.CLOSED:
        return "page.discord.warning-bot"
    return "page.discord.warning-post" if found.troubles else ""
