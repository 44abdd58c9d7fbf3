"""Armour as gear, with its cap on Dexterity."""

import pytest

from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.armour import wearing
from tests.systems.cyber.table import Table

SUIT = {"armour": "assault_suit", "dexterity": 16}  # +7, and 1 of her 3


@pytest.mark.parametrize(
    ("sheet", "ac"),
    [(SUIT, 18), (SUIT | {"armour": "tactical_vest"}, 18), (SUIT | {"ac": 21}, 21), ({"dexterity": 16}, 10)],
)
def test_an_ac_that_is_not_written_follows_the_armour(sheet, ac):
    assert Table(Ada=sheet)["Ada"]["ac"] == ac


@pytest.mark.parametrize(
    ("sheet", "values", "ac"),
    [
        (SUIT, {"armour": "jacket"}, 14),
        (SUIT, {"armour": ""}, 13),
        (SUIT, {"armour": "jacket", "ac": 16}, 16),
        ({"ac": 13}, {"armour": "light_vest"}, 13),
        ({"ac": 10}, {"armour": "light_vest"}, 13),
    ],
)
def test_changing_armour_changes_the_ac_unless_that_is_written_too(sheet, values, ac):
    table = Table(Ada=sheet)
    table.do("edit", target="Ada", values=values)
    assert table["Ada"]["ac"] == ac


def test_it_stays_in_the_locker_while_another_is_worn():
    table = Table(Ada=SUIT)
    table.do("capture", targets=["Ada"], dice=[1])
    for armour, worn in (("jacket", ("jacket", 14)), ("", ("assault_suit", 18))):
        table.do("edit", target="Ada", values={"armour": armour})
        table.do("find_locker", targets=["Ada"])
        assert (table["Ada"]["armour"], table["Ada"]["ac"]) == worn


def test_a_sheet_stored_before_the_cap_keeps_its_ac_and_all_its_dexterity():
    table = Table(Ada={})
    (upgrade, *_), game = Creature.upgrades, table.game()
    ada = game.get(Creature, table.id("Ada")).changed(upgrade(SUIT | {"ac": 20}))
    assert (ada.ac, wearing(game.house, ada, "")["ac"]) == (20, 13)
