"""What a game adds to the table. One that adds nothing still gets forms, the journal, odds and the API."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any

_GROUP = "paravent.screens"


@dataclass(frozen=True)
class Stakes:
    """Which of an action's odds are shown. Each is worded by `GAME.stake.DO.NAME`, or else by `GAME.stake.NAME`."""

    shown: Sequence[str] = ()
    risks: Sequence[str] = ()  # shown last, and only where they can happen
    worded_as: str = ""  # another action, whose wording it shares
    rests_on: str = ""  # if this field of a character involved is closed to the seat, the odds are an estimate
    if_down: Sequence[str] = ()  # in place of those shown, against someone who is already down
    victim: Sequence[str] = ("odds_for", "target")  # the fields that may name them


@dataclass(frozen=True)
class Screens:
    # In place of the table page, of its tabs, and a style sheet, for a game that is not played round a table.
    home: Callable[[Any], Any] | None = None
    tabs: str = "tabs.html"
    styles: str = ""
    # In place of the journal's page, and of the entry in a notice.
    journal: str = "journal/page.html"
    post: str = "journal/post.html"
    script: str = ""
    # The keys of lines kept out of notices, which whoever stands by may see. The journal still has them.
    discreet: Sequence[str] = ()
    # The middle of the table page: a template, and what it shows a visit.
    stage: str = ""
    stage_context: Callable[[Any], dict[str, Any]] = lambda visit: {}
    urls: Sequence[Any] = ()  # under the campaign's address
    shortcuts: Sequence[str] | None = None  # the actions offered beside the stage; by default, all the game's own
    upright_shortcuts: Sequence[str] = ()  # those of them that nobody who is down can take
    stakes: Mapping[str, Stakes] = field(default_factory=dict)
    # By action, the page to which its form leads once it is carried out, such as that of what it made.
    leads_to: Mapping[str, Callable[[Any], str]] = field(default_factory=dict)
    # By action, the fields that a link's query fills in besides those that it names.
    prefills: Mapping[str, Callable[[Any], dict[str, Any]]] = field(default_factory=dict)
    first_fields: Sequence[str] = ()  # those that open any form which has them
    fit_sheet: Callable[[Any, Any], None] = lambda visit, form: None  # gives a sheet's form controls of the game's own
    # Templates that get a `character`: their state in a few signs, and what can be done from their sheet.
    character_summary: str = ""
    character_actions: str = ""
    sheet_groups: Sequence[Sequence[str]] = ()  # a sheet's fields; those left out come last


def screen_apps() -> list[str]:
    """The package that holds a game's screens is a Django app, with its templates and static files."""
    return [entry.module.rpartition(".")[0] for entry in entry_points(group=_GROUP)]


@cache
def screens_of(system: str) -> Screens:
    screens: Screens = next((entry.load() for entry in entry_points(group=_GROUP, name=system)), Screens())
    return screens
