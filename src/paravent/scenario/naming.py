"""Between the names that a person writes and the ids that the engine holds."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from pydantic_core import to_jsonable_python

from paravent.engine.corrections.correct import Correct
from paravent.engine.corrections.correctable import correctable
from paravent.engine.corrections.past import FURTHEST
from paravent.engine.corrections.undo import standing_entry
from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Entity, Sheet, name_key
from paravent.engine.model.fields import FieldSpec, describe
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import require_keys
from paravent.engine.play.prompts import GM, Answer, CancelPrompt, Prompt, owed_by
from paravent.scenario.reading import Directions, Step
from paravent.text.matching import fold, unknown, unknown_key
from paravent.text.message import Refusal, message
from paravent.text.spans import in_each_language


class Mistake(Refusal):
    """The file is wrong, as opposed to a rule saying no: `refused = true` does not excuse it."""


def action_of(game: Game[Any], step: Step) -> Action:
    if step.do == "answer":
        return _answer(game, step.fields)
    if step.do == "cancel_prompt":
        return CancelPrompt(prompt=_waiting(game, step.fields.get("actor"))[0].id)
    kind = game.system.command(step.do)
    if kind is Correct:
        return _correction(game, step.fields)
    fields = _resolved(game, describe(kind), step.fields)
    if isinstance(values := fields.get("values"), dict):
        fields |= _with_values(game, step.do, fields, values)
    return kind.read(fields)


def _correction(game: Game[Any], written: Data) -> Correct:
    """A file cannot know an entry's id, so `entry` counts back among those that stand: 1 is the latest."""
    fields = dict(written)
    for name in ("entry", "backdate"):
        if type(back := fields.get(name)) is int:
            record = next(islice(game.ledger.standing(), back - 1, None), None) if 0 < back <= FURTHEST else None
            if record is None:
                raise Correct.fault(name, message("engine.not-found"))
            fields[name] = record.entry.id
    order = Correct.read(fields)
    mistake = standing_entry(game.ledger, order.entry)
    values = _resolved(game, correctable(game, mistake).specs, order.values)
    if not order.target:
        return order.changed({"values": values})
    sheet = entity_named(game, "", order.target)
    edit = _with_values(game, "edit", {"target": sheet.id}, order.sheet)
    return order.changed({"values": values, "target": sheet.id, "sheet": edit["values"]})


def _with_values(game: Game[Any], do: str, fields: Data, values: Data) -> Data:
    """The sheets and rows that `create`, `edit` and `set_row` fill in name things too."""
    owner: type[Model] | None = None
    key = {}
    if do == "create":
        owner = game.system.sheets.get(str(fields.get("kind")))
    elif do == "edit" and (sheet := game.lookup(Sheet, str(fields.get("target")))):
        owner = type(sheet)
    elif do == "set_row" and (owner := game.system.house.tables().get(table := str(fields.get("table")))):
        written = fields.get("key")
        if isinstance(written, str) and (known := _row_key(game, table, written)):
            key = {"key": known}
        elif written:
            values = {"name": written} | values
    if owner is None:
        return key | {"values": values}
    values = {owner.synonyms.get(name, name): value for name, value in values.items()}
    return key | {"values": _resolved(game, describe(owner), values)}


def _waiting(game: Game[Any], name: object) -> list[Prompt]:
    waiting = owed_by(game, GM if name is None else entity_named(game, "character", name).id)
    if not waiting:
        raise Refusal("scenario.nothing-waits", who=str(name) if name else message("seat.gm"))
    return waiting


def _answer(game: Game[Any], fields: Data) -> Answer:
    reply = dict(fields)
    waiting = _waiting(game, reply.pop("actor", None))
    # A story still to be told blocks nothing, so an answer that does not tell it goes to the next prompt.
    meant = (each for each in waiting if not each.question.narrative or reply.keys() & each.question.replies())
    prompt = next(meant, waiting[0])
    replies = prompt.question.replies()
    try:
        require_keys(reply, [*replies, "actor", *describe(Directions)])
    except Refusal as refusal:
        raise Mistake(refusal.message.key, **refusal.message.values) from None
    return Answer.read({"prompt": prompt.id, "reply": _resolved(game, replies, reply)})


def _resolved(game: Game[Any], specs: Mapping[str, FieldSpec], fields: Data) -> Data:
    def one(spec: FieldSpec, value: Any) -> Any:
        if not (isinstance(value, str) and value):
            return value
        if spec.shape == "entity":
            return entity_named(game, spec.target, value).id
        return (_row_key(game, spec.target, value) or value) if spec.shape == "row" else value

    resolved = dict(fields)
    for name, value in fields.items():
        spec = specs.get(name)
        if spec and spec.counted and isinstance(value, dict):
            resolved[name] = {one(spec, key): quantity for key, quantity in value.items()}
        elif spec:
            several = [value] if isinstance(value, str) else value
            resolved[name] = (
                [one(spec, v) for v in several] if spec.many and isinstance(several, list) else one(spec, value)
            )
    return resolved


def _row_key(game: Game[Any], table: str, word: str) -> str | None:
    rows = game.house.rows(table)
    if word in rows:
        return word
    spelt = (key for key, row in rows.items() if fold(word) in map(fold, [key, *in_each_language(row.title(key))]))
    return next(spelt, None)


def entity_named(game: Game[Any], kind: str, name: object) -> Entity:
    for sheet in game.system.sheets.values():
        if kind in ("", sheet.kind) and (found := game.find(sheet, name_key(str(name)))):
            return next((each for each in found if each.name == name), found[0])
    named = {known: entity for known, entity in _named(game) if kind in ("", entity.kind)}
    # Where any kind will do, as on the board, a title is a note's.
    if (titled := game.system.entities.get(kind or "note")) and "title" in titled.model_fields:
        named = {vars(entity)["title"]: entity for entity in game.find(titled)} | named
    for known, entity in named.items():
        if fold(known) == fold(str(name)):
            return entity
    if name == "last" and kind in game.system.entities and (made := game.find(game.system.entities[kind])):
        return made[-1]
    refusal = unknown(message("input.name"), name, named)
    raise Mistake(refusal.message.key, **refusal.message.values)


def _named(game: Game[Any]) -> Iterator[tuple[str, Entity]]:
    """A sheet comes last, so that it keeps its name if a fight has the same. With no name, the kind serves."""
    for kind in sorted(game.system.entities.values(), key=lambda kind: issubclass(kind, Sheet)):
        if "name" in kind.model_fields or kind.kind == "clock":
            for entity in game.find(kind):
                name = getattr(entity, "name", "") or entity.kind
                yield name if isinstance(name, str) else in_each_language(name)[0], entity


def state(game: Game[Any]) -> dict[str, Data]:
    """Everything that has a name, as the game master sees it, with names in place of ids."""
    names = {entity.id: name for name, entity in _named(game)}
    return {name: _with_names(_fields(game, entity), names) for name, entity in _named(game)}


def field_reader(game: Game[Any], path: str) -> Callable[[Game[Any]], Any]:
    """Reads `Ada.hp` or `Ada.skills.melee`, in this game or in another outcome of it. A name may itself hold dots."""
    entities = dict(_named(game))
    names = {entity.id: name for name, entity in entities.items()}
    dots = [index for index, character in enumerate(path) if character == "."]
    if not dots:
        raise Mistake("scenario.not-a-path", path=path[:80])
    cut = next((index for index in reversed(dots) if path[:index] in entities), dots[0])
    id = (entities.get(path[:cut]) or entity_named(game, "", path[:cut])).id
    keys = path[cut + 1 :].split(".")

    def read(game: Game[Any]) -> Any:
        entity = game.lookup(Entity, id)
        if entity is None:
            return ""
        spec = describe(type(entity)).get(keys[0])
        value: Any = entity.__dict__ if spec else _fields(game, entity)
        if spec and spec.counted and keys[1:]:
            value = {spec.name: dict.fromkeys(game.house.rows(spec.target), 0) | value[spec.name]}
        for key in keys:
            if not (isinstance(value, dict) and key in value):
                raise unknown_key(key, value if isinstance(value, dict) else ())
            value = value[key]
        return _with_names(value, names)

    return read


def _fields(game: Game[Any], entity: Entity) -> Data:
    fields = entity.__dict__ | entity.readings(game)
    return {name: value for name, value in fields.items() if name not in ("id", "born")}


def _with_names(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(key, key): _with_names(item, names) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_names(item, names) for item in value]
    if isinstance(value, str):
        return names.get(value, value)
    return value if isinstance(value, int) else to_jsonable_python(value)
