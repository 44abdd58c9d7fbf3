"""Numbers in the reader's language."""

import math

from paravent.text.catalogue import wording

_CERTAIN = 1e-9  # what cutting exploding dice short may leave out
# A sentence's values of these names identify something, and are written as they would be typed.
_IDENTIFIERS = frozenset({"code", "column", "digits", "face", "id", "line", "number", "port", "year"})


def is_quantity(name: str) -> bool:
    return name not in _IDENTIFIERS


def grouped(number: int, language: str) -> str:
    return f"{number:,}".replace(",", wording("value.thousands-sign", language))


def with_decimal_sign(digits: str, language: str) -> str:
    return digits.replace(".", wording("value.decimal-sign", language))


def percent(probability: float, language: str, decimals: int = 0) -> str:
    """Never rounds a mere chance to a certainty, nor to an impossibility."""
    step = 1 / 10**decimals
    value = math.floor(10 ** (decimals + 2) * probability + 0.5) / 10**decimals  # round() would make 12.5 a 12
    sign = "< " if probability > 0 and value < step else "> " if probability < 1 - _CERTAIN and value == 100 else ""
    shown = min(max(value, step), 100 - step) if sign else value
    digits = with_decimal_sign(f"{shown:.{decimals}f}", language)
    return sign.replace(" ", "\u00a0") + wording("value.percent", language).format(number=digits)
