"""What a game adds to the table. One that adds nothing still gets forms, the journal, odds and the API."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any

_GROUP = "paravent.screens"


@dataclass(frozen=True)
class Screens:
    # The middle of the table page: a template, and what it shows a visit.
    stage: str = "table/plain_stage.html"
    stage_context: Callable[[Any], dict[str, Any]] = lambda visit: {}
    # The actions offered beside the stage; by default, all of the game's own.
    shortcuts: Sequence[str] | None = None
    # Templates of a character's line in a list, of their actions, and of the answers to a question.
    character_summary: str = ""
    character_actions: str = ""
    answers: Mapping[str, str] = field(default_factory=dict)
    # A sheet's fields in groups; those left out come last.
    sheet_groups: Sequence[Sequence[str]] = ()


def screen_apps() -> list[str]:
    """The package that holds a game's screens is a Django app, with its templates and static files."""
    return [entry.module.rpartition(".")[0] for entry in entry_points(group=_GROUP)]


@cache
def screens_of(system: str) -> Screens:
    screens: Screens = next((entry.load() for entry in entry_points(group=_GROUP, name=system)), Screens())
    return screens
