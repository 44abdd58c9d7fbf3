"""Who acts when: the order, joining and leaving, delaying and readying."""

import pytest

from paravent.scenario.playing import reader
from paravent.systems.cyber.turns.fight import Fight
from tests.systems.cyber.table import BLEEDS, FOE, KNIFE, Table, on_a_map, prompts, refusal, said


@pytest.fixture
def table():
    return Table(Ada={}, Bob=FOE | KNIFE, Cyd={}, Dan={}).fight("Ada", "Bob", "Cyd")


@pytest.fixture
def waiting(table):
    """Ada has readied an action, and Bob is yet to say whether he strikes at Cyd."""
    table.do("ready", actor="Ada")
    table.pass_turns(1)
    table.do("move", actor="Cyd", threatened_by=["Bob"])
    return table


def test_the_journal_follows_a_fight_from_its_start_to_its_end():
    table = Table(Ada={}, Bob=FOE).fight("Ada", "Bob", surprised=["Bob"])
    assert said(table.entry) == ["fight-starts", "roll", "roll", "order", "surprise-round", "turn"]
    assert table.read()[-3:] == ["Initiative order: Ada, Bob.", "Surprise round, without Bob.", "It is Ada’s turn."]
    table.pass_turns(1)
    assert table.read() == ["Ada ends the turn.", "Round 2.", "It is Ada’s turn."]
    table.do("end_fight")
    assert table.read() == ["The fight is over."]


def test_nobody_is_in_two_fights(table):
    assert refusal(table, "start_fight", fighters=["Ada", "Dan"]) == "fight.already-fighting"


def test_nobody_ends_anothers_turn(table):
    assert refusal(table, "end_turn", actor="Bob") == "fight.not-your-turn"


@pytest.mark.parametrize(("die", "order"), [(13, ["Ada", "Bob"]), (12, ["Bob", "Ada"])])
def test_the_initiative_advantage_is_worth_2(die, order):
    table = Table(Ada={}, Bob=FOE)
    table.do("recon")
    table.do("pick_advantage", advantage="initiative")
    table.do("start_fight", dice=[die, 15])  # a tie at 15 goes to the higher modifier
    assert table["fight"]["order"] == order
    assert "cyber.recon-initiative" in table.entry.rules


def test_a_newcomer_comes_after_whoever_has_the_same_count(table):
    table.do("join_fight", actor="Dan", dice=[19])
    assert (table.read()[0], table["fight"]["order"]) == ("Dan joins the fight.", ["Ada", "Bob", "Dan", "Cyd"])


def test_whoever_leaves_is_no_longer_flat_footed(table):
    table.do("leave_fight", actor="Cyd")
    assert (table.read(), table["Cyd"]["states"]) == (["Cyd leaves the fight."], {})


def test_a_delay_puts_one_just_after_the_other(table):
    table.do("delay", actor="Ada", after="Bob")
    assert (table.read()[0], table["fight"]["order"]) == ("Ada delays until after Bob.", ["Bob", "Ada", "Cyd"])


def test_what_one_is_ready_for_is_ones_own_secret(table):
    table.do("ready", actor="Ada", trigger="the door opens")
    assert ["Ada is waiting for: the door opens" in table.read(seat) for seat in ("Ada", "Cyd")] == [True, False]


def test_a_readied_action_is_taken_once(table):
    table.do("ready", actor="Ada")
    table.do("act_readied", actor="Ada")
    assert table.read()[0] == "Ada takes the readied action."
    table.pass_turns(1)
    assert refusal(table, "act_readied", actor="Ada") == "not-ready"


def test_readied_actions_that_cut_into_each_other_give_each_turn_back_as_it_was(table):
    table.do("join_fight", actor="Dan", dice=[1])
    for name in ("Ada", "Bob", "Cyd"):
        table.do("ready", actor=name)
    table.do("move", actor="Dan")
    for name in ("Ada", "Bob", "Cyd"):
        table.do("act_readied", actor=name)
    for name in ("Bob", "Ada", "Dan"):
        table.pass_turns(1)
        assert (table["fight"]["turn"], len(table["fight"]["interrupted"])) == (name, ["Dan", "Ada", "Bob"].index(name))
    assert refusal(table, "run", actor="Dan") == "no-action-left"


@pytest.mark.parametrize(
    ("do", "fields"),
    [("act_readied", {"actor": "Ada"}), ("capture", {"targets": ["Ada"]}), ("remove", {"target": "Ada"})],
)
def test_an_opportunity_is_answered_before_the_line_up_changes(waiting, do, fields):
    assert refusal(waiting, do, **fields) == "fight.waiting"


def test_an_opportunity_left_open_holds_up_nothing_once_the_fight_is_ended(waiting):
    waiting.do("end_fight")
    assert [prompt["blocks"] for prompt in prompts(waiting)] == [""]


def test_a_sheet_that_is_removed_leaves_its_fight(table):
    table.do("remove", target="Ada")
    assert (table["fight"]["order"], table["fight"]["turn"]) == (["Bob", "Cyd"], "Bob")


@pytest.mark.parametrize(
    ("do", "fields"),
    [("edit", {"target": "Bob", "values": {"soul": 0}}), ("measure", {"targets": ["Bob"], "dice": [1]})],
)
def test_a_fight_ends_when_the_last_foe_enters_the_void(do, fields):
    table = Table(Ada={}, Bob=FOE | {"soul": 0.1}).fight("Ada", "Bob")
    table.do(do, **fields)
    assert table["fight"]["over"]


def test_whoever_starts_digging_has_no_step_left():
    table = on_a_map(Ada=("A1", {}), Bob=("H1", FOE), Cyd=("B1", {"hp": 30}))
    table.do("collapse", targets=["Cyd"], dice=[1, 1, 1, 1, 1])
    table.fight("Ada", "Cyd", "Bob").do("dig_out", actor="Ada", target="Cyd")
    assert table.read()[-2:] == ["Cyd cannot act: buried.", "It is Bob’s turn."]


@pytest.mark.parametrize(("reason", "told"), [("opens the door", "opens the door"), ("", "…")])
def test_any_other_action_is_told_in_the_players_words(table, reason, told):
    table.do("other_action", actor="Ada", reason=reason)
    assert table.read() == [f"Ada (move action): {told}"]


@pytest.mark.parametrize(
    ("advantage", "surprised", "newcomer", "round"),
    [
        ("initiative", ["Bob"], FOE, 2),
        ("initiative", ["Bob"], {}, 1),
        ("initiative", [], FOE, 1),
        ("door", ["Bob"], FOE, 1),
    ],
)
def test_a_foe_who_joins_does_not_act_in_the_surprise_round_that_the_team_has_earned(
    advantage, surprised, newcomer, round
):
    table = Table(Ada={}, Bob=FOE, Cyd=newcomer)
    table.do("recon")
    table.do("pick_advantage", advantage=advantage)
    table.fight("Ada", "Bob", surprised=surprised).do("join_fight", actor="Cyd", dice=[5])
    table.pass_turns(1)
    assert table["fight"]["round"] == round


def test_a_round_that_is_let_pass_is_a_turn_gone_by_for_everyone(table):
    table.do("total_defence", actor="Ada")
    table.do("wait", rounds=1, fight="fight")
    assert [table[name]["states"] for name in ("Ada", "Bob", "Cyd")] == [{}] * 3
    table.do("run", actor="Ada")  # a whole turn again
    assert table["fight"]["turn"] == "Bob"


def test_nobody_wins_a_fight_by_a_blast_that_fells_them_too():
    table = Table(Ada={"hp": 3}, Bob=FOE | {"hp": 3}).fight("Ada", "Bob")
    entry = table.do("explosion", weapon="grenade", targets=["Bob", "Ada"], dice=[2, 2, 2, 2, 1, 1])  # 3 - 8
    assert said(entry)[-1] == "fight-over"


def test_a_blast_reaches_everyone_before_the_turn_passes():
    table = Table(Ada={"hp": 3}, Bob=FOE | {"hp": 3}, Cy={}, Dan=FOE).fight("Ada", "Bob", "Cy", "Dan")
    entry = table.do("explosion", weapon="grenade", targets=["Ada", "Bob"], dice=[2, 2, 2, 2, 1, 1, BLEEDS])
    assert said(entry).count("turn") == 1
    assert (table["fight"]["turn"], table["Bob"]["hp"]) == ("Cy", -6)  # 3 - 8, and 1 as his turn goes by


def test_a_hazard_reaches_everyone_before_the_turn_passes():
    table = Table(Ada={"hp": 1}, Bob=FOE | {"hp": -8}, Cy={}, Dan=FOE).fight("Ada", "Bob", "Cy", "Dan")
    table.do("fall", targets=["Ada", "Bob"], metres=3, dice=[4, 5])
    assert (table["Ada"]["hp"], table["Bob"]["hp"], table["fight"]["turn"]) == (-3, -13, "Cy")


def test_the_dying_surprise_nobody():
    table = Table(Ada={}, Bob=FOE, Cy={"hp": -4})
    assert "surprise-round" not in said(table.do("start_fight", surprised=["Ada", "Bob"], dice=[20, 15, 10]))


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("throw", {"weapon": "grenade", "targets": ["Bob"]}),
        ("throw", {"weapon": "grenade", "at": "H1"}),
        ("autofire", {"weapon": "assault_rifle", "at": "H1"}),
        ("stabilise", {"target": "Dan"}),
        ("smother", {"target": "Dan"}),
    ],
)
def test_a_player_outside_a_fight_has_no_free_turns_in_it(do, fields):
    armed = {"gear": ["grenade", "assault_rifle"]}
    table = on_a_map(Ada=("A1", armed), Bob=("H1", FOE), Cy=("T9", {}), Dan=("A2", {"hp": -1}))
    table.do("fire", targets=["Dan"], dice=[1])
    table.fight("Cy", "Bob", "Dan")
    assert refusal(table, do, by="Ada", actor="Ada", **fields) == "other-fight"


def test_the_initiative_count_of_a_closed_sheet_is_not_shown():
    table = Table(Ada={}, Bob={"npc": True, "initiative": 7})
    table.do("start_fight", dice=[5, 10])
    game = reader(table.system, table.ledger)
    fight = Fight.of(game, table.id("Ada"))
    assert list(fight.view(table.seat("GM"), game)["counts"].values()) == [17, 5]
    assert list(fight.view(table.seat("Ada"), game)["counts"].values()) == [5]


def test_with_everyone_surprised_there_is_no_surprise_round():
    table = Table(Ada={}, Bob=FOE)
    table.do("start_fight", surprised=["Ada", "Bob"], dice=[20, 1])
    assert (table["fight"]["turn"], table["fight"]["round"]) == ("Ada", 1)
