"""The way from a viewpoint back to the whole game, for the engine, the odds and the rules. `web/` may not import it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from paravent.engine.play.game import Game
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Refusal

P = ParamSpec("P")
R = TypeVar("R")


def unfiltered(viewpoint: Viewpoint) -> Game[Any]:
    return viewpoint._game


def gm_query(function: Callable[Concatenate[Game[Any], P], R]) -> Callable[Concatenate[Viewpoint, P], R]:
    """Lets a game master's screen ask something of the whole campaign. The answer holds no entity."""

    @wraps(function)
    def asked(viewpoint: Viewpoint, /, *args: P.args, **kwargs: P.kwargs) -> R:
        if not viewpoint.seat.is_gm:
            raise Refusal("engine.gm-only")
        return function(unfiltered(viewpoint), *args, **kwargs)

    return asked
