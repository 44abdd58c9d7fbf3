"""A seat's token for the API. Nothing is stored: it signs what a new code, or a new password, changes."""

import re

from django.contrib.auth.models import User
from django.utils.crypto import constant_time_compare, salted_hmac

from paravent.store.database.locks import writing
from paravent.store.database.notifications import seat_key, wake
from paravent.store.models import Seat, new_id

_SHAPE = re.compile(r"([0-9a-f]{16})\.[0-9a-f]{40}")


def token_of(seat: Seat) -> str:
    signed = f"{seat.id} {seat.login} {seat.account.password if seat.account else ''}"
    return f"{seat.id}.{salted_hmac('paravent.token', signed, algorithm='sha256').hexdigest()[:40]}"


def seat_with_token(token: str) -> Seat | None:
    shaped = _SHAPE.fullmatch(token)
    seat = Seat.objects.select_related("campaign", "account").filter(id=shaped[1]).first() if shaped else None
    return seat if seat and constant_time_compare(token, token_of(seat)) else None


def renew(seat: Seat) -> None:
    with writing():
        Seat.objects.filter(id=seat.id).update(login=new_id())
        wake(seat.campaign, [seat_key(seat)])


def end_streams_of(account: User) -> None:
    """A new password has revoked its tokens and its sessions."""
    for seat in Seat.objects.filter(account=account).select_related("campaign"):
        wake(seat.campaign, [seat_key(seat)])
