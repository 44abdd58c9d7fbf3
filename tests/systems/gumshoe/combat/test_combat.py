"""What each seat may read and do in a fight, and the odds that it is shown."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.table import Table


@pytest.fixture
def table():
    skills = {"shooting": 30, "athletics": 20, "hand_to_hand": 9, "infiltration": 4, "explosives": 2, "conceal": 2}
    return Table(
        Ada={
            "ratings": skills | {"health": 8},
            "gear": ["light_pistol", "heavy_pistol"],
            "devices": {"grenade": 1, "molotov": 1, "dynamite": 1},
        },
        Bob={"ratings": {"hand_to_hand": 3}},
        Guard={
            "npc": True,
            "ratings": {"shooting": 17, "athletics": 8, "health": 37, "hand_to_hand": 2},
            "gear": ["light_pistol"],
            "armour": 2,
            "alertness": 2,
        },
        Lurker={"npc": True, "hidden": True, "ratings": {"weapons": 40}, "gear": ["knife"]},
    )


@pytest.mark.parametrize(
    ("throw", "difficulty"),
    [
        ({"range": "point_blank"}, 2),
        ({"range": "close"}, 3),
        ({"range": "near"}, 5),
        ({"range": "point_blank", "launcher": True}, 2),
        ({"range": "close", "launcher": True}, 2),
        ({"range": "near", "launcher": True}, 3),
        ({"range": "long", "launcher": True}, 5),
        ({"range": "point_blank", "precise": True}, 2 + 1),
        ({"range": "close", "precise": True}, 3 + 1),
        ({"range": "near", "precise": True}, 5 + 2),
        ({"range": "near", "precise": True, "launcher": True}, 3 + 2),
        ({"range": "close", "device": "molotov"}, 3 + 1),
        ({"range": "close", "device": "dynamite", "precise": True}, 3 + 1 + 1),
    ],
)
def test_the_difficulty_of_a_throw(table, throw, difficulty):
    spend = max(difficulty - 6, 0)
    odds = table.odds("Ada", "throw_grenade", actor="Ada", spend=spend, **{"device": "grenade"} | throw)
    assert odds["success"] == pytest.approx((7 + spend - difficulty) / 6)


@pytest.mark.parametrize("in_car", [False, True])
def test_a_charge_is_set_on_a_4(table, in_car):
    odds = table.odds("Ada", "set_charge", actor="Ada", device="dynamite", in_car=in_car)
    assert odds["success"] == pytest.approx(3 / 6)


def test_a_players_odds_do_not_give_a_threshold_away(table):
    assert table.odds("GM", "attack", actor="Ada", target="Guard")["hit"] == pytest.approx(3 / 6)
    assert table.odds("Ada", "attack", actor="Ada", target="Guard")["hit"] == pytest.approx(4 / 6)


def test_an_npcs_threshold_armour_and_health_stay_with_the_gm(table):
    table.do("attack", by="Ada", actor="Ada", target="Guard", dice=[5, 3, 6])
    assert all(secret in " ".join(table.read()) for secret in ("difficulty 4", "armour 2", "37"))
    assert not any(secret in " ".join(table.read("Ada")) for secret in ("difficulty 4", "armour", "37"))


def test_an_npcs_spend_stays_with_the_gm(table):
    table.do("attack", actor="Guard", target="Ada", spend=2, dice=[1])
    assert "17" in " ".join(table.read())
    assert not any(secret in " ".join(table.read("Ada")) for secret in ("17", "= 3"))


def test_alertness_stays_with_the_gm(table):
    table.do("surprise", by="Ada", actor="Ada", targets=["Guard"], dice=[5])
    assert "alertness" in " ".join(table.read()).lower()
    assert "alertness" not in " ".join(table.read("Ada")).lower()


def test_a_hidden_fighter_is_not_named_until_they_strike(table):
    table.do("start_fight", fighters=["Ada", "Bob", "Lurker"], holstered=["Ada"])
    assert table["fight"]["turn"] == "Lurker"
    assert "Lurker" not in " ".join(table.read("Ada"))
    table.do("explosion", grade=1, zones={"Lurker": "damage"}, dice=[1])
    assert "Lurker" not in " ".join(table.read("Ada"))
    table.do("attack", actor="Lurker", target="Ada", dice=[1])
    assert "Lurker" in " ".join(table.read("Ada"))


def test_a_hidden_enemy_neither_hinders_nor_follows_a_runner(table):
    table.do("start_fight", fighters=["Ada", "Lurker"])
    table.do("flee", by="Ada", actor="Ada", dice=[3])
    assert "Ada gets away" in " ".join(table.read("Ada"))
    table.do("answer")
    assert table["fight"]["over"]
    assert "Lurker" not in " ".join(table.read("Ada"))


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("attack", {"actor": "Ada", "target": "Lurker"}),
        ("attack", {"actor": "Ada", "target": "Guard", "second_weapon": "heavy_pistol", "second_target": "Lurker"}),
        ("attack", {"actor": "Bob", "target": "Guard"}),
        ("surprise", {"actor": "Ada", "targets": ["Lurker"]}),
        ("surprise", {"actor": "Ada", "targets": ["Guard"], "ability": "explosives"}),
        ("rush_gun", {"actor": "Ada", "target": "Guard", "adjacent": True}),
        ("martial_arts", {"actor": "Ada"}),
    ],
)
def test_what_a_player_may_not_do(table, do, fields):
    with pytest.raises(Refusal):
        table.do(do, by="Ada", dice=[1, 1], **fields)


def test_a_player_buys_an_extra_attack_only_with_two_pistols(table):
    table.do("start_fight", fighters=["Ada", "Guard"])
    table.do("attack", by="Ada", actor="Ada", target="Guard", dice=[1])
    with pytest.raises(Refusal):
        table.do("attack", by="Ada", actor="Ada", target="Guard", extra=True, dice=[1])
    table.do("attack", by="Ada", actor="Ada", target="Guard", extra=True, second_weapon="heavy_pistol", dice=[1, 1])
    assert (table["Ada"]["pools"]["shooting"], table["fight"]["turn"]) == (30 - 9, "Guard")


@pytest.mark.parametrize(("die", "awake"), [(4, False), (5, True)])
def test_the_struggle_for_a_gun_waits_for_the_consciousness_roll(table, die, awake):
    table.do("edit", target="Bob", values={"armour": 4})
    table.do("set_house", values={"lethal_firearms": False})
    table.do("rush_gun", by="Bob", actor="Bob", target="Guard", dice=[3])  # 6 - ((3+2) x 3 - 4) = -5
    assert "contest" not in " ".join(table.read()).lower()
    table.do("answer", by="Bob", actor="Bob", dice=[die])
    assert ("contest" in " ".join(table.read()).lower()) == awake


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("surprise", {"targets": ["Guard"], "ability": ""}),
        ("throw_grenade", {"device": ""}),
        ("set_charge", {"device": ""}),
    ],
)
def test_a_choice_left_empty_is_refused(table, do, fields):
    with pytest.raises(Refusal):
        table.do(do, actor="Ada", dice=[1], **fields)


def test_nobody_struggles_for_a_gun_with_someone_who_has_gone_mad():
    table = Table(Ada={}, Bob={"gear": ["light_pistol"], "pools": {"stability": -12}})
    table.do("rush_gun", actor="Ada", target="Bob", adjacent=True)
    assert "contest" not in " ".join(table.read()).lower()


@pytest.mark.parametrize("player", ["Ada", "GM"])
def test_the_odds_of_fleeing_count_the_enemies_in_sight(player):
    table = Table(Ada={"ratings": {"athletics": 4}}, Guard={"npc": True}, Shadow={"npc": True, "hidden": True})
    table.do("start_fight")
    assert table.odds(player, "flee", actor="Ada", spend=1)["success"] == pytest.approx(4 / 6)  # 1d6 + 1 for 3 + 1


def test_a_player_throws_only_what_the_sheet_counts(table):
    with pytest.raises(Refusal, match="no-device"):
        table.do("throw_grenade", by="Bob", actor="Bob", device="grenade")
    table.do("throw_grenade", actor="Bob", device="grenade", dice=[6])
    assert table["Bob"]["devices"] == {}
