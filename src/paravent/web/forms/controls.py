"""The form control of a declared field, with the choices that the seat may be offered."""

from collections.abc import Callable, Iterable

from django import forms
from django.utils.translation import gettext as _

from paravent.engine.model.base import Model, label
from paravent.engine.model.fields import FieldSpec, Mark
from paravent.engine.play.fights import Fight
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit
from paravent.web.forms import long_lists
from paravent.web.forms.widgets import NumbersField, Picks, ScoresField, StockField, SuggestedField
from paravent.web.rendering.responses import is_partial, words
from paravent.web.table.fights import fight_title

Options = list[tuple[str, str]]


def control(visit: Visit, model: type[Model], spec: FieldSpec, people: Callable[[], Options] | None) -> forms.Field:
    in_a_crowd = visit.system.live_action and spec.target == "character" and spec.shape == "entity"
    return _person(visit, spec, people) if in_a_crowd and not spec.counted else _field(visit, model, spec)


class _Choice(forms.CharField):
    """A choice that has gone since the page was shown is for the engine to refuse, in its own words."""

    def __init__(self, options: Options, spec: FieldSpec, widget: type[forms.Select] = forms.Select) -> None:
        blank = [] if spec.required and len(options) == 1 else [("", _("Choose…") if spec.required else "—")]
        super().__init__(widget=widget(choices=[*blank, *options]))


def _person(visit: Visit, spec: FieldSpec, people: Callable[[], Options] | None) -> forms.Field:
    """Among thousands, who are not even read for a form sent from its page: that one is never drawn again."""
    sent = visit.request.method == "POST" and is_partial(visit.request)
    options = [] if sent else people() if people else _sheet_options(visit, spec)
    if spec.many:
        return forms.Field(widget=long_lists.CheckboxSelectMultiple(choices=options))
    return _Choice(options, spec, long_lists.Select)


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
            return SuggestedField(_suggestions(visit, spec.target))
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
    return sorted(options, key=lambda option: (alphabetical(option[1]), option))
