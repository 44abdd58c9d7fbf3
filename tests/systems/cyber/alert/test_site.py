import pytest

from paravent.engine.play.timers import Timer
from paravent.systems.cyber.site import Site
from tests.systems.cyber.table import Table


@pytest.fixture
def table():
    table = Table(Ada={"skills": {"stealth": 5, "bluff": 4}}, Bob={"npc": True})
    table.do("create", kind="site", values={"name": "Labo", "sense_motive": 9, "gm_notes": "a vault"})
    return table


def seen(table):
    viewpoint = table.viewpoint("Ada")
    return [
        [view.shown for view in viewpoint.all_shown(kind)]
        for kind in table.system.entities.values()
        if kind.kind != "clock"
    ]


def test_a_doubt_leaves_no_mark_on_what_a_player_sees(table):
    before = seen(table), table.odds("Ada", "sneak", actor="Ada")
    table.do("signal")
    assert table.read("Ada") == []
    for dice in ([1], [], []):  # the screen, then a walk of 1+1 rounds
        assert (seen(table), table.odds("Ada", "sneak", actor="Ada")) == before
        table.do("wait", rounds=1, dice=dice)
        assert len(table.read("Ada")) == 1  # that time passes
    assert seen(table) == before[0]
    table.do("answer", confirms=False)
    assert table.read("Ada") == []


def test_a_failed_stealth_test_does_not_say_that_it_was_heard(table):
    table.do("sneak", by="Ada", actor="Ada", dice=[9])
    assert table["Labo"]["state"] == "doubt"
    assert not any("Labo" in line for line in table.read("Ada"))


def test_players_notice_an_alert_but_not_its_cause_its_countdowns_or_its_end(table):
    table.do("lockdown", dice=[3, 2, 2])
    assert [line.split(":")[0] for line in table.read("Ada")] == ["Alert at Labo", "Lockdown at Labo"]
    assert sum(line.startswith("Cause") for line in table.read()) == 1
    assert len(table.shown("GM", Timer)) == 2
    assert table.shown("Ada", Timer) == []
    assert table.shown("Ada", Site)[0]["noticed"] == "lockdown"
    before = seen(table)
    table.do("end_alert", dice=[1])
    assert (table.read("Ada"), seen(table)) == ([], before)


def test_a_site_where_the_team_is_not_is_the_game_masters(table):
    table.do("edit", target="Labo", values={"here": False})
    table.do("alarm", site="Labo", dice=[1])
    assert table.read("Ada") == table.shown("Ada", Site) == []
    table.do("wait", rounds=1)
    assert len(table.read("Ada")) == 1


@pytest.mark.parametrize(
    ("do", "fields"), [("create", {"kind": "site", "values": {"name": "Tour"}}), ("clone", {"target": "Labo"})]
)
def test_the_next_site_is_written_up_unseen(table, do, fields):
    before = seen(table)
    table.do(do, **fields)
    assert (table.read("Ada"), seen(table)) == ([], before)


def test_a_bluff_keeps_the_guards_figures_secret(table):
    table.do("signal", masked=True)
    odds = table.odds("Ada", "bluff", actor="Ada")
    table.do("edit", target="Labo", values={"sense_motive": 8})
    assert table.odds("Ada", "bluff", actor="Ada") == odds
    table.do("bluff", by="Ada", actor="Ada", dice=[19, 1])
    assert "27" in " ".join(table.read())  # 19+8
    assert "27" not in " ".join(table.read("Ada"))


def test_a_doubt_whose_question_was_cancelled_can_still_be_dropped(table):
    table.do("signal", source="sentinel")
    table.do("wait", rounds=1)
    table.do("cancel_prompt")
    table.do("end_alert")
    assert (table["Labo"]["state"], table.read("Ada")) == ("calm", [])


@pytest.mark.parametrize(("die", "verdict"), [(19, "fails"), (20, "passes")])
def test_locked_doors_add_five_to_security(table, die, verdict):
    table.do("alarm", dice=[6])
    table.do("check", actor="Ada", skill="security", dc=15, dice=[die])
    assert f"cyber.line.{verdict}" in [line.forms[0].message.key for line in table.entry.lines]


@pytest.mark.parametrize("model", ["guard", "responder", "drone"])
def test_hidden_opponents_come_unseen(table, model):
    before = seen(table)
    table.do("add_opponents", model=model, copies=2, hidden=True)
    assert (len(table.read()), table.read("Ada"), seen(table)) == (2, [], before)
