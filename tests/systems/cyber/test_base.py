import pytest

from paravent.scenario.playing import reader
from paravent.systems.cyber.turns.fight import fight_of
from paravent.text.message import Refusal
from tests.systems.cyber.table import Table


@pytest.mark.parametrize(
    ("skill", "dc", "die", "verdict"),
    [
        ("stealth", 15, 9, "fails"),
        ("stealth", 15, 10, "succeeds"),
        ("tumble", 15, 12, "fails"),  # not on the sheet: Dexterity, +2
        ("tumble", 15, 13, "succeeds"),
        ("stealth", 6, 1, "succeeds"),  # only saves heed a natural 1 or 20
        ("stealth", 26, 20, "fails"),
    ],
)
def test_a_check_must_reach_its_dc(skill, dc, die, verdict):
    table = Table(Ada={"dexterity": 14, "skills": {"stealth": 5}})
    table.do("check", actor="Ada", skill=skill, dc=dc, dice=[die])
    assert table.read()[-1] == f"Ada {verdict}, against {dc}."


def test_a_secret_dc_stays_with_the_game_master():
    table = Table(Ada={})
    table.do("check", actor="Ada", skill="spot", dc=17, secret_dc=True, dice=[3])
    assert table.read("Ada")[-1] == "Ada fails, against ?."


@pytest.mark.parametrize(
    ("spot", "dice", "winner"),
    [(3, [10, 13], "Bob"), (3, [10, 12], "Ada"), (7, [10, 8], "Bob"), (5, [10, 10, 4, 3], "Ada")],
)
def test_an_opposed_tie_goes_to_the_modifier_then_to_a_new_roll(spot, dice, winner):
    table = Table(Ada={"skills": {"stealth": 5}}, Bob={"skills": {"spot": spot}})
    table.do("opposed", actor="Ada", skill="stealth", target="Bob", target_skill="spot", dice=dice)
    assert table.read()[-1] == f"{winner} prevails."


def test_an_attack_does_not_tell_the_ac_of_a_closed_sheet():
    table = Table(Ada={"gear": ["knife"]}, Bob={"npc": True, "ac": 17})
    table.do("attack", by="Ada", actor="Ada", target="Bob", dice=[5])
    assert "17" in " ".join(table.read())
    assert "17" not in " ".join(table.read("Ada"))


def test_the_initiative_count_of_a_closed_sheet_is_not_shown():
    table = Table(Ada={}, Bob={"npc": True, "initiative": 7})
    table.do("start_fight", dice=[5, 10])
    game = reader(table.system, table.ledger)
    fight = fight_of(game, table.id("Ada"))
    assert list(fight.view(table.seat("GM"), game)["counts"].values()) == [17, 5]
    assert list(fight.view(table.seat("Ada"), game)["counts"].values()) == [5]


def test_a_hidden_token_neither_shows_nor_stands_in_the_way():
    table = Table(Ada={}, Bob={"npc": True, "hidden": True})
    table.do("set_map")
    table.do("place", target="Ada", at="A1")
    table.do("place", target="Bob", at="A5")
    table.do("move", actor="Bob", to="B1")
    assert table.read("Ada") == []
    table.do("move", by="Ada", actor="Ada", to="C1")
    assert table.read("Ada") == ["Ada moves to C1 (2 squares)."]


def test_a_site_keeps_counting_in_the_fight_that_goes_on():
    table = Table(Ada={}, Bob={"npc": True}, Eve={}, Cyd={"npc": True})
    table.do("create", kind="site", values={"name": "Lab"})
    table.do("start_fight", name="Hall", fighters=["Ada", "Bob"], dice=[2, 1])
    table.do("start_fight", name="Roof", fighters=["Eve", "Cyd"], dice=[2, 1])
    table.do("end_fight", fight="Hall")
    assert fight_of(reader(table.system, table.ledger), table.id("Lab")).name == "Roof"


@pytest.mark.parametrize("do", ["move", "step"])
def test_nobody_walks_away_from_a_live_wire(do):
    table = Table(Ada={"hp": 50})
    table.do("electricity", targets=["Ada"], dice=[1, 1, 1, 2])
    with pytest.raises(Refusal, match="cannot-let-go"):
        table.do(do, actor="Ada")
