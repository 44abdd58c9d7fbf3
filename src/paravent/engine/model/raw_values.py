"""A field that carries another model's fields, which only the rule knows how to read."""

from datetime import date, time
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator

from paravent.engine.model.base import Data
from paravent.text.message import Message, message

_DEEPEST = 4
_MOST_ITEMS = 1_000
_LARGEST = 10**18


def _storable(values: Data) -> Data:
    """A request is written down before its rule reads it, so whatever it holds must be fit to write."""
    for name, value in values.items():
        if cause := _flaw(name, 0) or _flaw(value, _DEEPEST):
            raise ValueError(message("input.field", field=name[:80], cause=cause))
    return values


def _flaw(value: Any, depth: int) -> Message | None:
    match value:
        case str():
            return message("input.text") if any("\ud800" <= letter <= "\udfff" for letter in value) else None
        case int() if abs(value) < _LARGEST:
            return None
        case None | float() | Decimal() | date() | time():
            return None  # JSON and TOML can say these, and the field itself has the better refusal
        case list() | tuple() | dict() if len(value) > _MOST_ITEMS:
            return message("input.too-many", limit=_MOST_ITEMS)
        case list() | tuple() if depth:
            return next(filter(None, (_flaw(item, depth - 1) for item in value)), None)
        case dict() if all(isinstance(key, str) for key in value):
            return _flaw(list(value), depth) or _flaw(list(value.values()), depth)
    return message("input.invalid")


Given = Annotated[Data, AfterValidator(_storable)]
