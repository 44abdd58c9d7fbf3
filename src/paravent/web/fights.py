"""Fights as a seat sees them."""

from paravent.engine.models import Data
from paravent.web.visit import Visit


def fighters(visit: Visit, fight: Data) -> list[Data]:
    return [view for id in fight["order"] if (view := visit.view.get(id))]


def fight_title(visit: Visit, fight: Data) -> str:
    names = [fighter["name"] for fighter in fighters(visit, fight)]
    return fight["name"] or ", ".join(names[:3]) + ("…" if len(names) > 3 else "")
