"""What a game declares so that its characters can come from a spreadsheet, and the action that writes them."""

from typing import Annotated, Any

from annotated_types import MaxLen

from paravent.engine.builtin.edit_conflicts import Unchanged
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import Number
from paravent.engine.model.raw_values import Given
from paravent.engine.model.seats import GM_ONLY, only
from paravent.engine.play.actions import Action, GmAction
from paravent.engine.play.game import Game
from paravent.roster.layout import Layout
from paravent.roster.merging import Merge
from paravent.text.message import Refusal

MOST_ROWS = 1_000


class ImportRoster(GmAction):
    do = "import_roster"

    rows: Annotated[tuple[Given, ...], MaxLen(MOST_ROWS)]
    renamed: Annotated[tuple[Number, ...], MaxLen(MOST_ROWS)] = ()  # the numbers of those whose new name is meant

    def run(self, game: Game[Any]) -> None:
        merge = Merge(game, roster_of(game), dict(enumerate(self.rows, 1)), self.renamed)
        if merge.faults:
            raise Refusal("import.at-line", line=merge.faults[0].line, cause=merge.faults[0].refusal.message)
        if not merge.changes_anything:
            raise Unchanged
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


class Roster(Layout):
    """A layout, with the action that a game gains by declaring it."""

    @property
    def action(self) -> type[Action]:
        return ImportRoster


def roster_of(game: Game[Any]) -> Roster:
    if not isinstance(game.system.roster, Roster):
        raise Refusal("import.no-roster", game=game.system.title)
    return game.system.roster
