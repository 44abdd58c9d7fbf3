"""Buttons for actions. The rules themselves say whether one is allowed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from paravent.engine.model.fields import describe
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import refusal_of
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.time_warnings import peril_of


@dataclass(frozen=True)
class Offer:
    """With `values`, a tap sends it; without, it leads to its form."""

    label: Value
    url: str
    values: str = ""  # JSON, as the form would send it
    id: str = ""
    price: str = ""
    chances: Chances | None = None
    peril: str = ""  # who may die in the time that it passes


def cause(visit: Visit, action: Action) -> str:
    """Why it is not allowed now, if it is not."""
    refusal = refusal_of(visit.system, visit.view.game.ledger, action, Occasion(visit.view.seat))
    return words(refusal.message) if refusal else ""


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def link(visit: Visit, do: str, **fields: Any) -> Offer:
    return Offer(visit.system.commands[do].title(), visit.url("do", do, **fields))


def tap(visit: Visit, do: str, label: Value = "", **fields: Any) -> Offer:
    given = {name: value for name, value in fields.items() if value is not False}
    id = "-".join([do, *(str(value) for value in given.values() if isinstance(value, str | int))])
    kind = visit.system.commands[do]
    peril = peril_of(visit, kind.read(given)) if kind.passes_time else ""
    return Offer(label or kind.title(), visit.url("do", do), json.dumps(given), id, peril=peril)


def allowed(
    visit: Visit, do: str, text: Value = "", note: str = "", *, odds: bool = False, **fields: Any
) -> list[Offer]:
    """One tap, or nothing where the rules would refuse it."""
    action = visit.system.commands[do].read(fields)
    if cause(visit, action):
        return []
    return [replace(tap(visit, do, text, **fields), price=note, chances=chances(visit, action) if odds else None)]


def menu(visit: Visit, names: Iterable[str], subject: str = "", **fields: Any) -> list[Offer]:
    """Those that the seat may send, each with the subject in the first field that names someone."""

    def offer(do: str) -> Offer:
        specs = describe(visit.system.commands[do])
        role = next((name for name in ("actor", "target", "targets") if name in specs and subject), "")
        given = {name: value for name, value in (fields | {role: subject}).items() if name in specs}
        if specs.keys() <= given.keys():
            return tap(visit, do, **given)
        return link(visit, do, **(fields | given))

    allowed = visit.view.commands()
    return [offer(do) for do in names if do in allowed]
