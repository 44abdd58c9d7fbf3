"""Fits the narrator's forms to the scene or the fight that they come from, and says where they lead."""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext as _

from paravent.engine.play.prompts import Prompt
from paravent.store.ledger.stored import StoredLedger
from paravent.systems.extranet.downtime.orders import Order
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.scenes.narration import Scene
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.criticals import CriticalFailure, CriticalSuccess
from paravent.systems.extranet.space.damage import CrewFate, CrewHarm
from paravent.systems.extranet.space.ships import Ship, SpaceFight, fight_around
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.rendering.responses import words

_CAST_IN = {"raise_danger": "exposed", "reward": "targets", "afflict": "targets", "treat": "targets"}
_IN_A_SCENE = (*_CAST_IN, "recast", "close_scene")
_IN_A_FIGHT = ("join_fight", "leave_fight", "reroll_initiative", "end_fight")
_QUESTIONS = (CrewHarm, CrewFate, CriticalSuccess, CriticalFailure)
MISSION_FORMS = ("open_scene", "start_fight", *_IN_A_SCENE, *_IN_A_FIGHT, *(question.do for question in _QUESTIONS))


def fit_mission_form(visit: Visit, do: str, form: DeclaredForm) -> None:
    game, query = visit.view.game, visit.request.GET
    scene = game.lookup(Scene, query.get("scene", ""))
    form.folded, form.has_odds = ("ores", "gear", "programs"), False
    if do == "open_scene":
        _fit_opening(visit, game.lookup(Order, query.get("order", "")), form)
    elif do == "start_fight":
        _fit_start(visit, scene, form)
    elif do in _IN_A_SCENE and scene:
        _fit_to_scene(visit, do, scene, form)
    elif do in _IN_A_FIGHT and (fight := game.lookup(SpaceFight, query.get("fight", ""))):
        _fit_to_fight(visit, do, fight, form)
    elif (match := visit.request.resolver_match) and (prompt := game.lookup(Prompt, match.kwargs.get("prompt", ""))):
        _fit_answer(visit, prompt, form)


def fit_sheet(visit: Visit, form: DeclaredForm) -> None:
    if "programs" in form.fields and "name" not in form.initial:
        form.drop("damage", "conditions")
        form.folded = ("ores", "gear", "programs", "contacts")
    if "passengers" not in form.fields:
        return
    form.folded = ("passengers",)
    form.ticked_first("passengers")
    if "name" not in form.initial:
        form.preamble = _("Each one aboard can act once a turn. An opponent needs no sheets: give it extras.")
        form.drop("hit", "shield_counter", "destroyed")


def _fit_opening(visit: Visit, order: Order | None, form: DeclaredForm) -> None:
    form.leads_to = lambda: visit.url("extranet-scene", _newest(visit, Scene.kind, "open"))
    form.fields["text"].label = _("Opening description")
    form.initial.setdefault("origin", "operation" if order else "mission")
    form.fields["origin"].widget.choices = form.fields["origin"].widget.choices[1:]
    if not form.fields["participants"].widget.choices:
        form.preamble = _("A scene needs participants. First add characters, on the Sheets tab.")
    elif not order:
        _mark_pilots(visit.view.game, form)
    if order:
        # Not the whole summary: the Influence that was staked is sealed.
        form.initial["name"] = words(order.summary.values.get("order", ""))[:60]
        form.fields["origin"].widget = forms.HiddenInput()
        form.preamble = _("The Operation's active participants are in the scene. You may add others.")
        form.folded = ("participants",)


def _mark_pilots(game: Game, form: DeclaredForm) -> None:
    """A piloting mission needs one, and nobody knows 150 sheets by heart."""
    if "piloting" not in game.house.skills:
        return
    skill, widget = words(game.house.title("skills", "piloting")), form.fields["participants"].widget
    pilots = {each.id for each in game.find(Character) if each.has("piloting")}
    widget.choices = [(id, f"{name} · {skill}" if id in pilots else name) for id, name in widget.choices]
    form.preamble = _("A piloting mission needs a participant marked “%(skill)s”.") % {"skill": skill}


def _fit_start(visit: Visit, scene: Scene | None, form: DeclaredForm) -> None:
    form.leads_to = lambda: visit.url("extranet-fight", _newest(visit, SpaceFight.kind, "running"))
    free = _free_ships(visit.view.game)
    form.narrow("ships", [ship.id for ship in free])
    _offer_computing(visit.view.game, free, form)
    # With none ticked, the rule takes every free ship, and would show their crews to strangers.
    form.fields["ships"].required = True
    cast = set(scene.participants if scene else ())
    form.initial.setdefault("ships", [ship.id for ship in free if len(free) == 2 or cast & {ship.owner, *ship.aboard}])
    if len(free) < 2:
        form.preamble = _("It takes two ships that are in no other fight. Add some on the Missions tab.")
    form.fields["name"].label = _("Name of the fight (optional)")


def _newest(visit: Visit, kind: str, key: str) -> str:
    return max(StoredLedger(visit.campaign).find(kind, key), key=lambda entity: entity.born).id


def _free_ships(game: Game) -> list[Ship]:
    return [ship for ship in game.find(Ship) if not (ship.destroyed or fight_around(game, ship))]


def _offer_computing(game: Game, ships: Iterable[Ship], form: DeclaredForm) -> None:
    aboard = filter(None, (game.lookup(Character, id) for ship in ships for id in ship.aboard))
    if skilled := [each.id for each in aboard if each.has("computing")]:
        form.narrow("computing", skilled)
    else:
        form.drop("computing")


def _fit_to_scene(visit: Visit, do: str, scene: Scene, form: DeclaredForm) -> None:
    if do == "close_scene":
        form.leads_to = lambda: visit.url("extranet-missions")
    elif do == "recast":
        form.initial["participants"] = scene.participants
        form.ticked_first("participants")
    else:
        form.narrow(_CAST_IN[do], scene.participants)
        if do == "raise_danger":
            form.fields["name"].label = _("What is the danger?")
        if len(scene.participants) == 1:
            form.initial[_CAST_IN[do]] = scene.participants


def _fit_to_fight(visit: Visit, do: str, fight: SpaceFight, form: DeclaredForm) -> None:
    game = visit.view.game
    if "fight" in form.fields:
        form.fields["fight"].widget = forms.HiddenInput()
    if do == "join_fight":
        form.narrow("ships", free := [ship.id for ship in _free_ships(game)])
        form.preamble = "" if free else _("No other ship can fly. Add one on the Missions tab.")
    elif do == "leave_fight":
        form.narrow("ship", fight.order)
    elif do == "reroll_initiative":
        _offer_computing(game, fight.ships(game), form)


def _fit_answer(visit: Visit, prompt: Prompt, form: DeclaredForm) -> None:
    game, question = visit.view.game, prompt.question
    if not isinstance(question, _QUESTIONS) or (ship := game.lookup(Ship, question.ship)) is None:
        return
    form.unfolded = True  # it is reached by asking for more options
    if "text" in form.fields:
        form.fields["text"].label = _("What happens?")
    if isinstance(question, CrewHarm | CrewFate):
        form.narrow("victims", exposed := question.exposed(game))
        form.initial["victims"] = exposed
    fight = fight_around(game, ship)
    form.back = visit.url("extranet-fight", fight.id) if fight else visit.url("extranet-missions")
    if fight and "enemy" in form.fields:
        form.narrow("enemy", [foe.id for foe in fight.ships(game) if foe.camp != ship.camp and not foe.destroyed])
