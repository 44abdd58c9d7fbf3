"""In a fight, a deed waits for its doer's turn, and takes it."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import FIGHT, ada, answer, do, edit, named, played

HURT = do("electricity", targets=["Bob"])
DEEDS = [
    [ada("attack", 1, target="Guard")],
    [ada("feint", target="Guard")],
    [ada("human_shield", target="Thug")],
    [edit("Guard", gear=["rifle"]), ada("rush_gun", target="Guard", adjacent=True)],
    [ada("reload", 2)],
    [ada("surprise", 1, targets=["Guard"])],
    [ada("set_charge", 1, device="grenade")],
    [ada("end_turn")],
    [HURT, ada("first_aid", target="Bob", undisturbed=True)],
    [edit("Bob", pools={"stability": 4}), ada("triage", target="Bob")],
    [do("fire", 1, targets=["Bob"]), ada("extinguish", 6, target="Bob")],
    [do("drowning", targets=["Bob"], breath="none"), do("wait", rounds=2), ada("rescue", target="Bob")],
    [do("attack", 6, actor="Guard", target="Ada", called_shot="held"), ada("pick_up")],
]
WAITING_FOR_THE_GM = [[ada("throw_grenade", 6, device="grenade")], [ada("flee", 6)]]


@pytest.mark.parametrize("steps", DEEDS, ids=named)
def test_a_deed_takes_the_turn(steps):
    table = played(*steps[:-1], FIGHT, steps[-1])
    assert table["fight"]["turn"] == "Bob"


@pytest.mark.parametrize("steps", [*DEEDS, *WAITING_FOR_THE_GM], ids=named)
def test_a_deed_waits_for_the_turn(steps):
    table = played(*steps[:-1], FIGHT, ada("end_turn"))
    with pytest.raises(Refusal) as refusal:
        table.do(**steps[-1])
    assert refusal.value.message.key == "fight.not-your-turn"


@pytest.mark.parametrize("steps", WAITING_FOR_THE_GM, ids=named)
def test_the_turn_passes_once_the_game_master_has_answered(steps):
    table = played(FIGHT, *steps)
    assert table["fight"]["turn"] == "Ada"
    table.do(**answer())
    assert table["fight"]["turn"] == "Bob"


@pytest.mark.parametrize("step", [ada("reload", 3), ada("surprise", 5, targets=["Thug"])], ids=["reload", "surprise"])
def test_a_success_leaves_the_turn(step):  # 3 reloads; 4 + 1 in mid-fight surprises
    assert played(FIGHT, step)["fight"]["turn"] == "Ada"
