"""What fear and confusion make of a turn as it begins."""

from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.game import part_of
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.rolls import rolled
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import forbids

_CONFUSION = {10: "attacks-source", 20: "acts", 50: "babbles", 70: "flees", 100: "attacks-nearest"}  # up to, on a d100


@part_of("cyber.conditions")
def roll_urge(game: Game, fighter: Creature) -> str:
    die = rolled(game, fighter, "1d100", "confusion")
    return next(urge for highest, urge in _CONFUSION.items() if die <= highest)


@part_of("cyber.conditions")
def compel(game: Game, fighter: Creature, urge: str) -> bool:
    """Tells what it must do, and returns whether it gets its turn. Only the confused have an `urge`."""
    if urge:
        game.say(PUBLIC, f"cyber.line.confused.{urge}", who=fighter)
        if urge == "babbles":
            return False
    if forbids(fighter.states, "approach"):
        game.say(PUBLIC, "cyber.line.must-flee", who=fighter)
    return True
