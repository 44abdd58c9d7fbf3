"""Whatever the dice notation and the scenario reader are given, they answer or refuse in words, and soon."""

import json
import os
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from paravent.dice.chance import FREE_ROLL, Roller
from paravent.dice.counting import distribution
from paravent.dice.distribution import OverBudget
from paravent.dice.faces import RandomFaces
from paravent.dice.formula import as_json, written
from paravent.dice.notation import parse
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.text.message import Refusal, Sum
from paravent.text.spans import in_each_language, plain

SEED = int(os.environ.get("SEED", "1"))
SLOWEST = 5  # seconds of processor, for one input


def fuzzed(strategy, examples):
    bounds = settings(max_examples=examples, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    return lambda test: seed(SEED)(bounds(given(strategy)(test)))


@contextmanager
def answered():
    start = time.process_time()
    try:
        yield
    except Refusal as refusal:
        words = in_each_language(refusal.message)
    else:
        words = []
    assert all(0 < len(each) < 2_000 for each in words)
    assert time.process_time() - start < SLOWEST


def joined(*parts):
    return st.tuples(*(st.sampled_from(part) if isinstance(part, list) else part for part in parts)).map("".join)


NUMBERS = [*"01236", "20", "100", "999", "10000", "10001", "1000000", "9" * 19, "9" * 90]
OPERATORS = ["k", "kh", "kl", "dh", "dl", "r", "ro", "rr", "min", "cs", "!", "!!", "x", ">", "<=", "≥", "r<", "cs>-"]
POOLS = joined(
    ["", *NUMBERS],
    ["d", "D"],
    [*NUMBERS, "%", "F"],
    st.lists(joined(OPERATORS, ["", *NUMBERS]), max_size=2).map("".join),
)
FORMULAS = st.recursive(
    POOLS | st.sampled_from([*NUMBERS, "1.5", "0,0001", "2d6", "d4!", "4d6kh3"]),
    lambda inner: joined(inner, [*"+-*/@x×", " + "], inner) | joined(["(", "-(", "floor(", "ceil("], inner, [")"]),
    max_leaves=8,
)
NOISE = st.text(max_size=4) | st.sampled_from([*"()#@-.,% \n\0ıİ²٣９\udc80", "(" * 90, "-" * 150])


@st.composite
def damaged(draw, texts, noise):
    text = draw(texts)
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(noise) + text[at + draw(st.integers(0, 3)) :]


@fuzzed(FORMULAS | damaged(FORMULAS, NOISE), 10_000)
def test_dice_notation(text):
    with answered():
        formula = parse(text)
        total, working = Roller(RandomFaces(Random(0))).show(formula, FREE_ROLL)
        plain(Sum.shown(working, written(total)), "fr")
        as_json(total)
        assert parse(formula.text).root == formula.root
        with suppress(OverBudget):
            assert total in distribution(formula, 5_000).weights


FILES = sorted((Path(__file__).parents[1] / "tests" / "systems").glob("*/scenarios/*.toml"))
VALUES = [
    *['""', '" "', '"?"', '"\\u0000"', '"Ada"', '"2d6"', '"1000d1000"', '"1/0"', f'"{"é" * 3_000}"'],
    *["0", "1", "-1", "99", "1000000", "9223372036854775807", "1.5", "1e999999", "1e-999999", "nan", "-inf"],
    *["true", "false", "0001-01-01", "9999-12-31T23:59:59-23:59", "07:32:00"],
    *["[]", "[[1]]", '[""]', "[0, 0]", "[-1, 1000000]", "[{}]", "{}", "{ a = { b = [] } }", '{ "" = 1 }'],
]


@st.composite
def mutants(draw):
    """A scenario of the test suite, with a value or two made odd, dropped, or taken from elsewhere in it."""
    document = tomllib.loads(draw(st.sampled_from(FILES)).read_text(encoding="utf-8"))
    for step in document.get("step", []):
        step.pop("expect", None)  # or play would stop at the first difference
    random, spots = Random(draw(st.integers(0, 2**32))), list(places(document))
    for holder, key, _ in random.sample(spots, random.randint(1, 2)):
        odd = Raw(random.choice(VALUES))
        holder[key] = random.choice([odd, odd, None, Raw(toml(random.choice(spots)[2]))])
    return "\n".join(f"{toml(key)} = {toml(value)}" for key, value in document.items() if value is not None)


class Raw(str):
    pass


def places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key, value
        if isinstance(value, dict | list):
            yield from places(value)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items() if item is not None) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(toml(item) for item in value if item is not None) + "]"
    return json.dumps(value, ensure_ascii=False) if type(value) in (str, bool) else str(value)


@fuzzed(mutants(), 2_000)
def test_scenarios_with_odd_values(text):
    with answered():
        play(read_text(text), faces=RandomFaces(Random(0)))


@fuzzed(damaged(mutants(), NOISE | st.sampled_from([*"[]{}\"'=\\\r\u00a0", '"""'])) | st.text(), 2_000)
def test_scenarios_with_damaged_text(text):
    with answered():
        read_text(text)
