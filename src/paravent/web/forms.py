"""The web form of any declaration. It only converts what was typed: the engine does the checking."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from paravent.engine.fields import FieldSpec, Mark
from paravent.engine.fights import Fight
from paravent.engine.models import Data, Model, label
from paravent.text.matching import fold
from paravent.text.message import Refusal
from paravent.web.fights import fight_title
from paravent.web.menus import Menu, Ticks
from paravent.web.pages import is_partial, words
from paravent.web.visit import Visit
from paravent.web.widgets import NumbersField, Picks, ScoresField, StockField, Suggested

Options = list[tuple[str, str]]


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
        self._groups = groups
        shown = {name: value for name, value in (stored or {}).items() if name in self.specs}
        super().__init__(data, initial={**(initial or {}), **shown}, label_suffix="")
        for spec in self.specs.values():
            in_a_crowd = visit.system.live_action and spec.target == "character" and spec.shape == "entity"
            field = _person(visit, spec, people) if in_a_crowd and not spec.counted else _field(visit, model, spec)
            self.fields[spec.name] = field
            field.label, field.required = words(model.label(spec.name)), False
            if spec.required and not (spec.many or spec.shape == "flag"):
                field.widget.attrs["required"] = True
        if stored is not None:
            self.fields["as_shown"] = forms.JSONField(initial=shown, widget=forms.HiddenInput, required=False)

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

    def show(self, refusal: Refusal) -> None:
        if self.is_valid():
            field = self.fields.get(refusal.field)
            beside = field is not None and not field.widget.is_hidden
            cause = (
                refusal.message.values["cause"] if beside and refusal.message.key == "input.field" else refusal.message
            )
            self.add_error(refusal.field if beside else None, words(cause))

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


class _Choice(forms.CharField):
    """A choice that has gone since the page was shown is for the engine to refuse, in its own words."""

    def __init__(self, options: Options, spec: FieldSpec, widget: type[forms.Select] = forms.Select) -> None:
        blank = [] if spec.required and len(options) == 1 else [("", _("Choose…") if spec.required else "—")]
        super().__init__(widget=widget(choices=[*blank, *options]))


def _person(visit: Visit, spec: FieldSpec, people: Callable[[], Options] | None) -> forms.Field:
    """Among thousands, who are not even read for a form sent from its page: that one is never drawn again."""
    sent = visit.request.method == "POST" and is_partial(visit.request)
    options = [] if sent else people() if people else _sheet_options(visit, spec)
    return forms.Field(widget=Ticks(choices=options)) if spec.many else _Choice(options, spec, Menu)


def _field(visit: Visit, model: type[Model], spec: FieldSpec) -> forms.Field:
    match spec.shape:
        case "flag":
            return forms.BooleanField(initial=spec.default)
        case "number" if spec.many:
            return NumbersField()
        case "number":
            bounds = {"min": spec.low, "max": spec.high, "placeholder": spec.default}
            bounds["inputmode"] = "numeric" if spec.low is not None and spec.low >= 0 else None
            return forms.IntegerField(widget=forms.NumberInput({k: v for k, v in bounds.items() if v is not None}))
        case "tenths":
            return forms.FloatField(widget=forms.NumberInput({"step": "0.1", "min": 0, "placeholder": spec.default}))
        case "scores":
            return ScoresField(_suggestions(visit, spec.target))
        case "text" if spec.target:
            return forms.CharField(widget=Suggested(_suggestions(visit, spec.target)))
        case "text" if Mark.LONG in spec.marks:
            return forms.CharField(widget=forms.Textarea({"rows": 3, "maxlength": spec.length or False}))
        case "text":
            return forms.CharField(widget=forms.TextInput({"maxlength": spec.length or False, "autocomplete": "off"}))
    options = _options(visit, model, spec)
    if options is None:
        return forms.CharField(widget=forms.HiddenInput)
    if spec.counted:
        return StockField(options, _choices(model, spec), spec)
    if not spec.many:
        return _Choice(options, spec)
    return forms.Field(widget=Picks(options) if spec.shape == "row" else forms.CheckboxSelectMultiple(choices=options))


def _options(visit: Visit, model: type[Model], spec: FieldSpec) -> Options | None:
    if spec.shape == "choice":
        return _choices(model, spec)
    if spec.shape == "row":
        return row_options(visit, spec.target)
    if spec.target == "fight":
        return [(fight["id"], fight_title(visit, fight)) for fight in visit.view.find(Fight, "running")]
    return _sheet_options(visit, spec) if spec.target in visit.system.sheets else None


def _sheet_options(visit: Visit, spec: FieldSpec) -> Options:
    sheets = visit.view.find(visit.system.sheets[spec.target])
    offered = (sheet for sheet in sheets if spec.name != "actor" or visit.view.seat.plays(sheet["id"]))
    return _sorted((sheet["id"], sheet["name"]) for sheet in offered)


def _choices(model: type[Model], spec: FieldSpec) -> Options:
    return [(choice, words(label(model, spec.name, choice))) for choice in spec.choices if choice]


def row_options(visit: Visit, table: str) -> Options:
    house = visit.view.game.house
    keys = house.rows(table) if visit.view.seat.reads(house.audience) else visit.screens.rows(visit, table)
    return _sorted((key, words(house.title(table, key))) for key in keys)


def _suggestions(visit: Visit, vocabulary: str) -> Options:
    """The game's own words, and those on the sheets that this seat can read."""
    known = set(visit.system.vocabularies.get(vocabulary, ()))
    for character in visit.characters:
        used = character.get(vocabulary) or ()
        known.update([used] if isinstance(used, str) else used)
    return _sorted((word, words(visit.system.word(vocabulary, word))) for word in known)


def _sorted(options: Iterable[tuple[str, str]]) -> Options:
    return sorted(options, key=lambda option: (fold(option[1]), option))
