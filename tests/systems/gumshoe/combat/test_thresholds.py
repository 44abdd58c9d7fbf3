"""The numbers and conditions of fights, each tried just where it starts to matter."""

from functools import reduce

import pytest

from tests.systems.gumshoe.moments import FIGHT, TAME, ada, answer, do, edit, health, jolt, named, played

CAUGHT_OUT = [
    ada("fact_finding", ability="law", advantage="surprise", amount=1, targets=["Guard"]),
    do("wait", rounds=1),
]
# Only the first pistol deals the finishing blow.
PAIR = {"second_weapon": "light_pistol", "second_target": "Thug", "called_shot": "torso", "finishing": True}
VALUES = [
    (
        [edit("Bob", pools={"athletics": 4}, ratings={"athletics": 4, "weapons": 3}), FIGHT, do("seize", actor="Bob")],
        "Bob.pools.athletics",
        0,
    ),
    ([TAME, ada("human_shield", target="Thug"), ada("rush_gun", 1, target="Guard")], "Thug.pools.health", 6),
    ([FIGHT, jolt("Ada", "moderate")], "fight.turn", "Bob"),
    (
        [
            FIGHT,
            do("toxin", targets=["Ada"], toxin="sedative"),
            do("wait", rounds=2, fight="fight"),
            answer(1, actor="Ada"),
        ],
        "fight.turn",
        "Bob",
    ),
    (
        [TAME, ada("human_shield", target="Thug"), do("attack", 6, 1, actor="Guard", target="Ada")],
        "Thug.pools.health",
        5,
    ),
    (
        [edit("Ada", gear=["light_pistol"] * 2), health("Thug", 0), ada("attack", 1, 6, 1, 6, target="Guard", **PAIR)],
        "Thug.pools.health",
        -1,
    ),
    ([FIGHT, ada("stability_test", 1, loss=22)], "fight.turn", "Bob"),
    ([ada("attack", 1, target="Guard", weapon="throwing_knife")], "Ada.gear", ["light_pistol", "assault_rifle"]),
    (
        [do("rush_gun", actor="Guard", target="Ada", adjacent=True), answer(6, actor="Guard"), answer(1, actor="Ada")],
        "Ada.gear",
        ["assault_rifle", "throwing_knife"],
    ),
    (
        [
            FIGHT,
            ada("end_turn"),
            do("end_turn", actor="Bob"),
            ada("fact_finding", ability="law", advantage="surprise", targets=["Guard"]),
        ],
        "fight.turn",
        "Thug",
    ),
    ([ada("test", 6, ability="hand_to_hand", spend=5), ada("martial_arts")], "Ada.pools.hand_to_hand", 6),
    ([TAME, ada("rush_gun", 1, target="Guard")], "Ada.pools.health", 1),  # (1 + 2 at point-blank) x 3
    ([*CAUGHT_OUT, do("test", 6, actor="Guard", ability="athletics")], "Guard.failed", {}),  # 4 + 2
    ([*CAUGHT_OUT, do("test", 5, actor="Guard", ability="athletics")], "Guard.failed.athletics", [0, 4]),
]


@pytest.mark.parametrize(("steps", "path", "value"), VALUES, ids=named)
def test_a_value(steps, path, value):
    found = reduce(lambda holder, key: holder[key], path.split("."), played(*steps))
    assert (list(found) if isinstance(found, tuple) else found) == value
