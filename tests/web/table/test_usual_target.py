"""The target that is already chosen when a turn comes."""

import re

import pytest

from tests.web.people import Table


def chosen(person):
    return re.findall(r'id="target-(\w+)"[^>]* checked', person.get().content.decode())


def test_a_foe_is_guessed_only_for_real_dice_and_never_a_hidden_one(table):
    assert chosen(table.gm) == []
    table.gm.tap("dice/real", real_dice="on")
    assert chosen(table.gm) == [table.id("Vigile")]
    table.gm.act("edit", target=table.id("Vigile"), values={"hidden": True})
    assert chosen(table.gm) == [table.id("Cheffe de quart")]


@pytest.mark.django_db
def test_on_a_map_the_nearest_foe_is_guessed(faces):
    table = Table("cyber")
    table.gm.act("clone", target=table.id("Vigile"), copies=1)
    for name, square in (("Ines", "A1"), ("Kader", "B1"), ("Vigile 2", "A2")):
        table.gm.act("place", target=table.id(name), at=square)
    faces(20, 1, 12, 8)
    table.gm.act("start_fight")
    assert chosen(table.gm) == []
    table.gm.tap("dice/real", real_dice="on")
    assert chosen(table.gm) == [table.id("Vigile 2")]
