"""Fits the generated forms to the moment: the right abilities, the usual choices, those who are there."""

from django import forms
from django.utils.translation import gettext as _

from paravent.engine.fights import Fight
from paravent.web.fights import fight_title
from paravent.web.forms import DeclaredForm
from paravent.web.visit import Visit

_INVESTIGATIVE = ("investigate", "fact_finding", "chase_investigation", "tactical_help")
_GENERAL = ("test", "demand_test", "piggyback", "cooperate", "contest", "surprise", "heat_test")


def fit_form(visit: Visit, do: str, form: DeclaredForm) -> None:
    for name, spec in form.specs.items():
        if spec.shape in ("choice", "row") and not spec.many and spec.default:
            form.initial.setdefault(name, spec.default)
    if do in (*_INVESTIGATIVE, *_GENERAL):
        _offer_abilities(visit, form, general=do in _GENERAL)
    if "fight" in form.fields:
        _offer_fights(visit, do, form)
    if do == "start_fight":
        # With nobody ticked the rule takes everyone, hidden NPCs included: the form says who instead.
        form.fields["fighters"].required = True
        in_the_open = [each["id"] for each in visit.characters if each["condition"] != "dead" and not each["hidden"]]
        form.initial.setdefault("fighters", in_the_open)
    if do == "explosion":
        form.initial.setdefault("zones", dict.fromkeys(visit.request.GET.getlist("targets"), "damage"))


def _offer_abilities(visit: Visit, form: DeclaredForm, *, general: bool) -> None:
    abilities = visit.view.game.house.abilities
    for name in form.fields.keys() & {"ability", "target_ability"}:
        widget = form.fields[name].widget
        widget.choices = [(key, text) for key, text in widget.choices if not key or abilities[key].general is general]


def _offer_fights(visit: Visit, do: str, form: DeclaredForm) -> None:
    fights = [(fight["id"], fight_title(visit, fight)) for fight in visit.view.find(Fight, "running")]
    if do == "wait" and fights:
        form.fields["fight"].widget = forms.Select(choices=[*fights, ("", _("Those who are not fighting"))])
        form.fields["fight"].label = _("Time passes for")
    elif len(fights) < 2:
        form.fields["fight"].widget = forms.HiddenInput()
