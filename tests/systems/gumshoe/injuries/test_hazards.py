"""Fire, acid, electricity, falls and exposure, at their edges."""

import pytest

from paravent.engine.play.timers import Timer
from tests.systems.gumshoe.moments import (
    ada,
    answer,
    asked,
    do,
    drive,
    edit,
    health,
    jolt,
    needed,
    played,
    said,
    states,
)
from tests.systems.gumshoe.table import Table, armed, prompts


@pytest.mark.parametrize(
    ("ability", "harder"),
    [
        *((each, 4) for each in ("shooting", "weapons", "hand_to_hand", "driving", "piloting", "surveillance")),
        ("cover", 0),
    ],
)
def test_blindness_hinders_what_takes_sight(ability, harder):
    """gumshoe.acid"""
    assert needed(played(do("acid", 1, targets=["Ada"], blinds=True), ada("test", 6, ability=ability))) == 4 + harder


def test_a_fire_that_burns_on_is_named_before_its_damage():
    table = played(do("fire", 1, targets=["Ada"]), do("wait", 1, rounds=1))
    assert [key for key in said(table, "Bob") if key in ("burns", "damage")] == ["burns", "damage"]
    assert "gumshoe.fire" in table.entry.rules


@pytest.mark.parametrize(("napalm", "flames"), [("minor", "major"), ("major", "minor")])
def test_napalm_and_other_flames_burn_as_the_worse_of_them(napalm, flames):
    """gumshoe.fire"""
    lit = do("fire", 6, 6, 1, targets=["Ada"], napalm=True, exposure=napalm)
    table = played(lit, do("fire", targets=["Ada"], exposure=flames), health("Ada", 10), do("wait", 3, rounds=1))
    assert table["Ada"]["pools"]["health"] == 10 - (3 + 2)


@pytest.mark.parametrize(("pool", "offers"), [(3, ["shake_off"]), (2, [])])
def test_shortening_a_paralysis_is_offered_to_those_with_3_athletics(pool, offers):
    """gumshoe.electricity"""
    assert asked(played(edit("Ada", pools={"athletics": pool}), jolt("Ada", "moderate"))) == offers


def test_a_second_jolt_replaces_the_offer_of_the_first_so_that_a_round_is_still_lost():
    """gumshoe.electricity"""
    assert asked(played(jolt("Ada", "moderate"), jolt("Ada", "moderate"))) == ["shake_off"]


def test_a_paralysis_shortened_to_one_second_still_lasts_that_long():
    quick = [do("set_house", values={"round_seconds": 1}), edit("Ada", ratings={"athletics": 9}, pools={})]
    table = played(*quick, jolt("Ada", "moderate"), answer(actor="Ada", spend=9))
    assert states(table, "Ada") == {"paralysed"}
    assert sum(each.action.do == "expire" for each in table.game().find(Timer)) == 1


def test_an_athlete_takes_a_quarter_off_a_fall():
    """gumshoe.fall"""
    table = played(
        edit("Ada", ratings={"athletics": 10, "health": 30}, pools={}), do("fall", targets=["Ada"], height="tower")
    )
    assert table["Ada"]["pools"]["health"] == 30 - (20 - 5)  # 5 + 15 for the height


def test_a_crash_does_nothing_to_a_dead_passenger():
    table = played(drive(runner_passengers=["Bob"]), health("Bob", -12), *[do("flat_tyre", target="Ada")] * 2)
    assert "wrecks" in said(table)
    assert "Bob" not in " ".join(table.read())


@pytest.mark.parametrize(("left", "cause"), [(1, "temperature"), (0, "hurt")])
def test_the_cold_counts_as_a_wound_for_those_who_have_none(left, cause):
    table = played(health("Ada", left), do("temperature", targets=["Ada"]), ada("test", 6, ability="cover"))
    assert needed(table) == 4 + 1
    assert {"gumshoe.temperature", "gumshoe.hurt"} & set(table.entry.rules) == {f"gumshoe.{cause}"}


def test_a_second_jolt_paralyses_for_four_rounds_from_then():
    jolted = [jolt("Thug", "moderate"), do("wait", rounds=3)]
    assert states(played(*jolted, *jolted), "Thug") == {"paralysed"}


@pytest.mark.parametrize(
    ("fields", "damage"), [({}, 1 + 2), ({"fragmentation": True}, 1 + 2 * 2), ({"grade": 3}, 1 + 3)]
)
def test_the_game_master_may_change_a_devices_class_or_make_it_fragment(fields, damage):
    """gumshoe.explosion: dynamite is of class 2"""
    table = played(do("explosion", 1, 1, device="dynamite", zones={"Guard": "debris"}, **fields))
    assert table["Guard"]["pools"]["health"] == 10 - damage


@pytest.mark.parametrize(("exposure", "modifier", "rounds"), [("minor", -2, 2), ("partial", -1, 4), ("major", 1, 6)])
def test_acid_burns_for_its_rounds(exposure, modifier, rounds):
    table = armed("fists")
    table.do("acid", targets=["Guard"], exposure=exposure, dice=[3 - modifier])
    table.do("wait", rounds=10, dice=[3 - modifier] * (rounds - 1))
    assert table["Guard"]["pools"]["health"] == 30 - 3 * rounds


@pytest.mark.parametrize(("exposure", "modifier"), [("minor", -2), ("partial", 0), ("major", 2)])
def test_fire(exposure, modifier):
    table = armed("fists")
    table.do("fire", targets=["Guard"], exposure=exposure, dice=[5])
    assert table["Guard"]["pools"]["health"] == 30 - (5 + modifier)


def test_players_learn_neither_of_a_dose_nor_of_its_name():
    table = Table(Ada={})
    table.do("toxin", targets=["Ada"], toxin="cyanide")
    assert table.read("Ada") == []
    table.do("wait", minutes=1)
    assert "cyanide" in " ".join(table.read()).lower()
    assert "cyanide" not in " ".join(table.read("Ada")).lower()
    assert len(prompts(table)) == 1


@pytest.mark.parametrize(
    ("do", "fields", "dice"),
    [
        ("fall", {"height": "storey"}, []),
        ("fire", {"napalm": True}, [1, 1, 3]),
        ("acid", {"blinds": True}, [3]),
        ("electricity", {"current": "moderate"}, []),
        ("drowning", {"breath": "test"}, [1]),
        ("toxin", {"toxin": "nerve_gas"}, [1, 6]),
        ("shock", {"loss": 20}, [1]),
    ],
)
def test_what_befalls_a_hidden_character_is_not_told(do, fields, dice):
    table = Table(Ada={}, Mole={"npc": True, "hidden": True, "ratings": {"athletics": 3}})
    table.do(do, targets=["Mole"], dice=dice, **fields)
    assert table.read()
    assert table.read("Ada") == []


def test_the_game_master_may_shorten_the_paralysis_of_an_opponent():
    table = Table(Thug={"npc": True, "ratings": {"athletics": 6}})
    table.do("electricity", targets=["Thug"], current="moderate")
    table.do("answer", actor="Thug", spend=3)
    assert table["Thug"]["pools"]["athletics"] == 3


def test_the_offer_to_shorten_a_paralysis_ends_with_it():
    table = Table(Ada={"ratings": {"athletics": 6}})
    table.do("electricity", targets=["Ada"], current="moderate")
    table.do("wait", rounds=4)
    assert prompts(table) == []
