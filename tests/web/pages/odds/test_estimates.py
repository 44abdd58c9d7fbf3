"""Odds that rest on stand-ins are marked, however sure they look."""

import re

import pytest

from tests.web.people import Table


def odds(person, do, **fields):
    return person.text(f"do/{do}", odds=1, **fields)


def test_a_certainty_against_a_closed_sheet_is_an_estimate(db):
    table = Table("gumshoe")
    table.gm.act("create", kind="character", values={"name": "Ombre", "npc": True, "ratings": {"athletics": 8}})
    for fight in table.entities("fight"):
        table.gm.act("end_fight", fight=fight.id)
    shot = {"actor": table.id("Max"), "target": table.id("Ombre"), "spend": 2}
    assert re.match(r"≈ 100 ?% to hit", odds(table.player("Max"), "attack", **shot))
    assert re.match(r"83 ?% to hit", odds(table.gm, "attack", **shot))
    answers = (each.api("odds/attack", {"fields": shot}).json() for each in (table.player("Max"), table.gm))
    assert [each["estimated"] for each in answers] == [True, False]


@pytest.mark.parametrize(("do", "marked"), [("opposed", True), ("check", False)])
def test_only_a_roll_against_someone_elses_figures_is_marked(db, do, marked):
    table = Table("cyber")
    table.gm.act("create", kind="character", values={"name": "Ombre", "npc": True})
    table.gm.act("edit", target=table.id("Ombre"), values={"hidden": False})  # under the fog, it starts hidden
    fields = {"actor": table.id("Ines"), "skill": "bluff"}
    fields |= {"target": table.id("Ombre"), "against": "sense_motive"} if marked else {"dc": 15}
    shown = odds(table.player("Ines"), do, **fields)
    assert "%" in shown
    assert ("≈" in shown) == marked
