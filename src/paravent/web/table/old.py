"""TEMPORARY: goes once every game draws offers."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from paravent.engine.model.base import Data
from paravent.engine.model.fields import describe
from paravent.engine.model.views import CharacterView
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import FightView
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import refusal_of
from paravent.text.message import Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import chances
from paravent.web.table.buttons import Button as Button
from paravent.web.table.buttons import dangers_in_words
from paravent.web.table.buttons import signed as signed
from paravent.web.table.scene import scene as typed_scene


def fighters(visit: Visit, fight: Data) -> list[Data]:
    return [view for id in fight["order"] if (view := visit.view.old_get(id))]


def are_allies(one: Data, other: Data) -> bool:
    return bool((one["side"] or one["npc"]) == (other["side"] or other["npc"]))


def is_down(visit: Visit, id: str) -> bool:
    return bool((view := visit.view.get(CharacterView, id)) and view.down)


def fight_title(visit: Visit, fight: Data) -> str:
    return words(view.title) if (view := visit.view.get(FightView, fight["id"])) else ""


def scene(visit: Visit, playable: Any = bool, likely: Any = bool) -> Any:
    found = typed_scene(visit, CharacterView, playable, likely)
    return found.fight, found.cast, found.actor, found.choices, found.context


def cause(visit: Visit, action: Action) -> str:
    """Why it is not allowed now, if it is not."""
    refusal = refusal_of(visit.system, visit.view.game.ledger, action, Occasion(visit.view.seat))
    return words(refusal.message) if refusal else ""


def link(visit: Visit, do: str, **fields: Any) -> Button:
    return Button(visit.system.commands[do].title(), visit.url("do", do, **fields))


def tap(visit: Visit, do: str, label: Value = "", **fields: Any) -> Button:
    given = {name: value for name, value in fields.items() if value is not False}
    id = "-".join([do, *(str(value) for value in given.values() if isinstance(value, str | int))])
    kind = visit.system.commands[do]
    peril = dangers_in_words(visit.offer(kind, **given)) if kind.passes_time else ""
    return Button(label or kind.title(), visit.url("do", do), json.dumps(given), id, peril=peril)


def allowed(
    visit: Visit, do: str, text: Value = "", note: str = "", *, odds: bool = False, **fields: Any
) -> list[Button]:
    """One tap, or nothing where the rules would refuse it."""
    action = visit.system.commands[do].read(fields)
    if cause(visit, action):
        return []
    return [replace(tap(visit, do, text, **fields), price=note, chances=chances(visit, action) if odds else None)]


def menu(visit: Visit, names: Iterable[str], subject: str = "", **fields: Any) -> list[Button]:
    """Those that the seat may send, each with the subject in the first field that names someone."""

    def offer(do: str) -> Button:
        specs = describe(visit.system.commands[do])
        role = next((name for name in ("actor", "target", "targets") if name in specs and subject), "")
        given = {name: value for name, value in (fields | {role: subject}).items() if name in specs}
        if specs.keys() <= given.keys():
            return tap(visit, do, **given)
        return link(visit, do, **(fields | given))

    allowed = visit.view.commands()
    return [offer(do) for do in names if do in allowed]
