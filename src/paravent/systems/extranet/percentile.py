"""Chances given in percent."""

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse

D100 = parse("1d100")


@chance
def percentile(dice: Dice, tray: Tray) -> int:
    return dice.roll(D100, tray)


def befalls(dice: Dice, percent: int, tray: Tray) -> bool:
    return dice.judge(lambda roll: roll <= percent, percentile, tray)
