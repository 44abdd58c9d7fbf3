import re

import pytest

from paravent.library import roll, words
from paravent.text.abridging import abridged
from paravent.text.message import Listing, Name, message
from paravent.text.posts import BBCODE, DISCORD
from paravent.text.spans import plain

LONG = ["10000d6", "5000 @ 1d6", "4000d6!", "100 @ 100d10000kh3", "70 @ (70 @ 1d6)", "9000 @ 1", "150 @ 60d6", "61d6"]


@pytest.mark.parametrize("formula", [*LONG, "+".join(["50d6"] * 190), "+".join(["1"] * 99 + ["99d6"] + ["1"] * 99)])
def test_a_long_roll_fits_a_discord_message_with_its_total(formula):
    rolled = roll(formula)
    line = message("undo.done", line=message("tray.rolls", who=Name("Ada"), roll=rolled.arithmetic))
    for text in (plain(line, "en"), BBCODE.post([line], "", "en"), DISCORD.post([line], "", "en")):
        assert len(text) < 700
        assert "…" in text
        assert f"{rolled.total:,}" in text
    assert abridged(abridged(line)) == abridged(line)


def test_sixty_dice_are_all_shown_and_one_more_is_counted():
    assert plain(roll("60d6", [2] * 60).arithmetic, "en") == f"60d6 ({', '.join('2' * 60)}) = 120 (typed in)"
    shown = f"61d6 ({', '.join('2' * 20)}, … and 41 more) + 3 = 125 (typed in)"
    assert plain(roll("61d6+3", [2] * 61).arithmetic, "en") == shown


def test_dice_given_up_are_abridged_but_never_people():
    assert plain(Listing((1, "?") * 50), "en").endswith("?, … and 80 more")
    assert plain(Listing((Name("Ada"),) * 100), "en").count("Ada") == 100


def test_a_program_is_given_every_die():
    assert len(re.findall(r"\b2\b", words(roll("500d6", [2] * 500).arithmetic))) == 500
