"""Fits the generated forms to the moment, so that they offer only choices that the rules would accept."""

from collections.abc import Callable

from django import forms
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.fights import Fight
from paravent.engine.play.prompts import Answer
from paravent.systems.epsilon.lineup import usual_fighters
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.tailoring import fit_fights, offer_people, tick_fighters
from paravent.web.games.epsilon.form_help import preamble
from paravent.web.table.offers import cause


def fit_form(visit: Visit, do: str, form: DeclaredForm) -> None:
    form.preamble = preamble(do)
    fights = visit.view.find(Fight, "running")
    for name, suits in _suitable(visit, do, fights).items():
        offer_people(visit, form, name, suits)
    fit_fights(visit, do, form)
    match do:
        case "start_fight":
            tick_fighters(form, usual_fighters(visit.view.game))
        case "defend" if not form.is_bound:
            assert visit.request.resolver_match
            if cause(visit, Answer(prompt=visit.request.resolver_match.kwargs["prompt"], reply={"dodge": True})):
                form.drop("dodge")
        case "treat":
            form.fields["hp"].label = _("HP given back")
        case "declare" if not visit.seat.is_gm:
            # Only a game master can waive the roll that a target calls for.
            form.fields["target"].widget = forms.HiddenInput()


def acting_later(fight: Data) -> tuple[str, ...]:
    order: tuple[str, ...] = fight["order"]
    return order[order.index(fight["turn"]) + 1 :] if fight["turn"] in order else ()


def _suitable(visit: Visit, do: str, fights: list[Data]) -> dict[str, set[str]]:
    """For each field of the action that names characters, those who make sense there."""

    def who(test: Callable[[Data], object]) -> set[str]:
        return {each["id"] for each in visit.characters if test(each)}

    query = visit.request.GET
    here = [each for each in fights if each["id"] == query.get("fight") or query.get("actor") in each["order"]]
    present = {id for fight in here or fights for id in fight["order"]}
    up = {fight["turn"] for fight in here or fights}
    alive, able = who(lambda each: each["condition"] != "dead"), who(lambda each: each["condition"] == "ok")
    free = alive.difference(*(fight["order"] for fight in fights))
    alone = set(visit.seat.characters) if len(visit.seat.characters) == 1 and not visit.seat.is_gm else set()
    suitable = {
        "start_fight": {"fighters": free, "ambush": free & able},
        "join_fight": {"actor": free},
        "leave_fight": {"actor": present},
        "seize_turn": {"actor": (present & able) - up},
        "delay": {"actor": up, "after": {id for fight in here or fights for id in acting_later(fight)} & alive},
        "bleed": {"target": ((present if here else alive) & alive) - who(lambda each: each["bleeding"])},
        "treat": {"target": (present if here else alive) & alive},
        "initiative": {"rivals": able, "ambush": able},
        "check": {"actor": able},
        "declare": {"actor": alive},
        "opposed": {"actor": able, "target": alive - alone},
        "demand_roll": {"actor": alive},
        "preroll_defence": {"actor": alive},
        "name_zone": {"zone": alive},
    }
    return suitable.get(do, {})
