"""gumshoe.human-shield: the odds of a shot at whoever holds one."""

import pytest

from tests.systems.gumshoe.table import Table


def test_the_shield_s_fall_is_not_counted_as_the_target_s():
    """At most 2 pass the shield, which fells nobody; a 6 on the damage die would fell the shield."""
    table = Table(
        Ada={"ratings": {"shooting": 4}, "gear": ["light_pistol"]},
        Bob={},
        Guard={"npc": True, "open_sheet": True, "ratings": {"hand_to_hand": 3}},
    )
    table.do(do="human_shield", actor="Guard", target="Bob")
    odds = table.odds("Ada", "attack", actor="Ada", target="Guard")
    assert (odds["hit"], odds.get("drop", 0)) == (pytest.approx(1 / 2), 0)
