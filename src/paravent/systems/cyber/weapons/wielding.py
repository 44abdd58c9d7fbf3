"""What a creature has in its hands, and what makes it let go."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.weapons.magazines import set_aside


def wield(game: Game, bearer: Creature, *keys: str) -> None:
    if game.get(Creature, bearer.id).held != keys:
        game.update(bearer, held=keys)


def let_go(game: Game, id: Id) -> None:
    """What is held is what was last used, or else the first weapon carried. An implant cannot fall."""
    bearer = game.get(Creature, id)
    carried = bearer.carried
    falling = [key for key in bearer.held or carried[:1] if key in carried]
    for key in falling:
        set_aside(game, bearer, key)
    if falling:
        game.update(bearer, dropped=(*bearer.lying, *falling), dropped_at=bearer.at, held=("fists",))
        game.say(PUBLIC, "cyber.line.drops", who=bearer, things=[game.house.title("weapons", key) for key in falling])
