"""The pages of geologists and of bounty hunters."""

from django.http import HttpResponse

from paravent.store.ledger import journal
from paravent.systems.extranet.bounties.board import Bounty, Claim, ClaimBounty
from paravent.systems.extranet.excavators.start_and_recall import StartExcavator
from paravent.systems.extranet.views import ExcavatorView
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.table.waiting import waiting

_RETURN = {"extranet.excavator-yield", "extranet.excavator-complication", "extranet.fuel-leak"}


@on_phone("geology")
def excavators(phone: Phone) -> HttpResponse:
    choices = [] if phone.visit.seat.is_gm else waiting(phone.visit)["prompts"]
    news = journal.latest(phone.visit.campaign, phone.view.seat, size=20)
    returns = [post for post in news if any(line.rule in _RETURN for line in post.lines)]
    return phone.render(
        "excavators",
        excavators=phone.view.find(ExcavatorView),
        start=phone.later(StartExcavator),
        offered=(phone.me.mining, phone.me.known_ores),
        prompts=choices,
        returns=returns,
    )


@on_phone("bounty_hunter")
def bounties(phone: Phone) -> HttpResponse:
    board = [bounty for bounty in phone.view.all_shown(Bounty) if "reason" in bounty]  # not one on their own head
    return phone.render("bounties", board=board, claims=phone.view.all_shown(Claim), claim=phone.later(ClaimBounty))
