"""Short scenario files, and what comes of them."""

from random import Random

import pytest

from paravent.dice.faces import RandomFaces
from paravent.scenario.forecast import odds_of_field
from paravent.scenario.naming import state
from paravent.scenario.playing import play, reader
from paravent.scenario.reading import read_text
from paravent.text.message import Refusal

CAST = """
[character.Ada]
reaction = 1
gear = ["sword", "dart_pistol"]

[character.Bruno]
"""
SWORD = 'do = "attack", actor = "Ada", target = "Bruno", weapon = "sword"'
DART = SWORD.replace("sword", "dart_pistol")


def file(*steps, cast=CAST):
    """Each step is the inside of an inline table."""
    return 'system = "epsilon"\nstep = [' + ", ".join(f"{{{step}}}" for step in steps) + "]\n" + cast


def final_state(text):
    scenario = read_text(text)
    return state(reader(scenario.system, play(scenario, faces=RandomFaces(Random(0)))[0]))


def odds(text, path, **options):
    return odds_of_field(read_text(text), path, **options)


def refusal(function, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        function(*arguments, **options)
    return caught.value.message


def cause(message):
    """The key of the innermost cause."""
    inner = message.values.get("cause")
    return cause(inner) if hasattr(inner, "key") else message.key
