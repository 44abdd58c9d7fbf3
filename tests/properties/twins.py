"""Campaigns that differ in one field, and all that a seat can read of them."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib import import_module
from inspect import signature
from itertools import chain
from pkgutil import walk_packages
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from paravent.engine.model.fields import describe
from paravent.engine.model.views import Derived, View
from paravent.engine.play.actions import Action
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.secrets.known_world import KnownWorld
from paravent.engine.secrets.viewpoint import Viewpoint
from tests.properties.table import all_turns, copy, games, player_for, reader

_MOMENTS = 4  # spread over the games
_PLAIN = (False, 0, 2, "", (), {}, None)


@cache
def moments(declared):
    """A few points of random play, and the first at which each kind of entity exists: (ledger, turn)."""
    found, met, step = [], set(), sum(map(len, games(declared))) // _MOMENTS - 7
    for number, (ledger, turn) in enumerate(all_turns(declared), 1):
        kinds = set(map(type, ledger.entities.values()))
        if number % step == 0 or not kinds <= met:
            found.append((copy(ledger), turn))
            met |= kinds
    return found[::-1]


@cache
def _met(declared):
    """Every entity that random play has written, by kind."""
    met = defaultdict(list)
    for turn in (turn for turns in games(declared) for turn in turns if turn.record):
        for change in turn.record.changes:
            met[type(change.entity)].append(change.entity)
    return met


@cache
def _ids(declared):
    return {entity.id for entities in _met(declared).values() for entity in entities}


@cache
def _adapter(kind, name):
    info = kind.model_fields[name]
    return TypeAdapter(Annotated[info.annotation, None, *info.metadata])


def other_values(declared, ledger, entity, name, random):
    """Valid for this field: those that it took in play, then made-up ones."""
    kind, own = type(entity), getattr(entity, name)
    played = [getattr(each, name) for each in _met(declared)[kind]]
    others = [value for value in played if value != own]
    spec, house = describe(kind).get(name), reader(declared.system, ledger).house
    for value in chain(random.sample(others, min(len(others), 8)), _made_up(declared, ledger, kind, name, own, random)):
        if _ids(declared).intersection(re.findall(r"[\w-]+", repr(value))) - ledger.entities.keys():
            continue
        with suppress(ValidationError, AssertionError):
            value = _adapter(kind, name).validate_python(value)
            rows = spec.items(value) if spec and spec.shape == "row" else ()
            alike = declared.looks_alike(entity, entity.changed({name: value}))
            if value != own and alike and all(row in house.rows(spec.target) for row in rows):
                yield value


def _made_up(declared, ledger, kind, name, own, random):
    if spec := describe(kind).get(name):
        player = player_for(declared, random.random())
        player.game = reader(declared.system, ledger)
        with suppress(AssertionError):  # a shape that random play cannot make up
            yield from (player.value(spec) for _ in range(4))
    if isinstance(own, str) and own in ledger.entities:
        yield from (id for id, each in ledger.entities.items() if each.kind == ledger.entities[own].kind)
    if isinstance(own, BaseModel):
        yield from (own.changed({part: value + 1}) for part, value in own if type(value) is int)
    yield from _PLAIN
    yield _example(kind.model_fields[name].annotation)
    if isinstance(own, Action):
        yield from (own.changed({part: not value}) for part, value in own if type(value) is bool)
        yield from (own.changed({part: value + value[:1]}) for part, value in own if type(value) is tuple)


def _example(hint):
    """Any value of this type that is not empty."""
    origin, parts = get_origin(hint), [part for part in get_args(hint) if part not in (..., NoneType)]
    if origin is Literal:
        return parts[-1]
    if origin is tuple:
        return tuple(map(_example, parts))
    if origin is dict:
        return {_example(parts[0]): _example(parts[1])}
    if origin:
        return _example(parts[0])
    if hint in (bool, int, float, str):
        return hint(1)
    if issubclass(hint, Action):
        return None  # only play makes those
    if issubclass(hint, BaseModel):
        return {name: _example(info.annotation) for name, info in hint.model_fields.items() if info.is_required()}
    needed = (each for each in signature(hint).parameters.values() if each.default is each.empty)
    return hint(**{each.name: _example(get_type_hints(hint)[each.name]) for each in needed})


def twin_of(ledger, entity, values):
    """The entity keeps its place in the ledger's order."""
    changed = entity.changed(values)
    return MemoryLedger((changed if each is entity else each for each in ledger.entities.values()), ledger.records)


@cache
def view_classes(declared):
    """The engine's and this game's own, or else the story's."""
    package = import_module(f"paravent.systems.{declared.id}")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    homes = ("paravent.engine.", "paravent.story.", f"{package.__name__}.", f"paravent.web.games.{declared.id}.")
    kinds = dict.fromkeys(_descendants(View))
    return [kind for kind in kinds if kind.__module__.startswith(homes) and declared.covers(kind)]


def _descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


@cache
def derived_in(kind):
    return [name for name in dir(kind) if isinstance(getattr(kind, name, None), Derived)]


def typed_views(declared, ledger, viewpoint):
    for kind in view_classes(declared):
        ids = (id for id, entity in ledger.entities.items() if isinstance(entity, kind.of))
        yield from (view for id in ids if (view := viewpoint.get(kind, id)) is not None)


def all_that_is_read(declared, ledger, seat, wall):
    """By where it is read."""
    viewpoint = Viewpoint(declared.system, ledger, seat, wall)
    read, world = {}, KnownWorld(viewpoint)
    for name, kind in declared.system.entities.items():
        read[f"the views of each {name}"] = [view.shown for view in viewpoint.all_shown(kind)]
        read[f"each {name} in the known world"] = world.find(name, "")
    for view in typed_views(declared, ledger, viewpoint):
        for name in ("id", *derived_in(type(view))):
            read.setdefault(f"{type(view).__name__}.{name}", []).append(getattr(view, name))
    return read
