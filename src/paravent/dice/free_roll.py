"""A roll outside any game."""

from collections.abc import Iterable
from dataclasses import dataclass

from paravent.dice.chance import FREE_ROLL, Roller
from paravent.dice.faces import GivenFaces, RandomFaces
from paravent.dice.formula import Formula, Number, written
from paravent.text.message import Sum


@dataclass(frozen=True)
class Roll:
    total: Number
    dice: tuple[int, ...]  # every face, in the order drawn
    arithmetic: Sum


def roll_freely(formula: Formula, typed: Iterable[int] | None) -> Roll:
    given = None if typed is None else GivenFaces.typed(typed)
    roller = Roller(given or RandomFaces())
    total, working = roller.show(formula, FREE_ROLL)
    if given:
        given.require_all_used()
    faces = tuple(face.value for throw in roller.throws for face in throw.faces)
    return Roll(total, faces, Sum.shown(working, written(total)))
