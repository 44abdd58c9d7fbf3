"""The bull rush and the overrun in a fight: who strikes, who is asked, and what a player is told."""

import pytest

from paravent.systems.cyber.combat.movement import squares_in_reach
from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal, said

ARMED = FOE | KNIFE | {"traits": ["combat_reflexes"]}


def owners(table):
    return sorted(each["owner"] for each in prompts(table))


def flanked(**ada):
    return on_a_map(Ada=("B2", ada), Bob=("C2", ARMED), Cy=("A2", ARMED)).fight("Ada", "Bob", "Cy")


def test_a_rush_provokes_from_all_but_the_feat_spares_the_target():
    plain, improved = flanked(), flanked(traits=["improved_bull_rush"])
    for table in (plain, improved):
        table.do("bull_rush", actor="Ada", target="Bob")
    assert owners(plain) == sorted([plain.id("Bob"), plain.id("Cy")])
    assert owners(improved) == [improved.id("Cy")]


@pytest.mark.parametrize(("percent", "hp"), [(25, (10, 7)), (26, (7, 10))])
def test_anothers_blow_strays_a_quarter_of_the_time(percent, hp):
    table = flanked(traits=["improved_bull_rush"])
    table.do("bull_rush", actor="Ada", target="Bob")
    table.do("answer", actor="Cy", dice=[15, percent, 3, 1, 20])
    assert (table["Ada"]["hp"], table["Bob"]["hp"]) == hp


def test_the_pushed_provokes_from_others_and_the_turn_waits():
    table = on_a_map(Ada=("B2", KNIFE), Bob=("C2", FOE), Cy=("C1", ARMED | {"npc": False})).fight("Ada", "Bob", "Cy")
    table.do("bull_rush", actor="Ada", target="Bob", dice=[11, 10])
    assert (owners(table), table["Bob"]["at"]) == ([table.id("Cy")], "C2")
    table.do("answer", actor="Cy", decline=True)
    assert (table["Ada"]["at"], table["Bob"]["at"]) == ("C2", "D2")


def test_one_who_is_struck_down_pushes_nobody():
    table = on_a_map(Ada=("B2", {"hp": 1}), Bob=("C2", ARMED), Cy=("T9", {})).fight("Ada", "Bob", "Cy")
    table.do("bull_rush", actor="Ada", target="Bob")
    assert "cut-short" in said(table.do("answer", actor="Bob", dice=[15, 4]))


def test_falling_back_on_a_taken_square_is_falling_prone():
    table = Table(Ada={}, Bob=FOE)
    table.do("bull_rush", actor="Ada", target="Bob", square_taken=True, dice=[9, 10])
    assert "prone" in table["Ada"]["states"]


def test_standing_aside_rolls_nothing_and_the_move_goes_on():
    table = on_a_map(Ada=("A2", {}), Bob=("D2", FOE)).fight("Ada", "Bob")
    table.do("overrun", actor="Ada", target="Bob")
    assert (table["Ada"]["at"], table["fight"]["turn"]) == ("C2", "Ada")
    table.do("answer", actor="Bob", aside=True)
    assert (table["Ada"]["at"], table["fight"]["turn"]) == ("E2", "Bob")


def test_nobody_stands_aside_from_an_improved_overrun():
    table = on_a_map(Ada=("A2", {"traits": ["improved_overrun"]}), Bob=("D2", FOE)).fight("Ada", "Bob")
    table.do("overrun", actor="Ada", target="Bob", dice=[6, 10])
    assert (table["Ada"]["at"], "prone" in table["Bob"]["states"]) == ("E2", True)


def test_a_failed_overrun_ends_the_move_with_no_map_too():
    table = Table(Ada={}, Bob=FOE).fight("Ada", "Bob")
    table.do("overrun", actor="Ada", target="Bob")
    table.do("answer", actor="Bob", dice=[9, 10])
    table.do("answer", actor="Bob", decline=True)
    assert table["fight"]["turn"] == "Bob"


def test_the_button_names_only_a_drop_that_its_player_has_seen():
    def dangers(*, covered):
        table = on_a_map(Ada=("B2", {}), Bob=("C2", FOE))
        table.do("draw", layer="drop", start="E2", metres=12)
        table.do("set_map", width=20, fog="team")
        if covered:
            table.do("mark_fog", mark="covered", start="E1", end="F3")
        offer = table.offer("Ada", "bull_rush", actor="Ada", target="Bob")
        return [each.values["pit"].values["metres"] for each in offer.dangers]

    assert (dangers(covered=False), dangers(covered=True)) == ([12], [])


def test_water_puts_out_flames_and_the_helpless_go_under():
    table = Table(Ada={}, Bob=FOE)
    table.do("fire", targets=["Bob"], dice=[1, 1])
    table.do("afflict", targets=["Bob"], state="paralysed")
    table.do("bull_rush", actor="Ada", target="Bob", behind="water", dice=[5, 10, 15])
    assert set(table["Bob"]["states"]) == {"paralysed", "swimming", "underwater"}


def test_a_large_creature_pays_double_through_a_door_and_a_huge_one_stays_out():
    table = on_a_map(Ada=("A2", {"size": "large"}), Bob=("A6", FOE | {"size": "huge"}))
    table.do("draw_wall", points=f"3,0 3,{table['map']['height']}")
    table.do("draw_door", points="3,1 3,2", state="open")
    game = table.fight("Ada", "Bob").game()
    costs = {each.name: cost for each, cost in squares_in_reach(game, game.get(Creature, table.id("Ada"))).items()}
    assert (costs["B2"], "C2" in costs, costs["D2"], costs["E2"]) == (1, False, 5, 6)
    table.pass_turns(1)
    assert refusal(table, "move", actor="Bob", to="E1") == "out-of-reach"


def test_the_odds_of_an_even_rush_are_even():
    table = on_a_map(Ada=("B2", {}), Bob=("C2", FOE))
    assert table.odds("GM", "bull_rush", actor="Ada", target="Bob")["success"] == pytest.approx(0.5)
