"""Ready opponents, in each game that has them."""

import pytest

from paravent.engine.model.entities import Character
from paravent.engine.model.fields import describe
from paravent.engine.play.permissions import check_fields
from tests.table import Table


def table_of(system):
    return type("Game", (Table,), {"system_id": system})(Ada={})


@pytest.mark.parametrize(("system", "number"), [("epsilon", 12), ("gumshoe", 12), ("cyber", 5)])
def test_every_model_is_a_valid_sheet_of_its_own_in_both_languages(system, number):
    table = table_of(system)
    models = describe(table.system.command("add_opponents"))["model"].choices
    for model in models:
        for language in ("fr", "en"):
            table.do("add_opponents", model=model, names_in=language)
    npcs = [each for each in table.game().find(Character) if each.npc]
    for npc in npcs:
        check_fields(table.game(), npc, describe(type(npc)).values())
    assert len(models) == number
    assert len({npc.model_dump_json(exclude={"id", "born", "name"}) for npc in npcs[::2]}) == number
    assert not any("." in npc.name for npc in npcs)


def test_free_skills_are_named_in_the_language_of_the_names():
    table = table_of("epsilon")
    table.do("add_opponents", model="stowaway")
    table.do("add_opponents", model="stowaway", names_in="en", copies=2, hidden=True)
    assert table.read("Ada") == []
    assert list(table["Clandestin 1"]["skills"]) == ["melee", "Discrétion"]
    assert list(table["Stowaway 2"]["skills"]) == ["melee", "Stealth"]


def test_an_opponent_does_without_the_rows_that_the_campaign_deleted():
    table = table_of("gumshoe")
    table.do("delete_row", table="devices", key="grenade")
    table.do("delete_row", table="weapons", key="knife")
    table.do("add_opponents", model="commando")
    assert (list(table["Commando 1"]["gear"]), table["Commando 1"]["devices"]) == (["assault_rifle"], {})
