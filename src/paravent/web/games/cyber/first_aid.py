"""First aid for those who cannot wait: its button, or why there is none."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.cyber.recovery.healing import Stabilise
from paravent.web.auth.visit import Visit
from paravent.web.rendering.sentences import filled
from paravent.web.table.old import Button, allowed, are_allies, cause


class FirstAid(NamedTuple):
    offers: list[Button]
    causes: list[tuple[str, str]]  # each missing button's title, with the reason


def first_aid(visit: Visit, actor: Data, others: list[Data], target: str, *, may_act: bool) -> FirstAid:
    """For the target, and for each dying ally of someone who may act."""
    aid = FirstAid([], [])
    for patient in others:
        urgent = may_act and patient["condition"] == "dying" and are_allies(actor, patient)
        if not (urgent or patient["id"] == target):
            continue
        title, pair = filled(_("Stabilise %(name)s"), patient), {"actor": actor["id"], "target": patient["id"]}
        if offers := allowed(visit, "stabilise", title, odds=True, **pair):
            aid.offers.extend(offers)
        elif patient["condition"] in ("dying", "stable"):
            aid.causes.append((title, cause(visit, Stabilise.read(pair))))
    return aid
