"""A field's value in words."""

from typing import Any

from paravent.engine.model.base import Model, label
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec, Shape
from paravent.engine.play.game import Game
from paravent.text.message import Listing, Message, Value, in_tenths, message
from paravent.text.numbers import is_quantity


def display(game: Game[Any], owner: type[Model], spec: FieldSpec, value: Any) -> Value:
    if spec.shape == "scores":
        scores = (message("value.score", name=game.system.word(spec.target, k), score=v) for k, v in value.items())
        return Listing(tuple(scores))
    if spec.counted:
        wording = label(owner, "value", "stock")
        assert isinstance(wording, Message)
        return Listing(tuple(message(wording.key, row=_one(game, owner, spec, k), count=n) for k, n in value.items()))
    if spec.many or value is None or value == "":
        return Listing(tuple(_one(game, owner, spec, item) for item in spec.items(value)))
    return _one(game, owner, spec, value)


def reading_spec(kind: type[Sheet], name: str, value: Any) -> FieldSpec:
    """A reading has no declaration, so its value says how to show it."""
    if name in kind.reading_rows:
        table, many = kind.reading_rows[name], isinstance(value, list | tuple)
        return FieldSpec(name, required=False, default=None, shape="row", target=table, many=many)
    shapes: dict[type, Shape] = {bool: "flag", int: "number", str: "choice"}
    return FieldSpec(name, required=False, default=None, shape=shapes.get(type(value), "data"))


def _one(game: Game[Any], owner: type[Model], spec: FieldSpec, value: Any) -> Value:
    match spec.shape:
        case "flag":
            return message("value.yes" if value else "value.no")
        case "number":
            return int(value) if is_quantity(spec.name) else str(value)
        case "tenths":
            return in_tenths(value)
        case "choice":
            return label(owner, spec.name, value)
        case "row" if value in game.house.rows(spec.target):
            title: Value = game.house.title(spec.target, value)
            return title
        case "entity":
            sheet = game.lookup(Sheet, value)
            return sheet.named if sheet and not sheet.is_hidden and game.seat.reads(sheet.known_to(game)) else "?"
    return game.system.word(spec.target, str(value))
