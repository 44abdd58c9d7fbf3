"""The one-time code by which someone on Discord proves that a seat is theirs."""

import time

from paravent.store.database.locks import writing
from paravent.store.discord import outbox, users
from paravent.store.models import Campaign, DiscordUser, Seat
from paravent.store.seats import seating

MINUTES = 15


def new_code(seat: Seat) -> None:
    """It takes the place of any earlier one."""
    with writing(seat.campaign):
        user = users.user_of(seat)
        user.code, user.code_login = seating.new_code(), users.login_of(seat)
        user.code_expires = int(time.time()) + 60 * MINUTES
        user.save()


def ensure_code(seat: Seat) -> None:
    """A second tap must not end the code that the first one showed."""
    if not code_of(seat):
        new_code(seat)


def code_of(seat: Seat) -> str:
    """Empty once it has been used or has expired."""
    user = users.user_of(seat)
    is_valid = user.code_login == users.login_of(seat) and time.time() < user.code_expires
    return (is_valid and user.code) or ""


def link(campaign: Campaign, typed: str, user_id: str, user_name: str) -> Seat | None:
    """None if the code opens nothing. Someone who was linked to another seat of the campaign leaves that one."""
    with writing(campaign):
        asking = DiscordUser.objects.filter(campaign=campaign, code=seating.as_stored(typed)).values("seat")
        seat = Seat.objects.filter(campaign=campaign, id__in=asking).select_related("campaign", "account").first()
        if seat is None or not code_of(seat):
            return None
        for each in filter(None, (users.linked_seat(campaign, user_id), seat)):
            users.unlink(each)
        who = {"user_id": user_id, "user_name": user_name, "login": users.login_of(seat)}
        DiscordUser.objects.create(campaign=campaign, seat=seat.id, **who)
        outbox.queue(campaign, seat.id, outbox.OWED)
        users.mention_if_owing(campaign)
        return seat
