"""Who each seat is on Discord: an id that was typed, or one that a code has linked."""

import hashlib
from collections.abc import Collection

from paravent.engine.model.seats import GM_ONLY
from paravent.store.database.locks import writing
from paravent.store.database.notifications import wake
from paravent.store.discord import outbox
from paravent.store.discord.setup import setup_of
from paravent.store.models import Campaign, DiscordControl, DiscordUser, Seat
from paravent.text.message import Refusal


def login_of(seat: Seat) -> str:
    """Changes with all that ends the seat's token: a new code, a new token or a new password."""
    return hashlib.sha256(f"{seat.login} {seat.account.password if seat.account else ''}".encode()).hexdigest()


def user_of(seat: Seat) -> DiscordUser:
    """A blank one if the seat has none. A link that has ended leaves no id behind."""
    user = DiscordUser.objects.filter(campaign=seat.campaign_id, seat=seat.id).first()
    return _without_ended_link(seat, user or DiscordUser(campaign_id=seat.campaign_id, seat=seat.id))


def _without_ended_link(seat: Seat, user: DiscordUser) -> DiscordUser:
    if user.login and user.login != login_of(seat):
        user.user_id = user.user_name = user.login = user.trouble = ""
    return user


def _within(field: str, ids: Collection[str] | None) -> dict[str, Collection[str]]:
    return {} if ids is None else {f"{field}__in": ids}


def known(campaign: Campaign, among: Collection[str] | None = None) -> list[tuple[Seat, DiscordUser]]:
    """The seats that can be mentioned."""
    users = {user.seat: user for user in DiscordUser.objects.filter(campaign=campaign, **_within("seat", among))}
    seats = Seat.objects.filter(campaign=campaign, **_within("id", among))
    seats = seats.select_related("campaign", "account").order_by("id")
    return [
        (seat, users[seat.id])
        for seat in seats
        if seat.id in users and _without_ended_link(seat, users[seat.id]).user_id
    ]


def linked(campaign: Campaign) -> list[tuple[Seat, DiscordUser]]:
    """The seats as which someone on Discord may read and act."""
    return [(seat, user) for seat, user in known(campaign) if user.login]


def unreached(campaign: Campaign) -> list[Seat]:
    """The linked seats whose last private message was refused."""
    troubled = DiscordUser.objects.filter(campaign=campaign).exclude(trouble="").values_list("seat", flat=True)
    return [seat for seat, user in known(campaign, list(troubled)) if user.login and user.trouble] if troubled else []


def linked_seat(campaign: Campaign, user_id: str) -> Seat | None:
    return next((seat for seat, user in linked(campaign) if user.user_id == user_id), None)


def set_typed_id(seat: Seat, user_id: str) -> None:
    with writing(seat.campaign):
        user = user_of(seat)
        if user.login:
            raise Refusal("discord.already-linked")
        user.user_id = user_id
        user.save()
        mention_if_owing(seat.campaign)


def mention_if_owing(campaign: Campaign) -> None:
    if setup_of(campaign).webhook_id:
        outbox.queue(campaign, outbox.CHANNEL, outbox.OWED)


def unlink(seat: Seat) -> None:
    with writing(seat.campaign):
        DiscordUser.objects.filter(campaign=seat.campaign_id, seat=seat.id).delete()
        DiscordControl.objects.filter(campaign=seat.campaign_id, seat=seat.id).delete()
        outbox.waiting(seat.campaign, seat.id).delete()
        wake(seat.campaign, [outbox.DISCORD_KEY])


def note_trouble(seat: Seat, trouble: str) -> None:
    """With none, private messages reach them again."""
    _note(seat, trouble=trouble)


def note_language(seat: Seat, language: str) -> None:
    _note(seat, language=language)


def _note(seat: Seat, **values: str) -> None:
    outdated = DiscordUser.objects.filter(campaign=seat.campaign_id, seat=seat.id).exclude(**values)
    if outdated.exists():
        with writing(seat.campaign):
            outdated.update(**values)
            if "trouble" in values:
                wake(seat.campaign, GM_ONLY)


def drop_ended_links(campaign: Campaign) -> None:
    """Otherwise items would pile up for a seat that has been removed, or that has changed hands."""
    with writing(campaign):
        lasting = [seat.id for seat, _ in linked(campaign)]
        ended = DiscordUser.objects.filter(campaign=campaign).exclude(login="").exclude(seat__in=lasting)
        ended.update(user_id="", user_name="", login="", trouble="")
        for to in outbox.with_items(campaign) - {outbox.CHANNEL, *lasting}:
            outbox.waiting(campaign, to).delete()
