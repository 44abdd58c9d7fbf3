"""Where the campaign stands: in an event, in a downtime, or between the two."""

from typing import Literal

from paravent.engine.model.entities import Entity
from paravent.engine.model.visibility import Seen
from paravent.systems.extranet.house import Game
from paravent.text.message import Refusal

CALENDAR_ID = "calendar"

Phase = Literal["between", "event", "downtime", "closed"]  # closed: the orders are in, and not yet published


class Calendar(Entity):
    kind = "calendar"
    public = True
    bears_on_odds = True

    phase: Seen[Phase] = "between"
    event: Seen[int] = 0  # how many have opened
    period: Seen[int] = 0  # likewise, of downtimes


def calendar(game: Game) -> Calendar:
    return game.lookup(Calendar, CALENDAR_ID) or Calendar(id=CALENDAR_ID)


def require_phase(game: Game, phase: Phase) -> Calendar:
    current = calendar(game)
    if current.phase != phase:
        raise Refusal(f"extranet.refused.not-{phase}")
    return current
