"""Campaigns, and the seats and codes by which people come to them."""

import secrets
from itertools import count

from django.contrib.auth.models import User

from paravent.engine.model.seats import GM_ONLY
from paravent.store.database.locks import writing
from paravent.store.database.notifications import seat_key, wake
from paravent.store.discord import outbox
from paravent.store.models import NAME_LENGTH, Campaign, RemovedSeat, Seat, new_id
from paravent.system import System
from paravent.text.matching import fold
from paravent.text.message import Refusal

# Crockford's alphabet, which has no letter that reads as a digit. Ten of them make 50 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OIL", "011", "-– \u00a0")

SETTINGS = ("name", "characters", "may_type_dice")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(10))


def spelt(code: str) -> str:
    return f"{code[:5]}-{code[5:]}"


def as_stored(typed: str) -> str:
    """Empty, and so nobody's, if it cannot be a code."""
    code = typed.upper().translate(_MISREADINGS)
    return code if set(code) <= set(_ALPHABET) else ""


def seat_with_code(typed: str) -> Seat | None:
    return Seat.objects.select_related("campaign").filter(code=as_stored(typed)).first()


def create_campaign(name: str, system: System, time_zone: str, account: User) -> Campaign:
    with writing():
        campaign = Campaign.objects.create(name=name, system_id=system.id, time_zone=time_zone)
        seat_as_gm(campaign, account)
        return campaign


def settings_of(seat: Seat) -> list[object]:
    return [getattr(seat, name) for name in SETTINGS]


def may_change(by: Seat, seat: Seat) -> bool:
    return by.is_gm and (not seat.is_owner or seat == by)


def may_remove_campaign(by: Seat) -> bool:
    """That would remove the owner's seat too."""
    return by.is_gm and all(may_change(by, seat) for seat in by.campaign.seats.filter(is_owner=True))


def save_seat(seat: Seat) -> Seat:
    with writing(seat.campaign):
        others = dict(seat.campaign.seats.values_list("id", "name"))
        # A name that is kept is never refused: stored ones may fold alike.
        if others.pop(seat.id, None) != seat.name and fold(seat.name) in map(fold, others.values()):
            raise Refusal("sheet.name-taken", name=seat.name).about("name")
        if seat._state.adding:
            seat.code = new_code()
            seat.save()
        elif (stored := Seat.objects.filter(id=seat.id).first()) is None:
            raise Refusal("engine.not-found")
        elif settings_of(stored) != settings_of(seat):
            seat.edits = [*stored.edits, new_id()]
            seat.save(update_fields=[*SETTINGS, "indexed_name", "edits"])
            outbox.follow_seats(seat.campaign, [seat.id])
        wake(seat.campaign, [seat_key(seat), *GM_ONLY])
        return seat


def claim_name(wanted: str, taken: set[str]) -> str:
    """That name, with a number if it is taken. `taken` holds folded names, and gains this one."""
    names = (wanted if n == 1 else f"{wanted[: NAME_LENGTH - 6]} ({n})" for n in count(1))
    name = next(name for name in names if fold(name) not in taken)
    taken.add(fold(name))
    return name


def reissue(seat: Seat) -> None:
    """The old code stops working, and so does every login made with it."""
    with writing(seat.campaign):
        _require_another_gm(seat)
        seat.refresh_from_db(fields=["code", "revoked_codes"])
        replace_code(seat)
        seat.account, seat.holder, seat.is_owner = None, "", False
        seat.save(update_fields=["code", "login", "revoked_codes", "account", "holder", "is_owner"])
        wake(seat.campaign, [seat_key(seat)])


def replace_code(seat: Seat) -> None:
    """Saves nothing. A game master's invitation is never exported, so it need not be remembered."""
    if seat.code and not seat.is_gm and seat.code not in seat.revoked_codes:
        seat.revoked_codes = [*seat.revoked_codes, seat.code]
    seat.code, seat.login = new_code(), new_id()


def remove_seat(seat: Seat) -> None:
    with writing(seat.campaign):
        _require_another_gm(seat)
        wake(seat.campaign, [seat_key(seat)])
        RemovedSeat.objects.create(campaign=seat.campaign, seat=seat.id)
        seat.delete()
        outbox.follow_seats(seat.campaign, [])


def _require_another_gm(seat: Seat) -> None:
    if seat.is_gm and not seat.campaign.seats.filter(is_gm=True, account__isnull=False).exclude(id=seat.id).exists():
        raise Refusal("seat.last-gm")


def accept_invitation(seat: Seat, account: User) -> None:
    with writing(seat.campaign):
        if seat.campaign.seats.filter(account=account).exists():
            raise Refusal("seat.already-gm")
        invited = Seat.objects.filter(id=seat.id, code=seat.code)
        if not invited.update(account=account, holder=account.username, code=None):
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
    name = account.username[:NAME_LENGTH]
    seat = _former_seat(campaign, account) or Seat(campaign=campaign, is_gm=True, name=name)
    if seat.name == seat.holder[:NAME_LENGTH] and not campaign.seats.filter(name__iexact=name).exists():
        seat.name = name  # it was only ever named after its account
    seat.account, seat.holder, seat.code = account, account.username, None
    seat.is_owner = not campaign.seats.filter(is_owner=True).exists()
    seat.save()


def _former_seat(campaign: Campaign, account: User) -> Seat | None:
    """In an imported campaign: the seat that it held, or one of its name, or else the only game master's."""
    seats = list(campaign.seats.filter(is_gm=True))
    held = [seat for seat in seats if seat.holder == account.username]
    named = [seat for seat in seats if fold(seat.name) == fold(account.username[:NAME_LENGTH])]
    return next((seat for seat in (*held, *named, *(() if seats[1:] else seats)) if seat.account_id is None), None)
