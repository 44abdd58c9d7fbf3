"""House rules: everyone reads them, and game masters change them."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from paravent.engine.builtin.house_edits import SetHouse, SetRow
from paravent.engine.model.base import Data
from paravent.engine.model.fields import describe
from paravent.engine.model.house import House, Row
from paravent.engine.model.seats import PUBLIC
from paravent.engine.offers.offer import plain_offer
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import form_page, posted
from paravent.web.rendering.responses import words


@seated
def house(visit: Visit) -> HttpResponse:
    if not visit.view.seat.reads(visit.system.house.audience):
        raise PermissionDenied
    rules = visit.view.listed_house(House)
    values = dict(rules)
    settings = [
        (rules.label(name), visit.view.display(type(rules), spec, values[name]), values[name] != spec.default)
        for name, spec in rules.settings().items()
    ]
    tables = [_table(visit, rules, name, kind) for name, kind in rules.tables().items()]
    return visit.render("house/page.html", settings=settings, tables=tables)


def _table(visit: Visit, rules: House, name: str, kind: type[Row]) -> dict[str, Any]:
    """The fields that every row needs are columns; of the others, a row lists those that it sets."""
    specs = [spec for spec in describe(kind).values() if spec.name != "name"]
    shipped = describe(type(rules))[name].default

    def shown(key: str, row: Row) -> dict[str, Any]:
        values = {spec.name: visit.view.display(kind, spec, getattr(row, spec.name)) for spec in specs}
        traits = [spec.name for spec in specs if not spec.required and getattr(row, spec.name) != spec.default]
        return {
            "key": key,
            "title": words(row.title(key)),
            "cells": [values[spec.name] for spec in specs if spec.required],
            "traits": [(kind.label(trait), getattr(row, trait) is not True and values[trait]) for trait in traits],
            "ours": row.ours,
            "changed": row != shipped.get(key),
        }

    rows = [shown(key, row) for key, row in rules.rows(name).items()]
    rows.sort(key=lambda row: alphabetical(row["title"]))
    columns = [kind.label(spec.name) for spec in specs if spec.required]
    return {"name": name, "title": rules.label(name), "columns": columns, "rows": rows}


@gm_only
def settings(visit: Visit) -> HttpResponse:
    rules = visit.view.house(House)
    offer = plain_offer(visit.view, type(rules), rules.settings().values())
    form = DeclaredForm(visit, offer, posted(visit), stored=dict(rules))

    def save(values: Data) -> SetHouse:
        return SetHouse.read({"values": values, "seen": form.seen()})

    return form_page(visit, form, save, visit.url("house"), title=SetHouse.title(), listed=True)


@gm_only
def row(visit: Visit, table: str) -> HttpResponse:
    rules = visit.view.house(House)
    key = visit.request.GET.get("key", "")
    if table not in rules.tables() or (key and key not in rules.rows(table)):
        raise Http404
    kind, title = rules.tables()[table], rules.title(table, key) if key else rules.label(table)
    stored = dict(rules.rows(table)[key]) | {"name": words(title)} if key else None
    is_shipped = key in describe(type(rules))[table].default
    may_be_secret = rules.audience == PUBLIC and (not is_shipped or rules.rows(table)[key].secret)
    specs = [spec for spec in describe(kind).values() if may_be_secret or spec.name != "secret"]
    form = DeclaredForm(visit, plain_offer(visit.view, kind, specs), posted(visit), stored=stored)
    form.unfolded = bool(stored) and any(each.initial != form.specs[each.name].default for each in form.rare())

    def save(values: Data) -> SetRow:
        # A shipped row stores no name, though the form shows one.
        seen = {name: value for name, value in form.seen().items() if name != "name"}
        return SetRow.read({"table": table, "key": key, "values": values, "seen": seen})

    back = f"{visit.url('house')}#{table}"
    return form_page(visit, form, save, back, "house/row.html", title=title, table=table, key=key)
