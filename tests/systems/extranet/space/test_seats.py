"""What each seat may do and read in a space fight, and the odds that it is shown."""

import pytest

from tests.systems.extranet import convoy
from tests.systems.extranet.flights import key_of

table, fight = convoy.table, convoy.fight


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


def test_the_odds_before_a_shot(fight):
    # 6 to 10, on a cockpit that is already hit; a missile misses only if both its dice do.
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo") == pytest.approx({"hit": 0.5, "destroy": 0.5})
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo", action="missile")["hit"] == pytest.approx(0.75)
    fight.do("afflict", targets=["Ada"], conditions=["burnt"])
    assert fight.odds("Ada", "fire", actor="Ada", target="Cargo")["hit"] == pytest.approx(0.25)
