"""A number for each ability, under the heading of its category."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from paravent.web.forms.widgets import Stock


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
