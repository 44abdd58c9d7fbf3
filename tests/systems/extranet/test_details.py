"""What the larger scenarios pass over: the narrator's edge, which excavator, what an action takes."""

import pytest

from paravent.engine.forecast.encounters import Tactics
from paravent.engine.secrets.views import lines_for
from paravent.systems.extranet.space.dogfight import Dogfight
from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table
from tests.systems.extranet.test_limits import dig

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(("edge", "level"), [("advantage", "success"), ("disadvantage", "failure")])
def test_the_narrator_imposes_the_better_or_the_worse_of_two_dice(table, edge, level):
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines", edge=edge)
    table.act("Ada", "answer", dice=[9, 2])
    assert table["Mines"]["level"] == level


def test_what_no_load_can_use_goes_to_the_cheapest_ore():
    # Of 30 credits, a quarter rounds up to 4 iron; 22 buy one iridium, and the last 2 one more iron.
    assert dig("iron", 15, [21, 4, 4, 4])["Geo"]["ores"] == {"iron": 5, "iridium": 1}


def test_a_geologist_is_told_of_a_complication_and_of_what_came_home():
    lines = dig("iron", 60, [21, 1, 1, 1, 20, 60, 1]).read("Geo")
    assert ["torn hold" in str(lines).lower(), "42" in lines[-1]] == [True, True]


def test_an_excavator_that_has_not_left_cannot_be_recalled():
    table = Table(Geo={"credits": 50, "skills": ["geology"]})
    table.do("open_event")
    table.act("Geo", "start_excavator", ore="iron")
    assert key_of(table, "recall_excavator", actor="Geo") == "none-out"


def test_a_minute_lengthened_after_the_claim_is_waited_out():
    table = Table(Rex={"skills": ["bounty_hunter"]}, Corbeau={"npc": True, "scan_code": "CRB"})
    table.do("post_bounty", target="Corbeau", reward=90, reason="Vol")
    table.act("Rex", "claim_bounty", code="CRB")
    table.do("set_house", values={"claim_seconds": 120})
    for seconds, credits in ((120, 0), (1, 90)):
        table.do("wait", seconds=seconds)
        assert table["Rex"]["credits"] == credits


def test_an_npc_who_knows_everyone_still_does_not_pay_itself():
    table = Table(Vox={"npc": True, "credits": 5})
    assert key_of(table, "transfer", actor="Vox", to="Vox", amount=1) == "oneself"


@pytest.mark.parametrize("mails", [0, 2])
def test_a_hacker_may_pick_no_more_mails_than_there_are(mails):
    hacker = {"skills": ["hacking", "cryptography"], "contacts": ["Orso"]}
    table = Table({"house": {"points_needed": 0}}, Nyx=hacker, Orso={})
    for _ in range(mails):
        table.do("announce", to=["Orso"], subject="Code", body="1234")
    entry = table.act("Nyx", "hack", target="Orso", prize="mail", dice=[50])
    told = (line.forms[0].message for line in entry.lines)
    assert [words.values["count"] for words in told if words.key == "extranet.line.may-pick"] == [mails]
    assert len(table.sees("Nyx", "intrusion")) == bool(mails)


def test_a_condition_that_is_treated_leaves_no_timer(table):
    table.do("afflict", targets=["Ada"], conditions=["stunned"])
    table.do("treat", targets=["Ada"], conditions=["stunned"])
    assert table.viewpoint("GM").game.find(table.system.entities["timer"]) == []


def test_a_shield_that_is_up_cannot_be_boosted(table):
    table.do("edit", target="Faucon", values={"shield": True})
    assert key_of(table, "crew_action", actor="Ada", action="boost_shield") == "nothing-to-boost"


def test_an_action_that_takes_a_counted_skill_spends_a_use(table):
    table.do("set_row", table="ship_actions", key="fire", values={"skill": "computing"})
    table.do("fire", actor="Nyx", target="Cargo", dice=[2])
    assert table["Nyx"]["used"] == {"computing": 1}


def test_who_has_acted_is_known_aboard_and_not_to_the_enemy(fight):
    fight.do("fire", actor="Ada", target="Cargo", dice=[2])
    known = [fight.viewpoint(name).known_world().get(fight.id("Faucon")).acted for name in ("Bao", "Dov")]
    assert known == [(fight.id("Ada"),), ()]


def dogfight(table, fire="focus"):
    game = table.viewpoint("GM").game
    return game, Dogfight(game, table.id("fight"), Tactics(fire=fire))


def test_a_sketch_begins_only_at_the_start_of_a_turn(awaiting):
    sketched = []
    for do, fields in (("answer", {"dice": [9, 2]}), ("fire", {"target": "Cargo", "dice": [2]}), (None, {})):
        game, encounter = dogfight(awaiting)
        sketched.append(bool(encounter.sketch(game)))
        if do:
            awaiting.do(do, actor="Nyx", **fields)
    assert sketched == [False, True, False]


@pytest.mark.parametrize(("fire", "target"), [("focus", "Faucon"), ("spread", "Cargo")])
def test_fire_goes_to_the_oldest_enemy_or_to_the_opposite_number(table, fire, target):
    for ship, side in (("Faucon", "A"), ("Cargo", "A"), ("Milan", "B"), ("Busard", "B")):
        table.do("edit", target=ship, values={"side": side})
    table.do("start_fight", computing=["Nyx"], dice=[1, 1, 2, 3, 9])
    game, encounter = dogfight(table, fire)
    assert next(encounter.moves(game)).target == table.id(target)


def keys_read(table, name):
    return [line.message.key.removeprefix("extranet.line.") for line in lines_for(table.seat(name), table.entry)]


def test_the_thread_names_who_left_and_who_came(table):
    table.do("recast", scene="Convoi", participants=["Ada", "Bao"])
    left, came = table.read("Ada")
    assert ["Nyx" in left, "Ada" in left, "Bao" in came, "Ada" in came] == [True, False, True, False]


def test_a_danger_needs_someone_to_face_it():
    table = Table(Ada={})
    table.do("open_scene", name="Arène", participants=["Ada"], origin="virtual_reality")
    table.do("remove", target="Ada")
    assert key_of(table, "raise_danger", scene="Arène", name="Piège") == "input.field"


def test_a_crew_is_told_of_its_ships_end_and_of_its_own(table):
    table.do("edit", target="Cargo", values={"hit": ["port"]})
    table.do("fire", actor="Ada", target="Cargo", surface="port", dice=[6])
    assert "destroyed" in keys_read(table, "Dov")
    table.do("answer", text="Une capsule s’éjecte.")
    assert "fate" in keys_read(table, "Dov")


def test_a_skill_that_would_add_nothing_must_still_be_held_and_is_said_to_be_kept(table):
    table.do("edit", target="Faucon", values={"equipment": ["targeting_computer"]})
    assert key_of(table, "fire", actor="Ada", target="Cargo", aided=True) == "skill"
    table.do("fire", actor="Nyx", target="Cargo", aided=True, dice=[2, 2])
    assert "idle-skill" in keys_read(table, "Nyx")


def test_everyone_is_told_of_a_publication_and_of_a_sector_set_free():
    sections = {"corporation": {"Helios": {}}, "sector": {"Mines": {"holder": "Helios"}}}
    table = Table(sections, Ada={"influence": 1}, Bob={})
    table.do("open_downtime")
    table.act("Ada", "sabotage", sector="Mines", influence=1)
    table.publish()
    assert keys_read(table, "Bob") == ["downtime-published", "free", "report"]


def test_the_bonus_goes_with_the_specialist_who_leaves_an_operation():
    table = Table(Ada={"influence": 1}, Bob={"influence": 1, "speciality": "Pègre", "contacts": ["Ada"]})
    table.do("open_downtime")
    table.act("Ada", "operation", name="Nuit", influence=1)
    verdict = table.action("judge_order", order="last", cost=3, speciality=True)
    table.act("Bob", "operation", name="Nuit", influence=1, leader="Ada")
    table.send(verdict)
    table.do("withdraw_order", order="last")
    assert [(order["judged"], order["speciality"]) for order in table.sees("GM", "order")] == [(False, False)]


def test_staff_preview_what_each_attack_met():
    table = Table({"corporation": {"Helios": {}}, "sector": {"Mines": {"holder": "Helios"}}}, Ada={"influence": 2})
    table.do("open_downtime")
    table.act("Ada", "defend_sector", sector="Mines", influence=2)
    table.do("close_downtime")
    assert [(fate["defence"], fate["freed"]) for fate in table.sees("GM", "fate")] == [(3, False)]  # 1 + 2
