"""A character in the making, in each game and in one that declares nothing for it."""

from dataclasses import replace

import pytest

from paravent.engine.model.creation import Creation
from paravent.engine.model.seats import GAME_MASTER, Seat
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.story.creation.draft import DraftView, ReadableDraftView
from paravent.story.creation.steps import player_fields, steps_of, still_valid
from paravent.system import load_system
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests import table


class Making(table.Table):
    def __init__(self, system="gumshoe", house=None, **characters):
        self.system_id = system
        super().__init__(house, **characters)
        self.do("start_character", by="Zoé")
        self.draft = self.viewpoint("Zoé").find(DraftView)[0].id

    def seat(self, player):
        return GAME_MASTER if player == "GM" else Seat(player, id=player)

    def send(self, do, by="GM", **fields):
        self.action = lambda do, **fields: self.system.command(do).read(fields)
        return self.do(do, by=by, draft=self.draft, **fields)

    def fill(self, **values):
        self.send("fill_in_character", "Zoé", values=values)
        return self

    def submit(self, **values):
        self.fill(**values).send("submit_character", "Zoé")
        return self

    def view(self, reader="Zoé"):
        return self.viewpoint(reader).get(ReadableDraftView, self.draft)

    def points(self):
        return {each.name: (each.spent, each.allowed) for each in self.view().budgets}

    def breaches(self):
        return [plain(breach, "en") for each in self.view().budgets for breach in each.breaches]


def refused(key):
    return pytest.raises(Refusal, check=lambda refusal: refusal.message.key == key)


class TestGumshoeCreation:
    """gumshoe.creation"""

    def test_a_new_agent_has_1_free_in_health_and_stability_and_60_general_points(self):
        making = Making()
        assert making.view().sheet["ratings"] == {"health": 1, "stability": 1}
        assert making.points()["general"] == (0, 60)
        making.fill(ratings={"health": 8, "stability": 0, "athletics": 8, "notice": 2, "law": 1})
        assert making.view().sheet["ratings"]["stability"] == 1
        assert (making.points()["general"][0], making.points()["investigative"][0]) == (7 + 8, 3)

    @pytest.mark.parametrize(("players", "points"), [(1, 24), (2, 24), (3, 18), (4, 17), (5, 15), (8, 15)])
    def test_investigative_points_are_a_share_of_the_31_abilities(self, players, points):
        assert Making(house={"party_size": players}).points()["investigative"] == (0, points)

    def test_both_budgets_and_the_free_ratings_are_house_rules(self):
        making = Making(house={"general_points": 70, "investigative_points": 20})
        making.do("set_row", table="abilities", key="cover", values={"free": 10})
        making.do("set_row", table="abilities", key="tradecraft", values={"free": 1})
        making.do("set_row", table="abilities", key="health", values={"free": 0})
        making.fill(ratings={"cover": 12})
        assert making.view().sheet["ratings"] == {"cover": 12, "tradecraft": 1, "health": 1, "stability": 1}
        assert making.points() == {"general": (2 + 1, 70), "investigative": (0, 20)}

    @pytest.mark.parametrize(
        ("highest", "second", "holds"), [(10, 5, True), (10, 4, False), (9, 5, True), (9, 4, False)]
    )
    def test_the_second_highest_general_rating_is_at_least_half_the_highest(self, highest, second, holds):
        making = Making().fill(ratings={"shooting": highest, "driving": second, "notice": 6})
        breach = f"With Shooting at {highest}, another general ability must be at least 5."
        assert making.breaches() == ([] if holds else [breach])

    def test_the_game_master_accepts_a_sheet_that_is_over_budget(self):
        making = Making().submit(name="Iris", ratings={"shooting": 61})
        assert making.read("GM")[1:] == [
            "General points: 61 of 60.",
            "With Shooting at 61, another general ability must be at least 31.",
            "Investigative points: 0 of 17.",
        ]
        making.send("accept_character", revision=1)
        assert making["Iris"]["pools"] == {"shooting": 61, "health": 1, "stability": 1}


def test_epsilon_counts_points_only_with_a_budget():
    """epsilon.creation"""
    sheet = {"max_hp": 21, "reaction": 2, "strength": 4, "armour": 3, "skills": {"melee": 3, "Chant": -2}}
    assert Making("epsilon").fill(**sheet).points() == {}
    assert Making("epsilon", {"creation_points": 12}).fill(**sheet).points() == {"points": (3 + 2 + 1 + 3, 12)}


@pytest.mark.parametrize("system", ["epsilon", "cyber"])
def test_an_accepted_character_is_unhurt(system):
    making = Making(system).submit(name="Iris", max_hp=24)
    making.send("accept_character", revision=1)
    assert (making["Iris"]["hp"], making["Iris"]["npc"]) == (24, False)


@pytest.mark.parametrize("system", ["epsilon", "gumshoe", "cyber"])
def test_a_player_sets_only_what_is_theirs(system):
    making = Making(system)
    for field in ("npc", "hidden", "open_sheet", "gm_notes", "experience", "xp", "stunned", "ailments", "states", "id"):
        with pytest.raises(Refusal):
            making.fill(**{field: True})
        assert field not in player_fields(making.system)


def test_a_game_that_declares_nothing_gets_steps_from_its_sheet():
    steps = steps_of(replace(load_system("epsilon"), creation=Creation()))
    assert [(step.name, set(step.fields)) for step in steps] == [
        ("identity", {"name", "notes"}),
        ("portrait", set()),
        ("figures", {"max_hp", "reaction", "strength", "armour", "skills"}),
        ("details", {"gear", "belongings", "ambidextrous", "rolled_for"}),
    ]


def test_a_game_that_declares_nothing_keeps_its_rare_fields_from_the_player():
    fields = player_fields(replace(load_system("cyber"), creation=Creation()))
    assert fields.keys().isdisjoint({"xp", "rage", "rampart", "regeneration", "extra_wounds", "pilot", "soul"})


def test_a_runner_starts_with_the_campaigns_full_soul():
    making = Making("cyber", {"full_soul": 8}).submit(name="Iris")
    making.send("accept_character", revision=1)
    assert making["Iris"]["soul"] == 8


def test_a_live_action_player_cannot_make_a_character():
    assert {"start_character", "propose_character"}.isdisjoint(load_system("extranet").commands)


def test_no_other_player_learns_of_a_draft_and_the_game_master_reads_it_once_sent():
    making = Making().fill(name="Iris")
    assert (making.view("GM"), making.read("GM")) == (None, [])
    making.send("submit_character", "Zoé")
    assert making.view("GM").sheet["name"] == "Iris"
    assert (making.viewpoint("Max").find(DraftView), making.read("Max")) == ([], [])
    assert not making.ledger.find("character", "")
    for do in ("submit_character", "discard_character"):
        with pytest.raises(Refusal):
            making.send(do, "Max")


def test_a_hidden_name_is_refused_to_the_game_master_alone():
    making = Making(Ombre={"npc": True, "hidden": True}, Vigile={"npc": True})
    with refused("sheet.name-taken"):
        making.fill(name="vigile")
    making.submit(name="Ombre")
    assert (making.view().namesake, making.view("GM").namesake) == ("", making.id("Ombre"))
    with refused("sheet.name-taken"):
        making.send("accept_character", revision=1)


def test_only_the_version_that_was_read_is_accepted_or_sent_back():
    making = Making().submit(name="Iris").fill(armour=3)
    with refused("creation.refused.not-waiting"):
        making.send("accept_character", revision=1)
    making.send("submit_character", "Zoé")
    with refused("creation.refused.changed"):
        making.send("accept_character", revision=1)
    with refused("creation.refused.changed"):
        making.send("send_back_character", revision=1, reply="Non")
    making.send("accept_character", revision=2)
    with refused("creation.refused.already-accepted"):
        making.fill(armour=9)


def test_a_row_that_is_deleted_meanwhile_leaves_the_draft():
    making = Making().fill(name="Iris", gear=["sword", "knife"], ratings={"occult": 2})
    making.do("delete_row", table="weapons", key="sword")
    making.do("delete_row", table="abilities", key="occult")
    making.submit(armour=1).send("accept_character", revision=1)
    assert (making["Iris"]["gear"], "occult" in making["Iris"]["ratings"]) == (["knife"], False)


@pytest.mark.parametrize("trait", ["extra", "guard", "vehicle"])
def test_a_player_takes_no_trait_that_is_for_npcs(trait):
    making = Making("cyber").fill(traits=["medic"])
    with refused("creation.refused.npc-only"):
        making.fill(traits=["medic", trait])
    assert still_valid(unfiltered(making.viewpoint("Zoé")), {"traits": ["medic", trait]}) == {"traits": ["medic"]}
