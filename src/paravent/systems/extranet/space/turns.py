"""A ship's turn counts once it is played, and is closed in one way, whatever ends it."""

from paravent.engine.model.seats import Id
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.space.damage_and_shields import recharge
from paravent.systems.extranet.space.ships import Ship, SpaceFight


def play_turn(game: Game, id: Id) -> None:
    """It moves, acts or passes. Until then, its evasion holds, and its lost actions are still to be lost."""
    if not (ship := game.get(Ship, id)).played:
        game.update(ship, played=True, actions_lost=0, evading=False)


def close_turn(game: Game, fight: SpaceFight) -> None:
    """A turn that was played ends with the roll for the shield. One that was not has none."""
    for ship in (each for each in fight.ships(game) if each.played):
        game.update(ship, played=False)
        if not ship.destroyed:
            recharge(game, ship)
