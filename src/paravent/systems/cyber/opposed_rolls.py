"""One d20 against another."""

from typing import NamedTuple

from paravent.dice.chance import Dice, Tray, chance
from paravent.engine.model.seats import PUBLIC
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.pending_bonuses import use_aid_on_check
from paravent.systems.cyber.rolls import D20, MOST_REROLLS, bonuses, tell_roll, title_of, total, tray_for
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Term, Value

_LOST, _TIED = -1, -2
_WIDER_THAN_ANY_MARGIN = 1_000


class Contender(NamedTuple):
    creature: Creature
    what: Value  # the name of its roll
    terms: list[Term]
    test: str = ""  # for a check, which a friend may have aided


def checking(game: Game, creature: Creature, test: str, *extra: Term) -> Contender:
    """With a skill or an ability."""
    return Contender(creature, title_of(game, test), [*bonuses(game, creature, test), *extra], test)


def aided(game: Game, roller: Contender) -> Contender:
    aid = [use_aid_on_check(game, roller.creature, roller.test)] if roller.test else []
    return roller._replace(terms=[*roller.terms, *aid])


@chance
def _one_round(dice: Dice, lead: int, per: int, ours: Tray, theirs: Tray) -> int:
    margin = dice.roll(D20, ours) + lead - dice.roll(D20, theirs)
    if margin == lead == 0:
        return _TIED
    return margin // per if margin > 0 or (margin == 0 and lead > 0) else _LOST


@chance
def _until_settled(dice: Dice, lead: int, per: int, ours: Tray, theirs: Tray) -> int:
    """A tie goes to the higher modifier, and between equals is rolled again. `lead` is ours less theirs."""
    rounds = (_one_round(dice, lead, per, ours, theirs) for _ in range(MOST_REROLLS))
    return next((result for result in rounds if result != _TIED), _LOST)


def winning_margin(game: Game, one: Contender, other: Contender, *, per: int = 5) -> int | None:
    """How many times `per` goes into the margin by which the first wins. None if it loses."""
    one, other = aided(game, one), aided(game, other)
    ours, theirs = (tray_for(each.creature, each.what) for each in (one, other))
    result = _until_settled(game.dice, total(one.terms) - total(other.terms), per, ours, theirs)
    for our_die, their_die in zip(ours.terms, theirs.terms, strict=True):
        _tell(game, one, our_die)
        _tell(game, other, their_die)
    game.say(PUBLIC, "cyber.line.prevails", who=other.creature if result == _LOST else one.creature)
    return None if result == _LOST else result


def prevails(game: Game, one: Contender, other: Contender) -> bool:
    return winning_margin(game, one, other, per=_WIDER_THAN_ANY_MARGIN) is not None


def _tell(game: Game, roller: Contender, die: Term) -> None:
    tray = tray_for(roller.creature, roller.what)
    tray.terms.append(die)
    tell_roll(game, roller.creature, roller.what, tray, roller.terms)
