"""Who may do and read what in a scene and in a space fight, and the odds that they are shown."""

import pytest

from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    ships = {
        "Faucon": {"owner": "Zoé", "pilot": "Ada", "copilot": "Bao", "passengers": ["Nyx"], "autopilot": True},
        "Cargo": {"pilot": "Dov", "hit": ["cockpit"], "gm_notes": "Piégé"},
    }
    table = Table(
        {"ship": ships},
        Ada={"skills": ["piloting"], "gear": {"missile": 1, "grenade": 1}},
        Nyx={"skills": ["hacking", "computing"], "programs": {"ghost": 1}},
        Bao={"contacts": ["Ada"]},
        **{name: {} for name in ("Dov", "Rex", "Zoé")},
    )
    table.do("open_scene", name="Convoi", participants=["Ada", "Nyx"])
    return table


@pytest.fixture
def fight(table):
    table.do("start_fight")
    table.do("answer", by="Nyx", actor="Nyx", dice=[9, 2])
    return table


def key_of(table, do, **fields):
    return table.refusal(do, **fields).message.key.removeprefix("extranet.refused.")


def test_an_outsider_learns_nothing_of_a_scene_or_a_fight(table):
    before = table.received("Rex")
    table.act("Ada", "speak", scene="Convoi", text="En route.")
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines")
    table.do("start_fight", scene="Convoi", computing=["Nyx"], dice=[9, 3, 2])
    table.act("Ada", "fire", target="Cargo", dice=[7])
    assert table.received("Rex") == before


def test_what_would_betray_a_hacker_is_declared_to_the_narrator_alone(table):
    before = table.received("Ada")
    table.act("Nyx", "declare", scene="Convoi", skills=["hacking"], programs=["ghost"])
    assert "Nyx declares: Simple hacking, Ghost." in table.read("GM")
    assert table.received("Ada") == before
    table.act("Nyx", "declare", scene="Convoi", skills=["hacking", "computing"])
    assert table.read("Ada") == ["Nyx declares: Computing."]


def test_a_reward_is_read_by_its_receiver_alone(table):
    before = table.received("Ada")
    table.do("reward", scene="Convoi", targets=["Nyx"], credits=10)
    assert table.received("Ada") == before
    assert table.sees("Nyx", "passage")[-1]["aside"] == table.id("Nyx")


def test_an_enemy_ship_is_seen_in_the_fight_only_and_never_its_notes(fight):
    assert [ship["name"] for ship in fight.sees("Ada", "ship")] == ["Faucon", "Cargo"]
    assert {"gm_notes", "pilot"}.isdisjoint(fight.sees("Ada", "ship")[1])
    assert "gm_notes" not in fight.sees("Dov", "ship")[1]
    fight.do("end_fight")
    assert [ship["name"] for ship in fight.sees("Ada", "ship")] == ["Faucon"]


def test_each_has_their_own_powers_aboard(fight):
    assert key_of(fight, "fire", by="Bao", actor="Ada", target="Cargo") == "engine.not-yours"
    assert key_of(fight, "fire", by="Ada", actor="Ada", target="Cargo", surface="port") == "input.field"
    assert key_of(fight, "fire", by="Dov", actor="Dov", ship="Faucon", target="Cargo") == "not-aboard"
    assert key_of(fight, "move_ship", by="Nyx", ship="Faucon", distance=10) == "not-at-the-helm"
    assert key_of(fight, "end_turn", by="Dov", ship="Faucon") == "not-at-the-helm"
    # extranet.ship-actions: the autopilot obeys its owner, who need not be aboard.
    assert key_of(fight, "move_ship", by="Bao", ship="Faucon", turn=120) == "not-the-owner"
    assert key_of(fight, "move_ship", by="Ada", ship="Faucon", turn=120, autopilot=True) == "not-the-owner"
    fight.do("move_ship", by="Zoé", ship="Faucon", turn=120, dice=[6])
    assert (fight["Faucon"]["pose"], fight["Faucon"]["acted"]) == ([-1250, 0, 210], ["autopilot"])


def test_a_player_flies_only_in_a_fight(table):
    assert key_of(table, "move_ship", by="Ada", ship="Faucon", distance=10) == "not-fighting"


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


def test_the_odds_before_a_shot(fight):
    # 6 to 10, on a cockpit that is already hit; a missile misses only if both its dice do.
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo") == pytest.approx({"hit": 0.5, "destroy": 0.5})
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo", action="missile")["hit"] == pytest.approx(0.75)
    fight.do("afflict", targets=["Ada"], conditions=["burnt"])
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo")["hit"] == pytest.approx(0.25)


def test_staff_change_the_action_list(fight):
    row = {"name": "Harpon", "effect": "shoot", "post": "cockpit", "equipment": "workshop", "rolled": False}
    fight.do("set_row", table="ship_actions", values=row)
    assert key_of(fight, "fire", actor="Bao", action="Harpon", target="Cargo") == "unequipped"
    fight.do("edit", target="Faucon", values={"equipment": ["workshop"]})
    assert key_of(fight, "fire", actor="Nyx", action="Harpon", target="Cargo") == "wrong-post"
    fight.do("fire", actor="Bao", action="Harpon", target="Cargo", dice=[])
    assert fight["Cargo"]["destroyed"]
