"""Fits the generated forms to the moment: what they do, who comes first, and what is likely."""

from math import inf
from typing import Any

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.prompts import Answer, Prompt
from paravent.systems.gumshoe.chases.lead import Chase
from paravent.systems.gumshoe.chases.passengers import passengers_of
from paravent.systems.gumshoe.chases.start_and_end import ability_for
from paravent.systems.gumshoe.core.team_heat import team
from paravent.systems.gumshoe.house import RIFLES
from paravent.systems.gumshoe.sheet import BODY, Character
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.tailoring import annotate, keep
from paravent.web.games.gumshoe.forms.form_help import preamble
from paravent.web.games.gumshoe.forms.narrowing import narrow_abilities, narrow_belongings, narrow_people
from paravent.web.rendering.responses import words
from paravent.web.table.old import cause, signed

_FIRST = ("actor", "runner", "pursuer", "target", "targets", "teammate", "leader")
_ROLES = ("runner", "pursuer")
# The pool that a spend comes from, where the form does not ask.
_POOLS = {
    "flee": "athletics",
    "jump": "athletics",
    "extinguish": "athletics",
    "reload": "shooting",
    "therapy": "shrink",
    "first_aid": "first_aid",
    "pass_as": "disguise",
    "stability_test": "stability",
    "paranoid_watch": "stability",
    "use_obsession": "obsession",
    "seek_protection": "network",
    "sell": "network",
    "buy": "streetwise",
}


def fit_form(visit: Visit, do: str, form: DeclaredForm) -> None:
    form.preamble = preamble(visit, do)
    form.specs = {name: form.specs[name] for name in (*_FIRST, *form.specs) if name in form.specs}
    # Likely values go in first, since a list that is cut down keeps the one already named.
    _prefill(visit, do, form)
    if do in ("choose_illness", "move_ranks"):
        _fit_answer(visit, do, form)
    if actor := _actor(visit, form):
        _drop_if_empty(form, *_pointless(visit, form, actor))
        _drop_if_empty(form, *_settled_by_rules(visit, do, actor["id"]))
        _name_pool(visit, do, form, actor)
        narrow_belongings(visit, form, actor)
    for name, spec in form.specs.items():
        if spec.shape in ("choice", "row") and not spec.many and spec.default:
            form.initial.setdefault(name, spec.default)
            keep(form, name, [key for key, _text in form.fields[name].widget.choices])
    narrow_people(visit, do, form, actor)
    narrow_abilities(visit, do, form, actor)
    _show_figures(visit, do, form)
    if do in ("start_chase", "change_course"):
        _name_blank_ability(form)


def _actor(visit: Visit, form: DeclaredForm) -> Data | None:
    """The one whose button led here, or a player's only character."""
    seat = visit.view.seat
    alone = next(iter(seat.characters)) if len(seat.characters) == 1 and not seat.is_gm else ""
    id = visit.request.GET.get("actor", alone)
    return visit.view.old_get(id, Character) if "actor" in form.specs and id and seat.plays(id) else None


def _drop_if_empty(form: DeclaredForm, *names: str) -> None:
    form.drop(*(name for name in names if not (form.data.get(name) or form.offer.given.get(name))))


def _pointless(visit: Visit, form: DeclaredForm, actor: Data) -> list[str]:
    families = [visit.view.game.house.weapons[key].family for key in actor["gear"]]
    useful = {
        "burst burst_targets": "assault" in families,
        "second_weapon second_target second_spend": families.count("pistol") > 1,
        "scope laser": any(family in RIFLES for family in families),
        "club": any(family in (*RIFLES, "shotgun") for family in families),
        "pay_with": bool(visit.view.old_find(Chase, "running")) or "target" not in form.specs,
        "obsession": "obsession" in actor["ratings"],
        "feared": "phobia" in actor["ailments"],
    }
    return [name for names, applies in useful.items() if not applies for name in names.split()]


def _settled_by_rules(visit: Visit, do: str, id: str) -> list[str]:
    game, query = visit.view.game, visit.request.GET
    if do == "throw_grenade":
        chased = any(id in (*each.party("runner"), *each.party("pursuer")) for each in game.find(Chase, "running"))
        return ["range"] if chased else ["pay_with"]
    if do == "test" and "retry" in query and not visit.seat.is_gm:
        failure = game.get(Character, id).latest_failure(query.get("ability", ""))
        return [] if failure and not failure.hidden else ["difficulty", "opposition"]
    return []


def _name_pool(visit: Visit, do: str, form: DeclaredForm, actor: Data) -> None:
    game, chase = visit.view.game, visit.view.old_get(visit.request.GET.get("chase", ""), Chase)
    pool = (
        game.get(Chase, chase["id"]).ability_of(actor["id"])
        if chase and do in ("ram", "chase_spend")
        else _POOLS.get(do)
    )
    if pool:
        left = f"{words(game.house.title('abilities', pool))} {actor['pools'].get(pool, 0)}"
    elif do == "advance":
        left = f"{words(Character.label('experience'))} {actor['experience']}"
    else:
        return
    field = form.fields["spend" if "spend" in form.fields else "points"]
    field.label = f"{field.label} ({left})"


def _prefill(visit: Visit, do: str, form: DeclaredForm) -> None:
    query, house = visit.request.GET, visit.view.game.house
    likely: dict[str, Any] = {}
    match do:
        case "explosion":
            likely["zones"] = dict.fromkeys(query.getlist("targets"), "damage")
        case "throw_grenade":
            carried = [key for key, left in (_actor(visit, form) or {}).get("devices", {}).items() if left]
            likely["device"] = next((key for key in (*carried, "grenade") if key in house.devices), "")
        case "set_passengers":
            likely["passengers"] = list(passengers_of(visit.view.game, query.get("driver", "")))
        case "hand_over":
            likely["to"] = next(iter(passengers_of(visit.view.game, query.get("actor", ""))), "")
        case "set_heat":
            likely["heat"] = team(visit.view.game).heat
        case "change_course" if chase := visit.view.old_get(query.get("chase", ""), Chase):
            vehicles = {words(house.title("vehicles", key)): key for key in house.vehicles}
            likely = {f"{role}_vehicle": vehicles.get(words(chase[f"{role}_side"]["vehicle"]), "") for role in _ROLES}
            # Abilities that the vehicles imply stay unnamed, so that they follow a change of vehicle.
            used = [chase["ability"], chase["pursuer_ability"] or chase["ability"]]
            if used != [ability_for(visit.view.game, vehicle) for vehicle in likely.values()]:
                likely |= {name: chase[name] for name in ("ability", "pursuer_ability")}
            likely["terrain"] = chase["terrain"]
        case "sudden_escape" if chase := visit.view.old_get(query.get("chase", ""), Chase):
            likely["ability"] = "driving" if chase["ability"] == "driving" else "athletics"
    form.initial.update({name: value for name, value in likely.items() if name not in query})


def _show_figures(visit: Visit, do: str, form: DeclaredForm) -> None:
    """What tells one row from another, so that nobody has to look it up."""
    house = visit.view.game.house
    handling = _("type %(mass)s") if do == "crash" else _("speed %(speed)s, manoeuvre %(manoeuvre)s")
    figures = {
        "vehicles": {key: handling % vars(row) for key, row in house.vehicles.items()},
        "devices": {key: _("class %(grade)s") % vars(row) for key, row in house.devices.items()},
        "deeds": {key: signed(row.heat) for key, row in house.deeds.items()},
        "heights": {key: signed(row.modifier) for key, row in house.heights.items()},
        "speeds": {key: signed(row.modifier) for key, row in house.speeds.items()},
    }
    for name, spec in form.specs.items():
        if spec.shape == "row" and spec.target in figures:
            annotate(form, name, figures[spec.target])
        if spec.shape == "row" and spec.target in ("heights", "speeds"):
            _in_rising_order(form, name, {key: row.modifier for key, row in getattr(house, spec.target).items()})


def _name_blank_ability(form: DeclaredForm) -> None:
    widget = form.fields["ability"].widget
    widget.choices = [(key, text if key else _("As the vehicles call for")) for key, text in widget.choices]


def _in_rising_order(form: DeclaredForm, name: str, ranks: dict[str, int]) -> None:
    widget = form.fields[name].widget
    widget.choices = sorted(widget.choices, key=lambda choice: ranks.get(choice[0], -inf))


def _fit_answer(visit: Visit, do: str, form: DeclaredForm) -> None:
    assert visit.request.resolver_match
    prompt = visit.view.old_get(visit.request.resolver_match.kwargs["prompt"], Prompt)
    if not (prompt and prompt["yours"]):
        return
    if do == "choose_illness":
        replies = {name: Answer(prompt=prompt["id"], reply={"illness": name}) for name in form.specs["illness"].choices}
        possible = [name for name, answer in replies.items() if not cause(visit, answer)]
        form.initial["illness"] = next(iter(possible), "")
        keep(form, "illness", possible)
    elif agent := visit.view.old_get(prompt["owner"], Character):
        spare = {key: str(rating) for key, rating in agent["ratings"].items() if key not in BODY}
        keep(form, "ranks", spare)
        annotate(form, "ranks", spare)
