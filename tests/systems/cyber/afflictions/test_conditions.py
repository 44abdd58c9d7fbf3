"""What each condition does, and a game master's own."""

import pytest

from paravent.systems.cyber.combat.cover_and_flanking import Situation
from paravent.systems.cyber.combat.modifiers import armour_class, attack_bonus, damage_bonus
from paravent.systems.cyber.rolls import bonuses, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.initiative import initiative_bonus
from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, refusal


def afflict(table, who, *states, **fields):
    for state in states:
        table.do("afflict", targets=[who], state=state, **fields)
    return table


def figures(table):
    game = table.game()
    ada, knife = game.get(Creature, table.id("Ada")), game.house.weapons["knife"]
    return {
        "attack": total(attack_bonus(game, ada, knife, Situation())),
        "damage": total(damage_bonus(game, ada, knife, Situation())),
        "ac": total(armour_class(game, ada, knife, "none")),
        "initiative": total(initiative_bonus(game, ada)),
        "speed": ada.pace(game.house),
        **{test: total(bonuses(game, ada, test)) for test in ("reflex", "will", "search")},
    }


FEAR = {"attack": -2, "initiative": -2, "reflex": -2, "will": -2, "search": -2}
EXHAUSTION = {"attack": -3, "damage": -3, "ac": -3, "initiative": -3, "reflex": -3, "speed": -3}


@pytest.mark.parametrize(
    ("states", "changes"),
    [
        (["shaken", "shaken", "frightened"], FEAR),
        (["shaken", "panicked"], {name: -2 for name in FEAR if name != "attack"}),
        (["sickened"], FEAR | {"damage": -2}),
        (["dazzled"], {"attack": -1, "search": -1}),
        (["deafened"], {"initiative": -4}),
        (["dazed"], {}),
        (["stunned"], {"ac": -4}),
        (["blinded"], {"ac": -4, "speed": -3, "search": -4}),
        (["flat-footed"], {"ac": -2}),
        (["paralyzed"], {"ac": -11}),
        (["helpless"], {"ac": -11}),
        (["unconscious"], {"ac": -11}),
        (["entangled"], {"attack": -2, "ac": -2, "initiative": -2, "reflex": -2, "speed": -3}),
        (["fatigued"], {"attack": -1, "damage": -1, "ac": -1, "initiative": -1, "reflex": -1}),
        (["exhausted"], EXHAUSTION),
        (["fatigued", "fatigued"], EXHAUSTION),
    ],
)
def test_what_conditions_add(states, changes):
    table = Table(Ada={"dexterity": 14, "ac": 12})
    before, after = figures(table), figures(afflict(table, "Ada", *states))
    assert {name: after[name] - before[name] for name in before if after[name] != before[name]} == changes


@pytest.mark.parametrize(("state", "hp"), [("disabled", 0), ("dying", -1), ("stable", -1), ("dead", 10)])
def test_a_condition_that_follows_hit_points_has_no_duration(state, hp):
    table = Table(Ada={})
    assert refusal(table, "afflict", targets=["Ada"], state=state, rounds=1) == "follows-hp"
    assert (afflict(table, "Ada", state)["Ada"]["condition"], table["Ada"]["hp"]) == (state, hp)


def duel():
    return Table(Ada=KNIFE, Bob=FOE | KNIFE).fight("Ada", "Bob")


def test_the_panicked_drop_their_weapon_and_only_flee():
    table = afflict(duel(), "Ada", "panicked")
    assert list(table["Ada"]["dropped"]) == ["knife"]
    assert refusal(table, "attack", actor="Ada", target="Bob") == refusal(table, "pick_up", actor="Ada")
    assert refusal(table, "pick_up", actor="Ada") == "forbidden.stand_ground"
    table.do("run", actor="Ada")


def test_the_frightened_come_no_closer():
    table = afflict(on_a_map(Ada=("D1", {}), Bob=("H1", FOE)).fight("Ada", "Bob"), "Ada", "frightened")
    assert refusal(table, "move", actor="Ada", to="E1") == "forbidden.approach"
    table.do("move", actor="Ada", to="C1")


def test_the_nauseated_have_one_move():
    table = afflict(duel(), "Ada", "nauseated")
    assert refusal(table, "attack", actor="Ada", target="Bob") == "forbidden.standard_action"
    table.do("move", actor="Ada")
    assert table["fight"]["turn"] == "Bob"


def test_a_daze_costs_one_turn_for_each_round():
    table = afflict(duel(), "Bob", "dazed", rounds=1)
    table.pass_turns(1)
    assert (table["fight"]["turn"], table["fight"]["round"], table["Bob"]["showing"]) == ("Ada", 2, [])


def test_a_fight_in_which_nobody_will_ever_act_ends():
    table = duel()
    table.do("afflict", targets=["Ada", "Bob"], state="paralysed")
    assert table["fight"]["over"]


def test_being_made_flat_footed_outlasts_a_turn():
    table = afflict(duel(), "Bob", "flat_footed", rounds=2)
    table.pass_turns(3)
    assert table["Bob"]["showing"] == ["flat_footed"]
    table.pass_turns(1)
    assert table["Bob"]["showing"] == []


@pytest.mark.parametrize(("die", "turn"), [(20, "Bob"), (21, "Ada"), (50, "Ada"), (51, "Bob")])
def test_the_confused_may_babble(die, turn):
    table = afflict(duel(), "Bob", "confused")
    table.do("end_turn", actor="Ada", dice=[die])
    assert table["fight"]["turn"] == turn


@pytest.mark.parametrize("rounds", [(0, 1), (1, 0), (5, 1), (1, 5)])
def test_the_longer_duration_holds(rounds):
    table = Table(Ada={})
    for each in rounds:
        afflict(table, "Ada", "shaken", rounds=each)
    table.do("wait", rounds=4)
    assert table["Ada"]["showing"] == ["shaken"]


@pytest.mark.parametrize(("state", "skill"), [("deafened", "listen"), ("blinded", "spot")])
def test_a_missing_sense_fails_with_no_roll(state, skill):
    table = afflict(Table(Ada={}), "Ada", state)
    table.do("check", actor="Ada", skill=skill, dc=0)
    assert table.read() == [f"Ada fails outright: {skill.capitalize()}."]


def test_an_hour_of_rest_leaves_the_exhausted_fatigued():
    table = afflict(Table(Ada={}), "Ada", "exhausted")
    table.do("rest", targets=["Ada"], later=True)
    for minutes, states in ((59, ["exhausted", "resting"]), (1, ["fatigued", "resting"]), (23 * 60, [])):
        table.do("wait", minutes=minutes)
        assert table["Ada"]["showing"] == states


def test_a_game_masters_own_condition_is_named_in_the_arithmetic_and_kept_while_in_use():
    table = Table(Ada={})
    table.do("set_row", table="conditions", values={"name": "Maudit", "save": -3, "speed": -2, "rounds": 2})
    afflict(table, "Ada", "maudit").do("save", targets=["Ada"], save="will", dice=[10])
    assert "Maudit" in table.read()[0]
    assert refusal(table, "delete_row", table="conditions", key="maudit") == "house.row-in-use"
    table.do("set_row", table="conditions", key="maudit", values={"name": "Damné", "save": -1})
    assert (figures(table)["will"], figures(table)["speed"]) == (-1, 4)
    table.do("wait", rounds=2)
    assert "Damné" in table.read()[-1]
    table.do("delete_row", table="conditions", key="maudit")


@pytest.mark.parametrize(("take", "dc", "odds"), [("ten", 14, 1), ("ten", 15, 0), ("twenty", 24, 1), ("twenty", 25, 0)])
def test_taking_ten_or_twenty_is_certain(take, dc, odds):
    table = Table(Ada={"skills": {"search": 4}})
    assert table.odds("Ada", "check", actor="Ada", skill="search", dc=dc, take=take).get("success", 0) == odds


def test_a_player_who_takes_twenty_waits_for_the_game_master():
    table = Table(Ada={})
    table.do("check", by="Ada", actor="Ada", skill="search", dc=20, take="twenty")
    assert table["Ada"]["showing"] == ["taking_twenty"]
    table.do("answer")
    assert "20" in table.read("Ada")[-1]
    assert table["Ada"]["showing"] == []


def test_a_healers_check_replaces_a_failed_fever_save():
    table = Table(Ada={}, Doc={"skills": {"medicine": 5}})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 1])
    table.do("treat", actor="Doc", target="Ada")
    table.do("wait", days=1, dice=[2, 6, 1, 1])
    table.do("wait", days=2, dice=[2, 7, 13])
    assert (table["Ada"]["showing"], table["Ada"]["weakened"]) == ([], {"dexterity": 2, "constitution": 2})
