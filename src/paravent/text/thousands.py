"""Large numbers as a reader expects them. This is apart from `numbers`, so that a roll need not load Babel."""

from paravent.text.catalogue import wording

# A sentence's values of these names identify something, and are written as they would be typed.
_IDENTIFIERS = frozenset({"code", "column", "digits", "face", "id", "line", "number", "port", "year"})


def is_quantity(name: str) -> bool:
    return name not in _IDENTIFIERS


def grouped(number: int, language: str) -> str:
    return f"{number:,}".replace(",", wording("value.thousands-sign", language))
