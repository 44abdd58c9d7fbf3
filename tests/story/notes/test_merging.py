"""Two people who edit at once lose nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.story.notes.merging import both_versions_with_passages, merge, with_text
from paravent.story.passages import separate
from paravent.text.merging import merge_text


@pytest.mark.parametrize(
    ("theirs", "ours", "merged", "clashes"),
    [
        ("A b c", "a B c", "A B c", []),
        ("a b c d", "a b c e", "a b c d e", []),
        ("a b c d", "a b c d e", "a b c d e", []),
        ("b c", "a b", "b", []),
        ("a X c", "a X c d", "a X c d", []),
        ("a X c", "a Y c", "a X Y c", ["X"]),
        ("a c", "a Y c", "a Y c", ["Y"]),
        ("a X c", "a Y b c", "a Y X c", []),
        ("a X Y c", "a Y c", "a X Y c", ["X"]),
        ("a b c e", "a b c d e", "a b c d e", []),
        ("a b c Suspects Ada", "a b c Allies Ada", "a b c Suspects Ada Allies Ada", []),
        ("a b c ``` x ```", "a b c ``` y ```", "a b c ``` x ``` ``` y ```", []),
    ],
)
def test_changes_to_three_lines(theirs, ours, merged, clashes):
    texts = (each.replace(" ", "\n") for each in ("a b c", theirs, ours))
    assert merge_text(*texts) == (merged.replace(" ", "\n"), clashes)


def test_a_passage_stays_behind_the_line_that_it_followed():
    body = separate("a\nb\n:::mj\nS\n:::\nc")
    assert with_text(body, "new\na\nB\nc\nd").with_marks() == "new\na\nB\n:::mj\nS\n:::\nc\nd"
    assert with_text(body, "").with_marks() == ":::mj\nS\n:::"


def test_a_second_passage_keeps_its_marks_when_a_stored_text_is_merged():
    base = "A\n:::mj\nS\n:::\nB"
    mine = f"{base}\n:::mj\nT\n:::".replace("\n", "\r\n")
    assert both_versions_with_passages(base, f"Z\n{base}", mine) == f"Z\n{base}\n:::mj\nT\n:::"


def test_a_line_added_to_the_open_text_stays_out_of_a_passage_written_meanwhile():
    assert both_versions_with_passages("A", "A\n:::mj\nS", "A\nB") == "A\n:::mj\nS\n:::\nB"


def _texts(side):
    lines = st.sampled_from(
        ["a", "b", "c", "", f"{side}1", f"{side}2", f":::mj\nSECRET-{side}\n:::", ":::mj\nSECRET\n:::"]
    )
    return st.lists(lines, max_size=8).map("\n".join).map(separate)


@settings(max_examples=60)
@given(_texts("base"), _texts("their"), _texts("our"))
def test_every_new_line_is_kept_and_no_secret_comes_out(base, theirs, ours):
    merged = merge(base, theirs, ours).body
    written = {line for body in (theirs, ours) for line in body.with_marks().split("\n")}
    assert {line for line in written if "their" in line or "our" in line} <= set(merged.with_marks().split("\n"))
    assert "SECRET" not in merged.text
