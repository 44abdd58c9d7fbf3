"""An opponent's challenge rating, and what vitality and wounds make of it."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from paravent.text.message import message

_LADDER = ("1/10", "1/8", "1/6", "1/4", "1/3", "1/2", *map(str, range(1, 100)))


def _rating(text: str) -> str:
    rating = text.replace(" ", "")
    if rating and rating not in _LADDER:
        raise ValueError(message("cyber.refused.not-a-rating", text=text))
    return rating


Rating = Annotated[str, StringConstraints(max_length=8), Field(coerce_numbers_to_str=True), AfterValidator(_rating)]


def with_wounds(rating: str, *, giant: bool) -> str:
    """A fraction goes up a step, and the largest bodies are worth 1 more."""
    if "/" in rating:
        rating = _LADDER[_LADDER.index(rating) + 1]
    if not (rating and giant):
        return rating
    return "1" if "/" in rating else str(int(rating) + 1)
