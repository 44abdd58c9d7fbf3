"""Reads dice notation as people type it. docs/notation.md is the reference."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from paravent.dice.formula import (
    MAX_DICE,
    MAX_LENGTH,
    MAX_NESTING,
    BadFormula,
    Call,
    Chain,
    Constant,
    Formula,
    Node,
    Repeat,
    fewest_dice,
    simplest,
    too_many_dice,
)
from paravent.dice.pools import ambiguous_comparison, read_pool

# An operator touches its die and a comment does not: the look-behinds tell them apart.
_GRAMMAR = r"""
    start: sum COMMENT?
    ?sum: product (SIGN product)* -> chain
    ?product: signed (TIMES signed)* -> chain
    signed: SIGN* repeat
    ?repeat: atom ("@" atom)?
    atom: NUMBER -> number
        | DICE OPERATOR* -> pool
        | FUNCTION? "(" sum ")" -> call

    DICE.2: /([0-9]+ *)?d([0-9]+|%|f)/i
    OPERATOR.2: /(?<! )(k[hl]?|d[hl]|d(?=[0-9])|r[or]?|min|cs|!+|[<>=≤≥])[<>=≤≥]*((?<=[<>=≤≥])-[0-9])?[0-9]*/i
        | /(?<! )x(?! *([0-9(]|d[0-9%f]|floor|ceil))/i
    TIMES.2: /[*\/]|x(?= *([0-9(]|d[0-9%f]|floor|ceil))/i
    FUNCTION.2: /floor|ceil/i
    NUMBER: /[0-9]+([.,][0-9]+)?/
    SIGN: /[+-]/
    COMMENT: /#.*|(?<= )[^ 0-9+*\/@()<>=≤≥!.,%^-].*/
    %ignore / +/
"""

# One character for one, so that a position in the source is also one in what was typed.
_TYPOGRAPHY = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("−–—‐‑‒﹣➖", "-")
    | dict.fromkeys("×✕✖∗·⋅", "*")
    | dict.fromkeys("÷∕⁄➗", "/")
    | {"➕": "+"}
)
_SPACE = re.compile(r"[\s\u00ad\u200b\u2060\ufeff]")
_SPELLINGS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "/"}

# Taking these for trailing words would silently roll something else than what was meant.
_STRAY_NOTATION = re.compile(
    r"""
      ^\W* (d\ *[0-9]+ | d[%f] | (k[hl]?|d[hl])[0-9]+ | k[hl] | (r[or]?|min|cs)[<>=≤≥]*-?[0-9]+) (?!\w)  # 4d6 kh3
    | ^x\ * ($ | [-+]\ *[0-9(d])        # 4d6 x
    | ^\W* [0-9²³¼½¾] \S*               # 1d6 ± 1
    | [-+*/]\ * [0-9]*d[0-9%]+ (?!\w)   # 1d8 fire + 2d6
    | (?<=\ )[-+*/]\ + [0-9]+ (?!\w)    # 1d8 fire + 2
    """,
    re.IGNORECASE | re.VERBOSE,
)
_COMPARISON = re.compile(r"([<>=≤≥]+) *(-?[0-9]+)")
_COMPARED_SIDES = re.compile(r"d([0-9]+|%)(?=[a-z!])", re.IGNORECASE)
_CACHED_FACES = 200


@lru_cache(maxsize=512)
def parse(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise BadFormula("notation.too-long", limit=MAX_LENGTH)
    typed = _SPACE.sub(" ", text).strip()
    source = typed.translate(_TYPOGRAPHY)
    if not source.partition("#")[0]:
        raise BadFormula("notation.empty")
    try:
        root, *comments = cast(list[Node], _parser().parse(source).children)
    except UnexpectedInput as error:
        raise _unreadable(source, error) from None
    comment = "".join(map(str, comments))
    roll = source.removesuffix(comment)
    if not comment.startswith("#") and (stray := _STRAY_NOTATION.search(comment)):
        raise BadFormula("notation.stray", text=stray[0][:20])
    if max(accumulate({"(": 1, ")": -1}.get(c, 0) for c in roll)) > MAX_NESTING:
        raise BadFormula("notation.too-deep", limit=MAX_NESTING)
    if fewest_dice(root) > MAX_DICE:
        raise too_many_dice()
    if sum(100 if sides == "%" else int(sides) for sides in _COMPARED_SIDES.findall(roll)) > _CACHED_FACES:
        parse.cache_clear()  # it lists the faces that match, up to 75 MB of them: keep only one such formula
    return Formula(roll.strip(), root, typed[len(roll) + comment.startswith("#") :].strip())


def _unreadable(source: str, error: UnexpectedInput) -> BadFormula:
    if getattr(error, "token", None) == "":
        return BadFormula("notation.unfinished", text=source[:60])
    before, rest = source[: error.pos_in_stream].strip(), source[error.pos_in_stream :]
    if (comparison := _COMPARISON.match(rest)) and re.fullmatch(r"[0-9]*[dD][0-9]+", before):
        return ambiguous_comparison(before, *comparison.groups())
    return BadFormula("notation.unexpected", text=rest[:20])


@cache
def _parser() -> Lark:
    # Without ASCII, a dotless ı would match the i of "ceil".
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder(), g_regex_flags=re.ASCII)


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def chain(self, first: Node, *rest: Token | Node) -> Node:
        signs = [_SPELLINGS[part.lower()] for part in rest if isinstance(part, Token)]
        operands = [part for part in rest if not isinstance(part, Token)]
        return Chain(first, tuple(zip(signs, operands, strict=True))) if rest else first

    def signed(self, *parts: Token | Node) -> Node:
        *signs, operand = parts
        assert not isinstance(operand, Token)
        return Call("−", operand) if signs.count("-") % 2 else operand  # type: ignore[arg-type]

    def repeat(self, times: Node, each: Node) -> Node:
        return Repeat(times, each)

    def number(self, digits: Token) -> Node:
        return Constant(simplest(Fraction(digits.replace(",", "."))))

    def pool(self, dice: Token, *operators: Token) -> Node:
        return read_pool(dice.lower(), [operator.lower() for operator in operators])

    def call(self, *parts: Token | Node) -> Node:
        *name, argument = parts
        assert not isinstance(argument, Token)
        return Call("".join(map(str, name)).lower(), argument)
