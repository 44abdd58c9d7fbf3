"""Works out each sector's fate from the orders. Only sums count, so the order of filing cannot matter."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from paravent.engine.model.base import Data
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.model.visibility import Knowledge, reading
from paravent.engine.play.game import implements, rule
from paravent.engine.play.timers import now
from paravent.systems.extranet.downtime.lapsed_orders import obstacle_to
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Corporation, ForStaff, Sector


@dataclass(frozen=True)
class SectorResult:
    sector: Id
    holder: Id
    bought: int
    defence: int  # the VD that attacks met
    sabotage: dict[Id, int]  # each side's VA
    conquest: dict[Id, int]
    winner: Id

    @property
    def saboteurs(self) -> list[Id]:
        """The sides whose Sabotage works."""
        return [side for side, attack in self.sabotage.items() if frees(attack, self.defence)]

    @property
    def freed(self) -> bool:
        return bool(self.saboteurs)

    @property
    def new_holder(self) -> Id:
        return self.winner or ("" if self.freed else self.holder)


def _without_result(stored: Data) -> Data:
    return {name: value for name, value in stored.items() if name in ("id", "born", "sector")}


def _from_result(name: str) -> Callable[["Fate", Game], Any]:
    @reading(Knowledge.GM, name)
    def part(fate: "Fate", game: Game) -> Any:
        return getattr(result_of(game, game.get(Sector, fate.sector)), name)

    return part


class _AboutSector(ForStaff):
    sector: Id

    def keys(self) -> Iterable[str]:
        return (f"about:{self.sector}",)


class Fate(_AboutSector):
    """The staff's preview of a sector. Its result is never stored, so it follows whatever they correct."""

    kind = "fate"
    upgrades = (_without_result,)

    holder: ClassVar = _from_result("holder")
    bought: ClassVar = _from_result("bought")
    defence: ClassVar = _from_result("defence")
    sabotage: ClassVar = _from_result("sabotage")
    conquest: ClassVar = _from_result("conquest")
    freed: ClassVar = _from_result("freed")
    winner: ClassVar = _from_result("winner")
    new_holder: ClassVar = _from_result("new_holder")


def lent_to(order: Order, orders: Sequence[Order]) -> int:
    aim = (order.owner, order.what, order.about)
    return sum(loan.influence for loan in orders if (loan.lent_to, loan.backs, loan.about) == aim)


@implements("extranet.defence")
def bought_defence(sector: Sector, defenders: dict[Id, int]) -> int:
    return sector.bought + sum(defenders.values())


@implements("extranet.sabotage")
def frees(attack: int, defence: int) -> bool:
    return attack >= defence


@implements("extranet.conquest")
def conqueror(attacks: dict[Id, int], defence: int) -> Id:
    """The strongest of those who reach the VD. If two tie, nobody."""
    best = [side for side, attack in attacks.items() if attack >= defence and attack == max(attacks.values())]
    return best[0] if len(best) == 1 else ""


def result_of(game: Game, sector: Sector) -> SectorResult:
    orders = [order for order in game.find(Order, f"about:{sector.id}") if not obstacle_to(game, order)]

    def totals(what: str) -> dict[Id, int]:
        sides = Counter[Id]()
        for order in orders:
            if order.what == what:
                sides[order.side] += order.influence + lent_to(order, orders)
        return dict(sorted(sides.items()))

    bought = bought_defence(sector, totals("defend_sector"))
    defence, sabotage, conquest = sector.defence + bought, totals("sabotage"), totals("conquer")
    winner = conqueror(conquest, defence)
    return SectorResult(sector.id, sector.holder, bought, defence, sabotage, conquest, winner)


class Control(_AboutSector):
    """A sector changed hands."""

    kind = "control"

    holder: Id
    at: int


@rule("extranet.sectors")
def hand_over(game: Game, sector: Sector, holder: Id) -> None:
    game.update(sector, holder=holder)
    game.add(Control, sector=sector.id, holder=holder, at=now(game))
    if corporation := game.lookup(Corporation, holder):
        game.say(PUBLIC, "extranet.line.holds", sector=sector, who=corporation)
    else:
        game.say(PUBLIC, "extranet.line.free", sector=sector)
