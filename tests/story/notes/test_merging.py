"""Two people who edit at once lose nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.story.notes.merging import merge, merge_text, with_text
from paravent.story.passages import separate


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
    ],
)
def test_changes_to_three_lines(theirs, ours, merged, clashes):
    texts = (each.replace(" ", "\n") for each in ("a b c", theirs, ours))
    assert merge_text(*texts) == (merged.replace(" ", "\n"), clashes)


def test_a_passage_stays_behind_the_line_that_it_followed():
    body = separate("a\nb\n:::mj\nS\n:::\nc")
    assert with_text(body, "new\na\nB\nc\nd").with_marks() == "new\na\nB\n:::mj\nS\n:::\nc\nd"
    assert with_text(body, "").with_marks() == ":::mj\nS\n:::"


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
