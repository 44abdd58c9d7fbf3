"""Who acts first."""

from tests.systems.epsilon.table import Table


def test_each_sides_best_reaction_rolls_off_and_the_highest_tie_is_told_first():
    table = Table(Ada={"reaction": 2}, Slow={}, Guard={"npc": True, "reaction": 2})
    table.do("start_fight", dice=[5, 2])
    assert [line.split()[0] for line in table.read() if "break the tie" in line] == ["Ada", "Guard"]
    table = Table(A={}, B={}, C={}, D={})
    table.do("initiative", rivals=list("ABCD"), dice=[2, 2, 5, 5, 6, 1, 6, 1])
    assert "".join(line[0] for line in table.read()[:-1]) == "ABCDCDAB"


def test_two_are_enough_for_a_race():
    table = Table(Ada={}, Bruno={"reaction": 1})
    table.do("initiative", rivals=["Ada", "Bruno"])
    assert table.read() == ["Initiative, from first to last: Bruno, Ada."]
