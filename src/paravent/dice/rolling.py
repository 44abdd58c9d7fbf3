"""Rolls a formula, keeping every face for the reader."""

from collections.abc import Callable, Sequence

from paravent.dice.faces import Die
from paravent.dice.formula import (
    FUNCTIONS,
    MAX_DICE,
    OPERATORS,
    BadFormula,
    Call,
    Chain,
    Constant,
    Formula,
    Node,
    Number,
    Pool,
    Repeat,
    repetitions,
    simplest,
    too_many_dice,
    written,
)
from paravent.text.message import Face, Rolled, Working

Draw = Callable[[Die, int], Sequence[Face]]

# `@` can loop without drawing a die.
_MAX_STEPS = 6 * MAX_DICE


def evaluate(formula: Formula, draw: Draw) -> tuple[Number, Working]:
    roll = _Roll(draw)
    return simplest(roll.value(formula.root)), tuple(roll.working)


def fixed_throws(formula: Formula) -> list[tuple[Die, int]]:
    """In the order in which they are drawn. There are none if a face may call for more dice."""
    throws: list[tuple[Die, int]] = []
    nodes = [formula.root]
    while nodes:
        match node := nodes.pop():
            case Pool() if not (node.explodes or node.reroll_once or node.reroll_always):
                throws += [(node.die, node.count)] if node.count else []
            case Chain():
                nodes += reversed([node.first, *(operand for _, operand in node.rest)])
            case Call():
                nodes.append(node.argument)
            case Pool() | Repeat():
                return []
    return throws


def _dropped(face: Face) -> Face:
    return Face(face.value, face.typed, dropped=True)


class _Roll:
    def __init__(self, draw: Draw) -> None:
        self.working: list[str | Rolled] = []
        self._source = draw
        self._drawn = 0
        self._steps = 0

    def value(self, node: Node) -> Number:
        self._steps += 1 + (len(node.culls) if isinstance(node, Pool) else 0)
        if self._steps > _MAX_STEPS:
            raise BadFormula("notation.too-many-repeats")
        match node:
            case Constant():
                self.working.append(written(node.value))
                return node.value
            case Pool():
                return self._pool(node)
            case Chain():
                return self._chain(node)
            case Call():
                return self._call(node)
            case Repeat():
                return self._repeat(node)

    def _chain(self, chain: Chain) -> Number:
        total = self.value(chain.first)
        for sign, operand in chain.rest:
            self.working.append(f" {sign} ")
            total = OPERATORS[sign](total, self.value(operand))
            if total.denominator.bit_length() > 4_000:
                raise BadFormula("notation.too-many-repeats")
        return total

    def _call(self, call: Call) -> Number:
        opening, closing = ("−", "") if call.function == "−" else (f"{call.function}(", ")")
        self.working.append(opening)
        argument = self.value(call.argument)
        self.working.append(closing)
        return FUNCTIONS[call.function](argument)

    def _repeat(self, repeat: Repeat) -> Number:
        times = repetitions(self.value(repeat.times))
        self.working.append(" @ (")
        total: Number = 0
        if times:
            total = self._chain(Chain(repeat.each, (("+", repeat.each),) * (times - 1)))
        self.working.append(")")
        return total

    def _pool(self, pool: Pool) -> int:
        faces: list[Face] = []
        count = pool.count
        while count:
            batch = self._rerolled(pool, count)
            faces += batch
            count = sum(face.value == pool.die.high and not face.dropped for face in batch) if pool.explodes else 0
        ranked = sorted((i for i, face in enumerate(faces) if not face.dropped), key=lambda i: -faces[i].value)
        kept = {ranked[rank] for rank in pool.kept_ranks(len(ranked))}
        shown = (face if index in kept else _dropped(face) for index, face in enumerate(faces))
        self.working.append(Rolled(pool.notation, tuple(shown)))
        return sum(pool.score(faces[index].value) for index in kept)

    def _rerolled(self, pool: Pool, count: int) -> list[Face]:
        """All the dice are thrown, then those to reroll, as at a table."""
        faces: list[Face] = []
        once, always = pool.reroll_once, pool.reroll_always
        while count:
            batch = [_dropped(f) if f.value in once or f.value in always else f for f in self._draw(pool.die, count)]
            faces += batch
            count = sum(face.dropped for face in batch)
            once = frozenset()
        return faces

    def _draw(self, die: Die, count: int) -> Sequence[Face]:
        self._drawn += count
        if self._drawn > MAX_DICE:
            raise too_many_dice()
        return self._source(die, count)
