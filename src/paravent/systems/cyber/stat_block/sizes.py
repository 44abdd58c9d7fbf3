"""The nine sizes of creatures."""

from typing import Literal, NamedTuple

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]


class SizeRow(NamedTuple):
    modifier: int  # to attacks and AC
    span: int  # the side of its space, in squares
    reach: int
    eighths: int  # of its Constitution, in wound points
    per_square: int = 1  # how many of them fit in one


SIZES: dict[Size, SizeRow] = {
    "fine": SizeRow(modifier=8, span=1, reach=0, eighths=1, per_square=100),
    "diminutive": SizeRow(modifier=4, span=1, reach=0, eighths=2, per_square=25),
    "tiny": SizeRow(modifier=2, span=1, reach=0, eighths=4, per_square=4),
    "small": SizeRow(modifier=1, span=1, reach=1, eighths=8),
    "medium": SizeRow(modifier=0, span=1, reach=1, eighths=8),
    "large": SizeRow(modifier=-1, span=2, reach=2, eighths=8),
    "huge": SizeRow(modifier=-2, span=3, reach=3, eighths=16),
    "gargantuan": SizeRow(modifier=-4, span=4, reach=4, eighths=32),
    "colossal": SizeRow(modifier=-8, span=6, reach=6, eighths=64),
}


def squeezed_span(span: int) -> int:
    """Half its width at least."""
    return (span + 1) // 2


def steps_above(size: Size, other: Size = "medium") -> int:
    """Negative for a smaller one."""
    return list(SIZES).index(size) - list(SIZES).index(other)
