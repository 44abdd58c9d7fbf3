"""Cuts a generated form's lists down to the people, abilities and weapons that the rules would accept."""

from collections.abc import Container
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from paravent.engine.models import Data
from paravent.systems.gumshoe.episodes import URGES
from paravent.web.forms import DeclaredForm
from paravent.web.gumshoe.candidates import candidates
from paravent.web.visit import Visit

_INVESTIGATIVE = ("investigate", "fact_finding", "chase_investigation", "tactical_help")
_EITHER = ("advance", "cover_tracks")


def keep(form: DeclaredForm, name: str, suitable: Container[str]) -> None:
    """One already named stays, as do all where none suits: the rule then says why not, which an empty list cannot."""
    widget: Any = form.fields[name].widget
    spec, named = form.specs[name], form[name].value() or ()
    attribute = "choices" if hasattr(widget, "choices") else "options"
    named = [named] if isinstance(named, str) else named
    offered = [(key, text) for key, text in getattr(widget, attribute) if key]
    kept = [(key, text) for key, text in offered if key in suitable or key in named] or offered
    blank = isinstance(widget, forms.Select) and not (len(kept) == 1 and spec.required) and not spec.default
    setattr(widget, attribute, [("", _("Choose…") if spec.required else "—"), *kept] if blank else kept)


def annotate(form: DeclaredForm, name: str, notes: dict[str, str]) -> None:
    widget: Any = form.fields[name].widget
    attribute = "choices" if hasattr(widget, "choices") else "options"
    offered = getattr(widget, attribute)
    setattr(widget, attribute, [(key, f"{text} ({notes[key]})" if key in notes else text) for key, text in offered])


def narrow_people(visit: Visit, do: str, form: DeclaredForm, actor: Data | None) -> None:
    hidden = {each["id"]: _("hidden") for each in visit.characters if each.get("hidden")}
    id, chase = actor["id"] if actor else "", visit.request.GET.get("chase", "")
    for name in [name for name, spec in form.specs.items() if spec.target == "character"]:
        settled = {"actor": id, **{key: visit.request.GET.get(key) for key in ("teammate", "driver")}}.get(name)
        keep(form, name, {settled} if settled else candidates(visit, do, name, id, chase))
        annotate(form, name, hidden)


def narrow_abilities(visit: Visit, do: str, form: DeclaredForm, actor: Data | None) -> None:
    abilities = visit.view.game.house.abilities
    general = {key for key, row in abilities.items() if row.general}
    rated = set(actor["ratings"]) if actor else set(abilities)
    for name in form.specs.keys() & {"ability", "target_ability", "abilities"}:
        if do in _INVESTIGATIVE and name == "ability":
            suitable = rated - general
        elif do == "surprise" and not visit.seat.is_gm:
            suitable = {"infiltration", "surveillance"}
        elif do in ("advance", "refresh", "progress") or form.specs[name].shape == "choice":
            suitable = set(abilities)
        else:
            suitable = (general | (rated if do in _EITHER else set())) - {"health", "obsession"}
        keep(form, name, suitable)
        if actor and name == "ability":
            annotate(form, name, {key: f"{left}/{actor['ratings'][key]}" for key, left in actor["pools"].items()})
            widget = form.fields[name].widget
            widget.choices = sorted(widget.choices, key=lambda choice: bool(choice[0]) and choice[0] not in rated)


def narrow_belongings(visit: Visit, form: DeclaredForm, actor: Data) -> None:
    weapons, gear = visit.view.game.house.weapons, actor["gear"]
    suitable = {
        "weapon": {*gear, "fists"},
        "draw": set(gear),
        "second_weapon": {key for key in gear if weapons[key].family == "pistol"},
        "urge": {urge for urge, (obsession, *_rest) in URGES.items() if obsession in actor["ailments"]},
    }
    if not visit.seat.is_gm:
        suitable["device"] = {key for key, left in actor["devices"].items() if left}
    for name in form.specs.keys() & suitable.keys():
        keep(form, name, suitable[name])
