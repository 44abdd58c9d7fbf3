"""Undo, replay and correction keep each die with its roll."""

import pytest

from tests.systems.epsilon.table import Table

SWORD = {"actor": "Ada", "target": "Bruno", "weapon": "sword"}  # 1d6 + 2


@pytest.fixture
def table():
    ada = {"hp": 20, "strength": 3, "skills": {"melee": 2, "stealth": 5}, "gear": ["sword", "knife", "knife"]}
    return Table(Ada=ada, Bruno={"hp": 20}, Guard={"hp": 20, "npc": True})


def faces(entry):
    return [face.value for throw in entry.throws for face in throw.faces]


def test_a_defence_undone_before_its_attack_is_replayed_after_it(table):
    attack = table.do("attack", **SWORD, dice=[4, 3])
    defence = table.do("answer", actor="Bruno", dice=[3, 4, 5])
    assert table["Bruno"]["hp"] < 20
    table.do("undo", entry=defence.id)
    table.do("undo", entry=attack.id)
    table.do("edit", target="Bruno", values={"armour": 2})
    table.do("redo", entry=attack.id)
    assert faces(table.do("redo", entry=defence.id)) == [3, 4]
    assert table["Bruno"]["hp"] == 20


def test_the_same_dice_outlive_a_rename(table):
    table.do("attack", **SWORD | {"target": "Guard"}, dice=[4, 5, 1, 2, 6])
    table.do("undo")
    table.do("edit", target="Ada", values={"name": "Adèle"})
    table.do("edit", target="Guard", values={"name": "Ada"})
    assert faces(table.do("redo")) == [4, 5, 1, 2, 6]


def test_defences_rolled_ahead_since_are_neither_used_nor_spent(table):
    table.do("attack", **SWORD, dice=[4, 5])
    table.do("answer", actor="Bruno", dice=[1, 2, 6])
    hp = table["Bruno"]["hp"]
    table.do("undo")
    table.do("preroll_defence", actor="Bruno", dice=[6, 5])
    assert faces(table.do("redo")) == [4, 5, 1, 2, 6]
    assert (table["Bruno"]["hp"], len(table.ledger.find("prerolled-defence", ""))) == (hp, 1)


def test_a_defence_rolled_ahead_serves_each_correction_of_its_attack_and_nothing_else(table):
    table.do("preroll_defence", actor="Bruno", count=2, dice=[3, 4, 6, 5])
    table.do("attack", **SWORD, dice=[4, 3, 5])
    hp = table["Bruno"]["hp"]
    table.do("correct", target="Bruno", sheet={"armour": 2})
    assert table["Bruno"]["hp"] == 20
    table.do("correct", target="Bruno", sheet={"armour": 0})
    assert (table["Bruno"]["hp"], len(table.ledger.find("prerolled-defence", ""))) == (hp, 1)


def test_a_first_blow_that_now_hits_does_not_take_the_damage_of_the_second(table):
    blows = {"actor": "Ada", "target": "Guard", "weapon": "knife", "second_weapon": "knife"}
    table.do("attack", **blows, dice=[1, 2, 3, 4, 6, 5, 1, 2, 6])
    table.do("correct", faces=[6, 4, 3, 1, 6, 5, 1, 2, 6], dice=[1])
    assert faces(table.ledger.records[-1].entry) == [6, 4, 3, 1, 1, 6, 5, 1, 2, 6]


def test_a_check_of_the_wrong_skill_keeps_its_dice(table):
    table.do("check", actor="Ada", skill="melee", dice=[4, 5])
    table.do("correct", values={"skill": "stealth"})
    table.entry = table.ledger.records[-1].entry
    assert "= 14" in " ".join(table.read())


def test_an_attack_on_the_wrong_person_keeps_the_attackers_dice(table):
    attack = table.do("attack", **SWORD, dice=[4, 5])
    table.do("answer", actor="Bruno", dice=[1, 2, 6])
    lost = 20 - table["Bruno"]["hp"]
    table.do("correct", entry=attack.id, values={"target": "Guard"}, dice=[2, 3])
    assert (table["Bruno"]["hp"], table["Guard"]["hp"]) == (20, 20 - lost)


def test_what_a_player_wrote_stays_though_nothing_calls_for_it_any_more(table):
    table.do("check", actor="Ada", skill="melee", dice=[1, 1])
    table.do("answer", by="Ada", actor="Ada", text="Je glisse sur le pont.")
    table.do("correct", entry=2, faces=[4, 4])
    table.entry = table.ledger.records[-1].entry
    assert "Je glisse sur le pont." in table.read("Bruno")[0]
    assert not table.ledger.undone_by(table.entry.id)


@pytest.mark.parametrize(("values", "hp"), [({"max_hp": 30}, 27), ({"max_hp": 8}, 5), ({"max_hp": 30, "hp": 17}, 17)])
def test_a_corrected_maximum_keeps_the_wounds(table, values, hp):
    table.do("edit", target="Bruno", values={"hp": 17})
    table.do("edit", target="Bruno", values=values)
    assert table["Bruno"]["hp"] == hp


@pytest.mark.parametrize(("hp", "left", "condition"), [(-10, -10, "dead"), (-9, 1, "ok")])
def test_a_higher_maximum_does_not_bring_back_the_dead(hp, left, condition):
    """epsilon.wounds"""
    table = Table(Ada={"hp": hp, "max_hp": 10})
    table.do("edit", target="Ada", values={"max_hp": 20})
    assert (table["Ada"]["hp"], table["Ada"]["condition"]) == (left, condition)


def test_going_back_to_the_first_skill_does_not_bring_back_a_misread_die(table):
    table.do("check", actor="Ada", skill="melee", dice=[1, 2])
    for change in ({"values": {"skill": "stealth"}}, {"faces": [4, 5]}, {"values": {"skill": "melee"}}):
        table.do("correct", **change)
    assert faces(next(table.ledger.standing()).entry) == [4, 5]


@pytest.mark.parametrize(("asked_again", "dropped"), [(False, 0), (True, 1)])
def test_a_defence_is_said_to_be_dropped_only_if_the_redo_had_played_it(table, asked_again, dropped):
    table.do("attack", **SWORD, dice=[4, 5])
    table.do("answer", actor="Bruno", dice=[1, 2, 6])
    table.do("undo")
    if not asked_again:
        table.do("edit", target="Bruno", values={"npc": True})
    redo = table.do("redo")
    hp = table["Bruno"]["hp"]
    table.do("correct", entry=redo.id, target="Bruno", sheet={"npc": True} if asked_again else {"gm_notes": "Limps."})
    correction = next(each.entry for each in table.ledger.records if each.entry.action["do"] == "correct")
    keys = [line.forms[0].message.key for line in correction.lines]
    assert (keys.count("correct.dropped"), table["Bruno"]["hp"]) == (dropped, hp)
