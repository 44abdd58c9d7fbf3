"""The numbers and conditions of Heat and the hot lead, each tried just where it starts to matter."""

from functools import reduce

import pytest

from tests.systems.gumshoe.moments import ON_THE_RUN, ada, do, drive, edit, health, jolt, named, played

VALUES = [
    ([edit("Ada", hunted=False), ON_THE_RUN, drive(), do("end_chase")], "team.hot_lead", 6),
    ([do("wait", hours=48), do("deed", deed="burglary", careful=True), do("wait", hours=24)], "team.heat", 0),
    ([ON_THE_RUN, ada("new_place", 1, spend=6)], "team.hot_lead", 0),
    ([do("set_heat", heat=1), do("wait", hours=71)], "team.heat", 1),
    ([do("wait", hours=72)], "team.heat", 0),
    ([do("wait", hours=48), edit("Ada", armour=1), do("wait", hours=24)], "team.heat", 0),
    ([ON_THE_RUN, health("Ada", 1), jolt("Ada")], "team.hot_lead", 5),
    ([ON_THE_RUN, health("Guard", 1), jolt("Guard")], "team.hot_lead", 6),
    ([health("Ada", 0), ON_THE_RUN, health("Ada", -6)], "team.hot_lead", 6),  # hurt already
    ([health("Ada", 0), ON_THE_RUN, health("Ada", 5)], "team.hot_lead", 6),
]


@pytest.mark.parametrize(("steps", "path", "value"), VALUES, ids=named)
def test_a_value(steps, path, value):
    found = reduce(lambda holder, key: holder[key], path.split("."), played(*steps))
    assert (list(found) if isinstance(found, tuple) else found) == value
