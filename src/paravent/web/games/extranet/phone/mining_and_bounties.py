"""The pages of geologists and of bounty hunters."""

from django.http import HttpResponse

from paravent.engine.model.base import Data
from paravent.engine.play.timers import duration, now
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.ledger import journal
from paravent.systems.extranet.bounties.board import Bounty, Claim, ClaimBounty
from paravent.systems.extranet.excavators.cargo import HALF_HOUR, complication_chance
from paravent.systems.extranet.excavators.start_and_recall import Excavator, StartExcavator
from paravent.web.games.extranet.phone.expected_gains import digs
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.table.waiting import waiting

_RETURN = {"extranet.excavator-yield", "extranet.excavator-complication", "extranet.fuel-leak"}


def digging(view: Viewpoint) -> list[Data]:
    """Each excavator, with what recalling it now would be worth and would risk."""
    house = view.game.house

    def outlook(excavator: Data) -> Data:
        minutes = 0 if excavator["since"] is None else (now(view.game) - excavator["since"]) // 60
        return excavator | {
            "title": house.title("ores", excavator["ore"]),
            "geologist": view.old_get(excavator["owner"]),
            "time": minutes and duration(60 * minutes),
            "worth": house.excavator_yield * minutes // HALF_HOUR,
            "risk": complication_chance(house, minutes) / 100,
        }

    return [outlook(excavator) for excavator in view.old_find(Excavator)]


@on_phone("geology")
def excavators(phone: Phone) -> HttpResponse:
    start, cost, advice = phone.form(StartExcavator), phone.house.excavator_cost, digs(phone.house)
    choices = [] if phone.visit.seat.is_gm else waiting(phone.visit)["prompts"]
    news = journal.latest(phone.visit.campaign, phone.view.seat, size=20)
    returns = [post for post in news if any(line.rule in _RETURN for line in post.lines)]
    return phone.render(
        "excavators",
        excavators=digging(phone.view),
        start=start,
        cost=cost,
        offered=(cost, list(phone.house.ores), advice),
        digs=advice,
        prompts=choices,
        returns=returns,
    )


@on_phone("bounty_hunter")
def bounties(phone: Phone) -> HttpResponse:
    claims = {claim["bounty"]: claim for claim in phone.view.old_find(Claim)}
    board = [
        bounty | {"claim": claims.get(bounty["id"])} for bounty in phone.view.old_find(Bounty) if "reason" in bounty
    ]
    return phone.render("bounties", board=board, claim=phone.form(ClaimBounty))
