"""The rows that staff may not delete from the tables."""

from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


def test_an_ore_that_a_recipe_takes_stays():
    assert key_of(Table(), "delete_row", table="ores", key="copper") == "house.row-needed"


def test_one_ore_at_least_is_left_to_dig():
    table = Table()
    for name in ("recipes", "augmentations", "ores"):
        for key in table.system.house().rows(name).keys() - {"iron"}:
            table.do("delete_row", table=name, key=key)
    assert key_of(table, "delete_row", table="ores", key="iron") == "last-ore"


def test_an_augmentation_stays_while_someone_has_ordered_it():
    table = Table(Ada={"credits": 300, "ores": {"titanium": 8}})
    table.do("open_downtime")
    table.act("Ada", "install", augmentation="reinforced_bones")
    table.refusal("delete_row", table="augmentations", key="reinforced_bones")
    table.do("withdraw_order", order="last")
    table.do("delete_row", table="augmentations", key="reinforced_bones")
