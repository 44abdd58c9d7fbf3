"""What the screens read of sectors and orders."""

from paravent.engine.model.seats import Id
from paravent.engine.model.views import Derived, SheetView, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.secrets.unfiltered import gm_query
from paravent.systems.extranet.downtime import lapsed_orders
from paravent.systems.extranet.downtime.attach_order import is_stray, leads, likely_meant, operations_besides
from paravent.systems.extranet.downtime.invitations import Invitation
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.downtime.reports import crew_of, operation_value, operation_works
from paravent.systems.extranet.downtime.sector_control import Control, Fate, SectorResult, result_of
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Sector
from paravent.text.message import Value

excess = gm_query(lapsed_orders.excess)


@gm_query
def previews(game: Game) -> dict[Id, SectorResult]:
    """There is one for each sector once the orders are closed."""
    return {fate.sector: result_of(game, game.get(Sector, fate.sector)) for fate in game.find(Fate)}


class SectorView(SheetView, of=Sector):
    pass


class ControlView(View, of=Control):
    sector: Id
    holder: Id
    at: int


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


def _crew(game: Game, order: Order) -> list[Id]:
    return [part.owner for part in crew_of(order, _alike(game, order))] if leads(order) else []


class StaffOrderView(View, of=Order):
    owner: Id
    about: str
    for_staff: bool
    judged: bool
    obstacle = Derived(lapsed_orders.obstacle_to, Knowledge.GM)
    stray = Derived(_is_stray, Knowledge.GM)
    meant = Derived(_meant, Knowledge.GM)
    attachable = Derived(_is_attachable, Knowledge.GM)
    crew = Derived(_crew, Knowledge.GM)
    value = Derived(lambda game, order: operation_value(order, _alike(game, order)), Knowledge.GM)
    works = Derived(lambda game, order: operation_works(order, _alike(game, order)), Knowledge.GM)


class InvitationView(View, of=Invitation):
    leader: Id
    title: str
    guest_name = Derived(lambda game, invitation: game.get(Character, invitation.guest).name)  # a contact
