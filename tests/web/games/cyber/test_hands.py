"""What the table says of weapons in hand, of the attacks that are left, and of a strafed line."""

import re

import pytest

from tests.small_lab import in_small_lab
from tests.web.games.cyber.test_screens import edit, fight, offered, playing
from tests.web.people import Table, text_of


@pytest.fixture
def table(db):
    return in_small_lab(Table("cyber"))


@pytest.fixture
def ids(table):
    return [table.id(name) for name in ("Ines", "Kader", "Vigile")]


def test_a_turn_prices_a_draw_and_counts_the_attacks_left(table, ids, faces):
    ines, _kader, guard = ids
    table.gm.act("remove_map")
    edit(table, ines, base_attack=11)
    fight(table, ids)
    stage = playing(table.gm, ines, target=guard)
    assert offered(stage) >= {"draw_weapon", "put_away"}
    for words in ("draw (move action)", "Vigile holds: Pistol", "Shot into a melee"):
        assert words in text_of(stage)
    faces(1)
    table.gm.act("attack", actor=ines, target=guard)
    assert "2 attacks left (−5, −10) or a move" in text_of(playing(table.gm, ines))


def test_a_strafer_chooses_the_line_that_is_drawn(table, ids):
    edit(table, ids[1], traits=["strafe"])
    page = playing(table.gm, ids[1], square="G5", strafe="east").content.decode()
    assert "Strafe a line of 4 squares" in page
    assert re.search(r'/do/autofire" hx-vals="[^"]*east', page)


def test_with_no_map_standing_up_asks_who_is_within_reach(table, ids):
    table.gm.act("remove_map")
    fight(table, ids)
    table.gm.act("drop_prone", actor=ids[0])
    assert re.search(r'href="[^"]*/do/stand_up', playing(table.gm, ids[0]).content.decode())
