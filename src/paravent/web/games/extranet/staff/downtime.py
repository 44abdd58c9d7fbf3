"""The staff's side of a downtime: all the orders, what would come of them, and the verdicts."""

from django.http import Http404, HttpResponse

from paravent.systems.extranet.downtime.staff_steps import JudgeOrder
from paravent.systems.extranet.downtime.views import SectorView, StaffOrderView, excess, previews
from paravent.systems.extranet.views import calendar_of
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import form_page, posted


@gm_only
def overview(visit: Visit) -> HttpResponse:
    names = {character.id: character.name for character in visit.characters}
    orders = sorted(visit.view.find(StaffOrderView), key=lambda order: alphabetical(names[order.owner]))
    sectors, fates, now = visit.by_name(SectorView), previews(visit.view), calendar_of(visit.view)
    in_sectors, filers = {sector.id for sector in sectors}, {order.owner for order in orders}
    others = [order for order in orders if order.about not in in_sectors]
    expected = [each for each in visit.characters if not each.npc] if now.phase in ("downtime", "closed") else []
    return visit.render(
        "extranet/staff/downtime.html",
        calendar=now,
        sectors=[(each, fates.get(each.id), [order for order in orders if order.about == each.id]) for each in sectors],
        to_judge=[order for order in others if order.for_staff and not order.judged],
        judged=[order for order in others if order.for_staff and order.judged],
        others=[order for order in others if not (order.for_staff or order.stray or order.obstacle)],
        strays=[order for order in others if order.stray],
        lapsing=[order for order in others if order.obstacle],
        excess=excess(visit.view),
        filers=len(filers),
        silent=[character for character in expected if character.id not in filers],
    )


@gm_only
def verdict(visit: Visit, id: str) -> HttpResponse:
    order = visit.view.get(StaffOrderView, id)
    if not (order and order.for_staff):
        raise Http404
    offer = visit.offer(JudgeOrder, order=id)
    return form_page(
        visit,
        DeclaredForm(visit, offer, posted(visit), only=offer.remaining, initial=order.shown if order.judged else {}),
        lambda values: JudgeOrder.read(values | offer.given),
        template="extranet/staff/verdict.html",
        title=JudgeOrder.title(),
        order=order,
    )
