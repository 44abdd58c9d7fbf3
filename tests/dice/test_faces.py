from random import Random

import pytest

from paravent.dice.faces import BadFaces, DiceRequest, Die, FacesNeeded, GivenFaces, RandomFaces, read_faces
from paravent.text.message import Face, message

D6 = Die(1, 6)
ATTACK = message("attack")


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
