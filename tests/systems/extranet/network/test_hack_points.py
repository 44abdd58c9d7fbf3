"""extranet.hack-points, one at a time."""

import pytest

from paravent.engine.secrets.known_world import KnownWorld
from tests.systems.extranet.table import Table

SKILLS = ["hacking", "cryptography", "computing"]


@pytest.fixture
def table():
    return Table(
        {"house": {"points_needed": 0}},
        Nyx={"credits": 500, "skills": SKILLS, "programs": {"spy": 2, "ghost": 1}, "contacts": ["Orso", "Ugo"]},
        Orso={"credits": 500, "contacts": ["Nyx", "Ugo"]},
        Ugo={},
    )


def points(table):
    return [
        point for each in table.sees("Nyx", "tally") if each["target"] == table.id("Orso") for point in each["points"]
    ]


def write(table, author, reader, subject="Salut", **fields):
    table.act(author, "send_mail", to=reader, subject=subject, body="…", **fields)


@pytest.mark.parametrize(("payer", "payee", "point"), [("Nyx", "Orso", "sent"), ("Orso", "Nyx", "received")])
def test_transfers_add_up_to_fifty_and_count_once(table, payer, payee, point):
    for amount, held in ((30, []), (19, []), (1, [point]), (200, [point])):
        table.act(payer, "transfer", to=payee, amount=amount)
        assert points(table) == held


def test_the_hackers_thread_counts_once_the_target_reads_it(table):
    write(table, "Nyx", "Orso", cc="Ugo")
    for reader, held in (("Ugo", []), ("Nyx", []), ("Orso", ["opened"])):
        table.act(reader, "read_mail", thread="Salut")
        assert points(table) == held


def test_the_targets_thread_counts_once_the_hacker_replies(table):
    write(table, "Orso", "Nyx")
    table.act("Nyx", "read_mail", thread="Salut")
    assert points(table) == []
    table.act("Nyx", "reply", thread="Salut", body="…")
    table.act("Orso", "read_mail", thread="Salut")
    assert points(table) == ["replied"]


@pytest.mark.parametrize(
    ("out", "back", "earned"), [(2, 2, False), (4, 1, True), (1, 4, True), (6, 0, False), (0, 6, False)]
)
def test_more_than_four_mails_both_ways(table, out, back, earned):
    for pair in [("Nyx", "Orso")] * out + [("Orso", "Nyx")] * back:
        write(table, *pair)
    assert points(table) == ["exchanged"] * earned


def test_a_mail_with_a_third_reader_is_not_private(table):
    for pair in [("Nyx", "Orso"), ("Orso", "Nyx")] * 2:
        write(table, *pair)
    write(table, "Nyx", ["Orso", "Ugo"])
    write(table, "Orso", "Nyx", cc="Ugo")
    table.act("Nyx", "reply", thread="Salut", body="…")
    assert "exchanged" not in points(table)


def test_an_analysis_spends_a_use_and_counts_once(table):
    table.act("Nyx", "analyse", target="Orso")
    table.refusal("analyse", actor="Nyx", target="Orso")
    assert (points(table), table["Nyx"]["used"]) == (["analysed"], {"computing": 1})


@pytest.mark.parametrize("lacking", SKILLS)
def test_an_analysis_takes_all_three_skills(table, lacking):
    table.do("edit", target="Nyx", values={"skills": [skill for skill in SKILLS if skill != lacking]})
    assert table.refusal("analyse", actor="Nyx", target="Orso").message.key == "extranet.refused.skill"


def test_only_a_spy_program_counts(table):
    table.refusal("install_program", actor="Nyx", target="Orso", program="ghost")
    table.act("Nyx", "install_program", target="Orso", program="spy")
    assert (points(table), table["Nyx"]["programs"]) == (["spied"], {"ghost": 1, "spy": 1})


def test_nothing_from_before_the_last_attempt_counts_and_neither_does_the_loot(table):
    table.act("Nyx", "transfer", to="Orso", amount=49)
    for pair in [("Nyx", "Orso", "Aller"), ("Orso", "Nyx", "Retour")] * 2:
        write(table, *pair)
    table.act("Nyx", "hack", target="Orso", dice=[50])
    table.act("Nyx", "transfer", to="Orso", amount=1)
    table.act("Orso", "read_mail", thread="Aller")
    table.act("Nyx", "reply", thread="Retour", body="…")
    assert points(table) == []
    table.act("Nyx", "use_vulnerability", target="Orso")
    assert points(table) == ["vulnerable"]


def test_the_hacker_alone_is_told_of_each_new_point(table):
    for amount, lines in ((49, ["paid"]), (1, ["paid", "point"]), (50, ["paid"])):
        table.act("Nyx", "transfer", to="Orso", amount=amount)
        assert (table.told("Nyx"), table.told("Orso")) == (lines, ["received"])


def test_a_target_is_listed_from_the_first_point_and_stays_so_after_an_attempt(table):
    table.act("Nyx", "transfer", to="Orso", amount=49)
    assert table.sees("Nyx", "tally") == []
    table.act("Nyx", "hack", target="Orso", dice=[50])
    assert [(each["target"], list(each["points"])) for each in table.sees("Nyx", "tally")] == [(table.id("Orso"), [])]


def test_a_hackers_odds_count_their_points_which_the_target_cannot_know(table):
    table.do("set_house", values={"points_needed": 1})
    table.act("Nyx", "analyse", target="Orso")
    assert table.odds("Nyx", "hack", actor="Nyx", target="Orso") == pytest.approx({"success": 0.95})
    assert list(KnownWorld(table.viewpoint("Orso")).find("tally", "")) == []
