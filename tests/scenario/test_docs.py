import re
from pathlib import Path

import pytest

from paravent.engine.model.fields import describe
from paravent.scenario.reading import Directions
from paravent.system import load_system
from paravent.systems.epsilon.house import Ammunition, House, Weapon
from paravent.systems.epsilon.sheet import Character
from tests.scenario.files import final_state

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["scenarios", "fields/epsilon"])
def test_the_scenarios_shown_play(name):
    blocks = re.findall(r"```toml\n(.*?)```", page(name), re.DOTALL)
    assert blocks
    for block in blocks:
        final_state(block)


def test_every_field_and_action_of_epsilon_is_documented():
    own = [kind for kind in load_system("epsilon").own_actions if kind.do in load_system("epsilon").commands]
    fields = {name for kind in (*own, Character, House, Weapon, Ammunition, Directions) for name in describe(kind)}
    names = fields | {kind.do for kind in own} | {*House().weapons, *House().ammunition}
    assert names - set(re.findall(r"`(\w+)`", page("fields/epsilon") + page("scenarios"))) == set()
