"""What each seat may learn of a chase."""

import pytest

from paravent.engine.model.entities import Entity
from paravent.engine.secrets.known_world import KnownWorld
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.chases.sealed_spends import Sealed
from paravent.text.message import Refusal
from tests.systems.gumshoe.table import Table

RUNNERS = {"ratings": {"athletics": 8}}


def chase(pursuer="Nina", **course):
    table = Table(Max=RUNNERS, Nina=RUNNERS, Omar=RUNNERS, Garde=RUNNERS | {"npc": True}, Sbire={"npc": True})
    table.do("start_chase", name="Quais", runner="Max", pursuer=pursuer, **course)
    return table


def everything_seen(table, player):
    viewpoint, world = table.viewpoint(player), KnownWorld(table.viewpoint(player))
    kinds: list[type[Entity]] = list(table.system.entities.values())
    return (
        table.read(player),
        [[view.shown for view in viewpoint.all_shown(kind)] for kind in kinds],
        list(world.find("sealed", "")),
    )


def seal(table, actor, spend, by, how):
    if how == "answer":
        table.do("chase_round")
    table.do(how, by=by, actor=actor, spend=spend)


@pytest.mark.parametrize("how", ["chase_spend", "answer"])
@pytest.mark.parametrize(
    ("pursuer", "sealer", "by", "others"),
    [("Nina", "Max", "Max", ["Nina", "Omar", "GM"]), ("Garde", "Garde", "GM", ["Max", "Omar"])],
)
def test_other_seats_cannot_tell_one_sealed_spend_from_another(pursuer, sealer, by, others, how):
    low, high = chase(pursuer), chase(pursuer)
    seal(low, sealer, 0, by, how)
    seal(high, sealer, 7, by, how)
    for player in others:
        assert everything_seen(low, player) == everything_seen(high, player)
    rival = others[0]
    for table in (low, high):
        assert table.odds(rival, "chase_spend", actor=rival, spend=1) == pytest.approx({"success": 4 / 6})
        assert table.odds(rival, "answer", actor=rival, spend=2) == pytest.approx({"success": 5 / 6})
    assert [view["spend"] for view in high.shown(by, Sealed)] == [7]


def test_both_spends_show_once_both_are_in():
    table = chase()
    table.do("chase_spend", by="Max", actor="Max", spend=3)
    table.do("chase_spend", by="Nina", actor="Nina", spend=1, dice=[2, 2])
    assert any("3 = 5" in line for line in table.read("Nina"))
    assert table.shown("GM", Sealed) == []


def test_an_npc_s_spend_and_helpers_stay_the_game_master_s():
    tables = chase("Garde"), chase("Garde")
    for table, points in zip(tables, (3, 8), strict=True):
        table.do("add_pursuer", target="Sbire", points=points)
        table.do("chase_spend", actor="Garde", spend=points)
        table.do("chase_spend", by="Max", actor="Max", dice=[1, 1])
    assert everything_seen(tables[0], "Max") == everything_seen(tables[1], "Max")
    assert "reserve" in tables[0].shown("GM", Chase)[0]


def test_the_odds_of_a_spend_count_all_that_bears_on_the_test():
    table = chase(faster="runner")
    table.do("raise", by="Max", actor="Max")
    # 1d6 + 1 for speed + 1 spent, against 5
    assert table.odds("Max", "chase_spend", actor="Max", spend=1) == pytest.approx({"success": 4 / 6})


def test_a_player_seals_for_nobody_else():
    with pytest.raises(Refusal):
        chase().do("chase_spend", by="Nina", actor="Max", spend=8)


def test_a_spend_sealed_in_one_chase_stays_secret_when_another_is_played():
    tables = chase(), chase()
    for table, spend in zip(tables, (0, 6), strict=True):
        table.do("start_chase", name="Toits", runner="Omar", pursuer="Max")
        table.do("chase_spend", by="Max", actor="Max", chase="Quais", spend=spend)
        table.do("chase_spend", by="Max", actor="Max", chase="Toits", spend=2)
        table.do("chase_spend", by="Omar", actor="Omar", dice=[4, 1])
        assert (table["Quais"]["lead"], table["Toits"]["lead"]) == (5, 7)
    for player in ("Nina", "Omar", "GM"):
        assert everything_seen(tables[0], player) == everything_seen(tables[1], player)


def test_a_chase_that_ends_in_mid_round_costs_nothing():
    table = chase()
    table.do("chase_spend", by="Max", actor="Max", spend=5)
    table.do("end_chase")
    assert table["Max"]["pools"]["athletics"] == 8
    assert table.shown("GM", Sealed) == []


def test_a_player_whose_prompt_was_cancelled_may_still_seal():
    table = chase()
    table.do("chase_round")
    table.do("cancel_prompt", actor="Max")
    table.do("chase_spend", by="Max", actor="Max", spend=1)
    table.do("chase_spend", by="Nina", actor="Nina", dice=[3, 3])
    assert (table["Quais"]["lead"], table["Quais"]["round"]) == (7, 2)


@pytest.mark.parametrize(("health", "outcome"), [(-5, ""), (-6, "escaped")])
def test_a_seriously_wounded_pursuer_loses_the_chase(health, outcome):
    table = Table(Max=RUNNERS, Nina=RUNNERS)
    table.do("start_chase", runner="Max", pursuer="Nina")
    table.do("edit", target="Nina", values={"pools": {"health": health}})
    table.do("chase_round")
    assert table["chase"]["outcome"] == outcome


def test_a_chase_on_foot_takes_no_vehicle():
    with pytest.raises(Refusal, match="vehicle-on-foot"):
        Table(Ada={}, Bob={}).do("start_chase", runner="Ada", pursuer="Bob", ability="athletics", runner_vehicle="van")


@pytest.mark.parametrize(
    ("vehicles", "abilities"),
    [
        ({}, ("athletics", None)),
        ({"runner_vehicle": "van", "pursuer_vehicle": "saloon"}, ("driving", None)),
        ({"runner_vehicle": "speedboat", "pursuer_vehicle": "helicopter"}, ("piloting", None)),
        ({"runner_vehicle": "van", "pursuer_vehicle": "helicopter"}, ("driving", "piloting")),
        ({"pursuer_vehicle": "van"}, ("athletics", "driving")),
        ({"runner_vehicle": "speedboat", "ability": "driving"}, ("driving", None)),
    ],
)
def test_the_ability_follows_the_vehicles_unless_it_is_named(vehicles, abilities):
    started, changed = chase(**vehicles), chase()
    changed.do("change_course", **vehicles)
    for table in (started, changed):
        assert (table["Quais"]["ability"], table["Quais"]["pursuer_ability"]) == abilities


@pytest.mark.parametrize(("lead", "difficulty"), [(2, 3), (3, 5)])
def test_the_lead_sets_the_difficulty_of_a_grenade(lead, difficulty):
    table = Table(Ada={"ratings": {"athletics": 4, "shooting": 3}}, Guard={"npc": True})
    table.do("start_chase", runner="Ada", pursuer="Guard", lead=lead)
    table.do("throw_grenade", actor="Ada", device="grenade", range="point_blank", dice=[6])
    assert f"Ada succeeds (difficulty {difficulty})." in table.read()


def test_a_rival_is_not_told_that_a_sealed_spend_was_the_default():
    absent, present = chase(), chase()
    seal(present, "Nina", 7, "Nina", "answer")
    absent.do("chase_round")
    absent.do("answer_by_default", prompt="last")
    assert absent.read("Max") == present.read("Max")
    assert "default answer" in absent.read("Nina")[0]
