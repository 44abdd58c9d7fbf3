"""TEMPORARY: goes once every game draws offers."""

from collections.abc import Container
from typing import Any

from django import forms

from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.rendering.responses import say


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
    setattr(widget, attribute, [("", say("page.form.choose") if spec.required else "—"), *kept] if blank else kept)


def annotate(form: DeclaredForm, name: str, notes: dict[str, str]) -> None:
    widget: Any = form.fields[name].widget
    attribute = "choices" if hasattr(widget, "choices") else "options"
    offered = getattr(widget, attribute)
    setattr(widget, attribute, [(key, f"{text} ({notes[key]})" if key in notes else text) for key, text in offered])


def offer_people(visit: Visit, form: DeclaredForm, name: str, suitable: Container[str]) -> None:
    keep(form, name, suitable)
