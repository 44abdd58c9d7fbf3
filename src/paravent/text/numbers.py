"""Numbers in the reader's language."""

import math

from babel.numbers import format_decimal

from paravent.text.catalogue import wording

_CERTAIN = 1e-9  # what cutting exploding dice short may leave out


def percent(probability: float, language: str, decimals: int = 0) -> str:
    """Never rounds a mere chance to a certainty, nor to an impossibility."""
    step = 1 / 10**decimals
    value = math.floor(10 ** (decimals + 2) * probability + 0.5) / 10**decimals  # round() would make 12.5 a 12
    sign = "< " if probability > 0 and value < step else "> " if probability < 1 - _CERTAIN and value == 100 else ""
    shown = min(max(value, step), 100 - step) if sign else value
    digits = format_decimal(shown, "0." + "0" * decimals if decimals else "0", locale=language)
    return sign.replace(" ", "\u00a0") + wording("value.percent", language).format(number=digits)
