import pytest

from paravent.text.spans import plain
from tests.systems.extranet.table import Table

HOUSE = {"points_needed": 0}


def camp(skill="hacking", **orso):
    programs = {"ghost": 1, "siphon": 1}
    return Table(
        {"house": {"points_needed": 0}},
        Nyx={"skills": [skill, "cryptography"], "programs": programs, "contacts": ["Orso", "Sly", "Ugo"]},
        Sly={"skills": ["hacking"]},
        Orso={"credits": 1000, "contacts": ["Nyx", "Ugo"]} | orso,
        Ugo={},
    )


@pytest.mark.parametrize(
    ("skill", "fields", "risk"),
    [
        ("hacking", {}, 5),
        ("opaque_hacking", {}, 1),
        ("hacking", {"extra": 10}, 25),
        ("hacking", {"extra": 3, "prize": "mail"}, 20),
        ("hacking", {"extra": 10, "programs": ["ghost"]}, 20),
        ("hacking", {"programs": ["ghost"]}, 1),
    ],
)
@pytest.mark.parametrize("orso", [{}, {"credits": 0}, {"programs": {"firewall": 1}}])
def test_the_odds_shown_are_the_risk_chosen_whatever_the_target_holds(skill, fields, risk, orso):
    odds = camp(skill, **orso).odds("Nyx", "hack", actor="Nyx", target="Orso", **fields)
    assert odds == pytest.approx({"success": 1 - risk / 100})


def test_a_risk_of_exactly_a_hundred_is_refused():
    table = camp()
    assert table.refusal("hack", actor="Nyx", target="Orso", prize="mail", extra=19).rule == "extranet.hack-risk"
    table.act("Nyx", "hack", target="Orso", prize="mail", extra=18, dice=[96])


@pytest.mark.parametrize(("roll", "loot"), [(25, 0), (26, 250)])
def test_a_firewall_adds_risk_and_a_siphon_adds_to_the_take(roll, loot):
    table = camp(programs={"firewall": 2})
    assert "extranet.hack-programs" in table.act("Nyx", "hack", target="Orso", programs=["siphon"], dice=[roll]).rules
    assert (table["Nyx"]["credits"], table["Nyx"]["programs"]) == (loot, {"ghost": 1})
    assert table["Orso"]["programs"] == {"firewall": 2}


def test_a_failure_reads_the_same_whether_or_not_a_firewall_caused_it():
    walled, bare = camp(programs={"firewall": 1}), camp()
    walled.act("Nyx", "hack", target="Orso", dice=[20])
    bare.act("Nyx", "hack", target="Orso", dice=[2])
    assert walled.received("Nyx") == bare.received("Nyx")
    assert [plain(mail["body"], "en") for mail in bare.sees("Orso", "mail")] == ["Your account has been hacked."]


def test_the_victims_statement_shows_a_debit_and_no_name():
    table = camp()
    table.act("Nyx", "hack", target="Orso", dice=[50])
    assert table.read("Orso") == ["Orso: 200 credits debited."]
    debit = table.sees("Orso", "payment")[-1]
    assert debit == {"id": debit["id"], "at": 0, "amount": 200, "payer": table.id("Orso"), "payer_balance": 800}
    table.do("refund", payment="last", take_back=True)
    assert "Nyx" not in repr([table.sees("Orso", "payment"), table.read("Orso")])
    assert (table["Orso"]["credits"], table["Nyx"]["credits"]) == (1000, 0)


@pytest.mark.parametrize(("extra", "count"), [(0, 4), (1, 5)])
def test_mails_are_picked_by_subject_and_author_from_the_mailbox_as_it_stood(extra, count):
    table = camp()
    for number in range(6):
        table.do("announce", to="Orso", subject=f"Sujet {number}", body=f"Secret {number}")
    before = table.received("Orso")
    table.act("Nyx", "hack", target="Orso", prize="mail", extra=extra, dice=[50])
    assert "Secret" not in repr(table.received("Nyx"))
    assert table.received("Orso") == before
    table.do("announce", to="Orso", subject="Tardif", body="Trop tard")
    (intrusion,) = table.sees("Nyx", "intrusion")
    assert intrusion["headers"] == [{"subject": f"Sujet {5 - n}", "author": "Extranet"} for n in range(6)]
    table.refusal("take_mails", actor="Nyx", target="Orso", picks=list(range(1, count + 2)))
    table.act("Nyx", "take_mails", target="Orso", picks=list(range(1, count + 1)))
    assert [mail["body"] for mail in table.sees("Nyx", "mail")] == [f"Secret {5 - n}" for n in range(count)]
    assert all(delivery["unread"] for delivery in table.sees("Orso", "delivery"))


def test_a_vulnerability_is_passed_on_by_a_hacker_who_does_not_know_its_target():
    table = camp()
    table.act("Nyx", "hack", target="Orso", dice=[50])
    table.act("Nyx", "give_vulnerability", target="Orso", to="Sly")
    table.refusal("give_vulnerability", by="Sly", actor="Sly", to="Nyx")
    table.act("Sly", "give_vulnerability", vulnerability="last", to="Nyx")
    assert [len(table.sees(hacker, "vulnerability")) for hacker in ("Nyx", "Sly")] == [1, 0]


def test_a_non_hacker_has_no_action_rule_or_point_of_hacking():
    """extranet.hack-secrecy"""
    table = camp()
    layman, hacker = table.viewpoint("Orso"), table.viewpoint("Nyx")
    secret = {"hack", "analyse", "install_program", "use_vulnerability", "give_vulnerability", "take_mails"}
    assert hacker.commands().keys() - layman.commands().keys() == secret
    assert {rule.chapter for rule in {*hacker.rules()} - {*layman.rules()}} == {"extranet.chapter.hacking"}
    for do in ("hack", "analyse", "allow_hack"):
        refusal = table.refusal(do, by="Orso", actor="Orso", target="Nyx")
        assert (refusal.message.key.startswith("input.unknown"), refusal.rule) == (True, "")
    table.act("Orso", "transfer", to="Nyx", amount=50)
    table.act("Nyx", "hack", target="Orso", dice=[1])
    table.act("Nyx", "hack", target="Ugo", dice=[50])
    table.act("Nyx", "give_vulnerability", target="Ugo", to="Orso")
    posts, views = table.received("Orso")
    assert {line.rule for _, lines in posts for line in lines} <= {rule.id for rule in layman.rules()}
    assert not any(views[kind] for kind in ("tally", "vulnerability", "attempt", "intrusion", "house"))


def test_a_success_is_told_to_the_hacker_and_only_its_debit_to_the_target():
    table = camp()
    assert "extranet.hack-limit" in table.act("Nyx", "hack", target="Orso", dice=[50]).rules
    assert (table.told("Nyx"), table.told("Orso")) == (["hack-succeeds", "received", "vulnerability"], ["debited"])


@pytest.mark.parametrize(
    ("mine", "theirs", "cited"), [([], {}, False), (["ghost"], {}, True), ([], {"firewall": 1}, True)]
)
def test_the_rule_of_programs_applies_when_either_side_has_one_at_work(mine, theirs, cited):
    entry = camp(programs=theirs).act("Nyx", "hack", target="Orso", programs=mine, dice=[50])
    assert ("extranet.hack-programs" in entry.rules) == cited


def test_a_hack_takes_the_whole_balance_at_most():
    table = camp()
    table.do("set_house", values={"simple_take": 98})
    table.act("Nyx", "hack", target="Orso", programs=["siphon"], dice=[50])  # 98 + 5 %
    assert (table["Nyx"]["credits"], table["Orso"]["credits"]) == (1000, 0)


def test_staff_alone_see_an_attempt_whose_risk_stops_at_a_hundred():
    table = camp(programs={"firewall": 1})
    table.act("Nyx", "hack", target="Orso", extra=45, dice=[100])  # 5 + 2 × 45 + 20
    (attempt,) = table.sees("GM", "attempt")
    assert [attempt[each] for each in ("hacker_name", "target_name", "risk", "succeeded")] == [
        "Nyx",
        "Orso",
        100,
        False,
    ]
    assert table.sees("Nyx", "attempt") == table.sees("Orso", "attempt") == []


def test_a_siphon_takes_one_more_mail_and_an_empty_choice_wastes_none():
    table = camp()
    table.do("announce", to="Orso", subject="Avis", body="Quai fermé")
    table.act("Nyx", "hack", target="Orso", prize="mail", programs=["siphon"], dice=[50])
    assert table.refusal("take_mails", actor="Nyx", target="Orso", picks=[]).message.key == "extranet.refused.picks"
    assert [intrusion["count"] for intrusion in table.sees("Nyx", "intrusion")] == [5]  # 4 + 1


@pytest.mark.parametrize(("taker", "lines"), [("Sly", ["gives-vulnerability", "new-contact"]), ("Ugo", [])])
def test_only_a_hacker_is_told_of_a_vulnerability_given_to_them(taker, lines):
    table = camp()
    table.act("Nyx", "hack", target="Orso", dice=[50])
    table.act("Nyx", "give_vulnerability", target="Orso", to=taker)
    assert (table.told("Nyx"), table.told(taker)) == (["gives-vulnerability"], lines)


def test_even_staff_pass_a_vulnerability_only_to_its_holders_contacts():
    table = camp()
    table.act("Nyx", "hack", target="Orso", dice=[50])
    table.act("Nyx", "give_vulnerability", target="Orso", to="Sly")
    refusal = table.refusal("give_vulnerability", actor="Sly", target="Orso", to="Ugo")
    assert refusal.message.key == "extranet.refused.not-a-contact"


def test_a_vulnerability_is_gone_once_used():
    table = camp()
    table.act("Nyx", "hack", target="Orso", dice=[50])
    assert "extranet.vulnerability" in table.act("Nyx", "use_vulnerability", target="Orso").rules
    assert table.sees("Nyx", "vulnerability") == []


def test_a_demotion_can_take_all_of_a_hackers_influence_and_no_more():
    table = camp()
    table.do("set_house", values={"failures_noticed": 1})
    table.do("edit", target="Nyx", values={"influence": 2})
    table.act("Nyx", "hack", target="Orso", dice=[1])
    table.do("answer", consequence="demotion", amount=3)
    assert table["Nyx"]["influence"] == 0


def test_staff_alone_read_the_die_of_a_hack():
    table = Table({"house": {"points_needed": 0}}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso={})
    table.act("Nyx", "hack", target="Orso", dice=[73])
    assert ["73" in str(table.read(name)) for name in ("GM", "Nyx", "Orso")] == [True, False, False]


def test_a_hacker_is_told_of_a_debt_by_mail():
    house = {"points_needed": 0, "failures_noticed": 1}
    table = Table({"house": house}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso={})
    table.act("Nyx", "hack", target="Orso", dice=[1])
    table.do("answer", consequence="debt", amount=200)
    assert ["200" in plain(mail["body"], "en") for mail in table.sees("Nyx", "mail")] == [True]


def test_a_failed_hack_adds_to_the_bounty_already_on_the_hacker(table):
    table.do("post_bounty", target="Nyx", reward=100, reason="Vol")
    table.act("Nyx", "hack", target="Ada", dice=[1])
    table.do("answer", consequence="bounty", amount=50)
    table.act("Rex", "claim_bounty", code="NYX")
    assert [len(table.sees(name, "claim")) for name in ("Rex", "Sam")] == [1, 0]
    table.do("answer")
    table.do("wait", seconds=61)
    assert table["Rex"]["credits"] == 150


def test_a_firewall_guards_whatever_else_its_holder_has():
    """extranet.hack-programs"""
    orso = {"credits": 1000, "programs": {"firewall": 1, "ghost": 1}}
    table = Table({"house": HOUSE}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso=orso)
    table.act("Nyx", "hack", target="Orso", dice=[6])  # above the bare risk of 5
    assert table["Orso"]["credits"] == 1000


def test_a_vulnerability_is_given_to_a_contact_only():
    """extranet.vulnerability"""
    hacker = {"skills": ["hacking"], "contacts": ["Orso"]}
    table = Table({"house": HOUSE}, Nyx=hacker, Sly=hacker, Orso={})
    table.act("Nyx", "hack", target="Orso", dice=[50])
    table.refusal("give_vulnerability", by="Nyx", actor="Nyx", target="Orso", to="Sly")
    assert len(table.sees("Nyx", "vulnerability")) == 1
