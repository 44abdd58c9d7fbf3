"""Staff import the roster from a spreadsheet, and export it, the ledger and the login codes."""

import hashlib
import re
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language

from paravent.engine.model.entities import Character
from paravent.roster.export import XLSX, Cell, roster_workbook, workbook
from paravent.roster.grids import MOST_BYTES, MOST_MEGABYTES
from paravent.roster.importing import MOST_ROWS
from paravent.roster.plan import Tally
from paravent.roster.table import Table, labels_for, read_table_for
from paravent.store.ledger.writing import once_for
from paravent.store.transfer.roster import carry_out, plan_for, unseated
from paravent.systems.extranet.views import AccountView, PaymentView
from paravent.text.message import Listing, Message, Refusal, message
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.extranet.staff.printing import logins_by_character
from paravent.web.rendering.responses import key_of, say

_KEPT_SECONDS = 2 * 3_600
_LEDGER = ("time", "payer", "payee", "amount", "reason", "memo", "staff", "payer_balance", "payee_balance", "refunded")
_CODES = ("field.name", "extranet.field.player", "extranet.screen.character.login-code", "page.link")


@gm_only
def roster(visit: Visit) -> HttpResponse:
    request = visit.request
    try:
        if "file" in request.GET:
            return _review(visit)
        if request.method == "POST":
            return _receive(visit)
    except Refusal as refusal:
        return _start(visit, 422, refusal=refusal.message)
    return _start(visit, tally=Tally.parse(request.GET.get("imported", "")))


def _start(visit: Visit, status: int = 200, **context: Any) -> HttpResponse:
    limits = message("import.page.limits", size=MOST_MEGABYTES, rows=MOST_ROWS)
    fields = Listing(tuple(labels_for(visit.view).values()))
    return visit.render("extranet/roster/start.html", status, limits=limits, fields=fields, **context)


def _receive(visit: Visit) -> HttpResponse:
    """The file waits in memory, one for each member of staff, while its columns are chosen."""
    upload = visit.request.FILES.get("file")
    if upload is None:
        raise Refusal("import.no-file")
    data = upload.read(MOST_BYTES + 1)
    token = hashlib.sha256(data).hexdigest()[:16]
    cache.set(f"roster:{visit.seat.id}", (token, upload.name, read_table_for(visit.view, data)), _KEPT_SECONDS)
    return redirect(visit.url("extranet-roster", file=token))


def _review(visit: Visit) -> HttpResponse:
    request, posted = visit.request, visit.request.POST
    token, name, table = cache.get(f"roster:{visit.seat.id}", (None, "", None))
    if token != request.GET["file"]:
        raise Refusal("import.expired")
    offered = {"", *labels_for(visit.view)}
    chosen = {column.index: posted.get(f"column-{column.index}", column.field) for column in table.columns}
    table = table.mapped({index: field for index, field in chosen.items() if field in offered})
    renamed = [int(each) for each in posted.getlist("renamed")[:MOST_ROWS] if re.fullmatch("[0-9]{1,9}", each)]
    mapping = ",".join([*(column.field for column in table.columns), *map(str, renamed)])
    # Only what was previewed is imported.
    if "confirm" not in posted or posted.get("shown") != mapping:
        return _preview(visit, name, table, renamed, mapping)

    def work() -> str:
        plan = plan_for(visit.campaign, table, renamed)
        return str(plan.tally(carry_out(visit.seat, plan)))

    try:
        tally = once_for(visit.seat, key_of(request), (token, mapping), work)
    except Refusal as refusal:
        return _preview(visit, name, table, renamed, mapping, refusal.message)
    return redirect(visit.url("extranet-roster", imported=tally))


def _preview(
    visit: Visit, name: str, table: Table, renamed: list[int], mapping: str, refusal: Message | None = None
) -> HttpResponse:
    plan = plan_for(visit.campaign, table, renamed)
    outcomes = [outcome for outcome in plan.outcomes() if isinstance(outcome.sheet, Character) or not outcome.is_new]
    columns = [(column, next(filter(None, map(column.cell, table.rows.values())), "")[:80]) for column in table.columns]
    return visit.render(
        "extranet/roster/preview.html",
        422 if refusal else 200,
        refusal=refusal,
        file=name,
        plan=plan,
        mapping=mapping,
        columns=columns,
        faulty=message("import.page.faulty", count=plan.faulty_lines),
        tally=plan.tally(len(unseated(visit.campaign, plan.characters))),
        added=[
            message("import.added", field=plan.labels[f], words=Listing(tuple(new))) for f, new in plan.added.items()
        ],
        ignored=message("import.ignored", count=len(plan.ignored), columns=Listing(tuple(plan.ignored))),
        notes=list(plan.notes()),
        groups=[
            (Message("import.page.updated"), [outcome for outcome in outcomes if not outcome.is_new]),
            (Message("import.page.created"), [outcome for outcome in outcomes if outcome.is_new]),
        ],
    )


@gm_only
def export_roster(visit: Visit) -> HttpResponse:
    return _download(visit, say("export.roster"), roster_workbook(visit.view, get_language()))


@gm_only
def export_ledger(visit: Visit) -> HttpResponse:
    title, zone = say("export.ledger"), ZoneInfo(visit.campaign.time_zone)
    header = [say(f"export.{name}") for name in _LEDGER]
    rows = [_ledger_row(payment, zone) for payment in visit.view.find(PaymentView)]
    return _download(visit, title, workbook(title, header, rows))


@gm_only
def export_codes(visit: Visit) -> HttpResponse:
    """For a mail merge: players file their orders from home, weeks before they get a card."""
    title, logins = say("extranet.screen.roster.login-codes"), logins_by_character(visit)
    header = [say(key) for key in _CODES]
    seated = [(each, login) for each in visit.by_name(AccountView) if (login := logins.get(each.id))]
    rows = [[each.name, each.player, login["code"], login["link"]] for each, login in seated]
    return _download(visit, title, workbook(title, header, rows))


def _ledger_row(payment: PaymentView, zone: ZoneInfo) -> list[Cell]:
    bank = say("export.bank")
    return [
        datetime.fromtimestamp(payment.at, zone),
        payment.payer_name or bank,
        payment.payee_name or bank,
        payment.amount,
        say(f"extranet.reason.{payment.reason}"),
        payment.memo,
        payment.staff,
        payment.payer_balance if payment.payer else None,
        payment.payee_balance if payment.payee else None,
        say("value.yes") if payment.refunded else None,
    ]


def _download(visit: Visit, title: str, data: bytes) -> HttpResponse:
    name = slugify(f"{visit.campaign.name} {title}") + ".xlsx"
    return HttpResponse(
        data, XLSX, headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    )
