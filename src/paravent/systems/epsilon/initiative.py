"""Who goes first."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations

from paravent.dice.chance import Dice, Tray, chance
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id
from paravent.engine.play.game import rule
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.rolls import ONE_D6, tray_for
from paravent.systems.epsilon.sheet import Character
from paravent.text.message import Sum, Term, message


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

    seen = [fighter for fighter in fighters if not fighter.hidden]
    tied, seen_tied = tied_sides(fighters), tied_sides(seen)

    def champion_of(side: str) -> Character:
        """Whoever rolls in the open must be someone whom the players can see."""
        members = (each for each in (seen if side in seen_tied else fighters) if side_of(each) == side)
        return max(members, key=lambda each: each.reaction)

    champions = [champion_of(side) for side in dict.fromkeys(map(side_of, fighters)) if side in tied]
    in_the_open = {champion.id for champion in champions if side_of(champion) in seen_tied}
    places = {side_of(champion): place for place, champion in enumerate(_roll_off(game, champions, in_the_open))}
    return sorted(fighters, key=lambda fighter: (precedence(fighter, ambush), places.get(side_of(fighter), 0)))


def _roll_off(game: Game, champions: list[Character], in_the_open: set[Id]) -> list[Character]:
    trays = tuple(tray_for(champion, message("epsilon.die.initiative")) for champion in champions)
    order = order_dice(game.dice, trays)
    _tell_roll_off(game, [(each, tray.terms) for each, tray in zip(champions, trays, strict=True)], in_the_open)
    return [champions[index] for index in order]


def _tell_roll_off(game: Game, rollers: list[tuple[Character, list[Term]]], in_the_open: set[Id]) -> None:
    """Each roller comes with the dice still to tell. A roll made only against someone hidden would give them away."""
    rollers = [(champion, dice) for champion, dice in rollers if dice]
    seen = in_the_open.intersection(champion.id for champion, _ in rollers)
    for champion, dice in rollers:
        audience = PUBLIC if champion.id in seen and len(seen) > 1 else GM_ONLY
        game.say(audience, "epsilon.line.rolls-off", who=champion, roll=Sum.of(dice[0]))
    for face in sorted({dice[0].amount for _, dice in rollers}, reverse=True):
        _tell_roll_off(game, [(each, dice[1:]) for each, dice in rollers if dice[0].amount == face], in_the_open)


@chance
def order_dice(dice: Dice, trays: tuple[Tray, ...]) -> tuple[int, ...]:
    """The rollers' indexes, best first. Those who tie roll again among themselves."""
    if len(trays) < 2:
        return tuple(range(len(trays)))
    ranks = deciding_dice(dice, trays)
    equals = ([index for index, its in enumerate(ranks) if its == rank] for rank in sorted(set(ranks)))
    return tuple(group[place] for group in equals for place in order_dice(dice, tuple(trays[i] for i in group)))


@chance
def deciding_dice(dice: Dice, trays: tuple[Tray, ...]) -> tuple[int, ...]:
    """Rolls until the dice are not all alike."""
    while not any(ranks := ranking_dice(dice, trays)):
        pass
    return ranks


@chance
def ranking_dice(dice: Dice, trays: tuple[Tray, ...]) -> tuple[int, ...]:
    """For each roller, how many rolled higher."""
    faces = [dice.roll(ONE_D6, tray) for tray in trays]
    return tuple(sum(other > face for other in faces) for face in faces)
