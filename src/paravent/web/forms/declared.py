"""The web form of any declaration. It only converts what was typed: the engine does the checking."""

import json
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, cast

from django import forms
from django.http import QueryDict

from paravent.engine.builtin.edit_conflicts import EditConflict, both_versions
from paravent.engine.builtin.field_display import display
from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Sheet
from paravent.engine.model.fields import FieldSpec, Mark
from paravent.text.message import Refusal, message
from paravent.web.auth.visit import Visit
from paravent.web.forms.controls import Options, control
from paravent.web.rendering.responses import words


class _Decoder(json.JSONDecoder):
    def decode(self, s: str, *args: Any) -> Any:
        """Django expects no other error, but a huge number or a deep nesting raises its own."""
        try:
            return super().decode(s)
        except (ValueError, RecursionError) as error:
            raise json.JSONDecodeError(str(error), s, 0) from None


class DeclaredForm(forms.Form):
    """With `stored`, it edits those values, and gives back only what the person changed."""

    preamble = ""  # a sentence above the fields
    page_title = ""  # in place of the usual one
    back = ""  # the page that it belongs to, if its link names none
    leads_to: Callable[[], str] | None = None  # once it is carried out, the page of what it made
    has_odds = True
    unfolded = False  # its rare fields are in sight
    folded: Container[str] = ()  # long fields, shown by their name alone while they are empty

    def __init__(
        self,
        visit: Visit,
        model: type[Model],
        specs: Iterable[FieldSpec],
        data: QueryDict | None = None,
        *,
        initial: Mapping[str, Any] | None = None,
        stored: Mapping[str, Any] | None = None,
        groups: Sequence[Sequence[str]] = (),
        people: Callable[[], Options] | None = None,  # in a live-action game, in place of all whom the seat knows
    ) -> None:
        self.specs = {spec.name: spec for spec in specs if visit.seat.is_gm or Mark.GM not in spec.marks}
        self._visit, self._model, self._groups = visit, model, groups
        shown = {name: value for name, value in (stored or {}).items() if name in self.specs}
        super().__init__(data, initial={**(initial or {}), **shown}, label_suffix="")
        for spec in self.specs.values():
            field = self.fields[spec.name] = control(visit, model, spec, people)
            field.label, field.required = words(model.label(spec.name)), False
            if spec.required and not (spec.many or spec.shape == "flag"):
                field.widget.attrs["required"] = True
        if stored is not None:
            self.fields["as_shown"] = forms.JSONField(
                initial=shown, decoder=_Decoder, widget=forms.HiddenInput, required=False
            )

    def values(self) -> Data:
        """Raises the first fault as a refusal, which the form already shows beside its field."""
        if not self.is_valid():
            name, causes = next(iter(self.errors.items()))
            raise Refusal("input.field", field=str(self.fields[name].label or name), cause=str(causes[0])).about(name)
        given = {name: self.cleaned_data[name] for name in self.specs}
        given = {
            name: value.replace("\r\n", "\n") if isinstance(value, str) else value for name, value in given.items()
        }
        shown = self.cleaned_data.get("as_shown")
        if isinstance(shown, dict):
            return {name: value for name, value in given.items() if name not in shown or value != shown[name]}
        return {name: value for name, value in given.items() if value not in (None, "")}

    def seen(self) -> Data:
        """The fields that the person changed, as the form first showed them."""
        shown = self.cleaned_data.get("as_shown")
        return {name: shown[name] for name in self.values() if name in shown} if isinstance(shown, dict) else {}

    def show(self, refusal: Refusal) -> None:
        if isinstance(refusal, EditConflict) and self.is_valid():
            self._show_conflict(refusal)
        elif self.is_valid():
            field = self.fields.get(refusal.field)
            beside = field is not None and not field.widget.is_hidden
            cause = (
                refusal.message.values["cause"] if beside and refusal.message.key == "input.field" else refusal.message
            )
            self.add_error(refusal.field if beside else None, words(cause))
        for name in self.errors.keys() & self.fields.keys():
            self.fields[name].widget.attrs["autofocus"] = True  # on a phone, it may be several screens down

    def _show_conflict(self, conflict: EditConflict) -> None:
        """Nobody's work is dropped unseen. Sent again as it now stands, the form goes through."""
        name, spec, shown = conflict.field, self.specs[conflict.field], self.cleaned_data["as_shown"]
        self.data = data = cast(QueryDict, self.data).copy()
        data["as_shown"] = json.dumps(shown | {name: conflict.current})
        if Mark.LONG in spec.marks:
            data[name] = both_versions(str(shown[name]), conflict.current, self.values()[name])
            cause = message("input.both-versions")
        else:
            theirs = display(self._visit.view.game, self._model, spec, conflict.current)
            cause = message("input.now-holds", value=theirs)
        self.add_error(name, words(cause))

    def narrow(self, name: str, kept: Container[str]) -> None:
        """Offers only these of a field's choices."""
        widget = self.fields[name].widget
        widget.choices = [(value, title) for value, title in widget.choices if not value or value in kept]

    def drop(self, *names: str) -> None:
        for name in self.specs.keys() & names:
            del self.specs[name], self.fields[name]

    def ticked_first(self, name: str) -> None:
        """In a list that scrolls, they would be out of sight."""
        widget, ticked = self.fields[name].widget, self.initial.get(name, ())
        widget.choices = sorted(widget.choices, key=lambda choice: choice[0] not in ticked)

    def target_name(self) -> str:
        """The name of the sheet that it acts on, where no field in sight says so."""
        unsaid = "target" in self.fields and self["target"].is_hidden
        sheet = self._visit.view.get(self["target"].value() or "", Sheet) if unsaid else None
        return str(sheet["name"]) if sheet else ""

    def sections(self) -> list[list[forms.BoundField]]:
        usual = [name for name, spec in self.specs.items() if Mark.RARE not in spec.marks and not self[name].is_hidden]
        return [[self[name] for name in group] for group in grouped(usual, self._groups)]

    def rare(self) -> list[forms.BoundField]:
        return [self[name] for name, spec in self.specs.items() if Mark.RARE in spec.marks]


def prefilled(specs: Iterable[FieldSpec], query: QueryDict) -> Data:
    given = (spec for spec in specs if spec.name in query and not (spec.counted or spec.shape == "scores"))
    return {spec.name: query.getlist(spec.name) if spec.many else query[spec.name] for spec in given}


def grouped(names: Sequence[str], groups: Sequence[Sequence[str]]) -> list[list[str]]:
    rest = [name for name in names if not any(name in group for group in groups)]
    return [kept for group in (*groups, rest) if (kept := [name for name in group if name in names])]
