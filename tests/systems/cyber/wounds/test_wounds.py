import pytest

from tests.systems.cyber.table import Table


def test_a_closed_sheet_keeps_its_numbers():
    table = Table(Ana={}, Guard={"npc": True, "hp": 47, "reduction": 3})
    table.do("explosion", weapon="grenade", targets=["Guard"], dice=[2, 2, 2, 2, 1])
    assert "Guard, hit points: 47 → 42." in table.read()
    assert not [line for line in table.read("Ana") if "47" in line or "42" in line or "reduction" in line]


def test_a_blast_does_not_give_away_a_hidden_token():
    def seen(square, dice):
        table = Table(Ana={}, Lurker={"npc": True, "hidden": True, "hp": 3})
        table.do("set_map")
        table.do("edit", target="Lurker", values={"at": square})
        table.do("explosion", weapon="grenade", at="A1", dice=dice)
        return table.read("Ana")

    assert seen("B2", [2, 2, 2, 2, 1]) == seen("P12", [2, 2, 2, 2])


def test_only_the_game_master_knows_that_the_doctor_talked():
    def read(disloyal, seat):
        table = Table(Ana={"money": 200})
        table.do("clinic", targets=["Ana"], clinic="doctor", disloyal=disloyal)
        return table.read(seat)

    assert read(True, "Ana") == read(False, "Ana")
    assert read(True, "GM") != read(False, "GM")


@pytest.fixture
def feverish():
    """Cured, with 3 points of Constitution still lost: -2 hp for each of 3 levels."""
    table = Table(Ana={"level": 3, "hp": 30, "money": 200})
    table.do("seine", targets=["Ana"], dice=[1, 1])
    table.do("wait", days=1, dice=[1, 3])
    table.do("end_state", target="Ana", state="fever")
    assert table["Ana"]["hp"] == 24
    return table


def test_healing_does_not_give_back_what_constitution_took(feverish):
    feverish.do("heal", target="Ana", points=20)
    assert feverish["Ana"]["hp"] == 24


@pytest.mark.parametrize(
    ("do", "fields", "left", "hp"),
    [("rest", {}, 2, 27), ("rest", {"in_bed": True}, 1, 27), ("clinic", {"clinic": "doctor"}, 0, 30)],
)
def test_a_day_heals_ability_damage(feverish, do, fields, left, hp):
    feverish.do(do, targets=["Ana"], **fields)
    assert (feverish["Ana"]["weakened"].get("constitution", 0), feverish["Ana"]["hp"]) == (left, hp)


def test_coming_back_costs_a_point_of_soul():
    table = Table(Ana={"hp": -10, "soul": 4.5})
    table.do("bring_back", target="Ana")
    assert table["Ana"]["soul"] == 3.5


def test_a_closed_sheet_keeps_its_nanites_secret():
    table = Table(Ana={}, Guard={"npc": True, "hp": 3, "implants": ["nanites"]})
    table.do("explosion", weapon="grenade", targets=["Guard"], dice=[2, 2, 2, 2, 1])
    assert "nanites" in " ".join(table.read())
    assert "nanites" not in " ".join(table.read("Ana"))
