from paravent.dice.chance import Roller, Tray
from paravent.dice.faces import Die, GivenFaces
from paravent.dice.kept import KeptFaces, with_unused
from paravent.dice.notation import parse
from paravent.text.message import Name, message

D6 = parse("1d6")
ATTACK, DAMAGE = message("attack"), message("damage")


def thrown(*rolls):
    """Each roll is a tray with its face."""
    roller = Roller(GivenFaces.typed(face for _, face in rolls))
    for tray, _ in rolls:
        roller.roll(D6, tray)
    return roller.throws


def again(throws, *trays, new=()):
    roller = Roller(KeptFaces(throws, then=GivenFaces.typed(new)))
    return [roller.roll(D6, tray) for tray in trays]


def test_kept_faces_return_to_their_own_roll_once():
    first = Roller(GivenFaces.typed([1, 2, 6]))
    first.roll(parse("2d6"), Tray(ATTACK))
    first.roll(D6, Tray(DAMAGE))
    roller = Roller(KeptFaces(first.throws, then=GivenFaces.typed([3, 5])))
    assert roller.roll(parse("2d6"), Tray(DAMAGE)) == 6 + 3
    assert roller.faces(2, Die(1, 6), Tray(ATTACK)) == (1, 2)
    assert roller.roll(D6, Tray(DAMAGE)) == 5


def save(name, owner):
    return Tray(message("save", who=Name(name)), owner=owner)


def test_a_face_follows_its_owner_and_not_their_name():
    throws = thrown((save("Ada", "a"), 1), (save("Bob", "b"), 2))
    assert again(throws, save("Zoé", "z"), save("Ada", "b"), save("Bob", "a"), new=[6]) == [6, 2, 1]


def test_a_face_follows_its_subject_and_not_its_place():
    one, two, three = (Tray(DAMAGE, owner="a", subject=victim) for victim in "123")
    assert again(thrown((one, 1), (two, 2)), three, two, new=[6]) == [6, 2]


def test_faces_stored_with_no_owner_are_found_by_their_purpose():
    throws = thrown((save("Ada", ""), 1), (save("Bob", ""), 2))
    assert again(throws, save("Bob", "b"), save("Ada", "a")) == [2, 1]


def test_a_die_that_a_replay_had_no_use_for_is_kept_for_the_next():
    first, second = thrown((Tray(ATTACK), 5), (Tray(DAMAGE), 3)), thrown((Tray(ATTACK), 4))
    assert again(with_unused(second, first), Tray(ATTACK), Tray(DAMAGE), Tray(ATTACK), new=[6]) == [4, 3, 6]


def test_a_replay_on_fewer_dice_keeps_the_others_for_the_next():
    first = Roller(GivenFaces.typed([2, 5]))
    first.roll(parse("2d6"), Tray(DAMAGE))
    third = Roller(KeptFaces(with_unused(thrown((Tray(DAMAGE), 2)), first.throws), then=GivenFaces.typed([1])))
    assert third.faces(2, Die(1, 6), Tray(DAMAGE)) == (2, 5)


def test_a_face_stored_with_no_owner_serves_once_however_often_it_is_replayed():
    stored, replay = thrown((save("Ada", ""), 1)), thrown((save("Ada", "a"), 1))
    assert again(with_unused(replay, stored), save("Ada", "a"), save("Bob", "b"), new=[6]) == [1, 6]
