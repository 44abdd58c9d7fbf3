"""The suggested figures, worked out by hand from the d20 rules."""

import json

import pytest

from tests.web.people import Table, hidden_field

FIGURES = ("base_attack", "melee", "ranged", "ac", "initiative", "fortitude", "reflex", "will")
NOUR = {"name": "Nour", "level": 5, "strength": 8, "dexterity": 16, "constitution": 12, "wisdom": 14}
KIT = {"good_saves": ["reflex"], "armour": "light_vest", "implants": ["dermal_plates", "arm", "reflexes", "heart"]}


@pytest.fixture
def table(db):
    return Table("cyber")


def figures(sheet):
    return [getattr(sheet, name) for name in FIGURES]


def test_blank_figures_take_their_suggestions_which_leave_implants_out(table):
    table.gm.post("sheets/new/character", **NOUR, **KIT)
    assert figures(table.sheet("Nour")) == [3, 2, 6, 16, 3, 2, 7, 3]
    table.gm.post("sheets/new/character", name="Drone", constitution=0, size="tiny", base_attack=2, will=-1, ac=10)
    assert figures(table.sheet("Drone")) == [2, 4, 4, 10, 0, 0, 0, -1]


def test_a_stored_figure_changes_only_once_it_is_cleared(table):
    table.gm.act("create", kind="character", values=NOUR)
    assert figures(table.sheet("Nour")) == [0, 0, 0, 10, 0, 0, 0, 0]
    form = f"sheets/{table.id('Nour')}/edit"
    assert "Suggested: 10 + Dexterity 3 = 13" in table.gm.text(form)
    shown = hidden_field(table.gm.get(form), "as_shown")
    typed = {name: value for name, value in json.loads(shown).items() if value not in ({}, None)}
    table.gm.post(form, **typed | {"as_shown": shown, "dexterity": 18, "ac": ""})
    assert figures(table.sheet("Nour")) == [0, 0, 0, 14, 0, 0, 0, 0]


def test_the_arithmetic_follows_a_form_whatever_else_is_wrong_with_it(table):
    faulty = {"hp": "x", "strength": 1000, "size": "vast", "gear": "nothing"}
    text = table.player("Ines").text("suggestions", dexterity=7, armour="jacket", base_attack=4, **faulty)
    assert "10 + armour 1 − Dexterity 2 = 9" in text
    assert "base attack 4 + Strength 0 = 4" in text


def test_a_players_figures_follow_every_step_but_for_those_typed(table):
    player = table.player("Ines")
    player.act("start_character")
    (draft,) = table.entities("character_draft")
    step = f"creation/{draft.id}/combat"

    def type_in(**typed):
        assert player.post(step, as_shown=hidden_field(player.get(step), "as_shown"), **typed).status_code == 302

    player.act("fill_in_character", draft=draft.id, values=NOUR)
    assert "10 + Dexterity 3 = 13" in player.text(step)
    type_in(ac=13, will=9)
    type_in(ac=13, will="")
    player.act("fill_in_character", draft=draft.id, values={"dexterity": 18, "wisdom": 10})
    player.act("submit_character", draft=draft.id)
    table.gm.act("accept_character", draft=draft.id, revision=1)
    assert figures(table.sheet("Nour")) == [3, 2, 7, 13, 4, 2, 5, 1]
