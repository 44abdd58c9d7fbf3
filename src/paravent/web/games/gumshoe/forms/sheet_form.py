"""Fits the form of a sheet: abilities by category, and no field that means nothing for this character."""

from collections.abc import Mapping
from typing import Any, get_args

from django.utils.translation import gettext as _

from paravent.engine.model.base import label
from paravent.systems.gumshoe.house import Ability
from paravent.systems.gumshoe.sheet import BODY, Character, Obsession
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.games.gumshoe.forms.widgets import GroupedStock
from paravent.web.rendering.responses import words

_CATEGORIES = get_args(Ability.model_fields["category"].annotation)


def fit_sheet(visit: Visit, form: DeclaredForm) -> None:
    if "npc" in form.initial and "name" not in form.initial:
        if "npc" in form.specs and not form.initial["npc"]:
            form.page_title = _("New agent")
        form.drop("pools")  # they start full
        form.initial.setdefault("ratings", dict(Character.model_validate({"id": "new", "name": "?"}).ratings))
    form.folded = ("devices", "ailments", "dormant")
    for name in form.specs.keys() & {"ratings", "pools"}:
        _group(visit, form, name)
    if "npc" in form.initial:
        for name in _meaningless(form.initial):
            # What is filled in stays in sight, so that it can be cleared.
            if name in form.specs and form.initial.get(name, form.specs[name].default) == form.specs[name].default:
                form.drop(name)


def _meaningless(sheet: Mapping[str, Any]) -> list[str]:
    held = {*sheet.get("ailments", ()), *sheet.get("dormant", ())}
    useful = {
        "open_sheet alertness chooses_spends": sheet["npc"],
        "speciality drive background experience hunted": not sheet["npc"],
        "addiction_level": "addiction" in held,
        "fixation": held & {"addiction", *get_args(Obsession)},
        "second_drive": "amnesia" in held,
    }
    return [name for names, applies in useful.items() if not applies for name in names.split()]


def _group(visit: Visit, form: DeclaredForm, name: str) -> None:
    abilities, field = visit.view.game.house.abilities, form.fields[name]
    widget: Any = field.widget
    # Only a rated ability has a pool.
    rated = form.initial.get("ratings", abilities) if name == "pools" else abilities
    options = sorted(widget.options, key=lambda option: option[0] not in BODY)
    groups = {
        words(label(Ability, "category", category)): [
            (key, text) for key, text in options if key in rated and abilities[key].category == category
        ]
        for category in _CATEGORIES
    }
    field.widget = GroupedStock({title: group for title, group in groups.items() if group}, widget.attrs)
    field.widget.unfolded = not form.initial.get("npc")  # an NPC seldom investigates
