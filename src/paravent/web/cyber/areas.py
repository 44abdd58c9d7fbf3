"""Whom a grenade or a sweep would catch, said before the tap that sends it."""

from django.utils.translation import gettext as _

from paravent.systems.cyber.blasts import Explosion
from paravent.systems.cyber.grid import Square, distance
from paravent.systems.cyber.sheet import Creature
from paravent.web.pages import words
from paravent.web.visit import Visit


def area_note(visit: Visit, shooter: Creature, key: str, aim: Square) -> tuple[str, int]:
    """The weapon and who is in its area, and how many they are."""
    game = visit.view.game
    weapon, tokens = game.house.weapons[key], [each.square for each in game.find(Creature, "placed") if each.square]
    if weapon.bursts:
        origin, inside = aim, {each for each in tokens if distance(aim, each) <= weapon.radius}
    else:
        origin = shooter.square or aim
        inside = {each for each in tokens if {each.x - aim.x, each.y - aim.y} <= {0, 1} and each != shooter.square}
    # A blast catches the hidden too, whom only the game master may read of.
    caught = Explosion(weapon=key).caught(game, origin, inside)
    names = [seen["name"] for id in caught if (seen := visit.view.get(id))]
    whom = _("in the area: %(names)s") % {"names": ", ".join(names)} if names else _("nobody in sight there")
    return f"{words(game.house.title('weapons', key))} · {whom}", len(names)
