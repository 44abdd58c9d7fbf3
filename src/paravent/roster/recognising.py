"""Which of the campaign's characters a row stands for."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character
from paravent.text.matching import fold
from paravent.text.message import Message, Name, Refusal, message


class Renaming(NamedTuple):
    number: int
    old: str
    new: str

    @property
    def words(self) -> Message:
        return message("import.page.renaming", number=str(self.number), old=Name(self.old), new=Name(self.new))


class Cast:
    """The characters as they stand before the import. `number` is the field that numbers them, if there is one."""

    def __init__(self, characters: Sequence[Character], number: str, rows: Iterable[Data]) -> None:
        self._number = number
        self._by_number = {vars(each)[number]: each for each in characters if vars(each).get(number) is not None}
        # Stored names may fold alike, and then their spelling tells them apart.
        self._by_name = {fold(each.name): each for each in characters} | {each.name: each for each in characters}
        self._listed = {named.id for row in rows if (named := self._named(row))}

    def character_of(self, row: Data, renamed: Collection[int]) -> Character | None:
        """None for a newcomer. Trusting a number against a name would hand one character's money to another."""
        named, holder = self._named(row), self._holder(row)
        if holder is None or holder is named:
            return named
        renaming = self.renaming(row)
        if renaming and renaming.number in renamed:
            return holder
        key = "import.number-or-rename" if renaming else "import.number-shifted"
        raise Refusal(key, number=str(row[self._number]), holder=holder.named).about("name")

    def renaming(self, row: Data) -> Renaming | None:
        """A new name is possible only if it is nobody's, and if the old one has left the file."""
        holder = self._holder(row)
        if holder is None or holder.id in self._listed or self._named(row):
            return None
        return Renaming(row[self._number], holder.name, row["name"])

    def _named(self, row: Data) -> Character | None:
        return self._by_name.get(row["name"]) or self._by_name.get(fold(row["name"]))

    def _holder(self, row: Data) -> Character | None:
        return self._by_number.get(row.get(self._number))
