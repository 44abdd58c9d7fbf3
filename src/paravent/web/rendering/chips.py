"""Choices made by tapping a chip. They travel in the query, so that a live update keeps them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from paravent.text.message import Value


@dataclass(frozen=True)
class Chip:
    value: str
    label: Value
    note: str = ""
    on: bool = False


@dataclass(frozen=True)
class Choice:
    name: str
    label: Value
    chips: Sequence[Chip]
    chosen: str


def choose(query: QueryDict, name: str, label: Value, chips: Sequence[Chip], usual: str = "") -> Choice:
    """One that is no longer on offer gives way to the usual one."""
    asked = query.get(name)
    return Choice(name, label, chips, asked if asked and any(chip.value == asked for chip in chips) else usual)
