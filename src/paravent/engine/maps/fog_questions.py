"""What the entities of a map ask of the fog of war, which is worked out from them and so cannot be imported by them."""

from typing import Any, Protocol, cast

from paravent.engine.model.seats import Audience, Id, Seat
from paravent.engine.play.game import Game


class FogQuestions(Protocol):
    def map_known_to(self, battle_map: Any) -> Audience: ...

    def creature_known_to(self, token: Any) -> Audience: ...

    def knows_square(self, seat: Seat, token: Any) -> bool: ...

    def known_map(self, seat: Seat, map_id: Id, *, with_lights: bool = False) -> Any: ...

    def known_door(self, seat: Seat, door: Any) -> Any: ...


def fog_of(game: Game[Any]) -> FogQuestions:
    """A `System` names the class that answers."""
    fog: FogQuestions = game.derived(cast(Any, game.system).fog_of_war)
    return fog
