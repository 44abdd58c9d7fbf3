"""What a game declares so that its characters can come from a spreadsheet, and the action that writes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from annotated_types import MaxLen

from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import FieldSpec, Number, describe
from paravent.engine.model.raw_values import Given
from paravent.engine.model.seats import GM_ONLY, only
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import Game
from paravent.roster.merging import Merge
from paravent.text.message import Refusal

MOST_ROWS = 1_000


class ImportRoster(Action):
    do = "import_roster"
    by = By.GM

    rows: Annotated[tuple[Given, ...], MaxLen(MOST_ROWS)]
    renamed: Annotated[tuple[Number, ...], MaxLen(MOST_ROWS)] = ()  # the numbers of those whose new name is meant

    def run(self, game: Game[Any]) -> None:
        merge = Merge(game, roster_of(game), dict(enumerate(self.rows, 1)), self.renamed)
        if merge.faults:
            raise Refusal("import.at-line", line=merge.faults[0].line, cause=merge.faults[0].cause)
        if not merge.changes_anything:
            raise Refusal("sheet.unchanged")
        lines = game.lines.copy()
        game.lines.clear()
        game.say(GM_ONLY, "import.line.done", count=len(self.rows))
        if created := [game.get(Sheet, id) for id in merge.ids.values() if game.ledger.get(id) is None]:
            game.say(GM_ONLY, "import.line.created", count=len(created), names=created)
        # Nobody plays a newcomer yet, so that one line does for all that only they would have been told.
        newcomers = set(only(*(sheet.id for sheet in created))) - set(GM_ONLY)
        for line in lines:
            players = {key for form in line.forms for key in form.audience} - set(GM_ONLY)
            if not (players and players <= newcomers):
                game.tell(line)


@dataclass(frozen=True)
class Roster:
    """What a game says of its characters in a spreadsheet."""

    kind: type[Character]
    headers: Mapping[str, Sequence[str]]  # each field that may have a column, with the words that head it
    number: str = ""  # the field that identifies a character better than their name
    unique: Sequence[str] = ()
    kept: Sequence[str] = ()  # given at creation; afterwards, only play changes them
    secret: Sequence[str] = ()  # never exported
    growing: Sequence[str] = ()  # fields in which an unknown word makes a new sheet, or a new row of its table
    through: Mapping[str, str] = field(default_factory=dict)  # a column that belongs to the sheet named in another
    synonyms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # field -> word -> key

    @property
    def action(self) -> type[Action]:
        return ImportRoster

    def owner(self, game: Game[Any], name: str) -> type[Sheet]:
        return game.system.sheets[describe(self.kind)[self.through[name]].target] if name in self.through else self.kind

    def specs(self, game: Game[Any]) -> dict[str, FieldSpec]:
        return {name: describe(self.owner(game, name))[name] for name in self.headers}


def roster_of(game: Game[Any]) -> Roster:
    if not isinstance(game.system.roster, Roster):
        raise Refusal("import.no-roster", game=game.system.title)
    return game.system.roster
