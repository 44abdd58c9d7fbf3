"""When a lasting state begins and ends."""

import pytest

from tests.systems.gumshoe.moments import (
    FIGHT,
    ada,
    ailing,
    answer,
    do,
    drive,
    edit,
    health,
    jolt,
    knocked_out,
    named,
    played,
    states,
)

SHIELDED = ada("human_shield", target="Thug")

STATES = [
    ([SHIELDED, do("wait", rounds=1)], "Ada", {"shielded"}),
    ([SHIELDED, do("wait", rounds=2)], "Ada", set()),
    ([do("acid", 1, targets=["Bob"]), do("wait", 1, rounds=1)], "Bob", set()),
    ([do("fire", 1, targets=["Bob"]), do("fire", 1, 1, 1, targets=["Bob"], napalm=True)], "Bob", {"napalm"}),
    ([do("drowning", targets=["Bob"]), do("wait", minutes=2)], "Bob", {"suffocating"}),
    ([health("Bob", -3), jolt("Bob"), answer(1, actor="Bob"), do("rest", targets=["Bob"])], "Bob", set()),
    ([health("Bob", -6), ada("first_aid", target="Bob"), jolt("Bob")], "Bob", {"bleeding", "thrown"}),
    ([edit("Bob", hunted=False), ada("new_face"), do("wait", days=90)], "Ada", set()),
    ([ailing("phobia"), ada("investigate", ability="streetwise", feared="give_in")], "Ada", {"hostile"}),
    (
        [
            health("Bob", 5),
            do("fall", targets=["Bob"], height="storey"),
            do("hospitalise", target="Bob"),
            do("wait", days=1),
        ],
        "Bob",
        set(),
    ),
    (
        [
            health("Bob", -5),
            do("drowning", targets=["Bob"], breath="none"),
            do("wait", rounds=1),
            answer(1, actor="Bob"),
            ada("rescue", target="Bob"),
        ],
        "Bob",
        {"bleeding", "unconscious"},
    ),
    ([drive(), do("flat_tyre", target="Guard"), do("end_chase")], "Guard", set()),
    ([ada("new_face"), do("wait", days=90)], "Ada", {"new_face"}),
    ([edit("Guard", ratings={"sense_trouble": 1}), ada("surprise", 4, 4, targets=["Guard"])], "Guard", set()),
    ([ada("surprise", 4, targets=["Bob"])], "Bob", set()),  # an agent is always asked
    ([*knocked_out("Bob"), health("Bob", -6), health("Bob", 0)], "Bob", {"thrown", "unconscious"}),
    ([*knocked_out("Bob"), health("Bob", 0), health("Bob", 1)], "Bob", {"thrown"}),
    ([jolt("Ada", "moderate"), answer(actor="Ada", spend=6), do("wait", rounds=1)], "Ada", {"paralysed"}),
    ([jolt("Ada", "moderate"), answer(actor="Ada", spend=6), do("wait", rounds=2)], "Ada", set()),
    ([jolt("Ada", "moderate"), do("wait", rounds=3), answer(actor="Ada", spend=3)], "Ada", set()),
    ([health("Bob", -11), jolt("Bob", "moderate")], "Bob", set()),  # the dead are not paralysed
    ([ada("contest", target="Guard", ability="hand_to_hand"), answer(1, actor="Guard")], "Ada", set()),
    ([ada("rush_gun", target="Guard", adjacent=True), answer(1, actor="Guard")], "Ada", {"gun_won"}),
    ([health("Thug", -12), ada("surprise", 6, targets=["Ada", "Thug", "Guard"])], "Thug", set()),
    ([health("Bob", -6), do("end_state", state="last")], "Bob", {"stabilised"}),
]
LETTING_GO = [
    [jolt("Ada", "moderate")],
    [health("Ada", -12)],
    knocked_out("Ada"),
    [ada("stability_test", 1, loss=22)],
    *(
        [ailing(ailment), do("trigger", target="Ada", ailment=ailment), answer(1, actor="Ada")]
        for ailment in ("ptsd", "paranoia")
    ),
    [ada("attack", 1, target="Guard")],
    [ada("feint", target="Guard")],
    [ada("rush_gun", target="Guard", adjacent=True)],
    [ada("human_shield", target="Guard")],
    [do("human_shield", actor="Bob", target="Ada")],
    [do("end_state", state="last")],
    [FIGHT, do("end_fight")],
    [FIGHT, do("leave_fight", actor="Ada")],
    [FIGHT, do("leave_fight", actor="Thug")],
]


@pytest.mark.parametrize(("steps", "name", "held"), STATES, ids=named)
def test_the_states_left(steps, name, held):
    assert states(played(*steps), name) == held


@pytest.mark.parametrize("steps", LETTING_GO, ids=named)
def test_a_human_shield_is_let_go(steps):
    table = played(edit("Bob", ratings={"hand_to_hand": 3}), SHIELDED, *steps)
    assert "held" not in states(table, "Thug")
