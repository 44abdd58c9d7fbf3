"""What an edit changed, in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.play.field_display import display, reading_spec
from paravent.engine.play.game import Game
from paravent.text.message import Value, message


def differences(game: Game[Any], kind: type[Sheet], old: Data, new: Data) -> Iterator[Value]:
    """Between two views of a sheet. What a view lacks was unknown to its reader."""
    for name in (each for each in old | new if each not in kind.untold):
        spec = describe(kind).get(name) or reading_spec(kind, name, (old | new)[name])
        if name not in describe(kind) and spec.shape == "data" and any(_is_list(view.get(name)) for view in (old, new)):
            if old.get(name) != new.get(name):
                yield kind.label(name)
        elif name in old and name in new:
            yield from field_changes(game, kind, spec, old[name], new[name])
        elif Mark.LONG in spec.marks:
            yield kind.label(name)
        else:
            was, now = (display(game, kind, spec, view[name]) if name in view else "?" for view in (old, new))
            yield message("value.change", field=kind.label(name), old=was, new=now)


def _is_list(value: Any) -> bool:
    """Such as a ship's crew. Nothing declares how to put them in words."""
    return isinstance(value, list | tuple)


def field_changes(game: Game[Any], kind: type[Model], spec: FieldSpec, old: Any, new: Any) -> Iterator[Value]:
    """Of a list or a table, only the items that changed."""
    if old == new:
        return
    field = kind.label(spec.name)
    if Mark.LONG in spec.marks:
        yield field
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in (key for key in old if key in new and old[key] != new[key]):
            line = message("value.line-of", field=field, line=_line_name(game, kind, spec, key))
            yield message("value.change", field=line, old=old[key], new=new[key])
        old, new = _missing_from(new, old), _missing_from(old, new)
        if not (old or new):
            return
        if spec.shape == "data":  # nothing declares how to put it in words
            yield field
            return
    elif spec.many and old is not None and new is not None and Counter(old) != Counter(new):
        old, new = _surplus(old, new), _surplus(new, old)
    was, now = (display(game, kind, spec, value) for value in (old, new))
    if (old and new) or not (spec.many or spec.shape == "scores"):
        yield message("value.change", field=field, old=was, new=now)
    elif new:
        yield message("value.added", field=field, items=now)
    else:
        yield message("value.removed", field=field, items=was)


def _line_name(game: Game[Any], kind: type[Model], spec: FieldSpec, key: str) -> Value:
    if spec.counted:
        return display(game, kind, replace(spec, counted=False, many=False), key)
    return game.system.word(spec.target, key)


def _missing_from(other: Data, table: Data) -> Data:
    return {key: value for key, value in table.items() if key not in other}


def _surplus(items: tuple[Any, ...], others: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple((Counter(items) - Counter(others)).elements())
