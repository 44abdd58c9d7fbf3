"""The base of every typed value: immutable, versioned, and refusing bad input by naming its cause."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self, cast

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from paravent.engine.model.fields import describe
from paravent.text.catalogue import is_worded
from paravent.text.matching import unknown_key
from paravent.text.message import BadField, Listing, Message, Refusal, Value, message

Data = dict[str, Any]
Upgrade = Callable[[Data], Data]

_CAUSES = {
    "missing": "input.missing",
    "int_type": "input.whole-number",
    "float_type": "input.tenths",
    "finite_number": "input.tenths",
    "bool_type": "input.true-or-false",
    "string_type": "input.text",
    "string_unicode": "input.text",
    "tuple_type": "input.list",
    "dict_type": "input.table",
    "model_type": "input.table",
    "greater_than_equal": "input.too-small",
    "less_than_equal": "input.too-large",
    "string_too_long": "input.too-long",
    "too_long": "input.too-many",
}


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # Each turns the stored data of one version into the next; the version is their number plus one.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    # Other names for fields, in scenario files: `kind` is natural there, and taken here.
    synonyms: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        """Validates what a person gave."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            # A mistyped key also shows as a missing one, and the former says more.
            raise cls._refusal(min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")) from None

    @classmethod
    def read_so_far(cls, values: Mapping[str, Any]) -> Self:
        """Like `read`, but a field that is required and not given yet is left blank."""
        missing = {name: spec.blank for name, spec in describe(cls).items() if spec.required and name not in values}
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            if faults := [each for each in error.errors() if each["type"] != "missing" or len(each["loc"]) > 1]:
                raise cls._refusal(faults[0]) from None
        given = {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}
        return cast(Self, cls.model_construct(None, **missing, **given))

    def changed(self, fields: Data) -> Self:
        """`model_copy`, but quicker: the odds make thousands of copies."""
        copy, fill = object.__new__(type(self)), object.__setattr__
        fill(copy, "__dict__", self.__dict__ | fields)
        fill(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        fill(copy, "__pydantic_extra__", None)
        fill(copy, "__pydantic_private__", None)
        return copy

    @classmethod
    def upgraded(cls, version: int, data: Data) -> Data:
        if version > cls.version():
            raise Refusal("store.newer-data")
        for upgrade in cls.upgrades[version - 1 :]:
            data = upgrade(data)
        return data

    @classmethod
    def version(cls) -> int:
        return len(cls.upgrades) + 1

    @classmethod
    def label(cls, field: str) -> Value:
        """The key `field.SCOPE.NAME` words a field that means something else here than elsewhere."""
        return label(cls, "field", field, cls.label_scope())

    @classmethod
    def label_scope(cls) -> str:
        return ""

    @classmethod
    def fault(cls, field: str, cause: Message) -> Refusal:
        return BadField(cls.label(field), cause).about(field)

    @classmethod
    def _refusal(cls, fault: ErrorDetails) -> Refusal:
        field = str(fault["loc"][0]) if fault["loc"] else ""
        context = fault.get("ctx", {})
        if fault["type"] == "extra_forbidden":
            return unknown_key(fault["loc"][-1], describe(cls))
        if fault["type"] == "value_error":
            reason = context["error"].args[0]
            cause = reason if isinstance(reason, Message) else message(reason)
        elif fault["type"] == "literal_error" and (spec := describe(cls).get(field)):
            cause = message("input.not-a-choice", limit=Listing(spec.choices))
        else:
            limit = next((context[key] for key in ("ge", "le", "max_length") if key in context), "")
            cause = message(_CAUSES.get(fault["type"], "input.invalid"), limit=limit)
        return cls.fault(field, cause) if field else Refusal(cause.key, **cause.values)


def label(owner: type, family: str, name: str, scope: str = "") -> Value:
    """A system's own wording for a name, or else the shared one, or else the name itself."""
    package = owner.__module__.removeprefix("paravent.systems.").partition(".")[0]
    scoped = (f"{package}.{family}.{scope}.{name}", f"{family}.{scope}.{name}") if scope else ()
    for key in (*scoped, f"{package}.{family}.{name}", f"{family}.{name}"):
        if is_worded(key):
            return Message(key)
    return name.replace("_", " ").capitalize()
