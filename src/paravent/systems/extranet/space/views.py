"""What the screens read of ships and their fights."""

from paravent.engine.model.seats import Id, Seat
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.play.fights import FightView
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.space.crew import actions_in_hand, steers
from paravent.systems.extranet.space.geometry import Pose, Surface
from paravent.systems.extranet.space.movement import free_turn
from paravent.systems.extranet.space.ships import Ship, SpaceFight


class ShipView(View, of=Ship):
    name: str
    hit: tuple[Surface, ...]
    pose: Pose | None
    actions_left: int
    camp: Derived[str] = Derived(lambda game, ship: ship.camp, Knowledge.SIGHT)
    actions = Derived(actions_in_hand, Knowledge.SIGHT)


class OwnShipView(ShipView):
    aboard: Derived[tuple[Id, ...]] = Derived(lambda game, ship: ship.aboard)
    steers = Derived(steers)
    reach: Derived[int] = Derived(lambda game, ship: game.house.ship_reach)
    free_turn = Derived(free_turn)
    usual_free_turn: Derived[int] = Derived(lambda game, ship: game.house.free_turn)


class SpaceFightView(FightView, of=SpaceFight):
    decided: bool
    actions_per_turn: Derived[int] = Derived(lambda game, fight: game.house.actions_per_turn, Knowledge.SIGHT)


def spectators(viewpoint: Viewpoint, fight: SpaceFightView) -> Viewpoint:
    """They know only what every ship in the fight does."""
    game = unfiltered(viewpoint)
    return Viewpoint(game.system, game.ledger, Seat(characters=frozenset([fight.id])), game.occasion.wall)
