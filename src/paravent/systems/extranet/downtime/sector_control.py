"""Works out each sector's fate from the orders. Only sums count, so the order of filing cannot matter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import PUBLIC, Id, Seat
from paravent.engine.play.game import rule
from paravent.engine.play.timers import now
from paravent.systems.extranet.downtime.lapsed_orders import obstacle_to
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Corporation, Sector


@dataclass(frozen=True)
class SectorResult:
    sector: Id
    holder: Id
    bought: int
    defence: int  # the VD that attacks met
    sabotage: dict[Id, int]  # each side's VA
    conquest: dict[Id, int]
    freed: bool
    winner: Id

    @property
    def new_holder(self) -> Id:
        return self.winner or ("" if self.freed else self.holder)


_RESULT = (*(field.name for field in fields(SectorResult)), "new_holder")


def _without_result(stored: Data) -> Data:
    return {name: value for name, value in stored.items() if name == "sector" or name not in _RESULT}


class Fate(Entity):
    """The staff's preview of a sector. Its result is never stored, so it follows whatever they correct."""

    kind = "fate"
    upgrades = (_without_result,)

    sector: Id

    def keys(self) -> Iterable[str]:
        return (f"about:{self.sector}",)

    def readings(self, game: Game) -> Data:
        result = result_of(game, game.get(Sector, self.sector))
        return {name: getattr(result, name) for name in _RESULT}

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return _RESULT if seat.is_gm else ()


def lent_to(order: Order, orders: Sequence[Order]) -> int:
    aim = (order.owner, order.what, order.about)
    return sum(loan.influence for loan in orders if (loan.lent_to, loan.backs, loan.about) == aim)


def result_of(game: Game, sector: Sector) -> SectorResult:
    orders = [order for order in game.find(Order, f"about:{sector.id}") if not obstacle_to(game, order)]

    def totals(what: str) -> dict[Id, int]:
        sides = Counter[Id]()
        for order in orders:
            if order.what == what:
                sides[order.side] += order.influence + lent_to(order, orders)
        return dict(sorted(sides.items()))

    bought = sector.bought + sum(totals("defend_sector").values())
    defence, sabotage, conquest = sector.defence + bought, totals("sabotage"), totals("conquer")
    best = [side for side, attack in conquest.items() if attack >= defence and attack == max(conquest.values())]
    return SectorResult(
        sector=sector.id,
        holder=sector.holder,
        bought=bought,
        defence=defence,
        sabotage=sabotage,
        conquest=conquest,
        freed=any(attack >= defence for attack in sabotage.values()),
        winner=best[0] if len(best) == 1 else "",
    )


class Control(Entity):
    """A sector changed hands."""

    kind = "control"

    sector: Id
    holder: Id
    at: int

    def keys(self) -> Iterable[str]:
        return (f"about:{self.sector}",)

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("sector", "holder", "at") if seat.is_gm else ()


@rule("extranet.sectors")
def hand_over(game: Game, sector: Sector, holder: Id) -> None:
    game.update(sector, holder=holder)
    game.add(Control, sector=sector.id, holder=holder, at=now(game))
    if corporation := game.lookup(Corporation, holder):
        game.say(PUBLIC, "extranet.line.holds", sector=sector, who=corporation)
    else:
        game.say(PUBLIC, "extranet.line.free", sector=sector)
