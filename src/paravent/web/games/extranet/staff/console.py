"""The staff console: one queue of all that waits, and any character in two keystrokes."""

import re
from dataclasses import replace

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.model.entities import reader_key
from paravent.store.ledger import journal
from paravent.systems.extranet.bounties.board import Bounty
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.downtime.reports import Report
from paravent.systems.extranet.hacking.attempts import Attempt
from paravent.systems.extranet.network.bank import Payment
from paravent.systems.extranet.network.mail import Delivery
from paravent.systems.extranet.sheets import HACKING, Character, Sector
from paravent.text.matching import fold
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.extranet.missions.scenes import under_way
from paravent.web.games.extranet.phone.downtime import with_owner
from paravent.web.games.extranet.phone.mining_and_bounties import digging
from paravent.web.games.extranet.phone_access import paged
from paravent.web.games.extranet.staff.printing import way_in
from paravent.web.table.waiting import waiting

_FOUND = 15


def console(visit: Visit) -> HttpResponse:
    view, owed = visit.view, waiting(visit)
    now = calendar(view.game)
    # A claim has its own button to reject it.
    dismissals = {
        "confirm_start": _("Refuse"),
        "confirm_recall": _("Refuse"),
        "confirm_claim": False,
        "consequence": _("Let it pass"),
    }
    owed["prompts"] = [
        replace(each, prompt=each.prompt | {"dismissal": dismissals.get(each.prompt["question"], "")})
        for each in owed["prompts"]
    ]
    on_hackers = [each for each in owed["prompts"] if each.prompt["question"] == "consequence"]
    owed["prompts"] = [each for each in owed["prompts"] if each not in on_hackers]
    return visit.render(
        "extranet/staff/console.html",
        on_hackers=on_hackers,
        calendar=now,
        ready={} if now.event else _readiness(visit),
        to_judge=with_owner(visit, view.old_find(Order, "to-judge")),
        npc_mail=with_owner(visit, view.old_find(Delivery, "unread:staff")),
        excavators=[excavator for excavator in digging(view) if excavator["since"] is not None],
        bounties=view.old_find(Bounty),
        posts=journal.latest(visit.campaign, view.seat, size=10),
        **under_way(view),
        **owed,
    )


def _readiness(visit: Visit) -> dict[str, bool]:
    characters = visit.view.game.find(Character)
    return {
        "roster": any(not character.npc for character in characters),
        "npcs": any(character.npc for character in characters),
        "sectors": bool(visit.view.old_find(Sector)),
        "staff": visit.campaign.seats.filter(is_gm=True).count() > 1,
    }


@gm_only
def find(visit: Visit) -> HttpResponse:
    typed = fold(visit.request.GET.get("q", ""))
    ranked = [(rank, character) for character in visit.characters if typed and (rank := _rank(character, typed))]
    found = [character for _, character in sorted(ranked, key=lambda pair: pair[0])]
    return visit.render("extranet/staff/found.html", found=found[:_FOUND], more=len(found[_FOUND:]), typed=typed)


def _rank(character: Data, typed: str) -> int:
    """From 1 for the best match, or 0 for none."""
    name, player = fold(character["name"]), fold(character["player"])
    words = re.findall(r"\w+", name)
    matches = (
        typed == str(character["number"]) or name.startswith(typed),
        "".join(word[0] for word in words).startswith(typed),
        any(word.startswith(typed) for word in (*words, *re.findall(r"\w+", player))),
        typed in name or typed in player or typed == fold(character["contact_code"]),
    )
    return next((rank for rank, matched in enumerate(matches, 1) if matched), 0)


@gm_only
def character(visit: Visit, id: str) -> HttpResponse:
    view = visit.view
    sheet = view.old_get(id, Character)
    if sheet is None:
        raise Http404
    made, suffered = view.old_find(Attempt, f"by:{id}"), view.old_find(Attempt, f"on:{id}")
    statement = paged(visit, view, Payment, reader_key(id))
    return visit.render(
        "extranet/staff/character.html",
        character=sheet,
        corporation=view.old_get(sheet["corporation"]),
        skills=[view.game.house.title("skills", key) for key in sheet["skills"] if key not in HACKING],
        hacking=[view.game.house.title("skills", key) for key in sheet["skills"] if key in HACKING],
        logins=[way_in(seat) for seat in visit.campaign.seats.all() if seat.code and id in seat.characters],
        renewed="renewed" in visit.request.GET,
        attempts=sorted([*made, *suffered], key=lambda attempt: -attempt["at"]),
        hacks=bool(made),
        reports=view.old_find(Report, reader_key(id))[::-1],
        bounties=view.old_find(Bounty, f"on:{id}"),
        rows=[row for row in statement["rows"] if row["hacker"] != id],
        loot=[row for row in statement["rows"] if row["hacker"] == id],
        older=statement["older"],
    )
