"""Chances given in percent."""

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse

_D100 = parse("1d100")


@chance
def percentile(dice: Dice, tray: Tray) -> int:
    return dice.roll(_D100, tray)


@chance
def percent_chance(dice: Dice, percent: int, tray: Tray) -> bool:
    return dice.roll(_D100, tray) <= percent
