"""What a bolder hack or a longer dig is worth on average. Neither reads anything of anybody else."""

from collections.abc import Collection
from typing import NamedTuple

from paravent.dice.chance import unread
from paravent.odds.counting.branching import results_of
from paravent.systems.extranet.excavators.cargo import HALF_HOUR, complication_chance, trouble
from paravent.systems.extranet.hacking.attempts import Prize, terms
from paravent.systems.extranet.house import House

MOST_EXTRA = 50
_HALF_HOURS = 8


def expected_takes(house: House, opaque: bool, prize: Prize, programs: Collection[str]) -> dict[int, float]:
    """For each extra that may be asked: in percent of the balance, or in mails."""
    offered = {extra: terms(house, opaque, prize, extra, programs) for extra in range(MOST_EXTRA + 1)}
    return {extra: each.take * (100 - each.risk) / 100 for extra, each in offered.items() if each.risk < 100}


class Dig(NamedTuple):
    minutes: int
    risk: float
    gain: int  # credits' worth, less the fee, what is lost and the repairs
    hourly: int


def digs(house: House) -> list[Dig]:
    """The risk rises on each full half hour, so the minute before is always the time to come home."""
    return [_dig(house, HALF_HOUR * count - 1) for count in range(1, _HALF_HOURS + 1)]


def _dig(house: House, minutes: int) -> Dig:
    percent, worth = complication_chance(house, minutes), house.excavator_yield * minutes / HALF_HOUR
    gain = worth - house.excavator_cost
    for severity, chance in results_of(trouble, (percent, house.major_from, house.critical_from, unread())):
        rows = [row for row in house.complications.values() if row.severity == severity]
        gain -= sum(chance * (worth * row.cargo_lost / 100 + row.repairs) / len(rows) for row in rows)
    return Dig(minutes, percent / 100, round(gain), round(gain * 60 / minutes))
