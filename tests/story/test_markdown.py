"""Users' Markdown runs nothing, fetches nothing, and keeps the game master's passages from players."""

import pytest

from paravent.story.markdown import mentioned, parse, plain_words, to_html
from paravent.story.passages import separate


def html(text, **options):
    return to_html(text, link={"Ada": "/ada"}.get, file={"f1": "/files/f1"}.get, **options).strip()


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [a](JaVa&#115;cript:alert(1)) <javascript:alert(1)> [a](vbscript:x)",
        "![a](data:image/png;base64,AAAA) [a](data:text/html,x) ![a](//example.org/a.png) ![a](/c/x/export)",
        "[[<img src=x>|<a href=x>]] ![<img src=x>](attachment:other) [a](attachment:../x)",
    ],
)
def test_no_markup_and_no_script_address_gets_through(text):
    assert "<" not in html(text).removeprefix("<p>").removesuffix("</p>")


def test_a_picture_of_another_host_is_only_a_link():
    assert html("![map](https://example.org/a.png)") == (
        '<p><a href="https://example.org/a.png" rel="noreferrer nofollow">map</a></p>'
    )


def test_the_caller_says_where_links_and_pictures_lead():
    assert html('[[Ada|*she*]] [[Nobody]] `[[Ada]]` ![a "b"](attachment:f1)') == (
        '<p><a href="/ada">*she*</a> Nobody <code>[[Ada]]</code> <img src="/files/f1" alt="a &quot;b&quot;"></p>'
    )


def test_a_table_has_no_inline_style():
    assert '<td class="align-right">1</td>' in html("|a|\n|-:|\n|1|")


def test_plain_words_and_mentions_leave_passages_out():
    text = "# Le **port**\n[[Ada|elle]] ![plan](attachment:f1)\n:::mj\n[[Bob]] ![x](attachment:f2)\n:::"
    assert plain_words(text) == "Le port\nelle plan"
    assert mentioned(text) == (("Ada",), ("f1",))


@pytest.mark.parametrize(
    "text", [">" * 2_000 + "a", "- " * 1_000 + "a", "![" * 300, "|a" * 200 + "\n" + "|-" * 200 + "\na" * 200]
)
def test_hostile_nesting_makes_few_tokens_and_drops_no_words(text):
    assert len(parse(text)) < 50
    assert plain_words(f"{text}\n\nThe end").endswith("The end")


@pytest.mark.parametrize(
    "passage",
    [
        ":::mj\nSECRET\n:::",
        ":::mj\nSECRET",
        "::: MJ\nSECRET\n::",
        "::gm\nSECRET",
        ":mj\nSECRET",
        ";;;mj\nSECRET",
        ": : : mj\nSECRET",
        ":::jm SECRET :::",
        "mj:::\nSECRET",
        ";" * 30 + "mj" * 4 + " SECRET",
        ":::\nSECRET\n:::",
        "!!!mj\nSECRET\n:::",
        "- a\n  - :::mj\n    SECRET\n    :::",
        "> :::mj\n> SECRET\n> :::",
        "1. SECRET :::mj SECRET",
        "```\n:::mj\nSECRET\n:::\n```",
        ":::mj\n:::mj\nSECRET\n:::\nSECRET\n:::",
        ":::mj\n```\n:::\n```\nSECRET\n:::",
    ],
)
def test_a_faulty_mark_hides_and_loses_nothing(passage):
    text = f"Before\n\n{passage}\n\nAfter"
    body = separate(text)
    assert "SECRET" not in body.text + html(text)
    assert html(text, passage_title="GM").count("SECRET") == passage.count("SECRET")
    assert separate(body.with_marks()) == body


@pytest.mark.parametrize("text", ["{}\n\nA\n\nB", "A\n\n{}\n\nB", "A\n{}\n\nB", "A\n\n{}\nB", "A\n\nB\n\n{}"])
def test_no_blank_line_tells_of_a_passage(text):
    assert separate(text.format(":::mj\nSECRET\n:::")).text == "A\n\nB"
