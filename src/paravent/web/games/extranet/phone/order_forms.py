"""A player's forms for downtime orders: what each does, and only the sectors that it may aim at."""

from typing import Any

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.actions import Action
from paravent.systems.extranet.downtime.activities import Gather, Plot
from paravent.systems.extranet.downtime.influence_orders import Assist, Conquer, DefendSector, Operation, Sabotage
from paravent.systems.extranet.sheets import Corporation, Sector
from paravent.text.matching import alphabetical, fold
from paravent.text.message import Message
from paravent.web.games.extranet.phone_access import Phone
from paravent.web.rendering.responses import words
from paravent.web.rendering.sentences import filled

_BACKED = {"conquer": "conquest", "defend_sector": "defence", "sabotage": "sabotage", "operation": "operation"}


def order_forms(phone: Phone) -> dict[str, list[dict[str, Any]]]:
    notes: dict[type[Action], str] = {
        Conquer: _("Takes the sector if your megacorporation's Influence on it reaches the VD, Defence included."),
        DefendSector: _("Each Influence adds 1 to the VD, until the next event."),
        Sabotage: _("Frees the sector if the Influence reaches the VD. Its holder never learns who did it."),
        Assist: _("Adds your Influence to a contact's order, and costs no action. Agree with them on which."),
        Operation: _(
            "Influence spent on any other effect. The staff set its cost. Those you invite learn only its title."
        ),
        Plot: _("A meeting, a journey or an inquiry. The staff answer in your report."),
        Gather: filled(
            _("Brings in about %(value)s credits' worth of one ore."), {"value": phone.house.gathered_value}
        ),
    }
    forms: dict[str, dict[str, Any]] = {kind.do: phone.form(kind) | {"note": note} for kind, note in notes.items()}
    forms["operation"]["form"].drop("leader")
    forms["join"] = _variant(phone.form(Operation, without=["invited"]), "join") | {
        "title": _("Join an Operation by its title"),
        "note": _("If its leader invites you, it appears at the top of this page, and you have nothing to type."),
    }
    forms["join"]["form"].order_fields(["leader"])
    forms["join"]["form"].fields["leader"].widget.attrs["required"] = True
    for do in ("plot", "operation", "join"):
        forms[do]["form"].fields["name"].label = _("Title")
    forms["assist"]["form"].fields["order"].widget.choices = [
        ("", _("Choose…")),
        *((do, words(Message(f"extranet.{rule}"))) for do, rule in _BACKED.items()),
    ]
    for do, sectors in _sectors(phone).items():
        blank = [] if len(sectors) == 1 and do != "assist" else [("", _("Choose…"))]
        forms[do]["form"].fields["sector"].widget.choices = [*blank, *sectors]
        if not sectors and do != "assist":
            forms[do] |= {"form": None, "note": _("No sector is open to this order.")}
    if not phone.contacts:
        forms["assist"] |= {"form": None, "note": _("You can only lend to a contact. Add one first, under Contacts.")}
        forms["operation"]["form"].drop("invited")
        del forms["join"]
    activities = [forms.pop("plot"), forms.pop("gather")]
    return {"influence": list(forms.values()), "activities": activities}


def invitation_forms(phone: Phone, invitations: list[Data]) -> list[Data]:
    """To each Operation that they were told of, a character may give an action, or only lend Influence."""

    def answers(invitation: Data) -> Data:
        id, leader, title = invitation["id"], invitation["leader"], invitation["title"]
        join = phone.form(Operation, without=["text", "invited"], name=title, leader=leader)
        lend = phone.form(Assist, without=["sector"], to=leader, order="operation", operation=title)
        named = {"title": title, "leader": phone.view.old_get(leader)}
        return named | {"join": _variant(join, f"join-{id}"), "lend": _variant(lend, f"lend-{id}")}

    return [answers(invitation) for invitation in invitations]


def _variant(action: Data, name: str) -> Data:
    """A further form for one action on a page, with ids and a draft of its own."""
    action["form"].auto_id = f"{name}-%s"
    return action | {"draft": name}


def _sectors(phone: Phone) -> dict[str, list[tuple[str, str]]]:
    game, is_open = phone.view.game, phone.calendar.phase == "downtime"
    own = game.lookup(Corporation, phone.me["corporation"])
    offered: dict[str, list[tuple[str, str]]] = {"conquer": [], "defend_sector": [], "sabotage": [], "assist": []}
    for sector in sorted(game.find(Sector), key=lambda each: alphabetical(each.name)):
        # Orders are judged on the holdings at the opening, which may come while this page is shown.
        holder = game.lookup(Corporation, sector.opening_holder if is_open else sector.holder)
        barred = {"conquer": not own or (holder and _side(holder) == _side(own)), "sabotage": not holder}
        title = f"{sector.name} · VD {sector.defence} · {holder.name if holder else _('free')}"
        for do, sectors in offered.items():
            if not barred.get(do):
                sectors.append((sector.id, title))
    return offered


def _side(corporation: Corporation) -> str:
    return fold(corporation.faction) or corporation.id
