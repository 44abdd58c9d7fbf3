"""One cast, and the steps that lead it to the moments which several tests start from."""

import pytest

from paravent.engine.play.prompts import Prompt
from paravent.engine.secrets.viewpoint import lines_for
from paravent.systems.gumshoe.core.conditions import State
from paravent.text.message import Refusal
from tests.systems.gumshoe.table import Table

_GENERAL = dict.fromkeys(("athletics", "weapons", "first_aid", "shrink", "cover", "network", "explosives"), 6)
_FIT = {"athletics": 6, "driving": 6, "health": 10, "stability": 10}
CAST = {
    "Ada": {
        "ratings": _GENERAL | _FIT | {"shooting": 12, "hand_to_hand": 8, "infiltration": 4, "streetwise": 2, "law": 2},
        "gear": ["light_pistol", "assault_rifle", "throwing_knife"],
    },
    "Bob": {"ratings": _FIT | {"shooting": 4}, "gear": ["light_pistol"]},
    "Guard": {"ratings": _FIT | {"shooting": 2, "hand_to_hand": 2}, "gear": ["light_pistol"], "npc": True},
    "Thug": {"ratings": {"hand_to_hand": 1}, "npc": True},
    "Shadow": {"npc": True, "hidden": True},
}


def do(action, *dice, **fields):
    return {"do": action, "dice": list(dice), **fields}


def ada(action, *dice, **fields):
    return do(action, *dice, actor="Ada", **fields)


def edit(target, **values):
    return do("edit", target=target, values=values)


def answer(*dice, **fields):
    return do("answer", *dice, **fields)


def ailing(*ailments):
    return edit("Ada", ailments=list(ailments))


def health(name, left):
    return edit(name, pools={"health": left})


def jolt(name, current="light"):
    return do("electricity", targets=[name], current=current)


def drive(**fields):
    return do("start_chase", **{"runner": "Ada", "pursuer": "Guard", "ability": "driving"} | fields)


def chase_round(runner, pursuer):
    return [ada("chase_spend"), do("chase_spend", runner, pursuer, actor="Guard")]


# They act in this order.
FIGHT = do("start_fight", fighters=["Ada", "Bob", "Guard", "Thug"])
TRUSTED = do("give_trust", actor="Bob", teammate="Ada", points=2)


def played(*steps):
    table = Table(**CAST)
    for step in steps:
        table.do(**step)
    return table


def named(case):
    """A case goes by its last step."""
    return case[-1]["do"] if isinstance(case, list) and case and isinstance(case[-1], dict) else ""


def states(table, name):
    return {each["state"] for each in table.shown("GM", State, f"on:{table.id(name)}")}


def said(table, player="GM"):
    """The values of each line of the latest entry, by its short key."""
    lines = lines_for(table.seat(player), table.entry)
    return {line.message.key.removeprefix("gumshoe.line."): dict(line.message.values) for line in lines}


def asked(table):
    return [each["question"] for each in table.shown("GM", Prompt)]


def needed(table):
    """The last figure of the first verdict."""
    verdict = next(line for line in table.read() if "(difficulty" in line)
    return int(verdict.removesuffix(").").split()[-1])


def _refused(steps):
    table = played(*steps[:-1])
    with pytest.raises(Refusal) as caught:
        table.do(**steps[-1])
    return caught.value


def refusal(*steps):
    """Of the last step."""
    return _refused(steps).message


def reason(*steps):
    return refusal(*steps).key.removeprefix("gumshoe.refused.")


def reason_or_field(*steps):
    refused = _refused(steps)
    key = refused.message.key.removeprefix("gumshoe.refused.")
    return f"field {refused.field}" if key == "input.field" else key


def knocked_out(name):
    return [health(name, -1), jolt(name), answer(1, actor=name)]


def mine(action, *dice, **fields):
    return ada(action, *dice, by="Ada", **fields)


TAME = do("set_house", values={"lethal_firearms": False})


ON_THE_RUN = do("go_on_the_run")  # at 7 - 1


DEAD, MAD = edit("Bob", pools={"health": -12}), edit("Bob", pools={"stability": -12})
