import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.text.message import Face, Listing, Name, Rolled, Sum, Term, message
from paravent.text.spans import Span, plain, spans

TWO_SIXES = Term(12, working=(Rolled("2d6", (Face(6), Face(6))),))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (
            Sum.of(TWO_SIXES, Term(3, "baraka"), Term(0, "none"), Term(-1, "smoke")),
            "2d6 (6, 6) + baraka 3 − smoke 1 = 14",
        ),
        (Sum.of(TWO_SIXES, Term(3, "secret")).dice_only(), "2d6 (6, 6) + ?"),
        (Sum.of(Term(-2), Term(1)), "−2 + 1 = −1"),
        (Sum.of(Term(15, "AC"), Term(0, "cover")), "AC 15"),
        (Sum.of(Term(-2)), "−2"),
        (Sum.shown((Rolled("2d6kh1", (Face(2, dropped=True), Face(5))),), "5"), "2d6kh1 ([2], 5) = 5"),
        (Sum.shown((Rolled("d6", (Face(2, typed=True),)),), "2"), "d6 (2) = 2 (typed in)"),
        (Listing((Name("Ada"), -1, "x")), "Ada, −1, x"),
        (Listing(()), "—"),
    ],
)
def test_wording(value, words):
    assert plain(value, "en") == words


def test_decimals_follow_the_language_but_users_text_does_not():
    line = message("roll.commented", roll=Sum.shown(("3", " × ", "0.1"), "0.3"), comment="v1.2-b")
    assert plain(line, "fr") == "3 × 0,1 = 0,3  # v1.2-b"
    assert plain(line, "en") == "3 × 0.1 = 0.3  # v1.2-b"


def test_zero_is_singular_in_french_only():
    assert [plain(message("time.days", count=count), "fr").split()[1] for count in (0, 1, 2)] == [
        "jour",
        "jour",
        "jours",
    ]
    assert [plain(message("time.days", count=count), "en").split()[1] for count in (0, 1, 2)] == ["days", "day", "days"]


def test_a_modifier_links_to_its_rule():
    assert Span("baraka", rule="epsilon.baraka") in spans(Sum.of(Term(3, "baraka", "epsilon.baraka")), "en")


def test_users_text_is_never_a_template_or_a_key():
    assert (
        plain(message("tray.rolls", who=Name("{roll.__class__}"), roll="seat.gm"), "en")
        == "{roll.__class__} rolls seat.gm"
    )


@given(st.text(st.characters() | st.sampled_from("\x1b\x9b\x07\r\n\t\x85\u2028\u202e\u2066\u200f\u061c\ud800")))
def test_users_text_cannot_drive_a_terminal_or_begin_a_line(text):
    words = plain(Listing((text, Name(text), Sum.of(Term(1, text)))), "en")
    assert len(words.splitlines()) == 1
    assert not {unicodedata.category(c) for c in words} & {"Cc", "Cs"}
    assert not {unicodedata.bidirectional(c) for c in words} & {"LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI"}
    assert not set(words) & set("\u200e\u200f\u061c")


@pytest.mark.parametrize(
    ("value", "english"),
    [
        (999, "999"),
        (-1_234_567, "−1,234,567"),
        (Sum.of(Term(12_000, "pay"), Term(-1_500, "fee")), "pay 12,000 − fee 1,500 = 10,500"),
        (Sum.of(Term(1_000)), "1,000"),
        (Sum.shown((Rolled("d10000", (Face(9876),)), " + ", "1000"), "10876"), "d10000 (9876) + 1000 = 10,876"),
    ],
)
def test_thousands_are_set_apart_except_in_a_formula(value, english):
    assert (plain(value, "en"), plain(value, "fr")) == (english, english.replace(",", "\u202f"))


def test_decimals_and_identifiers_are_not_grouped():
    assert plain(Sum.shown(("1234.56789",), "1234.56789"), "fr") == "1234,56789 = 1\u202f234,56789"
    assert "8000" in plain(message("serve.port-taken", port=8000, cause=""), "fr")
