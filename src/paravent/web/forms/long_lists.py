"""Long lists of names. Django draws each choice through templates, which takes a second for a few thousand.

These keep the names of Django's widgets, from which a field takes its CSS class.
"""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


class Select(forms.Select):
    is_partial = False  # see name_lists.py

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = "".join(
            f'<option value="{escape(id)}"{" selected" if id == (value or "") else ""}>{escape(str(title))}</option>'
            for id, title in self.choices
        )
        every = flatatt(self.build_attrs(self.attrs, attrs) | {"data-partial": self.is_partial})
        return format_html('<select name="{}"{}>{}</select>', name, every, mark_safe(options))


class CheckboxSelectMultiple(forms.CheckboxSelectMultiple):
    is_partial = False

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = "".join(
            f'<div><label><input type="checkbox" name="{escape(name)}" value="{escape(id)}"'
            f"{' checked' if id in (value or ()) else ''}> {escape(str(title))}</label></div>"
            for id, title in self.choices
        )
        return format_html(
            "<div{}>{}</div>", flatatt({"id": attrs["id"], "data-partial": self.is_partial}), mark_safe(boxes)
        )
