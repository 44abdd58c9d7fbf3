"""What goes on paper: login cards, badges, and the balances for a power cut."""

from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse

from paravent.engine.model.base import Data
from paravent.engine.play.timers import now
from paravent.store.models import Seat
from paravent.store.seats.seating import spelt
from paravent.systems.extranet.network.inventory import goods_of, listed
from paravent.systems.extranet.sheets import Character
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.extranet.phone.basics import code_link
from paravent.web.games.extranet.phone.mining_and_bounties import digging


def _chosen(visit: Visit) -> list[Data]:
    only = visit.request.GET.get("only")
    chosen = (character for character in visit.characters if only in (None, character["id"]))
    return [character | {"company": visit.view.old_get(character["corporation"])} for character in chosen]


def _render(visit: Visit, page: str, /, **context: Any) -> HttpResponse:
    hosting = settings.HOSTING
    local = not (hosting.lan or hosting.public_url)
    return visit.render(f"extranet/staff/{page}.html", origin=hosting.origin, local=local, **context)


def way_in(seat: Seat) -> Data:
    link = settings.HOSTING.origin + reverse("join", args=[seat.code])
    return {"seat": seat.id, "code": spelt(seat.code or ""), "link": link}


def logins_by_character(visit: Visit) -> dict[str, Data]:
    seats = visit.campaign.seats.filter(is_gm=False)
    return {id: way_in(seat) for seat in seats if seat.code for id in seat.characters}


@gm_only
def cards(visit: Visit) -> HttpResponse:
    logins = logins_by_character(visit)

    def card(character: Data) -> Data:
        scan_link = code_link(visit, "extranet-scan", character["scan_code"])
        return character | {"login": logins.get(character["id"]), "scan_link": scan_link}

    return _render(visit, "cards", cards=[card(character) for character in _chosen(visit)])


@gm_only
def badges(visit: Visit) -> HttpResponse:
    linked = [each | {"link": code_link(visit, "extranet-meet", each["contact_code"])} for each in _chosen(visit)]
    return _render(visit, "badges", badges=linked)


@gm_only
def balances(visit: Visit) -> HttpResponse:
    game = visit.view.game
    rows: list[Data] = [
        each | {"goods": listed(game, goods_of(game.get(Character, each["id"])))} for each in _chosen(visit)
    ]
    out = [excavator for excavator in digging(visit.view) if excavator["since"] is not None]
    total = sum(row["credits"] for row in rows)
    return visit.render("extranet/staff/balances.html", rows=rows, total=total, excavators=out, at=now(game))
