"""A post for Discord, split at its limit."""

import re

import pytest

from paravent.text.message import Name, message
from paravent.text.posts import BBCODE, DISCORD, packed

LINK = "https://table.example/p/0123456789abcdef01234567"


def said(text):
    return [message("message.said", who=Name("Ada"), speech=text)]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def test_a_post_is_split_only_past_2000_characters():
    room = 2_000 - len(DISCORD.post(said("a"), LINK, "en")) + 1
    assert [len(each) for each in DISCORD.parts(said("a" * room), LINK, "en")] == [2_000]
    assert len(DISCORD.parts(said("a" * (room + 1)), LINK, "en")) == 2


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("piece", ["é ", "🎲", "@", "*", "x\n", "\\"])
def test_each_part_fits_is_whole_in_its_styles_and_cannot_pass_for_a_roll(piece, undone):
    parts = DISCORD.parts(said(piece * 3_000), LINK, "en", undone=undone)
    assert max(map(units, parts)) <= 2_000
    assert [LINK in each for each in parts] == [False] * (len(parts) - 1) + [True]
    _, *rows = "\n".join(parts).splitlines()[: -2 if undone else -1]
    assert all(row.startswith("> ~~│ " if undone else "> │ ") for row in rows)
    assert all(re.sub(r"\\.", "", row).count("*") % 2 == 0 for row in rows)
    escaped = DISCORD.escape(piece.strip())
    assert re.findall(r"\\.|@\u200b|.", "".join(parts).partition("“")[2].partition("”")[0]).count(escaped) == 3_000


def test_a_post_that_may_be_struck_needs_no_more_parts_once_it_is():
    for count in range(60, 260, 7):
        lines = [message("tray.rolls", who=Name("Ada"), roll=number) for number in range(count)]
        posted = DISCORD.parts(lines, LINK, "fr", may_be_struck=True)
        assert len(DISCORD.parts(lines, LINK, "fr", undone=True)) <= len(posted)


def test_short_posts_share_a_message():
    assert packed(["a" * 1_000, "b" * 999, "c"]) == ["a" * 1_000 + "\n" + "b" * 999, "c"]


def test_with_no_link_a_post_ends_with_its_last_line():
    lines = [message("tray.rolls", who=Name("Ada"), roll=7)]
    assert DISCORD.post(lines, "", "en") == "> **Ada** rolls 7"
    assert BBCODE.post(lines, "", "en") == "[quote][b]Ada[/b] rolls 7[/quote]"
