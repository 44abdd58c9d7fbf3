"""The staff's accounts: the plots, every payment, and the evidence on a disputed one."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpResponse

from paravent.engine.model.base import Data
from paravent.engine.model.entities import reader_key
from paravent.engine.model.fields import describe
from paravent.engine.offers.offer import plain_offer
from paravent.engine.play.timers import now
from paravent.systems.extranet.downtime.sector_control import Control
from paravent.systems.extranet.hacking.attempts import Attempt
from paravent.systems.extranet.network.bank import SUPPLY_ID, Payment, Supply, money_supply
from paravent.systems.extranet.refunds import Refund, require_refundable
from paravent.systems.extranet.sheets import Corporation
from paravent.text.message import Message, Refusal
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import form_page, posted
from paravent.web.games.extranet.phone.downtime import sectors_of
from paravent.web.games.extranet.phone_access import paged
from paravent.web.games.extranet.staff.step_plot import step_plot

_WEEKEND = 3 * 86_400
_COLOURS = 8
_SAME_MOMENT = 600  # seconds


@gm_only
def books(visit: Visit) -> HttpResponse:
    view, recent = visit.view, "recent" in visit.request.GET
    end = now(view.game)
    # One that was taken while the clock was ahead would hide the latest.
    samples = [each for each in view.old_find(Supply) if each["at"] <= end or each["id"] == SUPPLY_ID]
    samples.sort(key=lambda sample: sample["at"])
    return visit.render(
        "extranet/staff/books.html",
        supply=money_supply(view.game),
        plot=step_plot([(each["at"], each["total"]) for each in samples], end - _WEEKEND if recent else None, end),
        recent=recent,
        control=_control(visit),
        **paged(visit, view, Payment, ""),
    )


def _control(visit: Visit) -> dict[str, Any]:
    """A column each time sectors changed hands: the months between would squeeze a true time axis to nothing."""
    corporations = {
        each["id"]: each | {"colour": place % _COLOURS} for place, each in enumerate(visit.view.old_find(Corporation))
    }
    holders: dict[str, Data | None] = {}
    columns = []
    for _, changes in groupby(visit.view.old_find(Control), lambda change: change["at"] // _SAME_MOMENT):
        for change in changes:
            holders[change["sector"]] = corporations.get(change["holder"])
        columns.append((change["at"], dict(holders)))
    rows = [(sector, [held.get(sector["id"]) for _, held in columns]) for sector in sectors_of(visit.view)]
    return {"times": [at for at, _ in columns], "rows": rows}


@gm_only
def trace(visit: Visit, id: str) -> HttpResponse:
    view = visit.view
    payment = view.old_get(id, Payment)
    if payment is None:
        raise Http404
    parties = {payment["payer"], payment["payee"]}
    own = view.old_find(Payment, reader_key(payment["payer"])) if "" not in parties else []
    between = [each for each in own[::-1] if {each["payer"], each["payee"]} == parties and each["id"] != id]
    specs = [
        spec for name, spec in describe(Refund).items() if name != "payment" and (payment["payee"] or name == "memo")
    ]
    return form_page(
        visit,
        DeclaredForm(visit, plain_offer(visit.view, Refund, specs), posted(visit), initial={"take_back": True}),
        lambda values: Refund.read(values | {"payment": id}),
        visit.url("extranet-books-trace", id),
        "extranet/staff/trace.html",
        payment=payment,
        obstacle=_obstacle(visit, id),
        attempts=view.old_find(Attempt, f"payment:{id}"),
        # Listed under a payment that names both parties, a theft would name its hacker.
        rows=between if payment["hacker"] else [each for each in between if not each["hacker"]],
    )


def _obstacle(visit: Visit, id: str) -> Message | None:
    """Why this payment cannot be refunded."""
    try:
        require_refundable(visit.view.game, visit.view.game.get(Payment, id))
    except Refusal as refusal:
        return refusal.message
    return None
