"""Fits the staff's generated forms: what a step will do, and only the choices that can work."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from paravent.engine.play.game import Game
from paravent.systems.extranet.bounties.board import Bounty
from paravent.systems.extranet.downtime.attach_order import is_for_an_operation, lead_of, leads, likely_meant
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.sheets import Character
from paravent.text.message import message
from paravent.web.auth.visit import Visit
from paravent.web.games.extranet.phone.downtime import operation_title
from paravent.web.rendering.responses import words
from paravent.web.rendering.sentences import filled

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
    form.preamble = str(_NOTES.get(do, form.preamble))
    if do in ("announce", "post_bounty", "adjust_credits") and not visit.view.ledger.count(Character.kind, ""):
        form.preamble = _("There is no character yet. First import them, from the console.")
    elif do == "announce":
        form.narrow("author", _those(game, lambda who: who.npc))
    elif do == "start_excavator":
        form.narrow("actor", geologists := _those(game, lambda who: who.has("geology")))
        form.preamble = "" if geologists else _("No character has Geology. Add the skill to a sheet first.")
    elif do == "allow_hack":
        form.narrow("actor", _those(game, lambda who: who.has("hacking")))
    elif do == "withdraw_bounty":
        form.narrow("target", {bounty.target for bounty in game.find(Bounty)})
    elif do == "consequence":
        choice = form.fields["consequence"].widget
        choice.choices, choice.attrs["required"] = [("", _("Choose…")), *choice.choices[1:]], True
        form.unfolded = True  # a bounty's clues
    elif do == "publish_downtime" and not form.is_bound and (left := game.find(Order, "to-judge")):
        form.preamble = words(message("extranet.refused.to-judge", count=len(left)))
    elif do == "publish_downtime" and (strays := _strays(game)):
        warning = _("Orders that are attached to no Operation, and will count for nothing: %(count)s.")
        form.preamble = f"{filled(str(warning), {'count': strays})} {form.preamble}"
    elif do == "attach_order":
        _fit_attachment(game, form)


def _strays(game: Game[Any]) -> int:
    orders = game.find(Order)
    return sum(is_for_an_operation(order) and not lead_of(order, orders) for order in orders)


def _fit_attachment(game: Game[Any], form: Any) -> None:
    order = game.lookup(Order, form["order"].value() or "")
    if order is None:
        return
    operations = [each for each in game.find(Order) if leads(each) and each.id != order.id]
    likely = likely_meant(order, operations)
    operations.sort(key=lambda each: each not in likely)
    choices = [(each.id, operation_title(game, each)) for each in operations]
    blank = [] if len(likely) == 1 else [("", _("Choose…"))]
    form.fields["to"].widget = forms.Select({"required": True}, [*blank, *choices])
    form.fields["to"].label = words(message("extranet.operation"))
    note = _("Its player will read the title of the Operation that you choose.")
    if leads(order):
        note = _("Its participants and loans go with it, and its own verdict is dropped. This cannot be undone.")
    form.preamble = f"{game.get(Character, order.owner).name} — {words(order.summary)}. {note}"


def _those(game: Game[Any], fits: Callable[[Character], bool]) -> set[str]:
    return {who.id for who in game.find(Character) if fits(who)}
