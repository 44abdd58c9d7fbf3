"""Soul, counted in tenths, and the Fêlures that its loss opens."""

from paravent.engine.combat.rounds import reassess
from paravent.engine.model.seats import PUBLIC, Id, only
from paravent.engine.play.game import rule
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import in_tenths


def tenths(amount: float) -> int:
    return round(amount * 10)


@rule("cyber.soul")
def lose_soul(game: Game, id: Id, lost: int) -> None:
    """A threshold is crossed on reaching it."""
    creature, house = game.get(Creature, id), game.house
    old = tenths(creature.soul)
    new, step = max(old - lost, 0), tenths(house.crack_every)
    cracks = sum(new <= threshold < old for threshold in range(tenths(house.full_soul) - step, 0, -step))
    creature = game.update(creature, soul=new / 10, cracks=min(creature.cracks + cracks, 999))
    game.say(only(id), "cyber.line.soul", who=creature, old=in_tenths(old / 10), new=in_tenths(new / 10))
    if cracks:
        game.say(only(id), "cyber.line.cracks", who=creature, count=cracks)
    if old and not new:
        game.say(PUBLIC, "cyber.line.void", who=creature)
        reassess(game, id)
