"""Falls, fire, rubble and fever."""

import pytest

from paravent.text.message import Refusal
from tests.systems.cyber.table import FOE, Table, prompts, refusal, said, timers


@pytest.mark.parametrize(
    ("fields", "dice", "rolls"),
    [
        ({"metres": 2}, [], 0),
        ({"metres": 3, "deliberate": True}, [1], 1),
        ({"metres": 6, "into_water": True}, [], 0),
        ({"metres": 12, "into_water": True}, [1, 1], 1),
    ],
)
def test_a_short_fall_rolls_no_lethal_damage(fields, dice, rolls):
    table = Table(Ada={})
    table.do("fall", targets=["Ada"], **fields, dice=dice)
    assert (said(table.entry).count("roll"), table["Ada"]["hp"]) == (rolls, 10)


def test_a_collapse_is_told_even_if_it_is_dodged():
    table = Table(Ada={})
    table.do("collapse", targets=["Ada"], dice=[15])
    assert table.read()[0] == "Rubble comes down on Ada."


def test_flames_are_told_and_whoever_already_burns_rolls_no_more():
    table = Table(Ada={})
    for dice in ([1, 1], []):
        table.do("fire", targets=["Ada"], dice=dice)
        assert table.read()[0] == "Flames reach Ada."


def test_the_odds_of_smothering_flames():
    table = Table(Ada={})
    table.do("fire", targets=["Ada"], dice=[1, 1])
    assert table.odds("Ada", "smother", actor="Ada")["success"] == pytest.approx(10 / 20)  # 11 + 4 makes 15


@pytest.mark.parametrize("fields", [{"constitution": 0}, {"nonlethal": 11}])
def test_neither_a_machine_nor_the_unconscious_cough(fields):
    table = Table(Ada=fields)
    table.do("fire", targets=["Ada"], building=True, dice=[1])
    assert list(table["Ada"]["states"]) == ["in_blaze"]


def test_a_cough_out_of_turn_costs_the_next_turn_and_ends_with_it():
    table = Table(Ada={}, Bob=FOE).fight("Ada", "Bob")
    table.do("fire", targets=["Bob"], building=True, dice=[1, 2])
    assert table.read()[-1] == "Bob: coughing."
    table.do("end_state", target="Bob", state="in_blaze")
    table.pass_turns(1)
    assert (table["fight"]["turn"], table["Bob"]["states"]) == ("Ada", {})


def test_a_fire_goes_out_with_its_victims_sheet():
    table = Table(Ada={})
    table.do("fire", targets=["Ada"], dice=[1, 1])
    table.do("remove", target="Ada")
    table.do("wait", rounds=1)
    assert timers(table) == []


def test_a_fever_incubates_unseen_and_then_shows():
    table = Table(Ada={}, Bob={})
    table.do("seine", targets=["Ada"], dice=[1, 1])
    assert [any(line.startswith("Ada: ") for line in table.read(seat)) for seat in ("Ada", "Bob")] == [True, False]
    table.do("wait", days=1, dice=[1, 1])
    assert "Ada: sewer fever." in table.read("Bob")


def test_a_longer_paralysis_outlasts_the_first():
    table = Table(Ada={"gear": ["taser", "taser"]}, Bob={})
    for rounds in (1, 3):
        table.do("attack", actor="Ada", target="Bob", dice=[15, 1, 2, rounds])
    assert table.read()[-1] == "Bob: paralysed (3 rounds)."
    table.do("wait", rounds=2)
    assert "paralysed" in table["Bob"]["states"]


def _dug_for_by_a_player(**others):
    table = Table(Ada={"hp": 30}, Bob={}, Cyd={}, **others)
    table.do("collapse", targets=["Ada"], dice=[1, 1, 1, 1, 1])
    table.do("dig_out", by="Bob", actor="Bob", target="Ada")
    return table


def test_a_players_minute_of_digging_waits_for_the_game_master():
    """cyber.collapse"""
    table = _dug_for_by_a_player(Dan={"hp": -9, "max_hp": 9, "npc": True, "hidden": True})
    assert table["Dan"]["condition"] == "dying"
    assert table.read("Bob") == _dug_for_by_a_player().read("Bob")


def test_two_diggers_share_the_minute_that_the_game_master_lets_pass():
    """cyber.collapse"""
    table = _dug_for_by_a_player()
    table.do("dig_out", by="Cyd", actor="Cyd", target="Ada")
    table.do("answer", dice=[1, 15])
    assert table.read()[0] == "Time passes: 1 minute."
    assert (table["Ada"]["showing"], prompts(table)) == ([], [])


def test_a_digger_waits_no_longer_once_the_minute_has_passed_otherwise():
    table = _dug_for_by_a_player()
    table.do("wait", minutes=1, dice=[1, 15])
    assert not prompts(table)


def test_outside_a_fight_a_player_has_one_try_a_round_at_smothering():
    table = Table(Ada={})
    table.do("fire", targets=["Ada"], dice=[2, 1])
    table.do("smother", by="Ada", actor="Ada", dice=[10])  # 10 + 4 misses DC 15
    assert refusal(table, "smother", by="Ada", actor="Ada") == "busy"


@pytest.mark.parametrize(
    ("do", "fields", "dice", "time", "again", "rule"),
    [
        ("fire", {}, [2, 1], {"rounds": 1}, [20], "fire"),
        ("fire", {"building": True}, [1, 20], {"rounds": 1}, [1, 20], "fire"),
        ("electricity", {}, [1, 1, 1, 2], {"rounds": 1}, [1, 1, 1, 20], "electricity"),
        ("collapse", {}, [2, 1, 1, 1, 1], {"minutes": 1}, [1], "collapse"),
        ("seine", {}, [2, 1], {"days": 2}, [1, 1, 20], "seine"),
    ],
)
def test_a_danger_that_bites_again_is_named(do, fields, dice, time, again, rule):
    table = Table(Ada={"hp": 30})
    for entry, named in (
        (table.do(do, targets=["Ada"], dice=dice, **fields), 0),
        (table.do("wait", dice=again, **time), 1),
    ):
        reminders = [line.rule for line in entry.lines if line.forms[0].message.key == "cyber.line.state-lasts"]
        assert reminders == [f"cyber.{rule}"] * named


def test_a_fall_into_water_does_20d6_at_most():
    table = Table(Ada={"hp": 99})
    table.do("fall", targets=["Ada"], metres=90, into_water=True, dice=[1] * 22)  # 2d3 nonlethal, then 20d6
    assert (table["Ada"]["hp"], table["Ada"]["nonlethal"]) == (79, 2)


@pytest.mark.parametrize("do", ["move", "step"])
def test_nobody_walks_away_from_a_live_wire(do):
    table = Table(Ada={"hp": 50})
    table.do("electricity", targets=["Ada"], dice=[1, 1, 1, 2])
    with pytest.raises(Refusal, match="cannot-let-go"):
        table.do(do, actor="Ada")


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("emp", {"dice": [1]}),
        ("capture", {"dice": [1]}),
        ("fall", {"metres": 3, "dice": [1]}),
        ("fire", {"dice": [2, 1]}),
        ("collapse", {"dice": [2, 1, 1, 1, 1]}),
        ("seine", {"dice": [2, 1]}),
    ],
)
def test_what_befalls_a_hidden_creature_does_not_name_it(do, fields):
    table = Table(Ada={}, Lurker={"npc": True, "hidden": True, "implants": ["eyes"]})
    table.do(do, targets=["Lurker"], **fields)
    assert "Lurker" not in " ".join(table.read("Ada"))


def test_deep_water_puts_out_a_fire():
    table = Table(Ada={})
    table.do("fire", targets=["Ada"], dice=[2, 1])
    table.do("fall", targets=["Ada"], metres=3, into_water=True)
    assert table["Ada"]["showing"] == []


def test_a_fever_that_takes_the_last_wound_point_calls_for_the_save():
    table = Table({"vitality": True}, Ada={"wounds_lost": 8})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 2, 16])  # Constitution 8, and 16 - 1 against DC 15
    assert (table["Ada"]["wounds"], table["Ada"]["condition"]) == (0, "disabled")


def test_someone_hidden_comes_to_light_when_a_creature_in_sight_smothers_their_flames():
    """cyber.fire"""
    table = Table(Ada={}, Shadow={"npc": True, "hidden": True})
    table.ledger.apply({table.id("Shadow"): table.ledger.get(table.id("Shadow")).changed({"states": {"burning": 0}})})
    table.do("smother", actor="Ada", target="Shadow", dice=[1])
    assert not table["Shadow"]["hidden"]
    assert "Shadow" in " ".join(table.read("Ada"))


@pytest.mark.parametrize("by", ["GM", "Bob"])
def test_a_disabled_digger_loses_a_hit_point_only_once_the_digging_is_done(by):
    """cyber.collapse, cyber.dying"""
    table = Table(Ada={"hp": 30}, Bob={"hp": 0, "max_hp": 9})
    table.do("collapse", targets=["Ada"], dice=[1, 1, 1, 1, 1])
    if by == "GM":
        table.do("dig_out", actor="Bob", target="Ada", dice=[1, 15])
    else:
        table.do("dig_out", by=by, actor="Bob", target="Ada")
        assert table["Bob"]["hp"] == 0
        table.do("answer", dice=[1, 15])
    assert (table["Ada"]["showing"], table["Bob"]["hp"]) == ([], -1)


def test_a_digger_who_is_disabled_during_the_minute_pays_for_finishing():
    """cyber.collapse, cyber.dying"""
    table = Table(Ada={"hp": 30}, Bob={"hp": 3})
    table.do("collapse", targets=["Ada"], dice=[1, 1, 1, 1, 1])
    table.do("dig_out", by="Bob", actor="Bob", target="Ada")
    table.do("damage", targets=["Bob"], points=3)
    table.do("answer", dice=[1, 15])
    assert (table["Ada"]["showing"], table["Bob"]["hp"]) == ([], -1)
