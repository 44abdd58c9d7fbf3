"""A fight goes on when staff change its crews, its ships or the action list."""

from tests.systems.extranet import convoy
from tests.systems.extranet.flights import key_of

table, fight = convoy.table, convoy.fight


def test_the_unconscious_do_not_act_and_nobody_is_aboard_two_fighting_ships(fight):
    fight.do("afflict", targets=["Bao"], conditions=["unconscious"])
    assert key_of(fight, "fire", actor="Bao", target="Cargo") == "disabled"
    assert key_of(fight, "edit", target="Cargo", values={"copilot": "Ada"}) == "aboard-another"
    assert key_of(fight, "edit", target="Cargo", values={"copilot": "Dov"}) == "two-posts"


def test_removing_sheets_in_mid_fight_leaves_it_playable(fight):
    fight.do("remove", target="Ada")
    assert (fight["Faucon"]["pilot"], fight["Convoi"]["participants"]) == ("", ["Nyx"])
    fight.do("remove", target="Faucon")
    assert (fight["fight"]["order"], fight["fight"]["decided"]) == (["Cargo"], True)


def test_staff_change_the_action_list(fight):
    row = {"name": "Harpon", "effect": "shoot", "post": "cockpit", "equipment": "workshop", "rolled": False}
    fight.do("set_row", table="ship_actions", values=row)
    assert key_of(fight, "fire", actor="Bao", action="Harpon", target="Cargo") == "unequipped"
    fight.do("edit", target="Faucon", values={"equipment": ["workshop"]})
    assert key_of(fight, "fire", actor="Nyx", action="Harpon", target="Cargo") == "wrong-post"
    fight.do("fire", actor="Bao", action="Harpon", target="Cargo", dice=[])
    assert fight["Cargo"]["destroyed"]
