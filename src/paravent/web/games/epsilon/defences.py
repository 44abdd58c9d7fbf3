"""Whether an attack will be settled at once, or wait for its target's player."""

from collections import Counter

from django.utils.translation import gettext as _

from paravent.systems.epsilon.views import FighterView, PrerolledDefenceView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.sentences import filled


def prerolled(visit: Visit) -> Counter[str]:
    """How many defences each has left, as far as the seat is shown."""
    return Counter(defence.owner for defence in visit.view.find(PrerolledDefenceView))


def how_defended(visit: Visit, target: FighterView) -> str:
    if target.npc or not visit.view.seat.plays(target.id):
        return ""
    if prerolled(visit)[target.id]:
        return _("%(name)s has rolled a defence ahead: the attack is settled at once.") % target.shown
    return "" if target.rolled_for else filled(_("The attack will wait for %(name)s to roll a defence."), target.shown)
