"""From one ship's turn to the next, until one side is left."""

from paravent.engine.model.seats import Id
from paravent.engine.play.game import rule
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.space.ships import Ship, SpaceFight

_AT_REST = {"acted": (), "actions_left": 0, "moved": False, "cleared": False}


@rule("extranet.ship-actions")
def begin_turn(game: Game, fight: SpaceFight, ship: Ship) -> None:
    _rest(game, fight.turn)
    actions = max(game.house.actions_per_turn - ship.actions_lost, 0)
    game.update(ship, **_AT_REST | {"actions_left": actions, "actions_lost": 0, "evading": False})
    fight = game.update(fight, turn=ship.id, turn_since=game.occasion.wall)
    game.say(fight.audience(game), "extranet.line.ship-turn", ship=ship, round=fight.round, count=actions)


def next_turn(game: Game, fight: SpaceFight) -> None:
    flying = [ship for ship in fight.ships(game) if not ship.destroyed]
    later = [ship for ship in flying if fight.place(ship.id) > fight.place(fight.turn)]
    begin_turn(game, game.update(fight, round=fight.round + (not later)), (later or flying)[0])


def stop_turns(game: Game, fight: SpaceFight) -> SpaceFight:
    _rest(game, fight.turn)
    return game.update(fight, turn="", turn_since=0)


def _rest(game: Game, id: Id) -> None:
    if ship := game.lookup(Ship, id):
        game.update(ship, **_AT_REST)


def reassess(game: Game, fight: SpaceFight | None) -> None:
    """A ship has been destroyed, has come or gone, or has changed sides."""
    if fight is None:
        return
    flying = [ship for ship in fight.ships(game) if not ship.destroyed]
    decided = len({ship.camp for ship in flying}) < 2
    if decided and not fight.decided:
        stop_turns(game, game.update(fight, decided=True))
        game.say(fight.audience(game), "extranet.line.last-flying", ships=flying)
    elif fight.decided and not decided:
        next_turn(game, game.update(fight, decided=False, round=fight.round + 1))
    elif fight.turn and fight.turn not in [ship.id for ship in flying]:
        next_turn(game, fight)
