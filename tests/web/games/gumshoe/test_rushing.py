"""gumshoe.rushing-a-gun: the risk is on each button that runs it."""

import re

import pytest

from tests.web.games.gumshoe.test_screens import edit, playing
from tests.web.people import Table, text_of

RISK = r"100\s?% to be shot down on the way\W*83\s?% to die"


@pytest.fixture
def table(db):
    table = Table("gumshoe")
    edit(table, table.id("Garde"), gear=["light_pistol"], ratings={"shooting": 2})
    edit(table, table.id("Léna"), ratings={"shooting": 12, "hand_to_hand": 8, "athletics": 8})
    return table


def punch(table, **choices):
    return playing(table.player("Léna"), table.id("Léna"), target=table.id("Garde"), weapon="fists", **choices)


def test_a_blow_starts_from_a_distance_and_shows_its_risk(table):
    stage = punch(table)
    assert "&quot;range&quot;: &quot;close&quot;" in stage.content.decode()
    assert re.search(rf"is shot first.*to hit.*?to drop\W*{RISK}", text_of(stage))


def test_from_within_reach_there_is_none(table):
    spends = text_of(punch(table, **{f"start-{table.id('Garde')}": "point_blank"})).split("More options")[0]
    assert "to hit" in spends
    assert "shot" not in spends.split("Where from")[1]


def test_a_grab_and_a_rush_show_theirs(table):
    assert len(re.findall(RISK, text_of(punch(table)).split("More options", 1)[1])) == 2


def test_an_empty_gun_looks_like_a_loaded_one(table):
    loaded = text_of(punch(table))
    table.gm.act("run_dry", actor=table.id("Garde"))
    assert text_of(punch(table)) == loaded


def test_once_at_grips_reaching_for_the_gun_shows_no_risk(table):
    lena, guard = table.id("Léna"), table.id("Garde")
    table.gm.act("end_fight")
    table.gm.act("start_fight", fighters=[lena, guard])
    table.gm.act("attack", dice=[1], actor=lena, target=guard, weapon="fists")
    for _ in range(2):  # his is now the only gun in hand, so he also opens the second round
        table.gm.act("end_turn", actor=guard)
    stage = punch(table)
    assert "Rush a gun" in text_of(stage)
    assert "shot down" not in text_of(stage)
