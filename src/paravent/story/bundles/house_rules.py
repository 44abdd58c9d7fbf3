"""Applying a bundle's house rules to a campaign, on top of its own."""

from typing import Any

from paravent.dice.faces import GivenFaces
from paravent.engine.builtin.house_edits import replace_house
from paravent.engine.model.base import Data
from paravent.engine.model.entities import row_key
from paravent.engine.model.fields import Flag
from paravent.engine.model.house import House, Place, named_by, with_those_they_name
from paravent.engine.model.seats import GM_ONLY
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import Game
from paravent.engine.play.permissions import require_keys
from paravent.engine.play.runner import prepare
from paravent.engine.secrets.unfiltered import gm_query
from paravent.engine.secrets.viewpoint import lines_for
from paravent.story.bundles.bundle import Bundle, upgraded
from paravent.story.bundles.rows import RowMerge
from paravent.story.bundles.unpacking import tell_of_differing_rows
from paravent.text.message import Message, Refusal


class WouldReplace(Refusal):
    pass


class UseHouseRules(GmAction):
    do = "use_house_rules"
    housekeeping = True
    has_stakes = False

    bundle: Bundle
    only_adding: Flag = False  # refuses to change or delete anything that the campaign has

    def run(self, game: Game[House]) -> None:
        self.bundle.require_game(game.system)
        before, merge = game.house, RowMerge(game.house, self.bundle)
        settings, rows = self._rules(before)
        merge.replace({place: fields for place, fields in rows.items() if fields is not None})
        valid = before.read(dict(before) | settings)
        settings = merge.linked_values(type(before), {name: getattr(valid, name) for name in settings})
        deleted = [
            (table, key) for (table, key), fields in rows.items() if fields is None and key in before.rows(table)
        ]
        after = _without(game, merge.house().changed(settings), deleted)
        if after == before:
            raise Refusal("bundle.refused.nothing-to-change")
        if self.only_adding and not _only_adds(before, after):
            raise WouldReplace("bundle.refused.would-replace")
        replace_house(game, after)
        tell_of_differing_rows(game, merge)

    def _rules(self, house: House) -> tuple[Data, dict[Place, Data | None]]:
        require_keys(self.bundle.settings, house.settings())
        require_keys(self.bundle.changed_rows, house.tables())
        rules = upgraded(type(house), self.bundle.house_version, self.bundle.settings | self.bundle.changed_rows)
        rows = {(table, key): fields for table in house.tables() for key, fields in rules.get(table, {}).items()}
        return {name: value for name, value in rules.items() if name not in house.tables()}, rows


def _without(game: Game[House], house: House, deleted: list[Place]) -> House:
    """A row stays while a sheet, a setting or another row names it."""
    kinds = game.system.entities.values()
    places = ((table, key) for table in house.tables() for key in house.rows(table))
    needed = [each for each in places if each not in deleted or any(game.find(kind, row_key(*each)) for kind in kinds)]
    staying = set(with_those_they_name(house, [*needed, *named_by(type(house), dict(house))]))
    if in_use := [house.title(*place) for place in deleted if place in staying]:
        game.say(GM_ONLY, "bundle.line.rows-in-use", rows=in_use)
    return house.changed(
        {
            table: {key: row for key, row in house.rows(table).items() if (table, key) in staying}
            for table in house.tables()
        }
    )


def _only_adds(before: House, after: House) -> bool:
    rows = (after.rows(table).get(key) == row for table in before.tables() for key, row in before.rows(table).items())
    return all(rows) and all(getattr(before, name) == getattr(after, name) for name in before.settings())


@gm_query
def changes_from(game: Game[Any], bundle: Bundle) -> list[Message]:
    """What the journal would say. Nothing is stored."""
    record = prepare(game.system, game.ledger, UseHouseRules(bundle=bundle), GivenFaces(()), game.occasion)
    return [line.message for line in lines_for(game.seat, record.entry)]
