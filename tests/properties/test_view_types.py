"""What a `View` class says of its names is true in random play."""

from functools import cache
from inspect import get_annotations
from typing import get_args, get_origin, get_type_hints, is_typeddict

from pydantic import ConfigDict, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from paravent.engine.model.views import Derived, View
from paravent.engine.secrets.viewpoint import Viewpoint
from tests.properties.table import readers
from tests.properties.twins import derived_in, moments, typed_views, view_classes


@cache
def views_met(declared):
    points = ((ledger, turn.occasion.wall, seat) for ledger, turn in moments(declared) for seat in readers(declared))
    return [
        view
        for ledger, wall, seat in points
        for view in typed_views(declared, ledger, Viewpoint(declared.system, ledger, seat, wall))
    ]


@cache
def adapters(kind):
    hints = {name: hint for name, hint in get_type_hints(kind).items() if name not in get_annotations(View)}
    return {name: _adapter(get_args(hint)[0] if get_origin(hint) is Derived else hint) for name, hint in hints.items()}


@cache
def _adapter(hint):
    """In a list, since a model or a dataclass takes no configuration from outside."""
    return TypeAdapter(list[_checkable(hint)], config=ConfigDict(arbitrary_types_allowed=True))


def _checkable(hint):
    """Before Python 3.12, pydantic reads only this other `TypedDict`."""
    if get_origin(hint) is list:
        return list[_checkable(*get_args(hint))]
    return TypedDict(hint.__name__, get_type_hints(hint)) if is_typeddict(hint) else hint


def test_each_name_has_the_type_that_its_view_declares(declared):
    untrue = {}
    for view in views_met(declared):
        for name, adapter in adapters(type(view)).items():
            try:
                adapter.validate_python([getattr(view, name)], strict=True)
            except ValidationError:
                untrue[type(view).__name__, name] = getattr(view, name)
    assert untrue == {}


def test_a_name_is_optional_only_if_some_seat_lacks_it(declared):
    own = [kind for kind in view_classes(declared) if not kind.__module__.startswith("paravent.engine.")]
    needless = []
    for kind in own:
        met = [view for view in views_met(declared) if isinstance(view, kind)]
        optional = (get_annotations(kind).keys() & vars(kind).keys()) - set(derived_in(kind))
        needless += [(kind.__name__, name) for name in optional if met and all(name in view for view in met)]
    assert needless == []


def test_no_view_needs_a_name_that_every_seat_lacks(declared):
    entities = {type(entity) for ledger, turn in moments(declared) for entity in ledger.entities.values()}
    possible = {kind for kind in view_classes(declared) if any(issubclass(each, kind.of) for each in entities)}
    assert possible - set(map(type, views_met(declared))) == set()
