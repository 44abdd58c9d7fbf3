"""Who goes first."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations

from paravent.dice.chance import Dice, Tray, chance
from paravent.engine.game import rule
from paravent.engine.seats import GM_ONLY, PUBLIC, Id
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.rolls import ONE_D6, tray_for
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import Sum, message


def precedence(fighter: Character, ambush: Collection[Id]) -> tuple[bool, int]:
    """The lowest goes first."""
    return fighter.id not in ambush, -fighter.reaction


@rule("epsilon.initiative")
def initiative(
    game: Game, fighters: Sequence[Character], ambush: Collection[Id], side_of: Callable[[Character], str]
) -> list[Character]:
    def tied_sides(among: Iterable[Character]) -> set[str]:
        ties = (pair for pair in combinations(among, 2) if precedence(pair[0], ambush) == precedence(pair[1], ambush))
        return {side_of(each) for a, b in ties if side_of(a) != side_of(b) for each in (a, b)}

    tied, seen_tied = tied_sides(fighters), tied_sides(fighter for fighter in fighters if not fighter.hidden)
    champions = [
        max((fighter for fighter in fighters if side_of(fighter) == side), key=lambda fighter: fighter.reaction)
        for side in dict.fromkeys(map(side_of, fighters))
        if side in tied
    ]
    # A roll for a tie with someone hidden would give them away.
    in_the_open = {champion.id for champion in champions if side_of(champion) in seen_tied}
    places = {side_of(champion): place for place, champion in enumerate(_roll_off(game, champions, in_the_open))}
    return sorted(fighters, key=lambda fighter: (precedence(fighter, ambush), places.get(side_of(fighter), 0)))


def _roll_off(game: Game, champions: list[Character], in_the_open: set[Id]) -> list[Character]:
    if len(champions) < 2:
        return champions
    trays = tuple(tray_for(champion, message("epsilon.die.initiative")) for champion in champions)
    ranks = ranking_dice(game.dice, trays)
    for champion, tray in zip(champions, trays, strict=True):
        audience = PUBLIC if champion.id in in_the_open else GM_ONLY
        game.say(audience, "epsilon.line.rolls-off", who=champion, roll=Sum.of(*tray.terms))
    equals = ([c for c, its in zip(champions, ranks, strict=True) if its == rank] for rank in sorted(set(ranks)))
    return [champion for group in equals for champion in _roll_off(game, group, in_the_open)]


@chance
def ranking_dice(dice: Dice, trays: tuple[Tray, ...]) -> tuple[int, ...]:
    """For each roller, how many rolled higher."""
    faces = [dice.roll(ONE_D6, tray) for tray in trays]
    return tuple(sum(other > face for other in faces) for face in faces)
