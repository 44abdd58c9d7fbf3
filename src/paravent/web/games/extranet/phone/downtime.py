"""The sectors, and a player's downtime orders and reports."""

from collections import defaultdict
from dataclasses import replace

from django.http import HttpResponse

from paravent.systems.extranet.downtime.activities import Craft, Gather, Install, Plot, Practise
from paravent.systems.extranet.downtime.influence_orders import Assist, Conquer, DefendSector, Operation, Sabotage
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.downtime.reports import Report
from paravent.systems.extranet.downtime.views import InvitationView, SectorView
from paravent.systems.extranet.sheets import Corporation, Sector
from paravent.web.games.extranet.phone_access import Phone, PhoneForm, on_phone
from paravent.web.rendering.responses import say


@on_phone()
def sectors(phone: Phone) -> HttpResponse:
    return phone.render("sectors", sectors=phone.visit.by_name(SectorView))


@on_phone()
def orders(phone: Phone) -> HttpResponse:
    view, me = phone.view, phone.me
    wares = {kind.do: phone.offer(kind).field(kind.field).suitable for kind in (Craft, Install, Practise)}
    holdings, invitations = (view.all_shown(Sector), view.all_shown(Corporation)), view.find(InvitationView)
    return phone.render(
        "downtime",
        wares=wares,
        orders=view.all_shown(Order),
        influence_forms=lambda: _influence_forms(phone),
        activity_forms=lambda: _activity_forms(phone),
        invitations=lambda: [(each, *_answers(phone, each)) for each in invitations],
        guests=_guests(phone).items(),
        reports=view.all_shown(Report)[::-1],
        offered=(wares, me.gathered_value, me.known_ores, phone.contact_count, holdings, invitations),
    )


def _guests(phone: Phone) -> dict[str, list[str]]:
    """Whom this character has invited, by Operation."""
    guests = defaultdict(list)
    for invitation in phone.view.find(InvitationView, f"of:{phone.id}"):
        guests[invitation.title].append(invitation.guest_name)
    return dict(guests)


def _unless_empty(action: PhoneForm, field: str, why: str) -> PhoneForm | dict[str, object]:
    """With nothing to choose from, a sentence takes the form's place."""
    return action if action.form.offer.field(field).offers_any else {"title": action.title, "note": why}


def _influence_forms(phone: Phone) -> list[object]:
    no_sector = say("extranet.screen.downtime.no-sector")
    no_contact = say("extranet.screen.downtime.no-contact")
    return [
        *(_unless_empty(phone.form(kind), "sector", no_sector) for kind in (Conquer, DefendSector, Sabotage)),
        _unless_empty(phone.form(Assist), "to", no_contact),
        phone.form(Operation, without=["leader"]),
        *([_joining(phone)] if phone.contact_count else []),
    ]


def _joining(phone: Phone) -> PhoneForm:
    join = phone.form(Operation, without=["invited"], draft="join")
    join.form.order_fields(["leader"])
    join.form.fields["leader"].widget.attrs["required"] = True
    note = say("extranet.screen.downtime.join-help")
    return replace(join, title=say("extranet.screen.downtime.join-by-title"), note=note)


def _activity_forms(phone: Phone) -> list[PhoneForm]:
    note = say("extranet.screen.downtime.gather-help", value=phone.me.gathered_value)
    return [phone.form(Plot), replace(phone.form(Gather), note=note)]


def _answers(phone: Phone, invitation: InvitationView) -> tuple[PhoneForm, PhoneForm]:
    """To an Operation that they were told of, a character may give an action, or only lend Influence."""
    id, leader, title = invitation.id, invitation.leader, invitation.title
    return (
        phone.form(Operation, without=["text", "invited"], draft=f"join-{id}", name=title, leader=leader),
        phone.form(Assist, without=["sector"], draft=f"lend-{id}", to=leader, order="operation", operation=title),
    )
