"""The steps by which a character is made, and the sheet that a player's values describe."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from paravent.engine.combat.sides import start_unhurt
from paravent.engine.model.base import Data
from paravent.engine.model.creation import CreationStep
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import FieldSpec, Mark, describe
from paravent.engine.model.visibility import Knowledge, seen_with
from paravent.engine.offers.suggestions import with_suggestions
from paravent.engine.play.game import Game
from paravent.engine.play.ruleset import Ruleset
from paravent.engine.play.secret_rows import house_as_known

_PORTRAIT = CreationStep("portrait", ())


def steps_of(system: Ruleset) -> Sequence[CreationStep]:
    first, *others = system.creation.steps or _steps_from(system.sheets[Character.kind])
    return first, _PORTRAIT, *others


@cache
def _steps_from(kind: type[Sheet]) -> list[CreationStep]:
    """The fields that no sheet can do without, and the ordinary ones that its player is shown."""
    specs, (shown, _) = describe(kind), seen_with(kind, Knowledge.OWNER)
    reserved = {"npc", "hidden", "side", *getattr(kind, "set_by_gm", ()), *(["hp"] if "max_hp" in specs else [])}
    fields: dict[str, list[str]] = {"identity": [], "figures": [], "details": []}
    for name, spec in specs.items():
        if spec.required or (name in shown and name not in reserved and _is_ordinary(spec)):
            fields[_usual_step(spec)].append(name)
    return [CreationStep(step, names) for step, names in fields.items() if names]


def _is_ordinary(spec: FieldSpec) -> bool:
    """A rare field is seldom a beginner's, and one that names another sheet could give a hold over it."""
    return spec.shape != "entity" and Mark.GM not in spec.marks and Mark.RARE not in spec.marks


def _usual_step(spec: FieldSpec) -> str:
    if spec.name in ("name", "notes"):
        return "identity"
    return "figures" if spec.shape in ("number", "tenths", "scores") else "details"


def player_fields(system: Ruleset) -> dict[str, FieldSpec]:
    specs = describe(system.sheets[Character.kind])
    return {name: specs[name] for step in steps_of(system) for name in step.fields}


def sheet_of(game: Game[Any], values: Data) -> Sheet:
    """It is in no ledger, and may still lack a name."""
    whole = game.system.creation.with_free(game, values)
    sheet = game.system.sheets[Character.kind].read_so_far({"id": "", "name": "?"} | whole)
    sheet = with_suggestions(game, sheet, whole)
    return sheet if "name" in values else sheet.changed({"name": ""})


def values_of(game: Game[Any], sheet: Sheet) -> Data:
    return {name: to_jsonable_python(getattr(sheet, name)) for name in player_fields(game.system)}


def still_valid(game: Game[Any], values: Data) -> Data:
    """Without the rows that the house rules have lost since, or the choices for NPCs: neither may lock a draft."""
    specs = player_fields(game.system)
    kept = {name: value for name, value in values.items() if name in specs and (name != "name" or value)}
    for name in [name for name in kept if specs[name].shape == "row"]:
        rows, value = house_as_known(game).rows(specs[name].target), kept.pop(name)
        if isinstance(value, dict):
            kept[name] = {key: number for key, number in value.items() if key in rows}
        elif isinstance(value, list):
            kept[name] = [key for key in value if key in rows]
        elif value in rows:
            kept[name] = value
    for name, barred in game.system.creation.npc_only.items():
        if isinstance(kept.get(name), list):
            kept[name] = [each for each in kept[name] if each not in barred]
    return kept


def values_to_create(game: Game[Any], sheet: Sheet) -> Data:
    values = values_of(game, sheet)
    return start_unhurt(values) if {"hp", "max_hp"} <= describe(type(sheet)).keys() else values
