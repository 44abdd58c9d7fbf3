"""What the phones and the staff's screens read of the entities. Downtime and space have their own."""

from typing import NamedTuple

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, Derived, SheetView, View
from paravent.engine.play.timers import duration
from paravent.engine.secrets.unfiltered import gm_query
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.calendar import CALENDAR_ID, Calendar, Phase
from paravent.systems.extranet.conditions import harm_in_words
from paravent.systems.extranet.downtime.orders import actions_left, influence_left
from paravent.systems.extranet.excavators.cargo import average_worth
from paravent.systems.extranet.excavators.complications import Dig, complication_chance, digs
from paravent.systems.extranet.excavators.start_and_recall import Excavator
from paravent.systems.extranet.hacking.risks import Rates, rates_for
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.bank import Payment, Reason, Supply
from paravent.systems.extranet.network.contacts import holder_of
from paravent.systems.extranet.network.hack_points import Tally, least_amounts
from paravent.systems.extranet.network.inventory import goods_of, listed
from paravent.systems.extranet.network.mail import Delivery, Mail, Thread
from paravent.systems.extranet.scenes.dangers import Danger
from paravent.systems.extranet.scenes.narration import Scene
from paravent.systems.extranet.sheets import HACKING, Character, contacts_of
from paravent.systems.extranet.space.crew_actions import aids_of


def _trades(game: Game, character: Character) -> frozenset[str]:
    return frozenset(skill for skill in (*character.skills, "hacking") if character.has(skill))


def _uses_left(game: Game, character: Character) -> list[tuple[str, int | None]]:
    return [(skill, character.uses_left(game, skill)) for skill in character.skills]


class Hacking(NamedTuple):
    rates: Rates
    points_needed: int
    least: dict[str, int]  # for the points that take an amount


def _hacking(game: Game, character: Character) -> Hacking | None:
    if not character.hacks:
        return None
    rates = rates_for(game.house, character.skills, character.programs)
    return Hacking(rates, game.house.points_needed, least_amounts(game.house))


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
    credits: int
    debt: int
    programs: dict[str, int]
    contact_code: str
    scan_code: str
    trades = Derived(_trades)  # their skills, with "hacking" for either kind
    uses_left = Derived(_uses_left)
    contact_ids = Derived(lambda game, character: contacts_of(game, character.id))
    harm = Derived(lambda game, character: harm_in_words(game, character.damage, character.conditions).items)
    goods = Derived(lambda game, character: listed(game, goods_of(character)))
    aids = Derived(aids_of)
    actions_left = Derived(actions_left)
    influence_left = Derived(influence_left)
    # What they know of the house rules, which are secret.
    known_ores = Derived(lambda game, character: list(game.house.ores))
    gathered_value = Derived(lambda game, character: game.house.gathered_value)
    hacking = Derived(_hacking)
    mining = Derived(_mining)


def _giveaways(game: Game, character: Character) -> set[str]:
    """The skills and the augmentations that would show them to be a hacker."""
    return {*HACKING, *(key for key in character.augmentations if game.house.augmentations[key].grants in HACKING)}


def _skill_uses(game: Game, character: Character) -> list[tuple[str, int, int | None]]:
    return [(skill, game.house.skills[skill].uses, left) for skill, left in _uses_left(game, character)]


class PrintedView(CharacterView, of=Character):
    giveaways = Derived(_giveaways)
    skill_uses = Derived(_skill_uses)


@gm_query
def id_by_code(game: Game, code: str, field: str) -> Id:
    holder = holder_of(game, code, field)
    return holder.id if holder else ""


class CalendarView(View, of=Calendar):
    phase: Phase
    event: int


def calendar_of(view: Viewpoint) -> CalendarView | Calendar:
    """None is stored until the first event or downtime opens."""
    return view.get(CalendarView, CALENDAR_ID) or Calendar(id=CALENDAR_ID)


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


class ExcavatorView(View, of=Excavator):
    since: int | None
    # How long it has been out, and what recalling it now would be worth and would risk.
    time = Derived(lambda game, each: duration(60 * minutes) if (minutes := each.minutes_out(game)) else "")
    worth = Derived(lambda game, each: int(average_worth(game.house, each.minutes_out(game))))
    risk = Derived(lambda game, each: complication_chance(game.house, each.minutes_out(game)) / 100)


class TallyView(View, of=Tally):
    target: Id
    points: tuple[str, ...]
    tried = Derived(lambda game, tally: tally.tried_in_this_event(game))


class SceneView(View, of=Scene):
    participants: tuple[Id, ...]


class DangerView(View, of=Danger):
    exposed: tuple[Id, ...]
