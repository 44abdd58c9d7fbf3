"""Cuts a generated form's lists down to the people, abilities and weapons that the rules would accept."""

from paravent.engine.model.base import Data
from paravent.systems.gumshoe.stability.obsessions import URGES
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.tailoring import annotate, keep, offer_people
from paravent.web.games.gumshoe.candidates import candidates

_INVESTIGATIVE = ("investigate", "fact_finding", "chase_investigation", "tactical_help")
_EITHER = ("advance", "cover_tracks")


def narrow_people(visit: Visit, do: str, form: DeclaredForm, actor: Data | None) -> None:
    id, chase = actor["id"] if actor else "", visit.request.GET.get("chase", "")
    for name in [name for name, spec in form.specs.items() if spec.target == "character"]:
        settled = {"actor": id, **{key: visit.request.GET.get(key) for key in ("teammate", "driver")}}.get(name)
        offer_people(visit, form, name, {settled} if settled else candidates(visit, do, name, id, chase))


def narrow_abilities(visit: Visit, do: str, form: DeclaredForm, actor: Data | None) -> None:
    abilities = visit.view.game.house.abilities
    general = {key for key, row in abilities.items() if row.general}
    rated = set(actor["ratings"]) if actor else set(abilities)
    for name in form.specs.keys() & {"ability", "target_ability", "abilities"}:
        if do in _INVESTIGATIVE and name == "ability":
            suitable = rated - general
        elif do == "surprise" and not visit.seat.is_gm:
            suitable = {"infiltration", "surveillance"}
        elif do in ("advance", "refresh", "progress") or form.specs[name].shape == "choice":
            suitable = set(abilities)
        else:
            suitable = (general | (rated if do in _EITHER else set())) - {"health", "obsession"}
        keep(form, name, suitable)
        if actor and name == "ability":
            annotate(form, name, {key: f"{left}/{actor['ratings'][key]}" for key, left in actor["pools"].items()})
            widget = form.fields[name].widget
            widget.choices = sorted(widget.choices, key=lambda choice: bool(choice[0]) and choice[0] not in rated)


def narrow_belongings(visit: Visit, form: DeclaredForm, actor: Data) -> None:
    weapons, gear = visit.view.game.house.weapons, actor["gear"]
    suitable = {
        "weapon": {*gear, "fists"},
        "draw": set(gear),
        "second_weapon": {key for key in gear if weapons[key].family == "pistol"},
        "urge": {urge for urge, (obsession, *_rest) in URGES.items() if obsession in actor["ailments"]},
    }
    if not visit.seat.is_gm:
        suitable["device"] = {key for key, left in actor["devices"].items() if left}
    for name in form.specs.keys() & suitable.keys():
        keep(form, name, suitable[name])
