"""The rounds in each gun. Of several of a kind, the one in hand serves until it has too few."""

from paravent.engine.model.seats import only
from paravent.engine.play.game import part_of
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Refusal


def keep_count(game: Game, shooter: Creature, key: str, spent: list[int]) -> None:
    first, *others = spent
    game.update(
        shooter,
        fired={gun: n for gun, n in (shooter.fired | {key: first}).items() if n},
        others_fired={gun: n for gun, n in (shooter.others_fired | {key: tuple(others)}).items() if any(n)},
    )


def readiest_first(game: Game, shooter: Creature, key: str, rounds: int) -> list[int]:
    """What each gun carried has left: those with enough, then those with any. Empty if shots are not counted."""
    return sorted(shooter.magazines(game.house, key), key=lambda left: (left < rounds, not left))


@part_of("cyber.firearms")
def require_rounds(game: Game, shooter: Creature, key: str, rounds: int, *, second: bool = False) -> None:
    """With `second`, of the gun in the off hand when both are of this kind."""
    guns = readiest_first(game, shooter, key, rounds)[1 if second else 0 :]
    if guns and guns[0] < rounds:
        raise Refusal("cyber.refused.rounds", weapon=game.house.title("weapons", key), needed=rounds, count=guns[0])


@part_of("cyber.firearms")
def spend_rounds(game: Game, shooter: Creature, key: str, rounds: int, *, second: bool = False) -> None:
    weapon, guns = game.house.weapons[key], readiest_first(game, shooter, key, rounds)
    if not guns:
        return
    # The main hand has already fired, and keeps its gun even if that emptied it.
    guns = shooter.magazines(game.house, key) if second else guns
    used = 1 if second else 0
    guns[used] -= rounds
    game.say(only(shooter.id), "cyber.line.rounds-left", who=shooter, weapon=weapon.title(key), count=guns[used])
    keep_count(game, shooter, key, [weapon.magazine - left for left in guns] + shooter.spent(key)[len(guns) :])


def refill(game: Game, shooter: Creature, key: str) -> None:
    """One gun, the emptiest, which is then the one in hand."""
    spent = shooter.spent(key)
    spent.remove(max(spent[: shooter.guns(key)]))
    keep_count(game, shooter, key, [0, *spent])
