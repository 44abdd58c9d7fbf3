"""The numbers and conditions of chases, each tried just where it starts to matter."""

from functools import reduce

import pytest

from tests.systems.gumshoe.moments import ada, chase_round, do, drive, edit, named, played

VALUES = [
    (
        [
            drive(),
            do("add_pursuer", target="Thug"),
            edit("Guard", ratings={"shooting": 3}, pools={"shooting": 3}),
            do("attack", 1, actor="Guard", target="Ada"),
        ],
        "chase.reserve",
        4,
    ),
    (
        [drive(runner_passengers=["Bob"]), drive(runner="Bob", pursuer="Thug", name="Other")],
        "chase.runner_side.passengers",
        [],
    ),
    ([drive(nimbler="runner", terrain="cramped"), *chase_round(3, 3)], "chase.lead", 7),  # only 3 + 1 reaches 4
    ([drive(runner_passengers=["Bob"]), drive(pursuer="Thug", name="Other")], "Other.runner_side.passengers", ["Bob"]),
    (
        [
            drive(),
            do("add_pursuer", target="Thug", points=3),
            do("chase_spend", actor="Guard", spend=4),
            ada("chase_spend", 6, 6),
        ],
        "chase.reserve",
        0,
    ),
    ([drive(pursuer_ability="athletics", runner_vehicle="van"), *chase_round(6, 1)], "chase.lead", 7),
    (
        [drive(), drive(pursuer="Thug", name="Other"), ada("throw_grenade", 6, device="grenade", chase="Other")],
        "Ada.pools.shooting",
        9,
    ),
]


@pytest.mark.parametrize(("steps", "path", "value"), VALUES, ids=named)
def test_a_value(steps, path, value):
    found = reduce(lambda holder, key: holder[key], path.split("."), played(*steps))
    assert (list(found) if isinstance(found, tuple) else found) == value
