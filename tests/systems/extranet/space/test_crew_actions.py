"""What each action of a crew needs, spends and does."""

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_a_shield_that_is_up_cannot_be_boosted(table):
    table.do("edit", target="Faucon", values={"shield": True})
    assert key_of(table, "crew_action", actor="Ada", action="boost_shield") == "nothing-to-boost"


def test_an_action_that_takes_a_counted_skill_spends_a_use(table):
    table.do("set_row", table="ship_actions", key="fire", values={"skill": "computing"})
    table.do("fire", actor="Nyx", target="Cargo", dice=[2])
    assert table["Nyx"]["used"] == {"computing": 1}


def test_outside_a_fight_the_narrator_names_the_enemy_to_hinder(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[10])
    assert key_of(table, "answer", boon="hinder_enemy") == "input.field"
    table.do("answer", boon="hinder_enemy", enemy="Cargo")
    assert table["Cargo"]["hindered"]


def test_what_would_change_nothing_is_refused(fight):
    fight.do("edit", target="Faucon", values={"passengers": [], "copilot": "Nyx"})
    fight.do("crew_action", actor="Nyx", action="run_program", target="Cargo", dice=[10])
    fight.do("answer", boon="free_action")
    assert key_of(fight, "crew_action", actor="Nyx", action="run_program", target="Cargo") == "hindered"
    fight.do("crew_action", actor="Ada", action="evade", dice=[10])
    fight.do("answer", boon="free_action")
    assert key_of(fight, "crew_action", actor="Ada", action="evade") == "evading"


def test_outside_a_fight_an_evasion_lasts_until_the_next_action(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[6])
    table.do("fire", actor="Dov", target="Faucon", dice=[9, 2])
    table.do("fire", actor="Ada", target="Cargo", dice=[2])
    table.do("fire", actor="Dov", target="Faucon", dice=[2])


def test_an_evasion_takes_piloting(table):
    assert key_of(table, "crew_action", actor="Dov", action="evade") == "skill"


def test_a_manoeuvre_comes_before_the_move(fight):
    fight.do("move_ship", ship="Faucon", distance=10)
    assert key_of(fight, "crew_action", actor="Ada", action="manoeuvre") == "moved"


def test_an_enemy_to_hinder_must_be_there(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[10])
    assert key_of(table, "answer", boon="hinder_enemy") == "input.field"
    assert key_of(table, "answer", boon="hinder_enemy", enemy="Faucon") == "not-a-target"
