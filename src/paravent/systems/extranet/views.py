"""What the phones and the staff's screens read of the entities. Downtime and the missions have their own."""

from typing import NamedTuple

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, Derived, SheetView, View
from paravent.engine.play.timers import duration
from paravent.engine.secrets.unfiltered import gm_query
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.bounties.board import Bounty, Claim
from paravent.systems.extranet.calendar import CALENDAR_ID, Calendar, Phase
from paravent.systems.extranet.conditions import harm_in_words
from paravent.systems.extranet.excavators.cargo import HALF_HOUR, Dig, complication_chance, digs
from paravent.systems.extranet.excavators.start_and_recall import Excavator
from paravent.systems.extranet.hacking.attempts import Attempt
from paravent.systems.extranet.hacking.mail_theft import Intrusion
from paravent.systems.extranet.hacking.risks import Rates, rates_for
from paravent.systems.extranet.hacking.tools import Vulnerability
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.bank import Payment, Reason, Supply
from paravent.systems.extranet.network.contacts import holder_of
from paravent.systems.extranet.network.hack_points import Tally, least_amounts
from paravent.systems.extranet.network.inventory import goods_of, listed
from paravent.systems.extranet.network.mail import Delivery, Mail, Thread
from paravent.systems.extranet.sheets import Character, Corporation, contacts_of
from paravent.text.message import Value


def _trades(game: Game, character: Character) -> set[str]:
    return {skill for skill in (*character.skills, "hacking") if character.has(skill)}


def _uses_left(game: Game, character: Character) -> dict[str, int | None]:
    return {skill: character.uses_left(game, skill) for skill in character.skills}


class Hacking(NamedTuple):
    rates: Rates
    points_needed: int
    least: dict[str, int]  # for the points that take an amount


def _hacking(game: Game, character: Character) -> Hacking | None:
    if not character.hacks:
        return None
    house = game.house
    return Hacking(rates_for(house, character.skills, character.programs), house.points_needed, least_amounts(house))


class Mining(NamedTuple):
    fee: int
    digs: list[Dig]


def _mining(game: Game, character: Character) -> Mining | None:
    return Mining(game.house.excavator_cost, digs(game.house)) if character.has("geology") else None


class NameView(SheetView, of=Character):
    """All that a contact knows of a character."""


class AccountView(CharacterView, of=Character):
    """A character, to their own player or to the staff."""

    number: int | None
    player: str
    corporation: Id
    credits: int
    debt: int
    skills: tuple[str, ...]
    augmentations: tuple[str, ...]
    ores: dict[str, int]
    gear: dict[str, int]
    programs: dict[str, int]
    contact_code: str
    scan_code: str
    trades = Derived(_trades)  # their skills, with "hacking" for either kind
    uses_left = Derived(_uses_left)
    contact_ids = Derived(lambda game, character: contacts_of(game, character.id))
    harm = Derived(lambda game, character: harm_in_words(game, character.damage, character.conditions).items)
    goods = Derived(lambda game, character: listed(game, goods_of(character)))
    # What they know of the house rules, which are secret.
    known_ores = Derived(lambda game, character: list(game.house.ores))
    hacking = Derived(_hacking)
    mining = Derived(_mining)


@gm_query
def id_by_code(game: Game, code: str, field: str) -> Id:
    holder = holder_of(game, code, field)
    return holder.id if holder else ""


class CorporationView(SheetView, of=Corporation):
    pass


class CalendarView(View, of=Calendar):
    phase: Phase
    event: int


def calendar_of(view: Viewpoint) -> CalendarView | Calendar:
    """None is stored until the first event or downtime opens."""
    return view.get(CalendarView, CALENDAR_ID) or Calendar(id=CALENDAR_ID)


def _owner_name(game: Game, owned: Delivery | Excavator) -> str:
    return game.get(Character, owned.owner).name


class StatementLine(View, of=Payment):
    """A payment, to one of its parties."""


class PaymentView(View, of=Payment):
    """A payment, to the staff."""

    at: int
    amount: int
    reason: Reason
    memo: str
    staff: str
    payer: Id
    payer_name: str
    payer_balance: int
    payee: Id
    payee_name: str
    payee_balance: int
    refunded: bool
    hacker: Id


class SupplyView(View, of=Supply):
    at: int
    total: int


class ThreadView(View, of=Thread):
    answerable: bool


class MailView(View, of=Mail):
    thread: Id
    to: tuple[str, ...]


class DeliveryView(View, of=Delivery):
    thread: Id
    author: str
    unread: bool
    owner_name = Derived(_owner_name)


class Outlook(NamedTuple):
    """What recalling an excavator now would be worth, and would risk."""

    time: Value
    worth: int
    risk: float


def _outlook(game: Game, excavator: Excavator) -> Outlook:
    minutes = excavator.minutes_out(game)
    worth = game.house.excavator_yield * minutes // HALF_HOUR
    return Outlook(duration(60 * minutes) if minutes else "", worth, complication_chance(game.house, minutes) / 100)


class ExcavatorView(View, of=Excavator):
    since: int | None
    title = Derived(lambda game, excavator: game.house.title("ores", excavator.ore))
    owner_name = Derived(_owner_name)
    outlook = Derived(_outlook)


class BountyView(View, of=Bounty):
    reason: str | None = None  # unknown to its target


class ClaimView(View, of=Claim):
    bounty: Id


class TallyView(View, of=Tally):
    target: Id
    points: tuple[str, ...]
    attempted_in: int | None


class IntrusionView(View, of=Intrusion):
    target: Id


class VulnerabilityView(View, of=Vulnerability):
    target: Id


class AttemptView(View, of=Attempt):
    at: int
