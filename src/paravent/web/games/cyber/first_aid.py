"""First aid for those who cannot wait: its button, or why there is none."""

from typing import NamedTuple

from paravent.systems.cyber.recovery.healing import Stabilise
from paravent.systems.cyber.views import CreatureView, PlayedView
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, cause, tap_if_allowed


class FirstAid(NamedTuple):
    offers: list[Button]
    causes: list[tuple[str, str]]  # each missing button's title, with the reason


def first_aid(visit: Visit, actor: PlayedView, others: list[CreatureView], target: str, *, may_act: bool) -> FirstAid:
    """For the target, and for each dying ally of someone who may act."""
    aid = FirstAid([], [])
    for patient in others:
        if patient.id == target or (may_act and patient.condition == "dying" and patient.id in actor.spared):
            title = say("cyber.screen.stabilise", name=patient.name)
            offer = visit.offer(Stabilise, actor=actor.id, target=patient.id)
            aid.offers.extend(tap_if_allowed(visit, offer, title, odds=True))
            if offer.refusal and patient.condition in ("dying", "stable"):
                aid.causes.append((title, cause(offer)))
    return aid
