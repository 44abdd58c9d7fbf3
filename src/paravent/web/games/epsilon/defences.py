"""Whether an attack will be settled at once, or wait for its target's player."""

from collections import Counter

from paravent.systems.epsilon.views import FighterView, PrerolledDefenceView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say


def prerolled(visit: Visit) -> Counter[str]:
    """How many defences each has left, as far as the seat is shown."""
    return Counter(defence.owner for defence in visit.view.find(PrerolledDefenceView))


def how_defended(visit: Visit, target: FighterView) -> str:
    if target.npc or not visit.view.seat.plays(target.id):
        return ""
    if prerolled(visit)[target.id]:
        return say("epsilon.screen.defence-ready", name=target.name)
    return "" if target.rolled_for else say("epsilon.screen.defence-awaited", name=target.name)
