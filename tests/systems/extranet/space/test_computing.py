"""When Computing declared for the initiative is spent, and when it is kept."""

import pytest

from tests.systems.extranet.table import Table


@pytest.fixture
def awaiting():
    """The initiative waits for both pilots."""
    sections = {
        "house": {"skills": {"piloting": {"uses": 3}}},
        "ship": {"Faucon": {"pilot": "Ada"}, "Cargo": {"pilot": "Dov"}},
    }
    ada = {"skills": ["computing", "piloting"], "gear": {"amphetamine": 1}}
    table = Table(sections, Ada=ada, Dov={"skills": ["computing"]})
    table.do("start_fight")
    return table


def test_computing_declared_twice_for_one_initiative_is_spent_once(awaiting):
    awaiting.act("Ada", "declare", skills=["piloting", "computing"])
    awaiting.act("Ada", "declare", skills=["computing"])
    assert awaiting["Ada"]["used"] == {"computing": 1, "piloting": 1}
    awaiting.do("answer", actor="Dov", dice=[2, 9, 5])  # the better of 2 and 9, against 5
    assert awaiting["fight"]["turn"] == "Faucon"


def test_computing_declared_with_amphetamine_is_kept(awaiting):
    awaiting.act("Ada", "declare", skills=["computing"], gear=["amphetamine"])
    assert (awaiting["Ada"]["used"], awaiting["Ada"]["conditions"]) == ({}, ["amphetamine"])


def test_another_skill_does_nothing_for_the_initiative(awaiting):
    awaiting.act("Ada", "declare", skills=["piloting"])
    assert awaiting["Ada"]["used"] == {"piloting": 1}


@pytest.mark.parametrize("decided", [False, True])
def test_once_the_initiative_is_rolled_each_declaration_of_computing_is_spent(awaiting, decided):
    awaiting.act("Ada", "declare", skills=["computing"])
    awaiting.do("answer", actor="Dov", dice=[2, 9, 5])
    if decided:
        awaiting.do("leave_fight", ship="Cargo")
    awaiting.act("Ada", "declare", skills=["computing"])
    assert awaiting["Ada"]["used"] == {"computing": 2}
