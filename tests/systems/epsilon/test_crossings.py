"""Where two rules meet: a zone and a dodge, a pair of unlike weapons, a fight and a question that waits."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.odds.counting.sampling import Drawing
from tests.odds.fights.casts import ask
from tests.systems.epsilon.table import Table, attack
from tests.systems.epsilon.test_edges import MISS, refusal


def test_a_zone_brings_the_hidden_to_light_and_drops_the_dodge_of_the_stunned():
    table = Table(Ada={"gear": ["rocket_launcher"]}, Guard={"npc": True}, Sniper={"npc": True, "hidden": True})
    table.do("edit", target="Sniper", values={"reaction": 2})
    table.do("dodge", actor="Sniper")
    table.do("edit", target="Sniper", values={"stunned": True})
    # 8 against 5 + REACTION 2, and not twice that; 4 + 3 damage.
    table.do(dice=[3, 5, 5, 6, 2, 3, 1, 1, 1, 1], **attack("Ada", "Guard", "rocket_launcher", zone=["Sniper"]))
    assert (table["Sniper"]["hidden"], table["Sniper"]["hp"]) == (False, 3)


def test_a_second_dodge_lasts_its_own_round():
    table = Table(Ada={})
    for _ in range(2):
        table.do("dodge", actor="Ada")
        table.do("wait", seconds=4)
    assert table["Ada"]["dodging"]


@pytest.mark.parametrize(("fields", "left"), [({"scope": 1}, 7), ({"ammunition": "stun"}, 8)])
def test_a_scope_or_ammunition_serves_the_one_weapon_of_a_pair_that_takes_it(fields, left):
    table = Table(Ada={"ambidextrous": True, "gear": ["light_pistol", "knife"]}, Guard={"npc": True})
    damage = [1] * ("scope" in fields)  # 1 + 1 + scope 1, or a flat 2
    pair = attack("Ada", "Guard", "light_pistol", second_weapon="knife", **fields)
    table.do(dice=[5, 6, 1, 2, *damage, *MISS], **pair)
    assert table["Guard"]["hp"] == left


@pytest.mark.parametrize(("gear", "cause"), [(["knife"], "only-one"), ([], "not-carried")])
def test_a_pair_of_knives_takes_two(gear, cause):
    table = Table(Ada={"ambidextrous": True, "gear": gear}, Guard={})
    assert refusal(table, "attack", actor="Ada", target="Guard", weapon="knife", second_weapon="knife") == cause


def test_each_sides_best_reaction_rolls_off_and_the_highest_tie_is_told_first():
    table = Table(Ada={"reaction": 2}, Slow={}, Guard={"npc": True, "reaction": 2})
    table.do("start_fight", dice=[5, 2])
    assert [line.split()[0] for line in table.read() if "break the tie" in line] == ["Ada", "Guard"]
    table = Table(A={}, B={}, C={}, D={})
    table.do("initiative", rivals=list("ABCD"), dice=[2, 2, 5, 5, 6, 1, 6, 1])
    assert "".join(line[0] for line in table.read()[:-1]) == "ABCDCDAB"


def test_nobody_leaves_while_a_defence_waits_but_the_end_of_the_fight_closes_it():
    table = Table(Ada={"reaction": 2}, Bruno={"reaction": 1}, Chloe={})
    table.do("start_fight")
    table.do(dice=[3, 4], **attack("Ada", "Bruno", "fists"))
    assert "wait" in refusal(table, "leave_fight", actor="Chloe")
    table.do("end_fight")
    assert table.viewpoint("GM").find(Prompt) == []


def test_a_dodge_ends_with_leaving_the_fight():
    table = Table(Ada={"reaction": 2}, Bruno={"reaction": 1}, Chloe={})
    table.do("start_fight")
    table.do("dodge", actor="Ada")
    table.do("leave_fight", actor="Ada")
    assert not table["Ada"]["dodging"]


def test_players_see_the_dice_of_a_closed_sheet_and_no_more():
    table = Table(Ada={}, Guard={"npc": True, "skills": {"watch": 2}})
    table.do("check", actor="Guard", skill="watch", dice=[3, 4])
    (line,) = table.read("Ada")
    assert ("(3, 4)" in line, "9" in line, "= 9" in table.read()[0]) == (True, False, True)


@pytest.mark.parametrize("stunned", [False, True])
def test_a_players_odds_count_a_dodge_that_they_can_see(stunned):
    secret, known = (Table(Ada={}, Guard={"npc": True, "reaction": reaction}) for reaction in (7, 2))
    for table in (secret, known):
        table.do("dodge", actor="Guard")
        table.do("edit", target="Guard", values={"stunned": stunned, "notes": "On guard"})
    blow = attack("Ada", "Guard", "fists")
    assert secret.odds("Ada", **blow) == pytest.approx(known.odds("GM", **blow))


@pytest.mark.parametrize(
    ("others", "duel", "attrition"),
    [
        ({"B": {}}, True, True),
        ({"B": {"gear": ["taser"]}}, False, True),
        ({"B": {"bleeding": True}}, False, False),
        ({"B": {}, "C": {"reaction": 1}}, False, False),  # three camps
    ],
)
def test_the_quick_solvers_take_only_the_fights_that_they_cover(others, duel, attrition):
    game, encounter = ask("epsilon", {"character": {"A": {"reaction": 2}} | others}).begin({}, Drawing())
    sketch, state = encounter.sketch(game)
    assert (bool(sketch.duel(state)), bool(sketch.attrition(state))) == (duel, attrition)


def test_a_dodge_is_left_to_the_real_rules():
    asked = ask("epsilon", {"character": {"A": {"reaction": 2}, "B": {}}}, {"do": "dodge", "actor": "B"})
    game, encounter = asked.begin(asked.draw(Drawing()), Drawing())
    assert encounter.sketch(game) is None


def dodgers():
    """In round 2, Bruno's turn: Ada has paid for her dodge, and the guard owes a turn for its own."""
    table = Table(Ada={"reaction": 3}, Bruno={"reaction": 2}, Guard={"npc": True, "reaction": 1})
    table.do("start_fight", name="Quai")
    for name in ("Ada", "Bruno", "Guard"):
        table.do("end_turn", actor=name)
    table.do("dodge", actor="Ada")
    table.do("dodge", actor="Guard")
    return table


@pytest.mark.parametrize(("rounds", "guard_dodges"), [(1, True), (2, False)])
def test_a_round_waited_out_pays_for_a_dodge_and_the_next_ends_it(rounds, guard_dodges):
    table = dodgers()
    table.do("wait", rounds=rounds, fight="Quai")
    assert (table["Ada"]["dodging"], table["Guard"]["dodging"]) == (False, guard_dodges)
    assert table.read()[-1] == "Bruno is up."
    table.do("end_turn", actor="Bruno")
    assert (table["Quai"]["turn"], table["Guard"]["dodging"]) == ("Guard", False)
