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
from paravent.dice.pools import read_pool
from paravent.text.message import Refusal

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

    DICE.2: /([0-9]+\s*)?d([0-9]+|%|f)/i
    OPERATOR.2: /(?<!\s)(k[hl]?|d[hl]|r[or]?|min|cs|!+|x(?!\s*([0-9(]|d[0-9%]))|[<>=])[<>=]*(?:(?<=[<>=])-)?[0-9]*/i
    TIMES.2: /[*\/]|x(?=\s*([0-9(]|d[0-9%]))/i
    FUNCTION.2: /floor|ceil/i
    NUMBER: /[0-9]+([.,][0-9]+)?/
    SIGN: /[+-]/
    COMMENT: /#.*|(?<=\s)[^\s0-9+*\/@()<>=!.,%^-].*/s
    %ignore /\s+/
"""

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("−–—‐‑﹣－", "-")
    | dict.fromkeys("×✕✖∗·⋅", "*")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {"÷": "/", "∕": "/", "⁄": "/", "＋": "+", "≥": ">=", "≤": "<="}
)
_SPELLINGS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "/"}

# Taking these for a comment would silently roll something else than what was meant.
_STRAY_NOTATION = re.compile(r"(d[0-9%]+|d[hl][0-9]+|k[hl]?[0-9]+|(r[or]?|min|cs)[<>=]*[0-9]+)(\W|$)", re.IGNORECASE)


@lru_cache(maxsize=512)
def parse(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise Refusal("notation.too-long", limit=MAX_LENGTH)
    source = text.translate(_TYPOGRAPHY).strip()
    if not source:
        raise Refusal("notation.empty")
    if max(accumulate((c == "(") - (c == ")") for c in source.partition("#")[0] or " ")) > MAX_NESTING:
        raise Refusal("notation.too-deep", limit=MAX_NESTING)
    try:
        root, *comments = cast(list[Node], _parser().parse(source).children)
    except UnexpectedInput as error:
        if getattr(error, "token", None) == "":
            raise Refusal("notation.unfinished", text=source[:60]) from None
        raise Refusal("notation.unexpected", text=source[error.pos_in_stream :][:20]) from None
    comment = "".join(map(str, comments))
    if _STRAY_NOTATION.match(comment):
        raise Refusal("notation.stray", text=comment.split()[0][:20])
    if fewest_dice(root) > MAX_DICE:
        raise too_many_dice()
    return Formula(source.removesuffix(comment).strip(), root, comment.removeprefix("#").strip())


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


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
