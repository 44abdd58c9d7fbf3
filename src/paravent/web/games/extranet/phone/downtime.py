"""Sectors and downtime: a player's orders and reports, and the staff's preview."""

from collections import defaultdict
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.model.fields import describe
from paravent.engine.offers.offer import plain_offer
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.downtime.attach_order import is_for_an_operation, lead_of, leads, likely_meant
from paravent.systems.extranet.downtime.influence_orders import subject_of
from paravent.systems.extranet.downtime.invitations import Invitation
from paravent.systems.extranet.downtime.lapsed_orders import excess, obstacle_to
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.downtime.reports import Report, crew_of, operation_value
from paravent.systems.extranet.downtime.sector_control import Fate
from paravent.systems.extranet.downtime.staff_steps import JudgeOrder
from paravent.systems.extranet.house import Game, Priced
from paravent.systems.extranet.network.inventory import goods_of, listed
from paravent.systems.extranet.sheets import Character, Sector
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import form_page, posted
from paravent.web.games.extranet.phone.order_forms import invitation_forms, order_forms
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.rendering.responses import words


def sectors_of(view: Viewpoint) -> list[Data]:
    sectors = (sector | {"corporation": view.old_get(sector["holder"])} for sector in view.old_find(Sector))
    return sorted(sectors, key=lambda sector: alphabetical(sector["name"]))


@on_phone()
def sectors(phone: Phone) -> HttpResponse:
    return phone.render("sectors", sectors=sectors_of(phone.view))


@on_phone()
def orders(phone: Phone) -> HttpResponse:
    filed, house, me = phone.view.old_find(Order), phone.house, phone.me
    invitations = phone.view.old_find(Invitation)
    yielding = [
        (key, house.skills[key]) for key in me["skills"] if house.skills[key].credits or goods_of(house.skills[key])
    ]
    offers = {
        "recipes": _offers(phone, "recipes"),
        "augmentations": [each for each in _offers(phone, "augmentations") if each["key"] not in me["augmentations"]],
        "skills": [_offer(phone, key, row) for key, row in yielding],
    }
    return phone.render(
        "downtime",
        orders=filed,
        actions_left=house.downtime_actions - sum(order["what"] != "assist" for order in filed),
        influence_left=me["influence"] - sum(order["influence"] for order in filed),
        forms=order_forms(phone),
        invitations=lambda: invitation_forms(phone, invitations),
        guests=_guests(phone),
        reports=phone.view.old_find(Report)[::-1],
        offered=(
            offers,
            phone.contact_count,
            sectors_of(phone.view),
            list(house.ores),
            house.gathered_value,
            invitations,
        ),
        **offers,
    )


def _guests(phone: Phone) -> dict[str, list[str]]:
    """Whom this character has invited, by Operation."""
    guests = defaultdict(list)
    for invitation in phone.view.old_find(Invitation, f"of:{phone.id}"):
        guests[invitation["title"]].append(phone.view.game.get(Character, invitation["guest"]).name)
    return dict(guests)


def _offers(phone: Phone, table: str) -> list[Data]:
    rows: dict[str, Priced] = getattr(phone.house, table)
    return [_offer(phone, key, row) for key, row in rows.items() if not row.skill or phone.sheet.has(row.skill)]


def _offer(phone: Phone, key: str, row: Any) -> Data:
    return {
        "key": key,
        "title": row.title(key),
        "credits": row.credits,
        "goods": listed(phone.view.game, goods_of(row)),
    }


def with_owner(visit: Visit, orders: list[Data]) -> list[Data]:
    return [order | {"character": visit.view.old_get(order["owner"])} for order in orders]


@gm_only
def overview(visit: Visit) -> HttpResponse:
    view, remarks = visit.view, _remarks(visit)
    orders = [order | remarks[order["id"]] for order in with_owner(visit, view.old_find(Order))]
    orders.sort(key=lambda order: alphabetical(order["character"]["name"]))
    fates = {fate["sector"]: _named_fate(view, fate) for fate in view.old_find(Fate)}
    sectors = [
        sector
        | {"orders": [order for order in orders if order["about"] == sector["id"]], "fate": fates.get(sector["id"])}
        for sector in sectors_of(view)
    ]
    in_sectors = {sector["id"] for sector in sectors}
    others = [order | _operation(visit, order) for order in orders if order["about"] not in in_sectors]
    now, filers = calendar(view.game), {order["owner"] for order in orders}
    expected = [each for each in visit.characters if not each["npc"]] if now.phase in ("downtime", "closed") else []
    return visit.render(
        "extranet/staff/downtime.html",
        calendar=now,
        sectors=sectors,
        to_judge=[order for order in others if order["for_staff"] and not order["judged"]],
        judged=[order for order in others if order["for_staff"] and order["judged"]],
        others=[order for order in others if not (order["for_staff"] or order["stray"] or order["obstacle"])],
        strays=[order for order in orders if order["stray"]],
        lapsing=[order for order in others if order["obstacle"]],
        excess=excess(view.game),
        filers=len(filers),
        silent=[character for character in expected if character["id"] not in filers],
    )


def _remarks(visit: Visit) -> dict[str, Data]:
    """For each order: why it would lapse, whether it counts for no Operation, and which it may be meant for."""
    game = visit.view.game
    orders = game.find(Order)
    operations = [order for order in orders if leads(order)]

    def remarks(order: Order) -> Data:
        stray = is_for_an_operation(order) and not lead_of(order, orders)
        meant = likely_meant(order, operations) if stray or leads(order) else []
        return {
            "obstacle": obstacle_to(game, order),
            "stray": stray,
            "attachable": bool(meant or (stray and operations)),
            "meant": [{"id": each.id, "title": operation_title(game, each)} for each in meant],
        }

    return {order.id: remarks(order) for order in orders}


def operation_title(game: Game, lead: Order) -> str:
    return f"{words(subject_of(lead.summary))} — {game.get(Character, lead.owner).name}"


def _named_fate(view: Viewpoint, fate: Data) -> Data:
    sides = {
        kind: [(view.old_get(side), attack) for side, attack in fate[kind].items()] for kind in ("sabotage", "conquest")
    }
    return fate | sides | {"corporation": view.old_get(fate["new_holder"])}


def _operation(visit: Visit, order: Data) -> Data:
    if not (order["what"] == "operation" and order["for_staff"]):
        return {}
    game = visit.view.game
    lead, alike = game.get(Order, order["id"]), game.find(Order, f"about:{order['about']}")
    return {
        "value": operation_value(lead, alike),
        "crew": [visit.view.old_get(each.owner) for each in crew_of(lead, alike)],
    }


@gm_only
def verdict(visit: Visit, id: str) -> HttpResponse:
    order = visit.view.old_get(id, Order)
    if not (order and order["for_staff"]):
        raise Http404
    specs = [
        describe(JudgeOrder)[name]
        for name in (("answer",) if order["what"] == "plot" else ("cost", "speciality", "answer"))
    ]
    form = DeclaredForm(
        visit, plain_offer(visit.view, JudgeOrder, specs), posted(visit), initial=order if order["judged"] else {}
    )
    if "speciality" in form.fields:
        form.fields["speciality"].label = _("An active participant's speciality fits: +1")
    return form_page(
        visit,
        form,
        lambda values: JudgeOrder.read(values | {"order": id}),
        template="extranet/staff/verdict.html",
        title=JudgeOrder.title(),
        order=with_owner(visit, [order])[0] | _operation(visit, order),
    )
