"""What each seat reads of tests, Heat and trust, and what a scenario cannot state of them."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.table import Table

FOUND = "The hunters pick up the agents’ trail."


@pytest.fixture
def table():
    ratings = {"athletics": 6, "infiltration": 4, "streetwise": 3, "criminology": 2, "cover": 5}
    return Table(
        Ada={"ratings": ratings},
        Bob={"ratings": ratings},
        Cat={},
        Guard={"npc": True, "ratings": {"athletics": 5}, "alertness": 13},
        Shadow={"npc": True, "hidden": True, "ratings": {"athletics": 5}},
    )


def words(table, player):
    return " ".join(table.read(player))


def test_a_hidden_difficulty_is_the_game_masters(table):
    table.do("demand_test", targets=["Ada"], ability="athletics", difficulty=17, hidden_difficulty=True)
    assert "17" not in words(table, "Ada")
    table.do("answer", by="Ada", actor="Ada", spend=1, dice=[3])
    assert "Ada fails (difficulty ?)." in table.read("Ada")
    assert "Ada fails (difficulty 17)." in table.read()


def test_alertness_is_the_game_masters(table):
    table.do("test", by="Ada", actor="Ada", ability="infiltration", opposition=["Guard"], dice=[3])
    assert "alertness" not in words(table, "Ada")
    assert "Ada fails (difficulty 4 + alertness 13 = 17)." in table.read()


def test_the_game_master_chooses_an_npcs_spends_in_a_contest_and_keeps_them(table):
    table.do("contest", actor="Ada", target="Guard", ability="athletics")
    table.do("answer", actor="Guard", spend=2, dice=[2])
    assert table["Guard"]["pools"]["athletics"] == 3
    assert "spend" not in words(table, "Ada")
    assert "→" not in words(table, "Ada")
    table.do("answer", by="Ada", actor="Ada", dice=[3])
    assert "Guard wins the contest against Ada." in table.read("Bob")


def test_a_hidden_helper_is_not_named(table):
    table.do("cooperate", actor="Shadow", leader="Ada", ability="athletics", spend=2, narration="A push")
    assert "Shadow" not in words(table, "Ada")
    table.do("test", by="Ada", actor="Ada", ability="athletics", dice=[2])
    assert "Shadow" not in words(table, "Ada")
    assert "Ada succeeds (difficulty 4)." in table.read("Ada")


def test_a_player_explains_a_spend_on_a_heat_test(table):
    with pytest.raises(Refusal) as refusal:
        table.do("heat_test", by="Ada", actor="Ada", spend=1)
    assert refusal.value.field == "reason"


def test_a_heat_test_needs_no_rating(table):
    table.do("heat_test", actor="Cat", dice=[1])
    assert "Cat succeeds (difficulty 1)." in table.read()
    assert "Disaster" not in words(table, "GM")


@pytest.mark.parametrize(("die", "found"), [(5, True), (6, False)])
def test_a_wound_weighs_on_the_heat_of_an_action_too(table, die, found):
    table.do("set_heat", heat=5)
    table.do("edit", target="Ada", values={"pools": {"health": 0}})
    table.do("test", actor="Ada", ability="athletics", under_heat=True, dice=[die])
    assert (FOUND in table.read("Bob")) == found


@pytest.mark.parametrize(
    ("actor", "ability", "times"), [("Ada", "athletics", 1), ("Ada", "stability", 1), ("Guard", "athletics", 0)]
)
def test_one_failure_under_heat_in_a_hot_city_gives_agents_away_once(table, actor, ability, times):
    table.do("set_heat", heat=5)
    table.do("hot_city", hot=True)
    table.do("test", actor=actor, ability=ability, under_heat=True, dice=[3])
    assert table.read().count(FOUND) == times


def test_the_hurt_spend_no_criminology_on_a_scapegoat(table):
    table.do("edit", target="Ada", values={"pools": {"health": 0}})
    with pytest.raises(Refusal) as refusal:
        table.do("scapegoat", actor="Ada", ability="criminology", spend=1)
    assert refusal.value.rule == "gumshoe.hurt"


def test_only_the_game_master_learns_of_a_double_game():
    seen = {}
    for heat, verdict in ((4, "plays fair"), (5, "double game")):  # rating 3 + 1 spent
        table = Table(Ada={"ratings": {"streetwise": 3}})
        table.do("set_heat", heat=heat)
        table.do("buy", by="Ada", actor="Ada", goods="Passports", spend=1)
        assert verdict in words(table, "GM")
        seen[heat] = table.read("Ada")
    assert seen[4] == seen[5]


def test_hiding_for_a_new_face_is_not_running(table):
    table.do("go_on_the_run")
    table.do("new_face", actor="Ada")
    table.do("wait", days=1)
    assert (table["Ada"]["pools"]["stability"], table["Bob"]["pools"]["stability"]) == (6, 5)


def test_a_betrayal_is_unknown_until_it_bears_on_a_test(table):
    def odds():
        return table.odds("Ada", "test", actor="Ada", ability="athletics")

    table.do("give_trust", by="Ada", actor="Ada", teammate="Bob", points=2)
    assert table.read("Cat") == []
    before = odds()
    for deed in ("betray", "use_betrayal"):
        table.do(deed, by="Bob", actor="Bob", teammate="Ada")
        assert table.read("Bob")
        assert table.read("GM")
        assert table.read("Ada") == table.read("Cat") == []
    assert odds() == before
    table.do("tactical_help", by="Ada", actor="Ada", teammate="Bob", ability="criminology")
    assert "+3" in words(table, "Ada")  # 1 + the 2 points that she believes he holds
    table.do("test", by="Ada", actor="Ada", ability="athletics", dice=[6])
    assert "Bob has betrayed Ada!" in table.read("Cat")


def test_the_dead_spend_no_trust(table):
    table.do("give_trust", actor="Ada", teammate="Bob")
    table.do("edit", target="Bob", values={"pools": {"health": -12}})
    with pytest.raises(Refusal, match=r"refused\.dead"):
        table.do("use_trust", actor="Bob", teammate="Ada")


def test_a_hidden_leader_cannot_be_helped_in_plain_sight():
    table = Table(Ada={}, Shadow={"npc": True, "hidden": True})
    with pytest.raises(Refusal, match="hidden-leader"):
        table.do("piggyback", actor="Ada", leader="Shadow", ability="athletics")


def test_the_obsession_pool_serves_no_test_of_its_own():
    table = Table(Ada={"ratings": {"obsession": 6}})
    table.do("go_on_the_run")
    for do in ("test", "heat_test", "cover_tracks"):
        with pytest.raises(Refusal, match="obsession-untested"):
            table.do(do, actor="Ada", ability="obsession", spend=1)


def test_a_players_retry_keeps_a_hidden_difficulty_and_keeps_it_hidden(table):
    table.do("demand_test", targets=["Ada"], ability="athletics", difficulty=17, hidden_difficulty=True)
    table.do("answer", by="Ada", actor="Ada", dice=[3])
    again = {"actor": "Ada", "ability": "athletics", "spend": 1, "retry": True, "reason": "A run-up"}
    assert table.odds("Ada", "test", **again)["success"] == pytest.approx(4 / 6)  # as if against 4
    table.do("test", by="Ada", dice=[6], **again)
    assert "17" not in words(table, "Ada")
    assert "Ada fails (difficulty 17)." in table.read()


def test_a_players_retry_keeps_what_the_opposition_added(table):
    table.do("test", by="Ada", actor="Ada", ability="infiltration", opposition=["Guard"], dice=[3])
    table.do("test", by="Ada", actor="Ada", ability="infiltration", spend=1, retry=True, reason="The roof", dice=[6])
    assert "Ada fails (difficulty 17)." in table.read()  # 4 + 13


def test_a_retry_may_be_easier_than_a_test_failed_in_the_open(table):
    table.do("test", by="Ada", actor="Ada", ability="athletics", difficulty=6, dice=[3])
    table.do("test", by="Ada", actor="Ada", ability="cover", dice=[6])
    table.do("test", by="Ada", actor="Ada", ability="athletics", spend=1, retry=True, reason="A ladder", dice=[3])
    assert "Ada succeeds (difficulty 4)." in table.read("Ada")
