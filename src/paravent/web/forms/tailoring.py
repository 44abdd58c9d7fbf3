"""What every tabletop game does to its generated forms."""

from collections.abc import Container
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from paravent.engine.play.fights import Fight
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.table.fights import fight_title


def keep(form: DeclaredForm, name: str, suitable: Container[str]) -> None:
    """One already named stays, as do all where none suits: the rule then says why not, which an empty list cannot."""
    widget: Any = form.fields[name].widget
    # Not the field's `value()`, which would fix its initial value for good.
    spec, named = form.specs[name], (form[name].data if form.is_bound else form.initial.get(name)) or ()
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


def offer_people(visit: Visit, form: DeclaredForm, name: str, suitable: Container[str]) -> None:
    keep(form, name, suitable)
    mark_hidden(visit, form, name)


def mark_hidden(visit: Visit, form: DeclaredForm, name: str) -> None:
    annotate(form, name, {each["id"]: _("hidden") for each in visit.characters if each.get("hidden")})


def explain_side(form: DeclaredForm) -> None:
    if "side" in form.fields:
        form.fields["side"].label = _("Side (if none, players face NPCs)")


def tick_fighters(form: DeclaredForm, usual: list[str]) -> None:
    """The form shows the rule's own default, so unticking everyone must not bring that default back unseen."""
    form.fields["fighters"].required = True
    form.initial.setdefault("fighters", usual)


def fit_fights(visit: Visit, do: str, form: DeclaredForm, *, wait_in_first: bool = True) -> None:
    """A fight keeps its own time, so a wait asks for which clock. Other forms ask only among several fights."""
    if do == "start_fight":
        form.fields["name"].label = _("Name of the fight (optional)")
    if "fight" not in form.fields:
        return
    field = form.fields["fight"]
    fights = [(fight["id"], fight_title(visit, fight)) for fight in visit.view.find(Fight, "running")]
    if do == "wait" and fights:
        field.widget = forms.Select(choices=[*fights, ("", _("Those who are not fighting"))])
        field.label = _("Time passes for")
        if wait_in_first:
            form.initial.setdefault("fight", fights[0][0])
    elif len(fights) < 2:
        field.widget = forms.HiddenInput()
