"""A weapon in each hand."""

from tests.systems.cyber.table import Table, refusal


def test_two_weapons_of_a_kind_make_a_pair_and_one_does_not():
    table = Table(Ada={"gear": ["knife", "knife"]}, Bob={"gear": ["knife"]})
    assert refusal(table, "attack", actor="Bob", target="Ada", off_hand="knife") == "no-pair"
    table.do("attack", actor="Ada", target="Bob", off_hand="knife", dice=[13, 18, 3])  # -4 and -8 against AC 10
    assert table["Bob"]["hp"] == 7


def test_a_shot_from_the_off_hand_is_heard():
    table = Table(Ada={"gear": ["knife", "pistol"]}, Bob={})
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("attack", actor="Ada", target="Bob", off_hand="pistol", dice=[2, 2, 3])
    assert table["Labo"]["state"] == "alert"


def test_an_empty_off_hand_gun_fires_nothing():
    table = Table(Ada={"gear": ["knife", "taser"]}, Bob={})
    table.do("attack", actor="Ada", target="Bob", weapon="taser", dice=[1])
    assert refusal(table, "attack", actor="Ada", target="Bob", off_hand="taser") == "rounds"
