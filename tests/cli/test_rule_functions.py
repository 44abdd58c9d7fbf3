"""`paravent rules --json` leads from each rule to its code."""

import json
import re
from pathlib import Path

from typer.testing import CliRunner

from paravent import systems
from paravent.cli.app import app

DECORATED = re.compile(r'@(?:rule|implements)\("(.+)"\)(?=\n(?: *@.+\n)* *def (\w+))')


def decorated_in_the_source():
    folder = Path(systems.__file__).parent
    for file in folder.rglob("*.py"):
        module = ".".join(file.relative_to(folder.parents[1]).with_suffix("").parts)
        for rule, name in DECORATED.findall(file.read_text(encoding="utf-8")):
            yield rule, module, name


def test_each_rule_names_the_functions_that_carry_its_id():
    rules = json.loads(CliRunner().invoke(app, ["rules", "--json"]).stdout)
    named = [(rule["id"], each["module"], each["name"].split(".")[-1]) for rule in rules for each in rule["functions"]]
    assert ("epsilon.passive", "paravent.systems.epsilon.checks", "meet_difficulty") in named
    tray = ("epsilon.dice-track", "paravent.engine.builtin.dice_tray", "run")
    assert sorted(named) == sorted([*decorated_in_the_source(), tray])
    assert all(rule["functions"] for rule in rules)


def test_each_rule_of_the_cyberpunk_game_has_one_function():
    rules = json.loads(CliRunner().invoke(app, ["rules", "--json"]).stdout)
    assert {len(rule["functions"]) for rule in rules if rule["id"].startswith("cyber.")} == {1}
