"""The pad for real dice, as it is used without leaving the page."""

import re

import pytest

from tests.web.people import hidden_field, text_of


@pytest.fixture
def gm(table):
    table.gm.tap("dice/real", real_dice="on")
    return table.gm


def give(person, pad, **faces):
    return person.tap("dice", **{name: hidden_field(pad, name) for name in ("digest", "held", "roll")}, **faces)


def rows(pad):
    return len(re.findall('class="chips faces"', pad.content.decode()))


@pytest.mark.parametrize(
    ("formula", "count"), [("1d20", 1), ("2d6", 2), ("12d6", 12), ("1d100", 2), ("5d20", 0), ("1d30", 0)]
)
def test_each_die_of_a_throw_has_its_faces_unless_they_are_too_many(gm, formula, count):
    pad = gm.tap("do/roll", formula=formula)
    assert (pad.status_code, "HX-Redirect" in pad, rows(pad)) == (202, False, count)


@pytest.mark.parametrize(("tens", "units", "face"), [("00", 7, 7), ("40", 0, 40), ("90", 9, 99), ("00", 0, 100)])
def test_a_d100_is_read_from_two_dice(gm, tens, units, face):
    assert f"({face})" in text_of(give(gm, gm.tap("do/roll", formula="1d100"), tens0=tens, units0=units))


def test_an_exploding_die_is_asked_for_again_and_a_throw_sent_twice_counts_once(gm):
    first = gm.tap("do/roll", formula="1d6!")
    give(gm, first, face0=6)
    again = give(gm, first, face0=6)
    assert (again.status_code, again["HX-Retarget"]) == (202, "#notice")
    assert "= 8" in text_of(give(gm, again, face0=2))
    assert "= 8" in text_of(give(gm, again, face0=2))


def test_a_missing_face_keeps_the_others_and_what_is_written_comes_first(gm):
    refused = give(gm, gm.tap("do/roll", formula="2d6"), face1=5)
    assert refused.status_code == 422
    assert 'name="face1" value="5" checked' in refused.content.decode()
    assert "(1, 2)" in text_of(give(gm, refused, face1=5, faces="1 2"))


def test_giving_up_closes_the_pad(table, gm):
    before = table.entries
    assert give(gm, gm.tap("do/roll", formula="2d6"), how="give-up").content == b""
    assert table.entries == before


def test_a_pad_left_open_does_not_give_up_a_later_roll(gm):
    old = gm.tap("do/roll", formula="1d6")
    give(gm, old, face0=1)
    later = gm.tap("do/roll", formula="1d6+3")
    give(gm, old, how="give-up")
    assert "= 7" in text_of(give(gm, later, face0=4))


def test_faces_given_after_another_tab_gave_up_are_refused_in_words(gm):
    pad = gm.tap("do/roll", formula="1d6")
    give(gm, pad, how="give-up")
    late = give(gm, pad, face0=4)
    assert (late.status_code, "these faces did not count" in text_of(late)) == (422, True)


@pytest.mark.parametrize(("formula", "count"), [("1d8+2d6", 3), ("1d6!+1d6", 1), ("3d20+2d20", 3), ("1d6+1d100", 1)])
def test_the_dice_of_a_roll_come_together_if_they_are_sure_and_have_room(gm, formula, count):
    assert rows(gm.tap("do/roll", formula=formula)) == count


def test_each_face_of_a_mixed_roll_goes_to_its_own_die(gm):
    pad = gm.tap("do/roll", formula="1d8+2d6")
    assert "1d8 + 2d6" in text_of(pad)
    assert "A die has no face yet" in text_of(give(gm, pad, face1=5))
    assert give(gm, pad, faces="1 8 2").status_code == 422
    assert "= 13" in text_of(give(gm, pad, face0=8, face1=3, face2=2))
