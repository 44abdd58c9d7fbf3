"""How much a map, and a campaign, may hold."""

from collections.abc import Sequence
from typing import Any

from paravent.engine.maps.actions import refusal
from paravent.engine.play.game import Game
from paravent.maps.segments import MOST_DOORS, MOST_LENGTH, MOST_LIGHTS, MOST_SEGMENTS, Segment, total_length

MOST = {"maps": 100, "walls": MOST_SEGMENTS, "wall-squares": MOST_LENGTH, "doors": MOST_DOORS, "lights": MOST_LIGHTS}


def require_within_limit(game: Game[Any], things: str, number: float) -> None:
    if number > MOST[things]:
        raise refusal(game, f"map.refused.too-many-{things}", limit=MOST[things])


def require_walls_within_limits(game: Game[Any], walls_and_windows: Sequence[Segment]) -> None:
    require_within_limit(game, "walls", len(walls_and_windows))
    require_within_limit(game, "wall-squares", total_length(walls_and_windows))
