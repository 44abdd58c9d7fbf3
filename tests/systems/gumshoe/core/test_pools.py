"""Tests and pools: what is paid, what is named, and the bounds of a sheet."""

from contextlib import suppress

import pytest

from paravent.scenario.naming import state
from paravent.scenario.playing import play, reader
from paravent.systems.gumshoe.core.pools import TeamPool
from paravent.systems.gumshoe.house import House
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.systems.gumshoe.moments import ada, do, edit, named, played, refusal, said
from tests.systems.gumshoe.table import Table, scenario

ON_THE_RUN = do("go_on_the_run")


def test_a_sheet_keeps_only_rated_abilities_and_no_debt_but_in_health_and_stability():
    table = Table(Ada={"ratings": {"law": 0, "cover": 2, "stability": 0}, "pools": {"cover": -3, "stability": -3}})
    assert table["Ada"]["ratings"] == {"cover": 2, "health": 6, "stability": 0}
    assert table["Ada"]["pools"] == {"cover": 0, "health": 6, "stability": -3}


@pytest.mark.parametrize(("ailments", "name"), [([], "Ada"), (["dissociation"], "Ada bis")])
def test_experience_takes_no_rating_past_what_a_sheet_can_hold(ailments, name):
    master = edit("Ada", ratings={"cover": 999}, experience=1, ailments=ailments)
    assert played(master, ada("advance", ability="cover"))[name]["ratings"]["cover"] == 999


def test_a_background_may_be_filled_to_its_last_character():
    recall = ada("recall", memory="city", name="Lyon")
    assert len(played(edit("Ada", background="x" * 3_995), recall)["Ada"]["background"]) == 4_000
    assert refusal(edit("Ada", background="x" * 3_996), recall).values["cause"].values["limit"] == 4_000


def test_a_team_pool_that_is_spent_is_gone():
    pool = ada("fact_finding", ability="law", advantage="team_pool", abilities=["cover"])
    assert played(pool, ada("test", 6, ability="cover", spend=2)).shown("Bob", TeamPool) == []


def test_an_advantage_is_of_one_point_at_least():
    nothing = ada("fact_finding", ability="law", advantage="team_pool", abilities=["cover"], amount=0)
    assert refusal(nothing).values["cause"].values["limit"] == 1


def test_someone_who_has_helped_may_also_follow():
    helping = ada("cooperate", leader="Bob", ability="athletics", spend=1, narration="A push")
    table = played(helping, ada("piggyback", leader="Bob", ability="athletics"))
    assert table["Ada"]["pools"]["athletics"] == 6 - 2 - 1


@pytest.mark.parametrize(("pool", "left"), [(5, 0), (1, 1)])
def test_a_scenarios_spend_is_cut_to_what_is_left_after_a_surcharge(pool, left):
    """Of 5, 2 go to concentrate and 3 to the die; with 1, nothing can be spent."""
    agent = {"ratings": {"explosives": pool}, "ailments": ["schizophrenia"]}
    step = {"do": "demand_test", "targets": ["Ada"], "ability": "explosives", "spends": {"Ada": 9}, "dice": [1]}
    start = scenario({"Ada": agent}, step)
    assert state(reader(start.system, play(start)[0]))["Ada"]["pools"]["explosives"] == left


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([ada("test", 6, ability="hand_to_hand")], "Bagarre"),
        ([ada("heat_test", 6, reason="Un faux passeport")], "Un faux passeport"),
        ([ada("heat_test", 6)], "test de pression"),
        ([ON_THE_RUN, ada("cover_tracks", 6, ability="cover", reason="Un détour")], "Un détour"),
        ([ON_THE_RUN, ada("new_place", 6)], "jauge de pression"),
    ],
    ids=named,
)
def test_a_roll_says_what_it_is_of_and_for(steps, words):
    table = played(*steps)
    roll = table.read("Bob", "fr")[list(said(table, "Bob")).index("roll")]
    assert words.lower() in roll.lower()


def test_a_die_is_asked_for_by_the_name_of_its_test():
    labels = [
        plain(played(ON_THE_RUN, step).entry.throws[0].purpose, "fr")
        for step in (ada("new_place", 6), ada("test", 6, ability="hand_to_hand"))
    ]
    assert ("jauge de pression" in labels[0].lower(), "Bagarre" in labels[1]) == (True, True)


def test_a_house_may_keep_only_the_abilities_that_the_rules_call_by_name():
    table = Table()
    for key in House().abilities:
        with suppress(Refusal):
            table.do("delete_row", table="abilities", key=key)
    kept = table.game().house.abilities
    assert {key for key, row in kept.items() if not row.general} == {
        "criminology",
        "notice",
        "streetwise",
        "urban_survival",
    }
