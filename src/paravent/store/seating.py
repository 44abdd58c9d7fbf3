"""Campaigns, and the seats and codes by which people come to them."""

import secrets

from django.contrib.auth.models import User

from paravent.engine.seats import GM_ONLY
from paravent.engine.system import System
from paravent.store.locks import writing
from paravent.store.models import Campaign, Seat, new_id
from paravent.store.waking import wake
from paravent.text.matching import fold
from paravent.text.message import Refusal

# Crockford's alphabet, which has no letter that reads as a digit. Ten of them make 50 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OIL", "011", "-– \u00a0")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(10))


def spelt(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def seat_with_code(typed: str) -> Seat | None:
    code = typed.upper().translate(_MISREADINGS)
    return Seat.objects.select_related("campaign").filter(code=code).first() if set(code) <= set(_ALPHABET) else None


def seat_key(seat: Seat) -> str:
    """Wakes this seat's streams alone."""
    return f"seat:{seat.id}"


def create_campaign(name: str, system: System, time_zone: str, account: User) -> Campaign:
    with writing():
        campaign = Campaign.objects.create(name=name, system_id=system.id, time_zone=time_zone)
        seat_as_gm(campaign, account)
        return campaign


def save_seat(seat: Seat) -> Seat:
    with writing(seat.campaign):
        others = seat.campaign.seats.exclude(id=seat.id).values_list("name", flat=True)
        if fold(seat.name) in map(fold, others):
            raise Refusal("sheet.name-taken", name=seat.name).about("name")
        if seat._state.adding:
            seat.code = new_code()
            seat.save()
        else:
            seat.save(update_fields=["name", "characters", "may_type_dice"])
        wake(seat.campaign, [seat_key(seat), *GM_ONLY])
        return seat


def reissue(seat: Seat) -> None:
    """The old code stops working, and so does every login made with it."""
    with writing(seat.campaign):
        _require_another_gm(seat)
        seat.code, seat.login, seat.account = new_code(), new_id(), None
        seat.save()
        wake(seat.campaign, [seat_key(seat)])


def remove_seat(seat: Seat) -> None:
    with writing(seat.campaign):
        _require_another_gm(seat)
        wake(seat.campaign, [seat_key(seat)])
        seat.delete()


def _require_another_gm(seat: Seat) -> None:
    if seat.is_gm and not seat.campaign.seats.filter(is_gm=True, account__isnull=False).exclude(id=seat.id).exists():
        raise Refusal("seat.last-gm")


def accept_invitation(seat: Seat, account: User) -> None:
    with writing(seat.campaign):
        if seat.campaign.seats.filter(account=account).exists():
            raise Refusal("seat.already-gm")
        if not Seat.objects.filter(id=seat.id, code=seat.code).update(account=account, code=None):
            raise Refusal("engine.not-found")


def owner() -> User | None:
    return User.objects.filter(is_superuser=True).first()


def hand_over_to(account: User) -> None:
    """A demo, or what was imported from the command line, may be there before any account."""
    with writing():
        mastered = Seat.objects.filter(account__isnull=False).values("campaign")
        for campaign in Campaign.objects.exclude(id__in=mastered):
            seat_as_gm(campaign, account)


def seat_as_gm(campaign: Campaign, account: User) -> None:
    """In an imported campaign, the account takes back the game master's seat that has its name."""
    seat, _ = campaign.seats.get_or_create(is_gm=True, name=account.username)
    seat.account, seat.code = account, None
    seat.save()
