"""Fits the narrator's forms to the scene or the fight that they come from."""

from django import forms

from paravent.engine.prompts import Prompt
from paravent.systems.extranet.orders import Order
from paravent.systems.extranet.scenes import Scene
from paravent.systems.extranet.space.damage import CrewFate, CrewHarm
from paravent.systems.extranet.space.ships import Ship, SpaceFight, fight_around
from paravent.web.forms import DeclaredForm
from paravent.web.pages import words
from paravent.web.visit import Visit

_CAST_IN = {"raise_danger": "exposed", "reward": "targets", "afflict": "targets", "treat": "targets"}
MISSION_FORMS = (
    *_CAST_IN,
    "open_scene",
    "recast",
    "start_fight",
    "join_fight",
    "leave_fight",
    "crew_harm",
    "crew_fate",
)


def fit_mission_form(visit: Visit, do: str, form: DeclaredForm) -> None:
    game, query = visit.view.game, visit.request.GET
    scene = game.lookup(Scene, query.get("scene", ""))
    if do in _CAST_IN and scene:
        form.narrow(_CAST_IN[do], scene.participants)
    elif do == "recast" and scene:
        form.initial["participants"] = scene.participants
    elif do == "open_scene":
        _fit_opening(game.lookup(Order, query.get("order", "")), form)
    elif do in ("start_fight", "join_fight"):
        form.narrow("ships", {ship.id for ship in game.find(Ship) if not (ship.destroyed or fight_around(game, ship))})
    elif do == "leave_fight" and (fight := game.lookup(SpaceFight, query.get("fight", ""))):
        form.narrow("ship", fight.order)
    elif match := visit.request.resolver_match:
        prompt = game.lookup(Prompt, match.kwargs.get("prompt", ""))
        if prompt and isinstance(prompt.question, CrewHarm | CrewFate):
            form.narrow("victims", prompt.question.exposed(game))


def _fit_opening(order: Order | None, form: DeclaredForm) -> None:
    form.initial.setdefault("origin", "operation" if order else "mission")
    form.fields["origin"].widget.choices = form.fields["origin"].widget.choices[1:]
    if order:
        form.initial["name"] = words(order.summary)[:60]
        form.fields["origin"].widget = forms.HiddenInput()
