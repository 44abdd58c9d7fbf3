"""The exact distribution of a formula."""

from functools import lru_cache

from paravent.dice.distribution import Budget, Distribution
from paravent.dice.formula import (
    FUNCTIONS,
    MAX_DICE,
    OPERATORS,
    Call,
    Chain,
    Constant,
    Formula,
    Node,
    Pool,
    Repeat,
    fewest_dice,
    repetitions,
    too_many_dice,
)

CUT = 10**12  # exploding dice are followed until less than 1 / CUT is left
STEPS = 4_000_000


@lru_cache(maxsize=64)
def distribution(formula: Formula, steps: int = STEPS) -> Distribution:
    return _count(formula.root, Budget(steps))


def _count(node: Node, budget: Budget) -> Distribution:
    match node:
        case Constant():
            return Distribution.certain(node.value)
        case Pool():
            return _pool(node, budget)
        case Chain():
            total = _count(node.first, budget)
            for sign, operand in node.rest:
                other = _count(operand, budget)
                budget.spend(25 * len(total.weights) * len(other.weights) if sign == "/" else 0)
                total = total.combine(other, OPERATORS[sign], budget)
            return total
        case Call():
            argument = _count(node.argument, budget)
            budget.spend(len(argument.weights) * argument.cost)
            return argument.map(FUNCTIONS[node.function])
        case Repeat():
            return _repeat(node, budget)


def _repeat(repeat: Repeat, budget: Budget) -> Distribution:
    times = _count(repeat.times, budget).map(repetitions)
    if max(times.weights) * fewest_dice(repeat.each) > MAX_DICE:
        raise too_many_dice()
    each = _count(repeat.each, budget)
    parts = [(each.times(int(count), budget), weight) for count, weight in times.weights.items()]
    return Distribution.mixture(parts, times.denominator, budget)


def _pool(pool: Pool, budget: Budget) -> Distribution:
    budget.spend(4 * len(pool.die.faces))
    die = _after_rerolls(pool)
    if not (pool.explodes and pool.die.high in die.weights and pool.count):
        return _kept(pool, die, pool.kept_ranks(pool.count), budget)
    # However it explodes, a pool ends as some top faces above `count` dice that show another.
    top = die.weights[pool.die.high]
    others = Distribution({face: w for face, w in die.weights.items() if face != pool.die.high}, die.denominator - top)
    shares = _explosions(pool.count, top, die.denominator, budget)
    sums: dict[range, Distribution] = {}
    parts = []
    for tops, share in shares.weights.items():
        ranks = pool.kept_ranks(pool.count + int(tops))
        below = range(max(ranks.start - int(tops), 0), max(ranks.stop - int(tops), 0))
        if below not in sums:
            sums[below] = _kept(pool, others, below, budget)
        gain = (len(ranks) - len(below)) * pool.score(pool.die.high)
        parts.append((sums[below].plus(gain, budget), share))
    return Distribution.mixture(parts, shares.denominator, budget)


def _kept(pool: Pool, die: Distribution, ranks: range, budget: Budget) -> Distribution:
    if len(ranks) == pool.count:
        return die.map(lambda face: pool.score(int(face))).times(pool.count, budget)
    if ranks.stop <= pool.count - ranks.start:
        return die.ranked(pool.count, ranks, pool.score, budget)
    # Low ranks are reached sooner from the other end.
    mirrored = range(pool.count - ranks.stop, pool.count - ranks.start)
    return die.map(lambda face: -face).ranked(pool.count, mirrored, lambda face: pool.score(-face), budget)


def _after_rerolls(pool: Pool) -> Distribution:
    final = [face for face in pool.die.faces if face not in pool.reroll_always]
    if not pool.reroll_once:
        return Distribution(dict.fromkeys(final, 1), len(final))
    rerolled = len(pool.reroll_once | pool.reroll_always)
    weights = ((face, rerolled + (0 if face in pool.reroll_once else len(final))) for face in final)
    return Distribution.of(weights, len(pool.die.faces) * len(final))


def _explosions(count: int, top: int, sides: int, budget: Budget) -> Distribution:
    """How many times `count` dice explode in all: a negative binomial."""
    terms = [(sides - top) ** count]
    denominator = sides**count
    covered = terms[0]
    while (denominator - covered) * CUT >= denominator:
        budget.spend(20, denominator.bit_length())
        tops = len(terms)
        terms.append(terms[-1] * top * (count + tops - 1) // tops)
        denominator *= sides
        covered = covered * sides + terms[-1]
    return Distribution({tops: term * sides ** (len(terms) - 1 - tops) for tops, term in enumerate(terms)}, denominator)
