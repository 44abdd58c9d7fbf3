from random import Random

import pytest

from paravent.dice.chance import Roller, Tray
from paravent.dice.faces import BadFaces, DiceRequest, Die, FacesNeeded, GivenFaces, KeptFaces, RandomFaces, read_faces
from paravent.dice.notation import parse
from paravent.text.message import Face, message

D6 = Die(1, 6)
ATTACK, DAMAGE = message("attack"), message("damage")


@pytest.mark.parametrize(("text", "faces"), [("4,5", [4, 5]), (" 4 ; 5, 6", [4, 5, 6]), ("−1 0", [-1, 0]), ("", [])])
def test_faces_are_read_as_people_type_them(text, faces):
    assert read_faces(text) == faces


@pytest.mark.parametrize("text", ["4.5", "six", "-", "--1", "²", "9" * 5_000], ids=lambda text: text[:5])
def test_what_is_no_face_is_refused(text):
    with pytest.raises(BadFaces):
        read_faces(text)


@pytest.mark.parametrize("die", [D6, Die(-1, 1)])
def test_random_faces_cover_the_die_and_no_more(die):
    assert {face.value for face in RandomFaces(Random(0)).draw(DiceRequest(ATTACK), die, 200)} == set(die.faces)


def test_typed_faces_that_run_out_name_the_dice_still_needed():
    with pytest.raises(FacesNeeded) as needed:
        GivenFaces.typed([4]).draw(DiceRequest(ATTACK), D6, 3)
    assert (needed.value.request.purpose, needed.value.die, needed.value.count) == (ATTACK, D6, 2)


def test_only_typed_faces_are_marked():
    faces = GivenFaces([Face(4, typed=True)], then=GivenFaces([Face(2)]))
    assert faces.draw(DiceRequest(ATTACK), D6, 2) == [Face(4, typed=True), Face(2)]


def test_kept_faces_return_to_their_own_roll_once():
    first = Roller(GivenFaces.typed([1, 2, 6]))
    first.roll(parse("2d6"), Tray(ATTACK))
    first.roll(parse("1d6"), Tray(DAMAGE))
    again = Roller(KeptFaces(first.throws, then=GivenFaces.typed([3, 5])))
    assert again.roll(parse("2d6"), Tray(DAMAGE)) == 6 + 3
    assert again.faces(2, D6, Tray(ATTACK)) == (1, 2)
    assert again.roll(parse("1d6"), Tray(DAMAGE)) == 5
