"""A bundle: characters or house rules, with the rows that they need and nothing that ties them to a campaign."""

from typing import Annotated, Any, TypeAlias

from annotated_types import Ge, MaxLen
from pydantic import AfterValidator, Field

from paravent.engine.model.base import Model
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import FieldSpec, Key, Number, describe
from paravent.engine.model.raw_values import Given
from paravent.engine.play.ruleset import Ruleset
from paravent.text.message import Refusal, message

MOST_CHARACTERS = 30
MOST_ROWS = 300
_MOST_POSSESSIONS = 100


def _few_rows(tables: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    if sum(map(len, tables.values())) > MOST_ROWS:
        raise ValueError(message("bundle.refused.too-many-rows", limit=MOST_ROWS))
    return tables


Version: TypeAlias = Annotated[Number, Ge(1)]


class PackedPossession(Model):
    kind: Key
    fields_version: Version
    fields: Given


class PackedCharacter(Model):
    fields_version: Version
    fields: Given
    possessions: Annotated[tuple[PackedPossession, ...], MaxLen(_MOST_POSSESSIONS)] = ()
    portrait: Key = ""  # the id of a stored file, or outside a campaign the key of a picture that goes with it


class Bundle(Model):
    """Its parts keep the versions that they were packed with, and are upgraded as they are unpacked."""

    game: Key
    house_version: Version
    characters: Annotated[tuple[PackedCharacter, ...], MaxLen(MOST_CHARACTERS)] = ()
    # By table and key, the rows that the rest names, unless they are as we ship them. They never replace a row.
    rows: Annotated[dict[Key, dict[Key, Given]], AfterValidator(_few_rows)] = Field(default_factory=dict)
    # House rules to apply. A row that is None is deleted.
    settings: Given = Field(default_factory=dict)
    changed_rows: Annotated[dict[Key, dict[Key, Given | None]], AfterValidator(_few_rows)] = Field(default_factory=dict)

    def require_game(self, system: Ruleset) -> None:
        if self.game != system.id:
            raise Refusal("bundle.refused.other-game", game=self.game, here=system.title)


def carried_fields(system: Ruleset) -> dict[str, FieldSpec]:
    """Those of a character's sheet that go from one campaign to another."""
    left = ("hidden", *system.packing.left_behind)
    specs = describe(system.sheets[Character.kind])
    return {name: spec for name, spec in specs.items() if name not in left and spec.shape != "entity"}


def upgraded(kind: type[Model], version: int, fields: dict[str, Any]) -> dict[str, Any]:
    """An upgrade trusts its data, which here may have been written by anyone."""
    if version > kind.version():
        raise Refusal("bundle.refused.later-version")
    try:
        return kind.upgraded(version, fields)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal("bundle.refused.damaged", cause=message("input.invalid")) from None
