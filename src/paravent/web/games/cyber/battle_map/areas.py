"""What a grenade or a sweep would cover, and at what risk to each, said before the tap that sends it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.maps.squares import Square
from paravent.systems.cyber.battle_map.area_shapes import squares_hit
from paravent.systems.cyber.combat.area_attacks import Autofire, Throw
from paravent.systems.cyber.sheet import Creature
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.old import Button, are_allies, cause, tap


class Area(NamedTuple):
    do: str
    offer: Button
    squares: frozenset[Square]
    risks: list[tuple[str, Chances]]  # each victim's own, since counting them together would multiply the outcomes
    allies: str  # the names of those whom it would catch, with the shooter's own


def areas(visit: Visit, actor: Data, aim: Square) -> Iterator[Area]:
    game = visit.view.game
    shooter = game.get(Creature, actor["id"])
    for key in shooter.weapons(game.house):
        weapon = game.house.weapons[key]
        order = (Throw if weapon.bursts else Autofire)(actor=shooter.id, weapon=key, at=aim.name)
        if not (weapon.bursts or weapon.automatic) or cause(visit, order):
            continue
        # A blast catches the hidden too, whom only the game master may read of.
        victims = [seen for id in order.caught(game, weapon, aim, shooter) if (seen := visit.view.old_get(id))]
        names = ", ".join(each["name"] for each in victims)
        whom = _("in the area: %(names)s") % {"names": names} if names else _("nobody in sight there")
        offer = tap(visit, order.do, actor=shooter.id, weapon=key, at=aim.name)
        yield Area(
            order.do,
            replace(offer, price=f"{words(weapon.title(key))} · {whom}"),
            squares_hit(game, weapon, aim, shooter.square),
            list(_risks(visit, order, victims)) if weapon.category != "pulse" else [],
            ", ".join(each["name"] for each in victims if are_allies(actor, each)),
        )


def _risks(visit: Visit, order: Throw | Autofire, victims: list[Data]) -> Iterator[tuple[str, Chances]]:
    for victim in victims:
        if odds := chances(visit, order.model_copy(update={"odds_for": victim["id"]})):
            yield victim["name"], odds
