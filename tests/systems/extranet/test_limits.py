"""The edges of the network's rules: the books, the board, the cargo, and what a scene or a fight records."""

import pytest

from paravent.engine.model.seats import Seat
from paravent.engine.secrets.views import Viewpoint, lines_for
from paravent.systems.extranet.excavators.cargo import share_of
from paravent.systems.extranet.network.bank import audit
from paravent.systems.extranet.sheets import Character
from paravent.text.spans import plain
from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_a_balance_typed_on_the_sheet_is_a_bank_entry_for_the_difference():
    table = Table(Ada={"credits": 100})
    table.do("edit", target="Ada", values={"credits": 70})
    assert table["Ada"]["credits"] == 70
    assert [payment["amount"] for payment in table.sees("GM", "payment")] == [100, 30]


def test_the_audit_finds_credits_that_no_payment_made():
    table = Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={})
    table.act("Ada", "transfer", to="Bob", amount=10)
    table.do("adjust_credits", target="Ada", amount=-5, memo="Amende")
    game = table.viewpoint("GM").game
    assert list(audit(game)) == []
    game.update(game.get(Character, table.id("Bob")), credits=11)
    assert [dict(fault.values) for fault in audit(game)] == [{"held": 96, "minted": 95, "supply": 95}]


def test_a_number_belongs_to_one_character():
    table = Table(Ada={"number": 7}, Bob={"number": 8})
    assert key_of(table, "edit", target="Bob", values={"number": 7}) == "number-taken"
    table.do("clone", target="Ada")
    assert (table["Ada"]["number"], table["Ada 2"]["number"]) == (7, None)


def test_one_hunter_among_a_players_characters_opens_the_board():
    table = Table(Rex={"skills": ["bounty_hunter"]}, Ada={}, Corbeau={"npc": True})
    table.do("post_bounty", target="Corbeau", reward=10, reason="Vol")
    both = Viewpoint(table.system, table.ledger, Seat(characters=frozenset(map(table.id, ("Rex", "Ada")))))
    assert [bounty["reason"] for bounty in both.find(table.system.entities["bounty"])] == ["Vol"]


def dig(ore, minutes, dice, **fields):
    table = Table(Geo={"credits": 50, "skills": ["geology"]} | fields)
    table.do("open_event")
    table.do("start_excavator", actor="Geo", ore=ore)
    table.do("wait", minutes=minutes, seconds=1)
    table.do("recall_excavator", actor="Geo", dice=dice)
    return table


def test_the_guaranteed_share_is_never_worth_more_than_the_dig():
    assert dig("iridium", 5, [21, 1, 1, 1])["Geo"]["ores"] == {"iron": 5}  # 10 credits, and iridium is worth 20


def test_fuel_saves_nothing_from_a_torn_hold():
    table = dig("iron", 60, [21, 1, 1, 1, 20, 60, 1], gear={"fuel": 1})
    assert (table["Geo"]["ores"], table.sees("GM", "prompt")) == ({"iron": 42}, [])  # 60 less 30 %


def test_an_excavator_recalled_at_once_says_that_it_brings_nothing():
    assert dig("iron", 0, [21, 1, 1, 1]).read("Geo") == ["Geo’s excavator comes back empty."]


def test_staff_alone_read_the_die_of_a_hack():
    table = Table({"house": {"points_needed": 0}}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso={})
    table.act("Nyx", "hack", target="Orso", dice=[73])
    assert ["73" in str(table.read(name)) for name in ("GM", "Nyx", "Orso")] == [True, False, False]


def test_a_scenes_thread_keeps_all_that_happened_in_it(table):
    table.do("narrate", scene="Convoi", text="Un écho.")
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines", level="success")
    table.do("reward", scene="Convoi", targets=["Ada"], credits=80)
    table.do("close_scene", scene="Convoi")
    thread = [plain(passage["words"], "en") for passage in table.sees("Ada", "passage")]
    topics = ("Convoi", "Un écho.", "Mines", "Mines", "80", "Convoi")
    assert all(topic in words for topic, words in zip(topics, thread, strict=True))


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


def test_outside_a_fight_the_narrator_names_the_enemy_to_hinder(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[10])
    assert key_of(table, "answer", boon="hinder_enemy") == "input.field"
    table.do("answer", boon="hinder_enemy", enemy="Cargo")
    assert table["Cargo"]["hindered"]


def test_a_ship_can_lose_a_whole_turn_and_no_more(fight):
    fight.do("crew_action", actor="Ada", action="evade", dice=[1])
    fight.do("answer", bane="lose_actions", lost=10)
    left = []
    for _ in range(2):
        fight.do("end_turn", ship="Faucon")
        fight.do("end_turn", ship="Cargo")
        left.append(fight["Faucon"]["actions_left"])
    assert left == [0, 3]


@pytest.mark.parametrize(
    ("do", "fields"), [("leave_fight", {"ship": "Cargo"}), ("edit", {"target": "Cargo", "values": {"destroyed": True}})]
)
def test_the_turn_of_a_ship_that_is_gone_passes_to_the_next(fight, do, fields):
    fight.do("join_fight", ships=["Milan"])
    fight.do("end_turn", ship="Faucon")
    fight.do(do, **fields)
    assert (fight["fight"]["turn"], fight["fight"]["round"]) == ("Milan", 1)


def test_a_fight_that_was_decided_resumes_with_a_new_round(fight):
    fight.do("leave_fight", ship="Cargo")
    fight.do("join_fight", ships=["Milan"])
    assert (fight["fight"]["turn"], fight["fight"]["round"]) == ("Faucon", 2)


def test_computing_cannot_be_offered_without_the_skill_even_to_no_purpose(fight):
    fight.do("spend_items", actor="Ada", gear={"amphetamine": 1})
    assert key_of(fight, "reroll_initiative", computing=["Bao"]) == "skill"


def test_a_statement_is_closed_to_all_but_its_parties():
    table = Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={}, Cyd={})
    table.act("Ada", "transfer", to="Bob", amount=10, memo="Loyer")
    seen = [table.viewpoint(name).get(table.sees("GM", "payment")[-1]["id"]) for name in ("Ada", "Bob", "Cyd")]
    assert [view and view["memo"] for view in seen] == ["Loyer", "Loyer", None]


def test_a_character_bears_one_bounty_at_a_time():
    table = Table(Corbeau={"npc": True})
    table.do("post_bounty", target="Corbeau", reward=10, reason="Vol")
    assert key_of(table, "post_bounty", target="Corbeau", reward=10, reason="Vol") == "already-wanted"


def test_a_claim_confirmed_at_the_sixtieth_second_leaves_that_second_to_the_others():
    hunter = {"skills": ["bounty_hunter"]}
    table = Table(Rex=hunter, Sam=hunter, Ugo={"scan_code": "UGO"})
    table.do("post_bounty", target="Ugo", reward=90, reason="Fraude")
    for name, seconds in (("Rex", 60), ("Sam", 1)):
        table.do("claim_bounty", actor=name, code="UGO")
        table.do("wait", seconds=seconds)
        table.do("answer")
    assert (table["Rex"]["credits"], table["Sam"]["credits"]) == (45, 45)


def test_codes_are_made_up_and_never_shared():
    table = Table(Ada={"contact_code": "ADA"}, Bob={})
    table.do("clone", target="Ada")
    codes = {table[name][field] for name in ("Ada", "Ada 2", "Bob") for field in ("contact_code", "scan_code")}
    assert len(codes - {""}) == 6
    assert key_of(table, "edit", target="Bob", values={"scan_code": "ada"}) == "code-taken"
    assert key_of(table, "add_contact", actor="Ada", code="ADA") == "oneself"


def test_everyone_is_told_of_each_event_by_its_number():
    table = Table(Ada={})
    for do, number in (("open_event", "1"), ("close_event", "1"), ("open_event", "2")):
        table.do(do)
        assert [number in line for line in table.read("Ada")] == [True]


def test_someone_who_is_gone_takes_no_reply():
    table = Table(Ada={"contacts": ["Bob"]}, Bob={})
    table.act("Ada", "send_mail", to=["Bob"], subject="Adieu", body=".")
    table.do("remove", target="Ada")
    assert key_of(table, "reply", actor="Bob", thread="Adieu", body="?") == "no-reply"


@pytest.mark.parametrize("target", ["Helios", "Vesta", "Mines", "Ada"])
def test_what_is_in_use_cannot_be_removed(target):
    sections = {"corporation": {"Helios": {}, "Vesta": {}}, "sector": {"Mines": {"holder": "Vesta"}}}
    table = Table(sections, Ada={"influence": 1}, Bob={"corporation": "Helios"})
    table.do("open_downtime")
    table.act("Ada", "defend_sector", sector="Mines", influence=1)
    assert key_of(table, "remove", target=target) == "in-use"


def test_a_removed_passenger_leaves_the_others_aboard(table):
    table.do("edit", target="Faucon", values={"passengers": ["Nyx", "Dov"]})
    table.do("remove", target="Nyx")
    assert (table["Faucon"]["passengers"], table["Faucon"]["pilot"]) == (["Dov"], "Ada")


def test_a_condition_lifted_by_hand_leaves_no_timer(table):
    table.do("afflict", targets=["Ada"], conditions=["stunned"])
    table.do("edit", target="Ada", values={"conditions": []})
    assert table.viewpoint("GM").game.find(table.system.entities["timer"]) == []


def test_a_declaration_in_a_fight_is_read_by_all_unless_it_is_secret(fight):
    fight.act("Nyx", "declare", skills=["computing", "hacking"])
    assert [line for line in fight.read("Dov") if "declares" in line] == ["Nyx declares: Computing."]
    assert "Nyx declares: Simple hacking." in fight.read("Nyx")


def test_a_round_passes_once_every_ship_has_played(fight):
    rounds = []
    for ship in ("Faucon", "Cargo", "Faucon"):
        fight.do("end_turn", ship=ship)
        rounds.append(fight["fight"]["round"])
    assert rounds == [1, 2, 2]


def test_an_extra_fills_the_empty_post(table):
    table.do("edit", target="Cargo", values={"pilot": "", "copilot": "Dov", "extras": 1})
    table.do("crew_action", ship="Cargo", action="manoeuvre", dice=[6])
    table.do("edit", target="Cargo", values={"pilot": "Dov", "copilot": ""})
    assert key_of(table, "crew_action", ship="Cargo", action="manoeuvre") == "no-hand"


def test_actions_lost_outside_a_fight_are_not_carried_into_one(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[1])
    table.do("answer", bane="lose_actions")
    table.do("start_fight", ships=["Faucon", "Cargo"], computing=["Nyx"], dice=[9, 9, 2])
    assert table["Faucon"]["actions_left"] == 3


def test_a_move_is_told_in_centimetres(fight):
    fight.do("move_ship", ship="Faucon", distance=60)
    assert ["60 cm" in line.replace("\xa0", " ") for line in fight.read("Dov")] == [True]


def test_the_odds_that_a_shield_comes_back(fight):
    fight.do("edit", target="Faucon", values={"shield": True, "shield_counter": 1})
    assert fight.odds("Ada", "end_turn", ship="Faucon")["shield"] == pytest.approx(0.5)  # 6 or more


def test_a_share_of_the_cargo_is_counted_by_value_the_dearest_first():
    values = {"iron": 2, "titanium": 10}
    assert share_of({"iron": 20, "titanium": 8}, values, 30) == {"titanium": 3, "iron": 3}  # 30 % of 120 is 36


def test_both_parties_are_told_of_a_transfer():
    table = Table(Ada={"credits": 100, "contacts": ["Bob"]}, Bob={"contacts": ["Ada"]})
    table.act("Ada", "transfer", to="Bob", amount=17)
    assert [["17" in line for line in table.read(name)] for name in ("Ada", "Bob")] == [[True], [True]]


@pytest.mark.parametrize(("reject", "key"), [(True, "claim-rejected"), (False, "claim-confirmed")])
def test_a_hunter_is_told_what_staff_made_of_a_claim(reject, key):
    table = Table(Rex={"skills": ["bounty_hunter"]}, Ugo={"scan_code": "UGO"})
    table.do("post_bounty", target="Ugo", reward=90, reason="Fraude")
    table.act("Rex", "claim_bounty", code="UGO")
    entry = table.do("answer", reject=reject)
    assert [line.message.key for line in lines_for(table.seat("Rex"), entry)] == [f"extranet.line.{key}"]


def test_a_hacker_is_told_of_a_debt_by_mail():
    house = {"points_needed": 0, "failures_noticed": 1}
    table = Table({"house": house}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso={})
    table.act("Nyx", "hack", target="Orso", dice=[1])
    table.do("answer", consequence="debt", amount=200)
    assert ["200" in plain(mail["body"], "en") for mail in table.sees("Nyx", "mail")] == [True]
