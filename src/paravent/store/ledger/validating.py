"""Reads stored data that may be forged. It stops at a list's first fault, since a million would fill the memory."""

from functools import cache
from typing import Any, TypeVar

from pydantic_core import SchemaValidator

from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Entity
from paravent.engine.play.journal import Entry
from paravent.system import System
from paravent.text.message import Refusal

M = TypeVar("M", bound=Model)

# All that reading stored JSON may raise, pydantic's errors included.
UNREADABLE = (Refusal, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


def entry_from(version: int, stored: Data) -> Entry:
    return _validated(Entry, version, stored, {})


def entity_from(system: System, stored: Data) -> Entity:
    if stored["kind"] not in system.entities:
        raise Refusal("store.newer-data")
    return _validated(system.entities[stored["kind"]], stored["version"], stored["fields"], {"system": system})


def _validated(kind: type[M], version: int, fields: Data, context: Data) -> M:
    model: M = _validator(kind).validate_python(kind.upgraded(version, fields), context=context)
    return model


@cache
def _validator(kind: type[Model]) -> SchemaValidator:
    kind.model_rebuild()
    return SchemaValidator(_failing_fast(kind.__pydantic_core_schema__), _use_prebuilt=False)


def _failing_fast(schema: Any) -> Any:
    if isinstance(schema, list):
        return list(map(_failing_fast, schema))
    if not isinstance(schema, dict):
        return schema
    copy = {key: value if key == "default" else _failing_fast(value) for key, value in schema.items()}
    return copy | {"fail_fast": True} if copy.get("type") in ("tuple", "list", "dict") else copy
