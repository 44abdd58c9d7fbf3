"""The form of a sheet: a number for each ability, under the heading of its category."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from paravent.engine.model.base import label
from paravent.systems.gumshoe.house import Ability, House
from paravent.systems.gumshoe.sheet import BODY
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.widgets import Stock
from paravent.web.rendering.responses import words

_CATEGORIES = get_args(Ability.model_fields["category"].annotation)


class GroupedStock(Stock):
    unfolded = False

    def __init__(self, groups: Mapping[str, Sequence[tuple[str, str]]], attrs: dict[str, Any]) -> None:
        super().__init__([option for options in groups.values() for option in options])
        self.groups, self.attrs = groups, attrs

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        """Past the first, a category in which nothing is filled in starts folded."""
        filled = {key for key, number in (value or {}).items() if number}
        parts = (
            (
                "open" if self.unfolded or not place or filled & dict(options).keys() else "",
                title,
                Stock(options).render(name, value, self.attrs | {"id": f"id_{name}_{place}"}),
            )
            for place, (title, options) in enumerate(self.groups.items())
        )
        return format_html_join("", '<details class="category stock" {}><summary>{}</summary>{}</details>', parts)


def fit_sheet(visit: Visit, form: DeclaredForm) -> None:
    for name in form.specs.keys() & {"ratings", "pools"}:
        _group(visit, form, name)


def _group(visit: Visit, form: DeclaredForm, name: str) -> None:
    abilities, field = visit.view.house(House).abilities, form.fields[name]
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
