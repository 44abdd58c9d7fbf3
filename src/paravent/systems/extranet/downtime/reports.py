"""Carries out a downtime's orders, and tells each character what they may know."""

from collections.abc import Iterator, Mapping, Sequence

from paravent.engine.model.seats import Id
from paravent.engine.model.visibility import SeenByOwner
from paravent.engine.play.game import implements
from paravent.systems.extranet.downtime.activities import yield_of
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.downtime.sector_control import SectorResult, lent_to
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.network.bank import move
from paravent.systems.extranet.network.inventory import gain, listed
from paravent.systems.extranet.sheets import MOST_INFLUENCE, Character, Corporation, Owned, Sector
from paravent.text.matching import alphabetical
from paravent.text.message import Message, message

_SUCCESS, _FAILURE = message("extranet.report.success"), message("extranet.report.failure")


class Report(Owned):
    kind = "report"

    period: SeenByOwner[int]
    lines: SeenByOwner[tuple[Message, ...]]


def crew_of(lead: Order, orders: Sequence[Order]) -> list[Order]:
    """The active participants of an Operation."""
    return [order for order in orders if (order.aim, order.side) == (lead.aim, lead.side)]


@implements("extranet.operation")
def operation_value(lead: Order, orders: Sequence[Order]) -> int:
    influence = sum(order.influence + lent_to(order, orders) for order in crew_of(lead, orders))
    return influence + 1 if lead.speciality else influence


def operation_works(lead: Order, orders: Sequence[Order]) -> bool:
    return operation_value(lead, orders) >= lead.cost


def carry_out(game: Game, order: Order, orders: Sequence[Order], sectors: Mapping[Id, SectorResult]) -> Message:
    """Applies what an order does for its owner, and returns the result that their report gives."""
    fate = sectors.get(order.about)
    match order.what:
        case "conquer" if fate:
            game.cite("extranet.conquest")
            return _SUCCESS if fate.winner == order.side else _FAILURE
        case "sabotage" if fate:
            game.cite("extranet.sabotage")
            return _SUCCESS if order.side in fate.saboteurs else _FAILURE
        case "defend_sector":
            game.cite("extranet.defence")
        case "assist":
            # The same words whether or not the order existed.
            game.cite("extranet.assistance")
            return message("extranet.report.lent")
        case "operation":
            return _operation(game, order, orders)
        case "plot":
            return message("extranet.report.answer", answer=order.answer)
        case "install":
            _install(game, game.get(Character, order.owner), order.about)
        case "craft" | "gather" | "practise":
            credits, goods = yield_of(game.house, order)
            move(game, "", order.owner, credits, "downtime")
            gain(game, order.owner, goods)
            return message("extranet.report.yields", goods=listed(game, goods, credits))
    return message("extranet.report.done")


def _operation(game: Game, order: Order, orders: Sequence[Order]) -> Message:
    game.cite("extranet.operation")
    lead = next((each for each in crew_of(order, orders) if each.for_staff), None)
    if lead is None:
        return _FAILURE
    outcome = _SUCCESS if operation_works(lead, orders) else _FAILURE
    return message("extranet.report.with-answer", outcome=outcome, answer=lead.answer) if lead.answer else outcome


def _install(game: Game, owner: Character, key: str) -> None:
    row = game.house.augmentations[key]
    skills = tuple(dict.fromkeys([*owner.skills, *([row.grants] if row.grants else [])]))
    influence = min(owner.influence + row.influence, MOST_INFLUENCE)
    game.update(owner, augmentations=(*owner.augmentations, key), skills=skills, influence=influence)


def news_for_holder(game: Game, fate: SectorResult) -> Iterator[Message]:
    """The holder learns who tried a Conquest, and of a Sabotage only that it worked."""
    sector = game.get(Sector, fate.sector).named
    if fate.freed:
        yield message("extranet.report.sabotaged", sector=sector)
    for rival in sorted(game.get_each(Corporation, fate.conquest), key=lambda rival: alphabetical(rival.name)):
        key = "extranet.report.taken" if rival.id == fate.winner else "extranet.report.tried"
        yield message(key, sector=sector, who=rival.named)
