"""What an excavator brings back, and what may go wrong."""

from collections import Counter
from typing import NamedTuple

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse
from paravent.dice.percentile import percent_chance, percentile
from paravent.systems.extranet.house import House, Severity

_LOADS = 3  # the random part comes in as many, each of one ore
HALF_HOUR = 30  # minutes
_HALF_HOURS = 8  # for which a dig's worth is forecast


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


def complication_chance(house: House, minutes: int) -> int:
    return min(house.complication_step * (minutes // HALF_HOUR), house.complication_cap)


@chance
def trouble(dice: Dice, percent: int, major_from: int, critical_from: int, tray: Tray) -> Severity | None:
    if not (percent and percent_chance(dice, percent, tray)):
        return None
    return dice.judge(lambda roll: _severity(roll + percent, major_from, critical_from), percentile, tray)


def _severity(total: int, major_from: int, critical_from: int) -> Severity:
    """Of a d100 plus the complication's chance: the likelier it was, the worse it tends to be."""
    return "critical" if total >= critical_from else "major" if total >= major_from else "minor"


def share_of(cargo: dict[str, int], values: dict[str, int], percent: int) -> dict[str, int]:
    """Whole units worth up to that share of the cargo, the dearest first."""
    left, taken = sum(count * values[ore] for ore, count in cargo.items()) * percent // 100, {}
    for ore in sorted(cargo, key=lambda ore: -values[ore]):
        if count := min(cargo[ore], left // values[ore]):
            taken[ore] = count
            left -= count * values[ore]
    return taken


class Dig(NamedTuple):
    minutes: int
    risk: float
    gain: int  # credits' worth on average, less the fee, what is lost and the repairs
    hourly: int


def digs(house: House) -> list[Dig]:
    """The risk rises on each full half hour, so the minute before is always the time to come home."""
    return [_forecast(house, HALF_HOUR * count - 1) for count in range(1, _HALF_HOURS + 1)]


def _forecast(house: House, minutes: int) -> Dig:
    percent, worth = complication_chance(house, minutes), average_worth(house, minutes)
    gain = worth - house.excavator_cost
    faces = Counter(_severity(roll + percent, house.major_from, house.critical_from) for roll in range(1, 101))
    for severity, count in faces.items():
        rows = [row for row in house.complications.values() if row.severity == severity]
        losses = sum((worth * row.cargo_lost / 100 + row.repairs) / len(rows) for row in rows)
        gain -= percent / 100 * count / 100 * losses
    return Dig(minutes, percent / 100, round(gain), round(gain * 60 / minutes))
