import pytest

from paravent.dice.chance import Roller, unread
from paravent.dice.faces import Die, FacesNeeded, GivenFaces
from paravent.systems.epsilon.damage import Harm, Projectile, weapon_damage


def test_the_damage_of_all_the_bullets_is_needed_at_once():
    with pytest.raises(FacesNeeded) as need:
        weapon_damage(Roller(GivenFaces.typed([3])), Harm(Projectile("2d6+1"), burst=True), unread(), unread())
    assert need.value.throws == [(Die(1, 6), 2)] * 3
