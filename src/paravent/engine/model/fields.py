"""Typed fields. Forms, scenario files, the API and the reference all read one declaration."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from annotated_types import Ge, Le, MaxLen
from pydantic import AfterValidator, AllowInfNan, BaseModel, Strict, StringConstraints

from paravent.engine.model.seats import Id


@dataclass(frozen=True)
class Refers:
    """Holds the id of an entity of this kind."""

    kind: str


@dataclass(frozen=True)
class RowOf:
    """Holds the key of a row of this house table."""

    table: str


@dataclass(frozen=True)
class Suggests:
    """A free word, for which forms offer this vocabulary of the system."""

    vocabulary: str


class Mark(Enum):
    GM = auto()  # only a game master may set it
    REPLY = auto()  # given by whoever answers the prompt
    LONG = auto()  # several lines of text
    RARE = auto()  # folded away in forms
    INTERNAL = auto()  # set by rules, never by people
    SINCE = auto()  # when something still under way began, by the wall clock; it moves if that clock is changed


def tidy(text: str) -> str:
    lines = re.sub(r"\r\n?|[\v\f]", "\n", text)  # Word breaks a line with \v, and a page with \f
    return re.sub(r"[\x00-\x08\x0e-\x1f\x7f]", "", lines).strip()


def _one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def _in_tenths(amount: float) -> float:
    if round(amount, 1) != amount:
        raise ValueError("input.tenths")
    return amount + 0.0


def _without_nul(key: str) -> str:
    if "\0" in key:
        raise ValueError("input.invalid")
    return key


KEY_LENGTH = 80

Flag = Annotated[bool, Strict()]
Number = Annotated[int, Strict()]
Tenths = Annotated[float, Strict(), AllowInfNan(allow_inf_nan=False), AfterValidator(_in_tenths)]
Bonus = Annotated[Number, Ge(-999), Le(999)]
Count = Annotated[Number, Ge(0), Le(999)]
Label = Annotated[str, StringConstraints(max_length=60), AfterValidator(_one_line)]
Sentence = Annotated[str, StringConstraints(max_length=300), AfterValidator(_one_line)]
Prose = Annotated[str, StringConstraints(max_length=4_000), AfterValidator(tidy), Mark.LONG]
Key = Annotated[Id, StringConstraints(max_length=KEY_LENGTH), AfterValidator(_without_nul)]
CharacterId = Annotated[Key, Refers("character")]
Characters = Annotated[tuple[CharacterId, ...], MaxLen(50)]

Shape: TypeAlias = Literal["flag", "number", "tenths", "text", "choice", "entity", "row", "scores", "data"]


@dataclass(frozen=True)
class FieldSpec:
    name: str
    required: bool
    default: Any
    shape: Shape = "data"
    many: bool = False
    counted: bool = False  # rows or entities, each with a number or one of the choices
    target: str = ""  # the kind, the table or the vocabulary
    choices: tuple[str, ...] = ()
    low: int | None = None
    high: int | None = None
    length: int | None = None
    marks: frozenset[Mark] = frozenset()

    @property
    def blank(self) -> Any:
        if self.counted or self.shape in ("scores", "data"):
            return {}
        return () if self.many else 0 if self.shape in ("flag", "number", "tenths") else ""

    def items(self, value: Any) -> tuple[Any, ...]:
        """What the field holds, whether it takes one value or many."""
        return () if not value else tuple(value) if self.many else (value,)


@cache
def describe(model: type[BaseModel]) -> dict[str, FieldSpec]:
    """The fields that people fill in."""
    specs = {}
    for name, info in model.model_fields.items():
        default = None if info.is_required() else info.get_default(call_default_factory=True)
        spec = _annotate(_read(FieldSpec(name, info.is_required(), default), info.annotation), info.metadata)
        if Mark.INTERNAL not in spec.marks:
            specs[name] = spec
    return specs


def _read(spec: FieldSpec, annotation: Any) -> FieldSpec:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _annotate(_read(spec, arguments[0]), arguments[1:])
    if origin in (Union, UnionType):
        return _read(spec, next(argument for argument in arguments if argument is not NoneType))
    if origin is tuple:
        return replace(_read(spec, arguments[0]), many=True)
    if origin is Literal:
        return replace(spec, shape="choice", choices=arguments)
    if origin is dict and (key := _read(spec, arguments[0])).shape == "entity":
        return replace(_read(spec, arguments[1]), shape="entity", target=key.target, many=True, counted=True)
    if origin is dict and (scores := _read(spec, arguments[1])).shape == "number":
        key = _read(spec, arguments[0])
        if key.shape == "row":
            return replace(scores, shape="row", target=key.target, many=True, counted=True)
        return replace(scores, shape="scores", target=key.target)
    shapes: dict[Any, Shape] = {bool: "flag", int: "number", float: "tenths", str: "text"}
    return replace(spec, shape=shapes.get(annotation, "data"))


def _annotate(spec: FieldSpec, metadata: Any) -> FieldSpec:
    for item in metadata:
        match item:
            case StringConstraints():
                spec = _annotate(spec, item)
            case Refers(kind):
                spec = replace(spec, shape="entity", target=kind)
            case RowOf(table):
                spec = replace(spec, shape="row", target=table)
            case Suggests(vocabulary):
                spec = replace(spec, target=vocabulary)
            case Mark():
                spec = replace(spec, marks=spec.marks | {item})
            case Ge(int(low)):
                spec = replace(spec, low=low)
            case Le(int(high)):
                spec = replace(spec, high=high)
            case MaxLen(length):
                spec = replace(spec, length=length)
    return spec


def _filled(text: str) -> str:
    if not text:
        raise ValueError("input.missing")
    return text


# After a text type, refuses what is empty once tidied.
FILLED = AfterValidator(_filled)
