import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.text.message import Face, Name, Rolled, Sum, message
from paravent.text.posts import BBCODE, DISCORD

LINK = "https://table.example.org/e/abc"
ROLL = Sum.shown((Rolled("2d6kh1", (Face(2, dropped=True), Face(5))),), "5")
LINE = message("tray.rolls", who=Name("Ada"), roll=ROLL)

TRICKS = [
    *("[/quote]", "[url=x]", "<b>", "&#91;", "&lt;", "@everyone", "<@123>", "<#1>", "https://x.org", "www.x.org"),
    *("discord.gg/x", ":smile:", "[a](b)", "||", "```", "**", "__", "~~", "\\", "> ", "# ", "-# ", "- ", "1. "),
    *("\n", "\r", "\u2028", "\x85", "\x00", "{body}", "{}", "a", " "),
]
USERS_TEXT = st.lists(st.sampled_from(TRICKS), max_size=6).map("".join) | st.text()
LIVE = re.compile(r"@\w|://|www\.\w|\.gg/|:\w+:|&#?\w+;")


def test_bbcode():
    assert BBCODE.post([LINE], LINK, "en") == (
        f"[quote][b]Ada[/b] rolls 2d6kh1 ([strike]2[/strike], 5) = [b]5[/b]\n[url={LINK}]Check this roll[/url][/quote]"
    )


def test_discord():
    assert DISCORD.post([LINE], LINK, "en") == f"> **Ada** rolls 2d6kh1 (~~2~~, 5) = **5**\n[Check this roll](<{LINK}>)"


def test_a_link_promises_no_roll_where_there_is_none():
    assert DISCORD.post([message("absence.line.delay-lifted")], LINK, "en").endswith(f"in the journal](<{LINK}>)")


@pytest.mark.parametrize(("markup", "strike"), [(BBCODE, "strike]"), (DISCORD, "~~")])
def test_an_undone_line_is_struck_once_and_says_so(markup, strike):
    post = markup.post([LINE], LINK, "en", undone=True)
    assert post.count(strike) == 2
    assert "Undone by the GM." in post


@given(USERS_TEXT)
def test_users_text_adds_no_tag_and_no_line_to_bbcode(text):
    line, _ = BBCODE.post([message("tray.rolls", who=Name(text), roll=text)], LINK, "en").splitlines()
    ours = re.fullmatch(r"\[quote\]\[b\]([^][<>@]*)\[/b\] rolls ([^][<>@]*)", line)
    assert ours
    assert not any(map(LIVE.search, ours.groups()))


@given(USERS_TEXT)
def test_users_text_neither_formats_nor_mentions_on_discord(text):
    line, _ = DISCORD.post([message("tray.rolls", who=text, roll=text)], LINK, "en").splitlines()
    body = line.removeprefix("> ")
    unescaped = re.sub(r"\\\W|\\_", "E", body)
    assert not re.search(r"[\\*_~`|<>#\[\]-]|^ *\d+\. ", unescaped)
    assert not LIVE.search(re.sub(r"\\(.)", r"\1", body))


@pytest.mark.parametrize("markup", [BBCODE, DISCORD])
def test_ordinary_words_are_left_alone(markup):
    words = "Léna & Max : « à l’aide ! » (vite)"
    assert words in markup.post([message("tray.rolls", who=words, roll=1)], LINK, "fr")
