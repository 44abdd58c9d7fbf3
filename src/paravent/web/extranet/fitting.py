"""Fits the staff's generated forms: what a step will do, and only the choices that can work."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext_lazy as _

from paravent.engine.game import Game
from paravent.systems.extranet.bounties import Bounty
from paravent.systems.extranet.orders import Order
from paravent.systems.extranet.sheets import Character
from paravent.text.message import message
from paravent.web.forms import DeclaredForm
from paravent.web.pages import words
from paravent.web.visit import Visit

_NOTES = {
    "open_event": _("Skill uses and hacking attempts are renewed, and the Defence bought in the last downtime ends."),
    "close_event": _(
        "Every excavator is recalled, and the vulnerabilities won in the previous event expire. "
        "A closed event cannot be reopened."
    ),
    "open_downtime": _(
        "Players can file and change sealed orders. No event can open until you have published the results."
    ),
    "close_downtime": _(
        "Players can no longer change their orders. You will preview the outcome, and may still reopen them."
    ),
    "publish_downtime": _(
        "The outcome you previewed is applied, and each player gets their report. This cannot be undone."
    ),
    "withdraw_bounty": _("The bounty leaves the hunters' board."),
    "adjust_credits": _("A negative amount debits. The player reads the memo on their statement."),
    "consequence": _(
        "The amount is in credits for a debt or a bounty, and in Influence for a demotion. "
        "The details are mailed to the hacker; for a bounty, they are the reason that hunters read."
    ),
}


def fit_form(visit: Visit, do: str, form: Any) -> None:
    if not visit.seat.is_gm:
        return
    game = visit.view.game
    form.preamble = str(_NOTES.get(do, ""))
    if do == "announce":
        _narrow(game, form, "author", lambda who: who.npc)
    elif do == "start_excavator":
        _narrow(game, form, "actor", lambda who: who.has("geology"))
    elif do == "allow_hack":
        _narrow(game, form, "actor", lambda who: who.has("hacking"))
    elif do == "withdraw_bounty":
        wanted = {bounty.target for bounty in game.find(Bounty)}
        _narrow(game, form, "target", lambda who: who.id in wanted)
    elif do == "consequence":
        choice = form.fields["consequence"].widget
        choice.choices, choice.attrs["required"] = [("", _("Choose…")), *choice.choices[1:]], True
    elif do == "publish_downtime" and not form.is_bound and (left := game.find(Order, "to-judge")):
        form.preamble = words(message("extranet.refused.to-judge", count=len(left)))


def _narrow(game: Game[Any], form: DeclaredForm, name: str, fits: Callable[[Character], bool]) -> None:
    kept = {"", *(who.id for who in game.find(Character) if fits(who))}
    select = form.fields[name].widget
    select.choices = [(id, title) for id, title in select.choices if id in kept]
