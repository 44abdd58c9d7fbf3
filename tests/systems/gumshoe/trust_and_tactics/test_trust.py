"""gumshoe.trust, gumshoe.betrayal: the sums, and what each side sees of them."""

import pytest

from paravent.systems.gumshoe.core.trust_ties import Tie
from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import TRUSTED, ada, answer, do, edit, played, reason, refusal, said
from tests.systems.gumshoe.table import Table, words

BETRAYED = [TRUSTED, ada("betray", teammate="Bob")]
BOBS_TEST = do("test", 6, actor="Bob", ability="athletics")
HINDERED = [ada("use_betrayal", teammate="Bob"), BOBS_TEST]


def trust_placed(table):
    return [each["trust"] for each in table.shown("Bob", Tie)]


def total(table):
    return said(table)["roll"]["roll"].total


def test_trust_stops_at_ten():
    four = do("give_trust", actor="Bob", teammate="Ada", points=4)
    assert refusal(four, do("end_operation"), four, do("end_operation"), four).values["limit"] == 10 - 8


@pytest.mark.parametrize("since", [[], [ada("use_trust", teammate="Bob", points=2)], BETRAYED[1:], [do("end_session")]])
def test_an_agent_gives_five_points_an_operation_whatever_becomes_of_them(since):
    steps = [TRUSTED, *since, do("give_trust", actor="Bob", teammate="Guard", points=2)]
    assert refusal(*steps, TRUSTED).values["count"] == 5 - 2 - 2
    played(*steps, do("give_trust", actor="Bob", teammate="Ada"), ada("give_trust", teammate="Bob", points=5))
    played(*steps, do("end_operation"), do("give_trust", actor="Bob", teammate="Ada", points=5))


def test_a_house_rule_sets_how_much_trust_is_given():
    assert reason(do("set_house", values={"trust_per_operation": 3}), TRUSTED, TRUSTED) == "trust-left"


def test_ties_stay_in_the_order_in_which_they_were_made():
    table = played(
        TRUSTED, do("give_trust", actor="Bob", teammate="Guard", points=1), TRUSTED, ada("betray", teammate="Bob")
    )
    assert trust_placed(table) == [2 + 2, 1]


@pytest.mark.parametrize("points", [1, 2, 3])
def test_each_point_of_betrayal_takes_3_from_the_betrayed(points):
    assert total(played(*BETRAYED, ada("use_betrayal", teammate="Bob", points=points), BOBS_TEST)) == 6 - 3 * points


@pytest.mark.parametrize("points", [1, 2, 3])
def test_each_point_of_betrayal_adds_2_against_the_betrayed(points):
    strike = ada("use_betrayal", teammate="Bob", points=points, way="strike")
    assert total(played(*BETRAYED, strike, ada("test", 1, ability="cover", opposition=["Bob"]))) == 1 + 2 * points


def test_once_a_betrayal_is_known_the_betrayed_sees_what_is_left_of_their_trust():
    table = played(*BETRAYED, *HINDERED)
    assert trust_placed(table) == [1]
    table.do("betray", actor="Ada", teammate="Bob")
    assert trust_placed(table) == [0]


def test_a_betrayal_is_revealed_once():
    assert "betrays" not in said(played(*BETRAYED, *HINDERED, *HINDERED))


def test_a_speciality_adds_3_once_a_session():
    expert, use = edit("Ada", speciality="cover"), ada("use_speciality")
    assert reason(expert, use, use) == "no-speciality"
    assert total(played(expert, use, do("end_scene"), do("end_session"), use, ada("test", 1, ability="cover"))) == 1 + 3


def test_a_betrayal_helps_to_surprise_the_betrayed_and_to_sense_their_ambush():
    strike = [*BETRAYED, ada("use_betrayal", teammate="Bob", way="strike")]
    assert total(played(*strike, ada("surprise", 1, targets=["Bob"]))) == 1 + 2
    assert total(played(*strike, ada("surprise", 1, targets=["Bob", "Guard"]))) == 1
    assert total(played(*strike, do("surprise", 6, actor="Bob", targets=["Ada"]), answer(1, actor="Ada"))) == 1 + 2


def test_only_the_game_master_learns_of_a_double_game():
    seen = {}
    for heat, verdict in ((4, "plays fair"), (5, "double game")):  # rating 3 + 1 spent
        table = Table(Ada={"ratings": {"streetwise": 3}})
        table.do("set_heat", heat=heat)
        table.do("buy", by="Ada", actor="Ada", goods="Passports", spend=1)
        assert verdict in words(table, "GM")
        seen[heat] = table.read("Ada")
    assert seen[4] == seen[5]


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
