import pytest

from paravent.odds.counting.best_choice import worth_of_choices
from paravent.systems.extranet.excavators.complications import digs
from paravent.systems.extranet.hacking.risks import rates_for
from paravent.systems.extranet.house import House
from paravent.systems.gumshoe.chases.chase_odds import spending
from paravent.systems.gumshoe.views import ChaseView
from tests.systems.gumshoe.table import Table


def advice(table, player, rival_spend=0):
    view = table.viewpoint(player)
    (chase,) = view.find(ChaseView)
    return worth_of_choices(spending(view, chase.id, table.id("Max"), rival_spend, rival_known=player == "GM"))


def chase(maximum, guard=6, pool=3):
    table = Table(
        Max={"ratings": {"athletics": 8, "health": 6}, "pools": {"athletics": pool}},
        Garde={"npc": True, "ratings": {"athletics": guard, "health": 6}},
    )
    table.do("start_chase", runner="Max", pursuer="Garde", maximum=maximum)
    return table


def test_in_a_chase_of_one_round_a_spend_is_worth_its_own_test():
    # From 1 out of 2, the runner escapes on a margin at least the pursuer's: 21, 26, 30 and 33 pairs of dice in 36.
    assert advice(chase(2), "GM") == pytest.approx({0: 21 / 36, 1: 26 / 36, 2: 30 / 36, 3: 33 / 36})
    assert advice(chase(2), "GM", rival_spend=2)[2] == pytest.approx(21 / 36)


def test_points_kept_for_later_count():
    assert advice(chase(10), "GM")[0] > advice(chase(10, pool=0), "GM")[0] + 0.05


def test_a_players_advice_owes_nothing_to_a_closed_sheet():
    weak, strong = chase(10, guard=1), chase(10, guard=7)
    assert advice(weak, "Max", 2) == advice(strong, "Max", 2)
    assert advice(weak, "GM", 2) != advice(strong, "GM", 2)


def test_a_hackers_best_risk():
    # (20 + x)(95 − 2x) / 100 is highest at x = 13.75; at 48, the risk passes 100.
    takes = rates_for(House(), ["hacking"], ()).expected_takes("credits", ())
    assert (takes[0], max(takes, key=takes.get), takes[14], max(takes)) == (19, 14, 22.78, 47)
    # (4 + x)(95 − 5x) / 100: 7 and 8 tie.
    assert rates_for(House(), ["hacking"], ()).expected_takes("mail", ())[8] == 6.6


def test_a_geologists_yield():
    first, second, *_ = digs(House())
    assert first == (29, 0, 58 - 50, 17)
    # At 59 minutes: 118 credits, and 10 % of a complication, minor on 69 rolls and major on 31.
    minor, major = (11.8 + 20) / 2, (35.4 + 11.8 + 60) / 2
    assert second[:3] == (59, 0.1, round(118 - 50 - 0.1 * (0.69 * minor + 0.31 * major)))
