import doctest
from pathlib import Path

import pytest

from paravent.library import Refusal, Table

DUEL = """
system = "epsilon"
[character.Ada]
gear = ["sword"]
[character.Bruno]
hp = 90
"""
BLOW = {"actor": "Ada", "target": "Bruno", "weapon": "sword"}


def test_the_examples_of_the_manual_hold():
    page = Path(__file__).parents[1] / "docs/library.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


@pytest.mark.parametrize("seed", range(5))
def test_the_odds_start_from_the_dice_that_fell(seed):
    table, twin = Table.from_text(DUEL, seed), Table.from_text(DUEL, seed)
    for each in (table, twin):
        for _ in range(4):
            each.do("attack", **BLOW)
    assert table.state == twin.state
    assert table.odds("Bruno.hp", "roll", formula="1").outcomes == {table.state["Bruno"]["hp"]: 1}


def test_a_refused_step_leaves_no_trace():
    table = Table.from_text(DUEL)
    before = table.state
    with pytest.raises(Refusal):
        table.do("attack", **BLOW, dice=[6, 5, 1, 2, 3, 3])  # one die too many
    with pytest.raises(TypeError):
        table.do("attack", **BLOW, expect={"Bruno.hp": 0})
    assert table.state == before
    assert table.odds("Bruno.hp", "roll", formula="1").outcomes == {90: 1}
