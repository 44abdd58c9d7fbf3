"""The numbers and conditions of wounds and care, each tried just where it starts to matter."""

from functools import reduce

import pytest

from tests.systems.gumshoe.moments import ada, answer, do, health, jolt, named, played

WALL = {"collision": "wall", "speed": "town", "vehicle": "van"}


def finishing_blow(*dice):
    return ada("attack", 6, *dice, target="Guard", weapon="fists", called_shot="torso", finishing=True)


VALUES = [
    (
        [health("Bob", 0), do("hospitalise", target="Bob"), do("wait", days=1), jolt("Bob"), do("wait", days=1)],
        "Bob.pools.health",
        5 - 1 + 2,  # a day's rest, and no convalescence
    ),
    (
        [do("crash", targets=["Ada", "Bob"], **WALL, avoid_with="driving"), answer(4, actor="Ada")],
        "Bob.pools.health",
        10,
    ),
    ([do("explosion", grade=1, zones={"Bob": "annihilation"})], "Bob.pools.health", -12),
    (
        [do("fall", targets=["Bob"], height="storey"), health("Bob", 9), ada("first_aid", target="Bob", points=3)],
        "Ada.pools.first_aid",
        5,
    ),
    ([health("Guard", 0), finishing_blow(3, 6)], "Guard.pools.health", -6),
    ([health("Guard", 0), finishing_blow(3, 6)], "Guard.wound", 6),
    ([health("Guard", 0), finishing_blow(3, 6)], "Ada.pools.hand_to_hand", 2),
    ([health("Guard", -5), finishing_blow(3, 6)], "Ada.pools.hand_to_hand", 8),  # the blow alone reaches -6
    ([health("Guard", 1), finishing_blow(3)], "Guard.pools.health", 0),  # he was not yet hurt
    ([health("Guard", -6), finishing_blow(3)], "Guard.pools.health", -12),
]


@pytest.mark.parametrize(("steps", "path", "value"), VALUES, ids=named)
def test_a_value(steps, path, value):
    found = reduce(lambda holder, key: holder[key], path.split("."), played(*steps))
    assert (list(found) if isinstance(found, tuple) else found) == value
