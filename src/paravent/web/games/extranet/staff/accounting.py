"""The staff's accounts: the plots, every payment, and the evidence on a disputed one."""

from itertools import groupby
from typing import Any

from django.http import HttpResponse

from paravent.engine.model.entities import reader_key
from paravent.systems.extranet.downtime.views import ControlView, SectorView
from paravent.systems.extranet.hacking.attempts import Attempt
from paravent.systems.extranet.network.bank import SUPPLY_ID
from paravent.systems.extranet.refunds import Refund
from paravent.systems.extranet.sheets import Corporation
from paravent.systems.extranet.views import PaymentView, SupplyView
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import form_page, posted
from paravent.web.games.extranet.phone_access import paged
from paravent.web.games.extranet.staff.credits_chart import step_plot
from paravent.web.rendering.responses import or_404

_WEEKEND = 3 * 86_400
_COLOURS = 8
_SAME_MOMENT = 600  # seconds


@gm_only
def books(visit: Visit) -> HttpResponse:
    view, recent = visit.view, "recent" in visit.request.GET
    end = view.now
    # One that was taken while the clock was ahead would hide the latest.
    samples = [each for each in view.find(SupplyView) if each.at <= end or each.id == SUPPLY_ID]
    samples.sort(key=lambda sample: sample.at)
    return visit.render(
        "extranet/staff/books.html",
        supply=next((each.total for each in samples if each.id == SUPPLY_ID), 0),
        plot=step_plot([(each.at, each.total) for each in samples], end - _WEEKEND if recent else None, end),
        recent=recent,
        control=_control(visit),
        **paged(visit, view, PaymentView, ""),
    )


def _control(visit: Visit) -> dict[str, Any]:
    """A column each time sectors changed hands: the months between would squeeze a true time axis to nothing."""
    ranked = enumerate(visit.view.all_shown(Corporation))
    corporations = {each.id: {"corporation": each, "colour": place % _COLOURS} for place, each in ranked}
    holders: dict[str, object] = {}
    columns = []
    for _, changes in groupby(visit.view.find(ControlView), lambda change: change.at // _SAME_MOMENT):
        for change in changes:
            holders[change.sector] = corporations.get(change.holder)
        columns.append((change.at, dict(holders)))
    rows = [(sector, [held.get(sector.id) for _, held in columns]) for sector in visit.by_name(SectorView)]
    return {"times": [at for at, _ in columns], "rows": rows}


@gm_only
def trace(visit: Visit, id: str) -> HttpResponse:
    view, payment = visit.view, or_404(visit.view.get(PaymentView, id))
    parties = {payment.payer, payment.payee}
    own = view.find(PaymentView, reader_key(payment.payer)) if "" not in parties else []
    between = [each for each in own[::-1] if {each.payer, each.payee} == parties and each.id != id]
    refund = visit.offer(Refund, payment=id)
    return form_page(
        visit,
        DeclaredForm(visit, refund, posted(visit), only=refund.remaining, initial={"take_back": True}),
        lambda values: Refund.read(values | refund.given),
        visit.url("extranet-books-trace", id),
        "extranet/staff/trace.html",
        payment=payment,
        obstacle=refund.refusal and refund.refusal.message,
        attempts=view.all_shown(Attempt, f"payment:{id}"),
        # Listed under a payment that names both parties, a theft would name its hacker.
        rows=between if payment.hacker else [each for each in between if not each.hacker],
    )
