"""What a game says of its characters in a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import FieldSpec, describe
from paravent.engine.play.game import Game


@dataclass(frozen=True)
class Layout:
    kind: type[Character]
    headers: Mapping[str, Sequence[str]]  # each field that may have a column, with the words that head it
    number: str = ""  # the field that identifies a character better than their name
    unique: Sequence[str] = ()
    kept: Sequence[str] = ()  # given at creation; afterwards, only play changes them
    secret: Sequence[str] = ()  # never exported
    growing: Sequence[str] = ()  # fields in which an unknown word makes a new sheet, or a new row of its table
    through: Mapping[str, str] = field(default_factory=dict)  # a column that belongs to the sheet named in another
    synonyms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # field -> word -> key

    def owner(self, game: Game[Any], name: str) -> type[Sheet]:
        return game.system.sheets[describe(self.kind)[self.through[name]].target] if name in self.through else self.kind

    def specs(self, game: Game[Any]) -> dict[str, FieldSpec]:
        return {name: describe(self.owner(game, name))[name] for name in self.headers}
