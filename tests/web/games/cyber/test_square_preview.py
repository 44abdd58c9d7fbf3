"""The way to a square, and the odds from there."""

import pytest

from paravent.web.games.cyber.battle_map.square_preview import preview_square
from tests.systems.cyber.table import FOE, KNIFE, on_a_map

GUN = {"gear": ["pistol"]}


def preview(table, seat, square, **given):
    return preview_square(table.viewpoint(seat), table.id("Ada"), square, **given)


@pytest.mark.parametrize(("square", "to_hit", "to_be_hit"), [("B1", 0.55, 0.45), ("D1", 0.65, 0.55)])
def test_the_odds_are_those_of_the_attacks_from_that_square(square, to_hit, to_be_hit):
    table = on_a_map(Ada=("A1", GUN | {"ranged": 2}), Bob=("K1", FOE | GUN))  # a range increment is 8
    found = preview(table, "GM", square)
    assert (found.to_hit, found.to_be_hit) == pytest.approx((to_hit, to_be_hit))
    table.do("move", actor="Ada", to=square)
    assert table.odds("GM", "attack", actor="Ada", target="Bob")["hit"] == pytest.approx(to_hit)
    assert table.odds("GM", "attack", actor="Bob", target="Ada")["hit"] == pytest.approx(to_be_hit)


def test_two_foes_add_up_and_a_wall_stops_both():
    table = on_a_map(Ada=("A1", GUN), Bob=("H1", FOE | GUN), Cyd=("H4", FOE | GUN))
    assert preview(table, "GM", "C2").to_be_hit == pytest.approx(1 - 0.45**2)
    table.do("draw_wall", points="4,0 4,12")
    found = preview(table, "GM", "C2", target=table.id("Bob"))
    assert (found.to_hit, found.no_attack.message.key, found.to_be_hit) == (None, "cyber.refused.total-cover", 0)


def test_a_player_gets_the_same_whatever_a_closed_sheet_holds():
    found = []
    for foe in (FOE | KNIFE, FOE | {"gear": ["knife", "shotgun"], "ac": 25, "melee": 9, "ranged": 9, "reach": 3}):
        table = on_a_map(Ada=("A1", GUN), Bob=("B1", foe)).fight("Bob", "Ada")
        table.pass_turns(1)
        found.append(preview(table, "Ada", "A4"))
    one, other = found
    assert one == other
    assert (one.path, one.cost, one.provoked) == (("A1", "A2", "A3", "A4"), 3, (table.id("Bob"),))
    assert (one.to_hit, one.to_be_hit, one.estimated) == (pytest.approx(0.35), 0, True)  # a knife does not carry


def test_a_player_fears_the_gun_that_a_foe_holds():
    table = on_a_map(Ada=("A1", GUN), Bob=("B1", FOE | GUN))
    assert preview(table, "Ada", "A4").to_be_hit == pytest.approx(0.65)
