"""What the screens read of sectors and orders."""

from typing import NamedTuple

from paravent.engine.model.entities import Sheet
from paravent.engine.model.seats import Id
from paravent.engine.model.views import Derived, SheetView, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.secrets.unfiltered import gm_query
from paravent.systems.extranet.downtime import lapsed_orders
from paravent.systems.extranet.downtime.activities import Activity, Craft, Install, Practise
from paravent.systems.extranet.downtime.attach_order import is_stray, leads, likely_meant, operations_besides
from paravent.systems.extranet.downtime.invitations import Invitation
from paravent.systems.extranet.downtime.orders import Order, actions_used, influence_left, orders_of
from paravent.systems.extranet.downtime.reports import Report, crew_of, operation_value
from paravent.systems.extranet.downtime.sector_control import Control, Fate, frees, result_of
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Corporation, Sector
from paravent.text.message import Value

excess = gm_query(lapsed_orders.excess)


def _name(game: Game, id: Id) -> str:
    sheet = game.lookup(Sheet, id)
    return sheet.name if sheet else ""


class Ware(NamedTuple):
    key: str
    title: Value
    terms: Value  # what it costs, or what it yields


def _wares(game: Game, owner: Character) -> dict[str, list[Ware]]:
    def of(kind: type[Activity]) -> list[Ware]:
        (listed,) = kind.read_so_far({}).choices_for(game, owner)
        assert listed.note
        return [Ware(key, kind.row_for(game, owner, key).title(key), listed.note(key)) for key in listed.among or ()]

    return {kind.do: of(kind) for kind in (Craft, Install, Practise)}


class FilerView(View, of=Character):
    """What a character can still do with a downtime."""

    actions_left = Derived(lambda game, owner: game.house.downtime_actions - actions_used(orders_of(game, owner.id)))
    influence_left = Derived(influence_left)
    gathered_value = Derived(lambda game, owner: game.house.gathered_value)
    wares = Derived(_wares)


class Attack(NamedTuple):
    side: str
    value: int
    succeeds: bool


class Preview(NamedTuple):
    defence: int
    sabotage: list[Attack]
    conquest: list[Attack]
    changes_hands: bool
    new_holder: str


def _preview(game: Game, sector: Sector) -> Preview | None:
    """There is one once the orders are closed."""
    if not game.find(Fate, f"about:{sector.id}"):
        return None
    fate = result_of(game, sector)
    return Preview(
        fate.defence,
        [Attack(_name(game, side), value, frees(value, fate.defence)) for side, value in fate.sabotage.items()],
        [Attack(_name(game, side), value, side == fate.winner) for side, value in fate.conquest.items()],
        changes_hands=fate.new_holder != fate.holder,
        new_holder=_name(game, fate.new_holder),
    )


def _faction(game: Game, sector: Sector) -> str:
    holder = game.lookup(Corporation, sector.holder)
    return holder.faction if holder else ""


class SectorView(SheetView, of=Sector):
    holder_name = Derived(lambda game, sector: _name(game, sector.holder), Knowledge.SIGHT)
    faction = Derived(_faction, Knowledge.SIGHT)


class StaffSectorView(SectorView):
    preview = Derived(_preview, Knowledge.GM)


class ControlView(View, of=Control):
    sector: Id
    holder: Id
    at: int


class OrderView(View, of=Order):
    owner: Id
    owner_name = Derived(lambda game, order: _name(game, order.owner))


def _alike(game: Game, order: Order) -> list[Order]:
    return game.find(Order, f"about:{order.about}")


def _is_stray(game: Game, order: Order) -> bool:
    return is_stray(order, _alike(game, order))


def _meant(game: Game, order: Order) -> list[Value]:
    """The Operations for which it may have been meant."""
    if not (leads(order) or _is_stray(game, order)):
        return []
    return [each.called(game.seat, game) for each in likely_meant(order, operations_besides(game, order))]


def _is_attachable(game: Game, order: Order) -> bool:
    return bool(operations_besides(game, order) if _is_stray(game, order) else _meant(game, order))


def _crew(game: Game, order: Order) -> list[tuple[str, str]]:
    """Of an Operation, each active participant's name and speciality."""
    parts = crew_of(order, _alike(game, order)) if leads(order) else []
    return [(each.name, each.speciality) for each in (game.get(Character, part.owner) for part in parts)]


class StaffOrderView(OrderView):
    about: str
    for_staff: bool
    judged: bool
    obstacle = Derived(lapsed_orders.obstacle_to, Knowledge.GM)
    stray = Derived(_is_stray, Knowledge.GM)
    meant = Derived(_meant, Knowledge.GM)
    attachable = Derived(_is_attachable, Knowledge.GM)
    crew = Derived(_crew, Knowledge.GM)
    value = Derived(lambda game, order: operation_value(order, _alike(game, order)), Knowledge.GM)


class InvitationView(View, of=Invitation):
    leader: Id
    title: str
    # Each of the two is a contact of the other.
    leader_name = Derived(lambda game, invitation: _name(game, invitation.leader))
    guest_name = Derived(lambda game, invitation: _name(game, invitation.guest))


class ReportView(View, of=Report):
    pass
