"""Whether an attack will be settled at once, or wait for its target's player."""

from collections import Counter

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.epsilon.defence import PrerolledDefence
from paravent.web.auth.visit import Visit
from paravent.web.rendering.sentences import filled


def prerolled(visit: Visit) -> Counter[str]:
    """How many defences each has left, as far as the seat is shown."""
    return Counter(defence["owner"] for defence in visit.view.find(PrerolledDefence))


def how_defended(visit: Visit, target: Data) -> str:
    if target["npc"] or not visit.view.seat.plays(target["id"]):
        return ""
    if prerolled(visit)[target["id"]]:
        return _("%(name)s has rolled a defence ahead: the attack is settled at once.") % target
    return "" if target["rolled_for"] else filled(_("The attack will wait for %(name)s to roll a defence."), target)
