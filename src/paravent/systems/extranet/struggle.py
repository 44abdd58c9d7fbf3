"""Works out each sector's fate from the orders. Only sums count, so the order of filing cannot matter."""

from collections import Counter
from collections.abc import Iterable, Sequence

from paravent.engine.entities import Entity
from paravent.engine.game import rule
from paravent.engine.seats import PUBLIC, Id, Seat
from paravent.engine.timers import now
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.orders import Order
from paravent.systems.extranet.sheets import Corporation, Sector


class Fate(Entity):
    """Worked out once, when the orders close: staff preview this, and publishing applies it."""

    kind = "fate"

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

    def keys(self) -> Iterable[str]:
        return (f"about:{id}" for id in (self.sector, self.holder))

    def readings(self, game: Game) -> dict[str, Id]:
        return {"new_holder": self.new_holder}

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return [*(name for name in Fate.model_fields if name not in ("id", "born")), "new_holder"] if seat.is_gm else ()


def lent_to(order: Order, orders: Sequence[Order]) -> int:
    aim = (order.owner, order.what, order.about)
    return sum(loan.influence for loan in orders if (loan.lent_to, loan.backs, loan.about) == aim)


def fate_of(sector: Sector, orders: Sequence[Order]) -> Fate:
    def totals(what: str) -> dict[Id, int]:
        sides = Counter[Id]()
        for order in orders:
            if (order.what, order.about) == (what, sector.id):
                sides[order.side] += order.influence + lent_to(order, orders)
        return dict(sorted(sides.items()))

    bought = sector.bought + sum(totals("defend_sector").values())
    defence, sabotage, conquest = sector.defence + bought, totals("sabotage"), totals("conquer")
    best = [side for side, attack in conquest.items() if attack >= defence and attack == max(conquest.values())]
    return Fate(
        id=f"fate-{sector.id}",
        born=sector.born,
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
