"""Moving, withdrawing, and the attacks of opportunity that they give."""

import pytest

from paravent.engine.play.prompts import FollowUp
from paravent.systems.cyber.views import PlayedView
from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal

GUARD = FOE | KNIFE


def adas_turn(table, *others):
    """Bob has acted, and so is no longer flat-footed."""
    table.fight("Bob", "Ada", *others).pass_turns(1)
    return table


def provoked(table, do, **fields):
    table.do(do, actor="Ada", **fields)
    return bool(prompts(table))


@pytest.mark.parametrize(
    ("do", "fields", "line"),
    [
        ("step", {}, "Ada moves 1 square."),
        ("run", {}, "Ada moves up to 8 squares."),  # 4 times 2
        ("withdraw", {"stays": True}, "Ada withdraws, and stays in the fight."),
        ("withdraw", {}, "Ada breaks off. The chase begins."),
    ],
)
def test_without_a_map_a_move_is_only_told(do, fields, line):
    table = adas_turn(Table(Ada={"speed": 2}, Bob=GUARD))
    table.do(do, actor="Ada", **fields)
    assert line in table.read()


@pytest.mark.parametrize("do", ["run", "withdraw", "ready"])
def test_some_actions_need_a_fight(do):
    assert refusal(Table(Ada={}), do, actor="Ada") == "fight.not-fighting"


def test_a_move_on_dead_legs_cites_them():
    table = Table(Ada={"implants": ["legs"]})
    table.do("switch_off", target="Ada", implant="legs")
    table.do("move", actor="Ada")
    assert (table.read(), "cyber.implant-off" in table.entry.rules) == (["Ada moves 1 square."], True)


def test_a_step_may_leave_the_dark_and_not_enter_it():
    table = on_a_map(Ada=("A1", {}))
    table.do("draw", layer="dark", start="A1")
    table.do("step", actor="Ada", to="B1")
    assert refusal(table, "step", actor="Ada", to="A1") == "no-step"


def test_a_brawler_walks_past_a_friend_who_is_not_fighting():
    table = on_a_map(Ada=("A1", {}), Bob=("H8", {}), Cyd=("B1", {}))
    table.do("draw", layer="walls", start="A2", end="C2")
    table.fight("Ada", "Bob").do("move", actor="Ada", to="C1")
    assert table["Ada"]["at"] == "C1"


def test_with_a_single_action_a_withdrawal_covers_the_speed_once():
    table = adas_turn(on_a_map(Ada=("A1", {"nonlethal": 10}), Bob=("A9", GUARD)))
    assert refusal(table, "withdraw", actor="Ada", to="H1", stays=True) == "out-of-reach"
    table.do("withdraw", actor="Ada", to="G1", stays=True)
    assert table["Ada"]["at"] == "G1"


def corridor(bob, **ada):
    """Ada starts at A1, and can only follow the first row."""
    table = on_a_map(Ada=("A1", ada), Bob=(bob, GUARD))
    table.do("draw", layer="cover", start="A2", end="H2")
    return adas_turn(table)


# On the way from A1 to E1: A2 threatens A1 and B1, E2 threatens D1 and E1, and F2 only E1.
@pytest.mark.parametrize(
    ("bob", "stays", "provokes"),
    [("A2", True, True), ("E2", True, True), ("F2", True, False), ("F2", False, True), ("G2", False, False)],
)
def test_a_withdrawal_provokes_on_leaving_any_square_but_the_first(bob, stays, provokes):
    table = corridor(bob)
    assert bool(table.offer("Ada", "withdraw", actor="Ada", to="E1", stays=stays).dangers) == provokes
    assert provoked(table, "withdraw", to="E1", stays=stays) == provokes
    assert "cyber.withdraw" in table.entry.rules


@pytest.mark.parametrize(("bob", "provokes"), [("B2", True), ("C2", False)])
def test_the_way_to_a_prepared_exit_is_safe_unless_a_foe_is_adjacent(bob, provokes):
    table = corridor(bob)
    table.do("prepare_exit")
    assert table.read() == ["The team has prepared an exit."]
    assert provoked(table, "withdraw", to="E1", prepared_exit=True) == provokes


@pytest.mark.parametrize(("door", "by_the_exit"), [(True, True), (True, False), (False, True)])
def test_the_door_of_the_recon_is_cited_when_it_is_the_way_out(door, by_the_exit):
    table = Table(Ada={}, Bob=GUARD)
    table.do("recon")
    table.do("pick_advantage", advantage="door" if door else "window")
    table.do("prepare_exit")
    adas_turn(table).do("withdraw", actor="Ada", prepared_exit=by_the_exit)
    assert ("cyber.recon-door" in table.entry.rules) == (door and by_the_exit)


def test_a_withdrawal_is_cut_short_by_a_blow_that_halves_the_speed():
    table = corridor("A2", hp=2)
    table.do("withdraw", actor="Ada", to="H1")
    table.do("answer", actor="Bob", dice=[15, 2])  # disabled: 3 squares, and H1 is 7 away
    assert ("Ada cannot finish the action." in table.read(), table["Ada"]["at"]) == (True, "B1")


def test_all_the_movement_of_a_turn_gives_a_foe_one_opportunity():
    table = adas_turn(Table(Ada={}, Bob=GUARD))
    assert provoked(table, "move", threatened_by=["Bob"])
    table.do("answer", actor="Bob", decline=True)
    assert not provoked(table, "move", threatened_by=["Bob"])


@pytest.mark.parametrize(("stance", "provokes"), [("drop_prone", True), ("kneel", False)])
def test_standing_up_provokes_only_from_the_ground(stance, provokes):
    table = adas_turn(Table(Ada={}, Bob=GUARD))
    table.do(stance, actor="Ada")
    assert provoked(table, "stand_up", threatened_by=["Bob"]) == provokes


def test_nothing_provokes_outside_a_fight():
    assert not provoked(on_a_map(Ada=("A1", {}), Bob=("B1", GUARD)), "other_action", careless=True)


@pytest.mark.parametrize(("layer", "provokes"), [("walls", False), ("cover", False), ("high", True)])
def test_the_corner_of_a_wall_or_low_cover_prevents_an_opportunity_at_long_reach(layer, provokes):
    table = on_a_map(Ada=("C2", {}), Bob=("A1", GUARD | {"reach": 2}))
    table.do("draw", layer=layer, start="B2")
    assert provoked(adas_turn(table), "other_action", careless=True) == provokes
    assert ("cyber.cover" in table.entry.rules) != provokes


def test_a_foe_on_the_map_takes_no_opportunity_on_someone_unseen_off_it():
    table = on_a_map(Ada=("", {}), Bob=("A1", GUARD))
    table.do("blackout")
    assert not provoked(adas_turn(table), "move", threatened_by=["Bob"])


def test_an_opportunity_counts_flanking():
    table = on_a_map(Ada=("B1", {}), Bob=("A1", FOE | {"gear": ["knife", "pistol"]}), Cyd=("C1", GUARD))
    adas_turn(table, "Cyd").do("other_action", actor="Ada", careless=True)
    table.do("answer", actor="Bob", dice=[8, 3])  # 8 + 2 against AC 10
    assert table["Ada"]["hp"] == 7


def test_the_prone_crawl_one_square_per_move():
    table = on_a_map(Ada=("A1", {}), Bob=("J9", {"npc": True}))
    table.do("start_fight", dice=[20, 1])
    table.do("drop_prone", actor="Ada")
    assert refusal(table, "move", actor="Ada", to="D1") == "out-of-reach"
    table.do("move", actor="Ada", to="C1")


def test_the_prone_neither_run_nor_get_any_lower(fight):
    fight.do("drop_prone", actor="Ada")
    assert [refusal(fight, do, actor="Ada") for do in ("run", "drop_prone", "kneel")] == [
        "no-run",
        "nothing-to-do",
        "nothing-to-do",
    ]


@pytest.mark.parametrize(("implant", "do", "key"), [("legs", "step", "no-step"), ("eyes", "withdraw", "blind")])
def test_dead_legs_take_no_step_and_the_blind_do_not_withdraw(fight, implant, do, key):
    fight.do("switch_off", target="Ada", implant=implant)
    assert refusal(fight, do, actor="Ada") == key


def test_a_charge_needs_2_squares():
    table = on_a_map(Ada=("A1", {}), Bob=("C1", FOE))
    assert refusal(table, "charge", actor="Ada", target="Bob") == "no-charge"
    table.do("place", target="Bob", at="D1")
    table.do("charge", actor="Ada", target="Bob", dice=[2])
    assert table["Ada"]["at"] == "C1"


def test_a_fallen_foe_bars_no_corridor():
    table = on_a_map(Ada=("A1", {}), Bob=("B1", FOE))
    table.do("draw", layer="walls", start="A2", end="T2")
    assert refusal(table, "move", actor="Ada", to="C1") == "out-of-reach"
    table.do("edit", target="Bob", values={"nonlethal": 20})
    table.do("move", actor="Ada", to="C1")


@pytest.mark.parametrize("do", ["move", "run"])
@pytest.mark.parametrize("to", ["", "A1"])
def test_on_a_map_a_move_needs_another_square(do, to):
    table = on_a_map(Ada=("A1", {}), Bob=("J9", FOE))
    table.do("start_fight", dice=[20, 1])
    assert refusal(table, do, actor="Ada", to=to) == "where-to"


@pytest.mark.parametrize(("fields", "most"), [({}, 12), ({"nonlethal": 10}, 6)])
def test_a_charge_covers_twice_the_speed_or_once_with_a_single_action(fields, most):
    table = Table(Ada=fields, Bob={})
    assert refusal(table, "charge", actor="Ada", target="Bob", distance=most + 1) == "no-charge"
    table.do("charge", actor="Ada", target="Bob", distance=most, dice=[2])


@pytest.mark.parametrize(("gear", "told_to_gm"), [(["knife"], ["cyber.danger.provokes"]), (["pistol", "knife"], [])])
def test_a_player_is_warned_of_a_foe_who_holds_a_blade(gear, told_to_gm):
    table = adas_turn(on_a_map(Ada=("C3", {}), Bob=("D3", FOE | {"gear": gear})))
    to_player, to_gm = (table.offer(seat, "move", actor="Ada", to="A3").dangers for seat in ("Ada", "GM"))
    assert [each.key for each in to_player] == ["cyber.danger.may-provoke"] * len(told_to_gm)
    assert [each.key for each in to_gm] == told_to_gm


def test_the_path_shown_to_a_player_goes_by_what_is_in_hand_and_tells_nothing_more():
    foes = (FOE, FOE | {"gear": ["pistol", "knife"], "implants": ["blades"]}, GUARD)
    tables = (adas_turn(on_a_map(Ada=("A3", {}), Bob=("C1", foe))) for foe in foes)
    one, other, wary = (table.offer("Ada", "move", actor="Ada", to="E2").outlook for table in tables)
    assert one.squares
    assert one == other != wary


def test_no_square_is_in_reach_of_one_who_cannot_let_go_of_a_live_wire():
    table = on_a_map(Ada=("A1", {"hp": 30}))
    assert table.viewpoint("Ada").get(PlayedView, table.id("Ada")).squares_in_reach
    table.do("electricity", targets=["Ada"], dice=[1, 1, 1, 1])
    assert not table.viewpoint("Ada").get(PlayedView, table.id("Ada")).squares_in_reach


def test_a_charge_is_offered_only_with_what_strikes_in_melee():
    weapon = Table(Ada={"gear": ["pistol", "knife"]}).offer("Ada", "charge", actor="Ada").field("weapon")
    assert ([each.value for each in weapon.offered], weapon.likely) == (["knife", "fists"], "knife")


def test_a_double_move_that_was_stored_without_its_way_goes_all_the_way():
    table = adas_turn(on_a_map(Ada=("A1", {}), Bob=("A2", GUARD)))
    table.do("move", actor="Ada", to="K1")
    (waiting,) = table.game().find(FollowUp)
    deed = waiting.action.deed.changed({"way": (), "way_cost": 0})
    table.ledger.apply({waiting.id: waiting.changed({"action": waiting.action.changed({"deed": deed})})})
    table.do("answer", actor="Bob", decline=True)
    assert table["Ada"]["at"] == "K1"
