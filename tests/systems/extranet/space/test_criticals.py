"""Critical hits on a ship."""

import pytest

from tests.systems.extranet import flights

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(
    ("face", "answer", "lines"),
    [
        (10, {}, ["no-added-effect"]),
        (10, {"boon": "free_action"}, ["free-action"]),
        (10, {"text": "Une brèche."}, ["own-effect"]),
        (1, {}, ["no-added-effect"]),
        (1, {"bane": "hinder_self", "text": "Un court-circuit."}, ["hindered", "own-effect"]),
        (1, {"bane": "lose_actions"}, ["loses-actions"]),
    ],
)
def test_a_critical_is_told_with_its_effect_or_as_having_none(fight, face, answer, lines):
    fight.do("crew_action", actor="Ada", action="evade", dice=[face])
    said = [line.forms[0].message.key for line in fight.do("answer", **answer).lines]
    assert [key.removeprefix("extranet.line.") for key in said if key.startswith("extranet.")] == lines


def test_a_shot_in_the_thrusters_ends_an_evasion(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[6])
    table.do("fire", actor="Dov", target="Faucon", surface="thrusters", dice=[6, 7])
    assert not table["Faucon"]["evading"]


@pytest.mark.parametrize(
    ("die", "answer"),
    [
        (1, {}),
        (1, {"text": "Smoke"}),
        (1, {"bane": "hinder_self"}),
        (10, {}),
        (10, {"boon": "free_action"}),
        (10, {"boon": "hinder_enemy"}),
    ],
)
def test_a_criticals_effect_or_the_lack_of_one_is_one_line(fight, die, answer):
    fight.do("crew_action", actor="Ada", action="evade", dice=[die])
    fight.do("answer", **answer)
    (line,) = fight.read("Ada")
    assert ("Faucon" in line or "Cargo" in line) == bool(answer)


def test_one_who_has_left_the_fight_since_learns_only_that_the_wait_is_over(fight):
    fight.do("crew_action", actor="Ada", action="evade", dice=[10])
    fight.do("edit", target="Faucon", values={"copilot": ""})
    assert fight.sees("Bao", "prompt")
    fight.do("answer", boon="hinder_enemy")
    assert (fight.sees("Bao", "prompt"), fight.told("Bao")) == ([], ["prompt.wait-is-over"])
    assert fight.told("Ada") == fight.told("GM") == ["hindered"]
