"""gumshoe.clue, as each seat sees it."""

import pytest

from paravent.engine.play.timers import Timer
from paravent.story.scenes.clue import found_clues
from paravent.systems.gumshoe.clues.views import PreparedClueView
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.systems.gumshoe.table import Table


def office(*clues, **ada):
    lawyer = {"ratings": {"law": 3, "forensics": 3}}
    table = Table(Ada=lawyer | ada, Bob=lawyer, Cat={})
    table.do("prepare_scene", name="Office")
    for clue in clues:
        table.do("prepare_clue", **{"scene": "Office", "name": "Deed", "abilities": ["law"]} | clue)
    table.do("open_scene", scene="Office")
    return table


def look(table, who="Ada", **fields):
    return table.do("investigate", by=who, **{"actor": who, "ability": "law"} | fields)


def known(table, player):
    return [found.clue.name for found in found_clues(table.viewpoint(player))]


def law(table, who="Ada"):
    return table[who]["pools"]["law"]


def all_that_ada_learns(table, dice):
    learnt = []
    for up_to in (0, 1, 2, 4):
        offer = table.offer("Ada", "investigate", actor="Ada", ability="law", up_to=up_to)
        learnt += [offer.price, offer.refusal and offer.refusal.message, offer.field("up_to").among, offer.remaining]
    learnt.append(table.odds("Ada", "investigate", actor="Ada", ability="law", up_to=1))
    look(table, up_to=1, dice=dice)
    kinds = (table.system.entities[kind] for kind in ("clue", "finding", "timer", "prompt"))
    return [*learnt, table.read("Ada"), table.read("Cat"), law(table), *(table.shown("Ada", kind) for kind in kinds)]


@pytest.mark.parametrize(("stability", "dice"), [(6, []), (-2, [1])], ids=["calm", "shaken"])
@pytest.mark.parametrize(
    "missed",
    [
        [{"abilities": ["forensics"]}],
        [{"cost": 2}],
        [{"name": "Key", "abilities": ["occult"]}, {"after": "Key"}],
        [{"restricted": True, "cost": 1}],
        [{"delay_minutes": 5, "cost": 1}],
    ],
    ids=["other ability", "too dear", "leveraged", "taken", "not yet due"],
)
def test_a_missed_clue_is_like_no_clue_at_all(missed, stability, dice):
    twins = [office(*clues, pools={"stability": stability}) for clues in (missed, [])]
    if missed[0].get("restricted"):
        for table in twins:
            look(table, "Bob", up_to=1)
        assert twins[0].read("Ada") == twins[1].read("Ada")
    assert all_that_ada_learns(twins[0], dice) == all_that_ada_learns(twins[1], dice)


def test_the_price_shown_is_the_most_that_was_offered():
    price = office({"cost": 1}).offer("Ada", "investigate", actor="Ada", ability="law", up_to=2).price
    assert [(cost.amount, plain(cost.of, "en")) for cost in price] == [(2, "Law")]


def test_the_default_spends_nothing():
    table = office({}, {"name": "Extra", "cost": 1})
    look(table)
    assert (known(table, "Cat"), law(table)) == (["Deed"], 3)
    assert table.read("Cat") == ["Ada uses Law.", "Ada finds a clue with Law: Deed."]


def test_looking_twice_neither_pays_twice_nor_tells_more():
    table = office({"cost": 1}, {"name": "Second", "cost": 1}, {"name": "Lever", "after": "Deed"})
    for _ in range(2):
        look(table, up_to=1)
        assert (known(table, "Ada"), law(table)) == (["Deed", "Lever"], 2)
    look(table, up_to=2)
    assert (known(table, "Ada"), law(table)) == (["Deed", "Lever", "Second"], 1)


@pytest.mark.parametrize("clues", [[], [{"cost": 1}]])
def test_the_hurt_offer_nothing_and_nobody_offers_more_than_they_hold(clues):
    with pytest.raises(Refusal, match=r"refused\.hurt"):
        look(office(*clues, pools={"health": -1}), up_to=1)
    with pytest.raises(Refusal, match=r"refused\.pool"):
        look(office(*clues, pools={"law": 0}), up_to=1)


@pytest.mark.parametrize(("cost", "left"), [(0, 3), (1, 1)])
def test_schizophrenia_costs_more_only_where_something_is_bought(cost, left):
    table = office({"abilities": ["forensics"], "cost": cost}, ailments=["schizophrenia"])
    look(table, ability="forensics", up_to=1)
    assert table["Ada"]["pools"]["forensics"] == left


def test_an_obsession_pays_for_a_clue():
    table = office({"cost": 2}, ratings={"law": 1, "obsession": 6}, ailments=["fascination"])
    look(table, up_to=2, obsession=True)
    assert (known(table, "Ada"), law(table), table["Ada"]["pools"]["obsession"]) == (["Deed"], 1, 4)


def test_an_agent_finds_only_what_is_where_they_are():
    table = office({"cost": 1})
    table.do("prepare_scene", name="Street")
    table.do("open_scene", scene="Street", party=["Ada"])
    with pytest.raises(Refusal, match="not-in-scene"):
        look(table, up_to=1, scene="Office")
    look(table, up_to=1)
    assert known(table, "Ada") == []
    look(table, "Bob", up_to=1)
    assert known(table, "Ada") == ["Deed"]


def test_a_restricted_clue_is_its_finder_s_to_share():
    table = office({"restricted": True}, {"name": "Lever", "after": "Deed", "abilities": ["forensics"]})
    look(table)
    look(table, "Bob", ability="forensics")
    assert [known(table, each) for each in ("Ada", "Bob", "Cat")] == [["Deed"], [], []]
    table.do("share_clue", by="Ada", actor="Ada", clue="Deed", to=["Bob"])
    assert (known(table, "Bob"), known(table, "Cat"), table.read("Cat")) == (["Deed"], [], [])
    with pytest.raises(Refusal, match="not-finder"):
        table.do("share_clue", by="Bob", actor="Bob", clue="Deed", everyone=True)
    with pytest.raises(Refusal, match=r"input\.field"):
        table.do("share_clue", by="Ada", actor="Ada", clue="Deed")
    table.do("share_clue", by="Ada", actor="Ada", clue="Deed", everyone=True)
    assert known(table, "Cat") == ["Deed"]


def test_a_hidden_agent_s_find_tells_the_others_nothing_of_them():
    table = office({}, hidden=True)
    look(table)
    assert (table.read("Bob"), known(table, "Bob")) == ([], [])
    table.do("share_clue", by="Ada", actor="Ada", clue="Deed", everyone=True)
    assert table.read("Bob") == ["A clue is passed on: Deed."]
    (finding,) = found_clues(table.viewpoint("Bob"))[0].findings
    assert (finding.finder, finding.finder_name) == ("", "")


def test_a_clue_outlasts_its_finder():
    table = office({})
    look(table)
    table.do("remove", target="Ada")
    assert found_clues(table.viewpoint("Bob"))[0].findings[0].finder_name == "Ada"


def test_a_clue_handed_over_says_nothing_of_its_unopened_scene():
    table = office()
    table.do("prepare_scene", name="Crypt")
    table.do("prepare_clue", scene="Crypt", name="Bone", abilities=["occult"], cost=2)
    table.do("give_clue", clue="Bone", to=["Cat"])
    assert (known(table, "Cat"), known(table, "Ada"), table.read("Ada")) == (["Bone"], [], [])
    assert table.shown_of("Cat", table.id("Bone")) == {"id": table.id("Bone"), "name": "Bone", "text": "", "scene": ""}


def test_a_timed_clue_comes_once_and_is_paid_once():
    table = office({"cost": 1, "delay_hours": 1}, {"name": "Second", "cost": 1, "delay_hours": 1})
    for who in ("Ada", "Ada", "Bob"):
        look(table, who, up_to=1)
    table.do("wait", hours=1)
    assert (known(table, "Cat"), law(table), law(table, "Bob")) == (["Deed"], 2, 3)


@pytest.mark.parametrize("pools", [{"law": 0}, {"health": -12}])
def test_a_timed_clue_waits_for_the_gm_if_its_agent_is_dead_or_cannot_pay(pools):
    table = office({"cost": 1, "delay_hours": 1})
    look(table, up_to=1)
    table.do("edit", target="Ada", values={"pools": pools})
    table.do("wait", hours=1)
    assert (known(table, "Ada"), len(table.game().find(Timer, "parked"))) == ([], 1)
    assert table.read("Ada") == table.read("Cat")


def test_a_finding_is_undone_replayed_and_corrected_and_its_clue_edited():
    table = office({"cost": 1, "restricted": True})
    entry = look(table, up_to=1)
    table.do("edit_clue", clue="Deed", text="Forged.")
    assert (table.read("Ada"), table.read("Bob")) == (["Clue edited: Deed."], [])
    table.do("edit_clue", clue="Deed", abilities=["law", "history"])
    assert table.read("Ada") == []
    table.do("undo", entry=entry.id)
    assert (known(table, "Ada"), law(table)) == ([], 3)
    entry = table.do("redo")
    assert (table.shown_of("Ada", table.id("Deed"))["text"], law(table)) == ("Forged.", 2)
    table.do("correct", entry=entry.id, values={"actor": "Bob"})
    assert (known(table, "Ada"), known(table, "Bob"), law(table), law(table, "Bob")) == ([], ["Deed"], 3, 2)


def test_a_correction_neither_finds_nor_loses_a_clue_for_what_was_prepared_since():
    table = office({"cost": 1, "restricted": True})
    entry = look(table, up_to=2)
    table.do("prepare_clue", scene="Office", name="Will", abilities=["law"], cost=1)
    table.do("edit_clue", clue="Deed", abilities=["forensics"], restricted=False)
    table.do("correct", entry=entry.id, target="Ada", sheet={"notes": "Tired."})
    assert (known(table, "Ada"), known(table, "Bob"), law(table)) == (["Deed"], [], 2)


def test_a_correction_keeps_a_clue_on_its_way_while_it_is_in_the_bin():
    table = office({"delay_hours": 1})
    entry = look(table)
    table.do("bin_clue", clue="Deed")
    table.do("correct", entry=entry.id, target="Ada", sheet={"notes": "Tired."})
    table.do("restore_clue", clue="Deed")
    table.do("wait", hours=1)
    assert known(table, "Ada") == ["Deed"]


def test_the_gm_sees_who_is_there_to_find_a_clue():
    table = office({})

    def able():
        return table.viewpoint("GM").get(PreparedClueView, table.id("Deed")).able

    assert able() == [table.id("Ada"), table.id("Bob")]
    table.do("prepare_scene", name="Street")
    table.do("open_scene", scene="Street", party=["Bob"])
    table.do("edit", target="Ada", values={"pools": {"health": -12}})
    assert able() == []


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("edit_clue", {"clue": "Deed", "after": "Lever"}, "circle"),
        ("edit_clue", {"clue": "Deed", "abilities": ["athletics"]}, "not-investigative"),
        ("edit_clue", {"clue": "Deed", "abilities": []}, "input.missing"),
        ("edit_clue", {"clue": "Deed", "cost": 3}, "too-large"),
        ("bin_clue", {"clue": "Deed"}, "awaited"),
        ("investigate", {"actor": "Ada", "ability": "law", "spend": 1, "up_to": 1}, "spend-or-offer"),
    ],
)
def test_refusals(do, fields, cause):
    with pytest.raises(Refusal, match=cause):
        office({}, {"name": "Lever", "after": "Deed"}).do(do, **fields)


def test_a_binned_clue_is_not_found_until_it_is_restored():
    table = office({})
    table.do("bin_clue", clue="Deed")
    look(table)
    assert known(table, "Ada") == []
    table.do("restore_clue", clue="Deed")
    look(table)
    with pytest.raises(Refusal, match="already-found"):
        table.do("bin_clue", clue="Deed")


def test_ending_the_scene_closes_every_open_one():
    table = office()
    table.do("prepare_scene", name="Street")
    table.do("open_scene", scene="Street", party=["Bob"])
    table.do("end_scene")
    assert (table["Office"]["status"], table["Street"]["status"]) == ("closed", "closed")
    table.do("undo")
    assert (table["Office"]["status"], table["Street"]["status"]) == ("open", "open")


def test_a_clue_s_passages_stay_the_gm_s():
    table = office({"text": "Forged.\n:::mj\nBy the mayor.\n:::"})
    look(table)
    assert table.shown_of("Ada", table.id("Deed"))["text"] == "Forged."
    assert table.do("edit_clue", clue="Deed", text="Forged.\n:::mj\nBy the notary.\n:::").audience == {"gm"}


def test_naming_one_who_knows_a_clue_does_not_rule_out_sharing_it_with_everyone():
    table = office({"restricted": True}, {"name": "Lever", "after": "Deed", "abilities": ["forensics"]})
    look(table)
    table.do("share_clue", by="Ada", actor="Ada", clue="Deed", to=["Bob"])
    given = {"clue": table.id("Deed"), "to": [table.id("Bob")]}
    assert [each.value for each in table.offer("Ada", "share_clue", **given).field("actor").offered] == [
        table.id("Ada")
    ]
    table.do("share_clue", by="Ada", actor="Ada", clue="Deed", to=["Bob"], everyone=True)
    assert not table.offer("Ada", "share_clue", **given, everyone=True).field("actor").offered
