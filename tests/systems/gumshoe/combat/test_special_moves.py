"""Human shields."""

from tests.systems.gumshoe.moments import ada, do, edit, health, played, states


def test_the_seriously_wounded_let_their_shield_go():
    assert not states(played(ada("human_shield", target="Thug"), health("Ada", -6)), "Thug")


def test_nonlethal_damage_does_not_kill_the_shield():
    held = [edit("Guard", ratings={"hand_to_hand": 3}, pools={}), do("human_shield", actor="Guard", target="Bob")]
    knife = ada("attack", 6, 5, target="Guard", weapon="throwing_knife", nonlethal=True)  # 5 - 1, from -10
    assert played(health("Bob", -10), *held, knife)["Bob"]["pools"]["health"] == -11
