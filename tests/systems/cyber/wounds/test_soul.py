"""Soul: how it is lost, who sees it go, and what its loss costs."""

from tests.systems.cyber.table import Table, said


def test_lost_soul_cuts_the_wounds_that_a_spell_heals():
    table = Table({"vitality": True}, Ada={"hp": 1, "max_hp": 20, "wounds_lost": 6, "soul": 3.0})
    table.do("heal", target="Ada", formula="1d8+4", magical=True, dice=[6])
    assert (table["Ada"]["hp"], table["Ada"]["wounds"]) == (4, 6)  # half of 6, and half of 4


def test_lost_soul_cuts_both_the_dice_and_the_bonus_of_a_spell():
    table = Table(Ada={"hp": 1, "max_hp": 20, "soul": 3.0})
    table.do("heal", target="Ada", formula="1d8", points=4, magical=True, dice=[6])
    assert table["Ada"]["hp"] == 6  # half of 10


def test_soul_is_lost_in_private():
    table = Table(Ada={"soul": 5.1}, Bob={})
    table.do("measure", targets=["Ada"], dice=[2])
    assert {"Ada: Soul 5.1 → 4.9.", "Ada gains 1 Crack."} <= set(table.read("Ada"))
    assert table.read("Bob") == ["The machine measures Ada for 1 day."]


def test_soul_is_kept_in_exact_tenths():
    table = Table(Ada={"soul": 4.3}, Sol={"soul": 4.3, "traits": ["steel_soul"]})
    table.do("measure", targets=["Ada", "Sol"], days=3, dice=[1, 2, 4])
    assert (table["Ada"]["soul"], table["Sol"]["soul"]) == (3.6, 4.3)


def test_a_tracker_costs_soul_once_found_and_a_reinstalled_implant_none():
    table = Table(Ada={"money": 400, "implants": ["blades"]})
    table.do("capture", targets=["Ada"], dice=[1])
    table.do("release", target="Ada", tracker=True)
    table.do("find_locker", targets=["Ada"])
    table.do("reinstall", actor="Ada", implant="blades")
    assert table["Ada"]["soul"] == 6
    table.do("discover_tracker", target="Ada")
    assert table["Ada"]["soul"] == 5.9


def test_everyone_sees_a_soul_go_out():
    table = Table(Ada={"soul": 0.1})
    assert "void" in said(table.do("measure", targets=["Ada"], dice=[1]))
