"""Imports a roster into a campaign: the characters and their seats, together or not at all."""

from collections.abc import Sequence

from paravent.engine.model.entities import Character
from paravent.engine.model.seats import GM_ONLY
from paravent.roster.plan import Plan, new_game
from paravent.roster.table import Table
from paravent.store.database.locks import writing
from paravent.store.database.notifications import wake
from paravent.store.ledger.stored import StoredLedger
from paravent.store.ledger.writing import act
from paravent.store.models import Campaign, Seat, new_id
from paravent.store.seats import seating
from paravent.system import System
from paravent.text.matching import fold
from paravent.text.message import Name, Refusal


def plan_for(campaign: Campaign, table: Table, renamed: Sequence[int] = ()) -> Plan:
    return Plan(new_game(campaign.system, StoredLedger(campaign)), table, renamed)


def unseated(campaign: Campaign, characters: Sequence[Character]) -> list[Character]:
    played = {id for ids in campaign.seats.values_list("characters", flat=True) for id in ids}
    return [character for character in characters if not character.npc and character.id not in played]


def carry_out(seat: Seat, plan: Plan) -> int:
    """To be called within the `writing` in which the plan was made. Returns the number of new seats."""
    plan.require_sound()
    if action := plan.action:
        act(seat, action, new_id())
    # The plan's newcomers were only rehearsed: the real ones have other ids.
    names = {character.name for character in plan.characters}
    stored = StoredLedger(seat.campaign).find(Character.kind, "")
    characters = [each for each in stored if isinstance(each, Character) and each.name in names]
    _follow_renamings(seat.campaign, plan)
    return _give_seats(seat.campaign, unseated(seat.campaign, characters))


def _follow_renamings(campaign: Campaign, plan: Plan) -> None:
    """A seat named after its character would otherwise print the old name on their card."""
    seats = {fold(seat.name): seat for seat in campaign.seats.all()}
    for character in plan.characters:
        before = plan.game.ledger.get(character.id)
        if isinstance(before, Character) and before.name != character.name:
            seat = seats.get(fold(before.name))
            if seat and seat.characters == [character.id] and seats.setdefault(fold(character.name), seat) == seat:
                seat.name = character.name
                seating.save_seat(seat)


def _give_seats(campaign: Campaign, characters: Sequence[Character]) -> int:
    taken, seats = set(map(fold, campaign.seats.values_list("name", flat=True))), []
    for character in characters:
        name = seating.claim_name(character.name, taken)
        seats.append(Seat(campaign=campaign, name=name, characters=[character.id], code=seating.new_code()))
    if Seat.objects.bulk_create(seats):
        wake(campaign, GM_ONLY)
    return len(seats)


def campaign_named(name: str) -> Campaign | None:
    named = [campaign for campaign in Campaign.objects.all() if fold(campaign.name) == fold(name)]
    named = [campaign for campaign in named if campaign.system.roster] or named[:1]
    if len(named) > 1:
        raise Refusal("import.several-campaigns", name=Name(name))
    return next(iter(named), None)


def new_campaign(name: str, system: System) -> Campaign:
    with writing():
        campaign = Campaign.objects.create(name=name, system_id=system.id)
        if account := seating.owner():
            seating.hand_over_to(account)
        return campaign


def console_seat(campaign: Campaign) -> Seat:
    """Whoever can write the data folder is a game master, though no seat is theirs."""
    return Seat(campaign=campaign, is_gm=True)
