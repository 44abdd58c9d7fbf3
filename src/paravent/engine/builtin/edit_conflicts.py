"""An edit is made on values that its author saw, which someone else may have changed since."""

from typing import Any

from pydantic_core import to_jsonable_python

from paravent.engine.model.base import Data, Model
from paravent.engine.model.fields import tidy
from paravent.text.merging import merge_text
from paravent.text.message import BadField, Refusal, message


class Unchanged(Refusal):
    def __init__(self) -> None:
        super().__init__("sheet.unchanged")


class EditConflict(BadField):
    """`current` is what its author must have seen for the same edit to go through."""

    def __init__(self, kind: type[Model], field: str, current: Any) -> None:
        super().__init__(kind.label(field), message("input.changed-meanwhile"))
        self.field, self.current = field, current


def require_no_conflict(model: Model, values: Data, seen: Data) -> None:
    """Two people may change different fields, or different lines of one table of figures."""
    for name in (name for name in values if name in seen):
        base, mine, theirs = seen[name], values[name], to_jsonable_python(getattr(model, name))
        if isinstance(base, dict) and isinstance(mine, dict) and isinstance(theirs, dict):
            clashes = [key for key in _changed(base, mine) if theirs.get(key) not in (base.get(key), mine.get(key))]
            if clashes:
                raise EditConflict(type(model), name, _with_keys(base, theirs, clashes))
        elif theirs not in (base, to_jsonable_python(mine)):
            raise EditConflict(type(model), name, theirs)


def applied(current: Data, values: Data, seen: Data) -> Data:
    """In a table of figures that was seen, only the lines that its author changed are written."""
    result = current | values
    for name, mine in values.items():
        if all(isinstance(each, dict) for each in (mine, seen.get(name), current.get(name))):
            result[name] = _with_keys(current[name], mine, _changed(seen[name], mine))
    return result


def _changed(base: Data, edited: Data) -> list[str]:
    return [key for key in base | edited if base.get(key) != edited.get(key)]


def _with_keys(table: Data, source: Data, keys: list[str]) -> Data:
    merged = table | {key: source.get(key) for key in keys}
    return {key: value for key, value in merged.items() if key in source or key not in keys}


def both_versions(base: str, theirs: str, mine: str) -> str:
    """A text with the lines that each wrote, and without those that either struck out."""
    return merge_text(tidy(base), tidy(theirs), tidy(mine))[0]


def left_after_correction(left: int, maximum: int, corrected: int, *, dead: bool = False) -> int:
    """What was lost stays lost, and no more. A new maximum fells nobody, worsens no wound and undoes no death."""
    if corrected == maximum:
        return left
    if dead:
        return min(left, corrected)
    return min(max(corrected - max(maximum - left, 0), min(left, 1)), corrected)
