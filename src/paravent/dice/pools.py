"""Reads one group of dice with its operators, and refuses what is ambiguous or would never end."""

import operator
import re
from collections.abc import Iterable
from dataclasses import replace

from paravent.dice.faces import Die
from paravent.dice.formula import MAX_DICE, MAX_SIDES, BadFormula, Cull, Pool, too_many_dice

_COMPARISONS = {
    "": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "≤": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "≥": operator.ge,
}


def read_pool(dice: str, operators: list[str]) -> Pool:
    dice = dice.replace(" ", "").replace("f", "F")
    count, _, sides = dice.partition("d")
    pool = Pool(dice + "".join(operators), int(count or 1), _die(sides))
    if pool.count > MAX_DICE:
        raise too_many_dice()
    for text in operators:
        pool = _with_operator(pool, dice, text)
    final_faces = set(pool.die.faces) - pool.reroll_always - ({pool.die.high} if pool.explodes else set())
    if not final_faces:
        raise BadFormula("notation.endless", text=pool.notation)
    return pool


def ambiguous_comparison(dice: str, comparison: str, target: str) -> BadFormula:
    sign = "<" if {"<", "≤"} & set(comparison) else ">"
    return BadFormula("notation.ambiguous-comparison", dice=dice, sign=sign, target=target or "3")


def _die(sides: str) -> Die:
    if sides == "F":
        return Die(-1, 1)
    high = 100 if sides == "%" else int(sides)
    if not 1 <= high <= MAX_SIDES:
        raise BadFormula("notation.bad-sides", limit=MAX_SIDES)
    return Die(1, high)


def _with_operator(pool: Pool, dice: str, text: str) -> Pool:
    name, comparison, digits = re.split(r"([<>=≤≥]+|(?=[0-9])|$)", text, maxsplit=1)
    if name == "r":
        raise BadFormula("notation.ambiguous-reroll", dice=dice, faces=comparison + (digits or "1"))
    if name == "":
        raise ambiguous_comparison(dice, comparison, digits)
    if name == "x":
        raise BadFormula("notation.ambiguous-x", dice=dice)
    if pool.successes is not None or (pool.culls and name in ("ro", "rr", "!")):
        raise BadFormula("notation.order", text=text)

    def matching(faces: Iterable[int]) -> frozenset[int]:
        return frozenset(face for face in faces if _COMPARISONS[comparison](face, int(digits)))

    compares = bool(digits) and comparison in _COMPARISONS
    match name:
        case "!" if text == "!" and not pool.explodes:
            return replace(pool, explodes=True)
        case "ro" if compares:
            return replace(pool, reroll_once=pool.reroll_once | matching(pool.die.faces))
        case "rr" if compares:
            return replace(pool, reroll_always=pool.reroll_always | matching(pool.die.faces))
        case "cs" if compares and comparison:
            return replace(pool, successes=matching(map(pool.score, pool.die.faces)))
        case "min" if digits and not comparison and pool.minimum is None:
            return replace(pool, minimum=int(digits))
        case "k" | "kh" | "kl" | "dh" | "dl" if not comparison:
            cull = Cull(keep=name.startswith("k"), highest=not name.endswith("l"), count=int(digits or 1))
            return replace(pool, culls=(*pool.culls, cull))
    raise BadFormula("notation.bad-operator", text=text[:20], dice=dice)
