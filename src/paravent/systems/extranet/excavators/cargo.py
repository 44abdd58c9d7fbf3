"""What an excavator brings back."""

from collections import Counter
from typing import NamedTuple

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse
from paravent.systems.extranet.house import House
from paravent.systems.extranet.network.inventory import Goods, Lot

_LOADS = 3  # the random part comes in as many, each of one ore
HALF_HOUR = 30  # minutes


class Seam(NamedTuple):
    """The terms of one dig. Ores are their values, and `named` is the place of the one asked for."""

    values: tuple[int, ...]
    named: int
    worth: int  # in credits, times HALF_HOUR
    spread: int
    guaranteed: int


def seam(house: House, ore: str, minutes: int) -> Seam:
    values = tuple(row.value for row in house.ores.values())
    worth = house.excavator_yield * minutes
    return Seam(values, list(house.ores).index(ore), worth, house.yield_spread, house.guaranteed_share)


@chance
def one_of(dice: Dice, count: int, tray: Tray) -> int:
    """A place in a list, from 0."""
    return dice.roll(parse(f"1d{count}"), tray) - 1 if count > 1 else 0


@chance
def dig(dice: Dice, seam: Seam, tray: Tray) -> tuple[int, ...]:
    """How many units of each ore. What a load cannot use goes to the next, and at last to the cheapest ore."""
    percent = 100 - seam.spread + one_of(dice, 2 * seam.spread + 1, tray)
    left = seam.worth * percent // (100 * HALF_HOUR)
    units = Counter[int]()

    def load(ore: int, count: int) -> None:
        nonlocal left
        units[ore] += count
        left -= count * seam.values[ore]

    price = seam.values[seam.named]
    load(seam.named, min(-(-left * seam.guaranteed // (100 * price)), left // price))
    for loads_left in range(_LOADS, 0, -1):
        ore = one_of(dice, len(seam.values), tray)
        load(ore, left // loads_left // seam.values[ore])
    cheapest = seam.values.index(min(seam.values))
    load(cheapest, left // seam.values[cheapest])
    return tuple(units[ore] for ore in range(len(seam.values)))


def average_worth(house: House, minutes: int) -> float:
    return house.excavator_yield * minutes / HALF_HOUR


def lots_of(ores: dict[str, int]) -> Goods:
    return tuple(Lot("ores", ore, count) for ore, count in sorted(ores.items()))
