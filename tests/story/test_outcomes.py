"""What each game's entries lead with, for each reader."""

import pytest

from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.play.journal import Entry
from paravent.engine.secrets.viewpoint import ReadLine, lines_for
from paravent.story.outcomes import Outcomes, highlights_in, tell
from paravent.text.message import Face, Name, Rolled, Sum, Term, message
from paravent.text.spans import plain
from tests.table import Table


class Told(Table):
    def __init__(self, system, **characters):
        self.system_id = system
        super().__init__(**characters)

    def told(self, player="GM"):
        sentences = tell(self.system.outcomes, lines_for(self.seat(player), self.entry)).sentences
        return [plain(line.message, "fr").replace("\u00a0", " ") for line in sentences]

    def stamped(self, player="GM"):
        highlights = highlights_in(self.system.outcomes, lines_for(self.seat(player), self.entry))
        return [plain(message(each.title), "fr") for each in highlights]


@pytest.fixture
def epsilon():
    ada = {"hp": 12, "gear": ["sword", "rocket_launcher"]}
    return Told("epsilon", Ada=ada, Bruno={"hp": 5}, Vigile={"hp": 20, "npc": True}, Chien={"hp": 20, "npc": True})


def test_epsilon_a_hit_and_a_miss(epsilon):
    epsilon.do("attack", actor="Ada", target="Vigile", weapon="sword", dice=[4, 5, 1, 2, 4])
    assert epsilon.told() == epsilon.told("Bruno") == ["Ada touche Vigile : 6 dégâts."]
    epsilon.do("attack", actor="Ada", target="Vigile", weapon="sword", dice=[1, 2, 4, 5])
    assert epsilon.told() == ["Ada manque Vigile."]


def test_epsilon_a_defence_answered_later_names_the_attacker_and_who_falls(epsilon):
    epsilon.do("attack", actor="Ada", target="Bruno", weapon="sword", dice=[4, 5])
    assert epsilon.told()[1:] == ["Bruno doit se défendre contre Ada."]
    epsilon.do("answer", actor="Bruno", dice=[1, 2, 3])
    assert epsilon.told() == ["Ada touche Bruno : 5 dégâts.", "Bruno perd connaissance.", "Le MJ répond pour Bruno."]


def test_epsilon_several_targets(epsilon):
    rocket = {"weapon": "rocket_launcher", "zone": ["Chien"]}
    epsilon.do("attack", actor="Ada", target="Vigile", **rocket, dice=[3, 5, 1, 2, 5, 6, 1, 1, 1, 1])
    assert epsilon.told() == ["Ada touche Vigile : 7 dégâts.", "Ada manque Chien."]


def test_epsilon_a_check_and_an_opposed_roll(epsilon):
    epsilon.do("check", actor="Ada", skill="Escalade", difficulty=9, reason="Grimper", dice=[2, 4])
    assert epsilon.told() == ["Ada rate son jet (Escalade) : « Grimper »"]
    epsilon.do("opposed", actor="Ada", skill="Ruse", target="Vigile", target_skill="Flair", dice=[4, 5, 1, 2])
    assert epsilon.told() == ["Ada l’emporte sur Vigile.", "Ada, Ruse : 9", "Vigile, Flair : 3"]


@pytest.fixture
def gumshoe():
    ada = {"ratings": {"health": 8, "stability": 8, "hand_to_hand": 8, "first_aid": 4, "athletics": 6}}
    return Told("gumshoe", Ada=ada, Bob=ada, Garde={"npc": True, "ratings": {"health": 20, "athletics": 4}})


def test_gumshoe_damage_to_a_closed_sheet_is_told_only_to_the_game_master(gumshoe):
    gumshoe.do("attack", actor="Ada", target="Garde", weapon="fists", spend=2, dice=[6, 5, 6])
    assert gumshoe.told() == ["Ada touche Garde : 7 dégâts, coup critique."]
    assert gumshoe.told("Ada") == ["Ada touche Garde : coup critique."]
    assert gumshoe.stamped("Ada") == ["Coup critique"]


def test_gumshoe_first_aid_and_a_shock(gumshoe):
    gumshoe.do("attack", actor="Ada", target="Bob", weapon="fists", dice=[4, 6])
    gumshoe.do("first_aid", actor="Ada", target="Bob", points=1)
    assert gumshoe.told() == ["Ada soigne Bob : 2 points de Santé."]
    gumshoe.do("stability_test", actor="Bob", loss=3, dice=[1])
    assert gumshoe.told("Bob") == ["Bob rate son test : Équilibre mental.", "Bob perd 3 points en Équilibre mental."]
    assert gumshoe.told("Ada") == ["Bob rate son test : Équilibre mental."]


def test_gumshoe_health_that_is_spent_to_stay_conscious_is_told(gumshoe):
    gumshoe.do("edit", target="Bob", values={"pools": {"health": 1}})
    gumshoe.do("attack", actor="Ada", target="Bob", weapon="fists", dice=[4, 6])
    gumshoe.do("answer", actor="Bob", spend=2, dice=[6])
    assert "Bob perd 2 points en Santé." in gumshoe.told("Bob")


def test_gumshoe_a_round_of_a_chase_leads_with_the_gap(gumshoe):
    gumshoe.do("start_chase", runner="Ada", pursuer="Garde", ability="athletics", lead=5)
    gumshoe.do("chase_spend", actor="Ada")
    gumshoe.do("chase_spend", actor="Garde", dice=[6, 1])
    assert gumshoe.told("Bob")[:2] == [
        "Ada creuse l’écart sur Garde : la jauge passe à 7.",
        "Ada réussit son test : Athlétisme.",
    ]


@pytest.fixture
def cyber():
    fighter = {"hp": 40, "max_hp": 40, "gear": ["pistol"]}
    return Told("cyber", Ines=fighter, Vigile=fighter | {"npc": True, "reduction": 2})


def test_cyber_damage_reduction_shows_only_to_those_who_read_it(cyber):
    cyber.do("attack", actor="Ines", target="Vigile", weapon="pistol", dice=[15, 3, 4])
    assert (cyber.told(), cyber.told("Ines")) == (
        ["Ines touche Vigile : 5 dégâts."],
        ["Ines touche Vigile : 7 dégâts."],
    )


def test_cyber_a_threat_is_a_critical_only_once_confirmed(cyber):
    cyber.do("attack", actor="Vigile", target="Ines", weapon="pistol", dice=[20, 2, 1, 1])
    assert cyber.told("Ines") == ["Vigile touche Ines : 2 dégâts."]
    assert cyber.stamped("Ines") == []
    cyber.do("attack", actor="Vigile", target="Ines", weapon="pistol", dice=[20, 15, 1, 1, 1, 1])
    assert cyber.told("Ines") == ["Vigile touche Ines : 4 dégâts, coup critique."]
    assert cyber.stamped("Ines") == ["Coup critique"]


@pytest.mark.parametrize(("hp", "regained"), [(30, []), (36, ["Ines regains 4 hit points."])])
def test_cyber_healing_that_is_partly_lost_says_what_was_regained(cyber, hp, regained):
    healed = message("cyber.line.healed", who=Name("Ines"), count=10)
    gauge = message("cyber.line.hp", who=Name("Ines"), old=hp, new=40)
    sentences = tell(cyber.system.outcomes, [ReadLine(healed, ""), ReadLine(gauge, "")]).sentences
    assert [plain(line.message, "en") for line in sentences] == ["Ines receives 10 points of healing.", *regained]


def test_cyber_saves_and_initiative(cyber):
    cyber.do("save", targets=["Ines", "Vigile"], save="reflex", dice=[15, 14])
    assert cyber.told("Ines") == ["Ines réussit son jet : Réflexes.", "Vigile rate son jet : Réflexes."]
    cyber.do("start_fight", fighters=["Ines", "Vigile"], dice=[15, 3])
    assert cyber.told() == ["Un combat commence.", "Ordre d’initiative : Ines, Vigile.", "C’est à Ines de jouer."]


def test_a_line_that_nothing_is_declared_for_keeps_its_totals_and_its_arithmetic():
    roll = Sum.of(Term(4, working=(Rolled("1d6", (Face(4),)),)), Term(2, "bonus"))
    lines = [
        ReadLine(message("epsilon.line.roll", who=Name("Ada"), what="luck", roll=roll), "rule"),
        ReadLine(message("sheet.appears", name=Name("Bob")), ""),
    ]
    sentences, arithmetic = tell(Outcomes(), lines)
    assert (sentences[0].message.values["roll"], sentences[1], arithmetic) == (Sum((), 6), lines[1], lines[:1])


def test_lines_carry_the_time_that_had_passed_and_store_it_only_then(gumshoe):
    spent = gumshoe.do("test", actor="Ada", ability="athletics", spend=1, difficulty=4, dice=[6])
    assert '"after"' not in spent.model_dump_json()
    gumshoe.do("wait", hours=2)
    stored = Entry.model_validate_json(gumshoe.do("wait", days=2).model_dump_json())
    sentences = tell(gumshoe.system.outcomes, lines_for(GAME_MASTER, stored)).sentences
    assert [line.after for line in sentences] == [0, 22 * 3_600]


def test_a_wait_in_a_fight_dates_its_lines_only_if_they_cover_an_hour(epsilon):
    epsilon.do("start_fight", name="Quai", fighters=["Ada", "Vigile"], dice=[6, 1])
    epsilon.do("edit", target="Vigile", values={"hp": 999, "max_hp": 999, "bleeding": True})
    for rounds, last in ((2, 0), (600, 3_600)):
        entry = epsilon.do("wait", rounds=rounds, fight="Quai")
        assert tell(epsilon.system.outcomes, lines_for(GAME_MASTER, entry)).sentences[-1].after == last
