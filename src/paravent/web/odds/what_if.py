"""The choices of the odds page: tactics, and one change to compare with things as they are."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.actions import Action
from paravent.engine.encounters import Encounter, Tactics
from paravent.engine.entities import Sheet
from paravent.engine.fields import describe
from paravent.engine.house_edits import SetHouse
from paravent.engine.play import run_to_the_end
from paravent.engine.sheets import CloneSheet, EditSheet, RemoveSheet
from paravent.odds.drawing import Drawing
from paravent.odds.endings import Question
from paravent.text.message import Message
from paravent.web.forms import Options, row_options
from paravent.web.pages import words
from paravent.web.visit import Visit

_SPENDS = [(str(points), str(points)) for points in range(7)]


def _select(label: str, options: Options, *, blank: bool = True) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[*[("", "—")] * blank, *options], required=False)


class TacticsForm(forms.Form):
    def __init__(self, kind: type[Encounter], query: QueryDict) -> None:
        super().__init__(query, label_suffix="", prefix="tactic")
        for name in kind.choices:
            if name == "fire":
                fires = [(fire, words(Message(f"odds.tactic.{fire}"))) for fire in describe(Tactics)[name].choices]
                self.fields[name] = _select(_("Fire"), fires, blank=False)
            else:
                label = _("Points a round: %(who)s") % {"who": words(kind.label(name))}
                self.fields[name] = _select(label, _SPENDS, blank=False)

    def tactics(self) -> Tactics:
        self.is_valid()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        return Tactics.read({name: int(value) if value.isdigit() else value for name, value in chosen.items()})


class WhatIfForm(forms.Form):
    def __init__(self, visit: Visit, encounter: Encounter, query: QueryDict) -> None:
        super().__init__(query, label_suffix="", prefix="if")
        self._encounter, self._house = encounter, visit.view.game.house
        cast = [(each.id, each.name) for each in encounter.cast]
        self.fields["more"] = _select(_("One more like"), cast)
        if encounter.cast_field:
            self.fields["less"] = _select(_("Without"), cast)
        if encounter.arms_field:
            table = describe(type(encounter.cast[0]))[encounter.arms_field].target
            self.fields["armed"] = _select(_("Rearm"), cast)
            self.fields["arm"] = _select(_("with"), row_options(visit, table))
        flags = [name for name, spec in self._house.settings().items() if spec.shape == "flag"]
        if flags:
            self.fields["flip"] = _select(_("House rule"), [(name, self._flipped(name)) for name in flags])

    def _flipped(self, name: str) -> str:
        sentence = _("off: %(rule)s") if getattr(self._house, name) else _("on: %(rule)s")
        return sentence % {"rule": words(self._house.label(name))}

    @property
    def chosen(self) -> dict[str, str]:
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        whole = "armed" in given and "arm" in given
        return {name: value for name, value in given.items() if whole or name not in ("armed", "arm")}

    def in_words(self) -> str:
        def part(name: str, value: str) -> str:
            field: Any = self.fields[name]
            return f"{field.label} {dict(field.choices)[value]}"

        parts = {name: part(name, value) for name, value in self.chosen.items()}
        if "arm" in parts:
            parts["armed"] += f" {parts.pop('arm')}"
        return " · ".join(parts.values())

    def varied(self, question: Question) -> Question:
        """Raises the refusal of a change that the rules do not allow."""
        game, encounter, chosen = question.game({}, Drawing()), self._encounter, self.chosen
        for edit in self._edits(game):
            run_to_the_end(game, edit)
        model = type(encounter.cast[0])
        added = [game.find(model)[-1].id] if "more" in chosen else []
        question = replace(question, worlds=[(game.changes, 1.0)])
        if isinstance(question.subject, Action) and encounter.cast_field:
            cast = (*(each.id for each in encounter.cast), *added)
            named = {name: value for name, value in question.subject if name in describe(type(question.subject))}
            named |= {encounter.cast_field: cast}
            kept = {name: _without(value, chosen.get("less")) for name, value in named.items()}
            return replace(question, subject=question.subject.read(kept))
        return replace(question, newcomers=tuple(added))

    def _edits(self, game: Any) -> Iterator[Action]:
        chosen, field = self.chosen, self._encounter.arms_field
        if "flip" in chosen:
            yield SetHouse(values={chosen["flip"]: not getattr(self._house, chosen["flip"])})
        if "armed" in chosen:
            held = list(getattr(game.get(Sheet, chosen["armed"]), field))
            if held[:1] != [chosen["arm"]]:
                yield EditSheet(target=chosen["armed"], values={field: [chosen["arm"], *held]})
        if "more" in chosen:
            yield CloneSheet(target=chosen["more"])
        if "less" in chosen:
            yield RemoveSheet(target=chosen["less"])


def _without(value: Any, id: str | None) -> Any:
    return tuple(each for each in value if each != id) if isinstance(value, tuple) else value
