import json
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.dice.chance import FREE_ROLL, Roller
from paravent.dice.counting import distribution
from paravent.dice.distribution import OverBudget
from paravent.dice.faces import GivenFaces, RandomFaces
from paravent.dice.formula import as_json, written
from paravent.dice.notation import parse
from paravent.text.message import Refusal, Sum
from paravent.text.spans import in_each_language, plain

EXAMPLES = json.loads((Path(__file__).parent / "notation.json").read_text(encoding="utf-8"))


def roll(text, faces=None):
    source = RandomFaces(Random(0)) if faces is None else GivenFaces.typed(faces)
    total, _ = Roller(source).show(parse(text), FREE_ROLL)
    if faces is not None:
        source.require_all_used()
    return total


def refusal(function, *args):
    with pytest.raises(Refusal) as caught:
        function(*args)
    return caught.value.message


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["type"])
def test_examples(case):
    if case.get("refused"):
        refusal(roll, case["type"], case.get("dice"))
    else:
        assert roll(case["type"], case["dice"]) == Fraction(case["total"])


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("-1d6", [4], -4),
        ("--1d6", [4], 4),
        ("0d6", [], 0),
        ("0d6!kh1+2", [], 2),
        ("4DF", [-1, -1, 0, 1], -1),
        ("2 d6", [1, 2], 3),
        ("1+2*3-8/4/2", [], 6),
        ("(1+2)*3", [], 9),
        ("1/3+1/6", [], Fraction(1, 2)),
        ("0.1+0,2", [], Fraction(3, 10)),
        ("CEIL(1d6/2)", [5], 3),
        ("floor(-1d6/2)", [5], -3),
        ("2d6x10", [1, 2], 30),
        ("1d6 X d4", [2, 3], 6),
        ("1d6 x floor(5/2)", [3], 6),
        ("1d6xdF", [3, -1], -3),
        ("２ｄ６＋１", [1, 2], 4),
        ("1d6\u202f–\u20091", [3], 2),
        ("1d6 ‒ 1 ➕ 4 ÷ 2", [3], 4),
        ("2d20kh", [3, 17], 17),
        ("4d6dh1", [1, 2, 3, 6], 6),
        ("5d6dh1dl1", [6, 2, 3, 4, 1], 9),
        ("2d6kh9", [1, 2], 3),
        ("2d6dl9", [1, 2], 0),
        ("3d6min3", [1, 2, 5], 11),
        ("3d6min3cs=3", [1, 2, 5], 2),
        ("3d6cs≥5", [4, 5, 6], 2),
        ("3d6cs<5", [4, 5, 6], 1),
        ("4d6kl2cs>=2", [1, 2, 5, 6], 1),
        ("2dFro=-1", [-1, 1, 0], 1),
        ("2d6ro<=2", [1, 5, 2], 7),
        ("1d6rr1rr2", [1, 2, 1, 3], 3),
        ("0@1d6", [], 0),
        ("2@1d6*10", [1, 2], 30),
        # All the dice of a group, then their rerolls, then their explosions, each of which is a die of its own.
        ("2d6!", [6, 6, 6, 1, 2], 21),
        ("2d6!kh2", [6, 3, 5], 11),
        ("2d6ro1!", [1, 6, 6, 1, 2, 3], 17),
    ],
)
def test_totals(text, faces, total):
    assert roll(text, faces) == total


@pytest.mark.parametrize(
    "comment",
    [
        *("rounds", "d'attaque", "d’attaque", "dégâts de feu", "xp", "kobolds", "minutes", "ceiling", "[feu]", "🔥"),
        *("épée +1", "vs T-800", "jet — à l’aveugle · ×2", "hit " + "(" * 60),
    ],
)
def test_trailing_words_are_a_comment_kept_as_typed(comment):
    formula = parse(f"2d6 {comment}")
    assert (formula.text, formula.comment) == ("2d6", comment)


def test_anything_may_follow_a_hash():
    formula = parse("1d6#kh1 + 2d6\n# (")
    assert (formula.text, formula.comment) == ("1d6", "kh1 + 2d6 # (")


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("1d6r1", ["1d6ro1", "1d6rr1"]),
        ("2d6R<3", ["2d6ro<3", "2d6rr<3"]),
        ("3d6>3", ["3d6cs>=3", "3d6cs>3"]),
        ("3d6 > 3", ["3d6cs>=3", "3d6cs>3"]),
        ("3d6<3", ["3d6cs<=3", "3d6cs<3"]),
        ("3d6 ≤ 2", ["3d6cs<=2"]),
        ("4d6x", ["4d6!", "4d6*2"]),
        ("4d6x+1", ["4d6!"]),
        ("4d6d1", ["4d6dl1"]),
    ],
)
def test_an_ambiguous_spelling_is_refused_with_the_clear_ones(text, spellings):
    for words in in_each_language(refusal(parse, text)):
        assert all(spelling in words for spelling in spellings)
    for spelling in spellings:
        parse(spelling)


@pytest.mark.parametrize(
    ("key", "texts"),
    [
        ("empty", ["", " \u200b", "# words"]),
        ("unfinished", ["1d6+", "(1d6", "2@"]),
        ("unexpected", ["1e999", "1d6)", "2(1d6)", "1d6+1 000", "1,5d6", "2d6²", "ceıl(1d6)", "1d6mİn2", "(1d6)kh1"]),
        ("stray", ["2 d 6", "4d6 kh3", "2d20 kh", "1d6 d6", "1d6 dF", "4dF ro-1", "4d6 x", "1d6 x -2", "1d6 ± 1"]),
        ("stray", ["1d6 ½", "1d8 feu + 2d6", "1d8 feu+d6", "1d8 feu − 2"]),
        ("bad-operator", ["1d6!!", "1d6!>5", "1d6ro", "1d6cs5", "1d6min", "1d6kh>2", "1d6cs=>2"]),
        ("order", ["4d6kh3!", "4d6kh3ro1", "4d6cs>3kh1"]),
        ("endless", ["1d1!", "1d6rr<7", "1d2rr1!"]),
        ("bad-sides", ["1d0", "1d10001", "1d" + "9" * 900]),
        ("too-many-dice", ["10001d6", "5000d6+5001d6", "101@100d6", "9" * 900 + "d6"]),
        ("too-long", ["1" * 1001]),
        ("too-deep", ["(" * 51 + "1" + ")" * 51, "(" * 499 + "1" + ")" * 499]),
        ("bad-repeat", ["1.5@1d6"]),
    ],
)
def test_refused_before_any_die(key, texts):
    assert {text: refusal(parse, text).key for text in texts} == dict.fromkeys(texts, f"notation.{key}")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("1d6/(1d1-1)", "division-by-zero"),
        ("(1d1-2)@1d6", "bad-repeat"),
        ("10000d2!", "too-many-dice"),
        ("10000@(10000@1)", "too-many-repeats"),
        ("10000@(0d6" + "k1" * 400 + ")", "too-many-repeats"),
        ("100@(1/(" + "9" * 900 + "+1d100))", "too-many-repeats"),
    ],
    ids=lambda text: text[:20],
)
def test_refused_while_rolling(text, key):
    assert refusal(roll, text).key == f"notation.{key}"


def test_the_limits_themselves_are_allowed():
    assert roll("10000d1") == 10_000
    assert roll("1d10000", [10_000]) == 10_000
    assert roll("9" * 1_000) == 10**1_000 - 1
    assert roll("1+" * 499 + "1") == 500
    assert roll("0+1*-1@(" * 50 + "1d6" + ")" * 50, [4]) == 4


@pytest.mark.parametrize(
    ("number", "text", "in_json"),
    [
        (3, "3", 3),
        (Fraction(55, 4), "13.75", 13.75),
        (Fraction(-1, 3), "-1/3", "-1/3"),
        (Fraction(1, 10**5), "0.00001", 1e-5),
    ],
)
def test_numbers_are_written_exactly(number, text, in_json):
    assert (written(number), as_json(number)) == (text, in_json)


ODD_PIECES = [
    *"dDF%!@#()+-*/x,. <>=≥−×0123456ıİſ²\n\x00\udc80",
    "kh",
    "dl",
    "ro",
    "rr",
    "min",
    "cs>",
    "ceil(",
    "9" * 30,
]
PIECES = st.sampled_from(["2d6", "d4", "+3", "!", "kh1", "@d3", "/d2", " "]) | st.sampled_from(ODD_PIECES)


@settings(max_examples=600)
@given(st.lists(PIECES, max_size=6).map(lambda pieces: "2d3" + "".join(pieces)) | st.text(max_size=30))
def test_any_text_is_rolled_or_refused_in_words(text):
    try:
        formula = parse(text)
        total, working = Roller(RandomFaces(Random(0))).show(formula, FREE_ROLL)
        plain(Sum.shown(working, written(total)), "fr")
        assert parse(formula.text).root == formula.root
        with suppress(OverBudget):
            assert total in distribution(formula, 5_000).weights
    except Refusal as refused:
        cause = refused.message
    else:
        return
    assert not any(words.startswith("notation.") for words in in_each_language(cause))
