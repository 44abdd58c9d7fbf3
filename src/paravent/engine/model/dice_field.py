"""A field that holds dice notation, such as a weapon's damage."""

from typing import Annotated

from pydantic import AfterValidator

from paravent.dice.counting import distribution
from paravent.dice.distribution import OverBudget
from paravent.dice.formula import fewest_dice
from paravent.dice.notation import parse
from paravent.engine.model.fields import Label
from paravent.text.message import Refusal, message

_STEPS = 20_000
_MOST_DICE = 100
_LARGEST = 1_000


def _playable(text: str) -> str:
    """Counting it here means that it can neither fail in mid-action nor be too heavy for the odds."""
    if not text:
        return text
    too_large = ValueError(message("input.formula-too-large", dice=_MOST_DICE, limit=_LARGEST))
    try:
        formula = parse(text)
        totals = distribution(formula, _STEPS).weights
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    except OverBudget:
        raise too_large from None
    if formula.comment:
        raise ValueError(message("notation.unexpected", text=formula.comment))
    if fewest_dice(formula.root) > _MOST_DICE or max(max(totals), -min(totals)) > _LARGEST:
        raise too_large
    return formula.text


Notation = Annotated[Label, AfterValidator(_playable)]
