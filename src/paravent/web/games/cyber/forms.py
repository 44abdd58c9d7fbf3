"""Fits the generated forms to the moment."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from paravent.systems.cyber.battle_map.terrain import USUAL_HEIGHT, USUAL_WIDTH, known_map
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Site, site_here
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.matching import alphabetical
from paravent.text.message import Message
from paravent.web.auth.visit import Visit
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.tailoring import keep
from paravent.web.rendering.responses import words
from paravent.web.table.old import are_allies

# The rule with which each form opens.
_RULES = {
    **{name: name for name in ("fall", "electricity", "fire", "seine", "collapse", "capture", "measure", "rest")},
    **{name: name for name in ("clinic", "recon", "alarm", "lockdown", "withdraw", "stutter")},
    "signal": "doubt",
    "sneak": "doubt",
    "heal": "healing",
    "release": "tracker",
    "emp": "implant-off",
}


def fit_form(visit: Visit, do: str, form: DeclaredForm) -> None:
    if do in _RULES:
        form.preamble = words(Message(f"cyber.{_RULES[do]}.text"))
    if do == "add_opponents":
        form.initial["names_in"] = get_language()
        form.initial.setdefault("hidden", _is_preparing(visit))
    for name, spec in form.specs.items():
        if spec.shape in ("choice", "row") and not spec.many and spec.default:
            form.initial.setdefault(name, spec.default)
    _fit_ground(visit, do, form)
    if "threatened_by" in form.specs:
        _offer_foes(visit, form)
    if do == "remove_patrol":
        keep(form, "patrol", [each["id"] for each in visit.characters if each["npc"] and each["condition"] == "ok"])
    if do == "clinic":
        _price_clinics(visit, form)
    if do == "erase_traces":
        form.initial.setdefault(
            "actor", next((each["id"] for each in visit.characters if "diver" in each.get("traits", ())), "")
        )
    for name in {"weapon", "off_hand"} & form.fields.keys():
        _offer_weapons(visit, do, form, name)


def _is_preparing(visit: Visit) -> bool:
    """The game master has a map or a site that the team has yet to reach."""
    game = visit.view.game
    ahead = known_map(game).hidden or (game.find(Site) and not site_here(game))
    return bool(ahead) and not game.find(Fight, "running")


def _fit_ground(visit: Visit, do: str, form: DeclaredForm) -> None:
    """With no map there is no square to name, and the form asks what the map would have said."""
    ground = known_map(visit.view.game)
    if do == "set_map":
        form.initial = {"width": ground.width or USUAL_WIDTH, "height": ground.height or USUAL_HEIGHT, **form.initial}
    if ground.width:
        return
    if do == "set_map":
        form.page_title = _("Add a map")
        form.drop("blank")
    elif do in ("move", "run", "step", "withdraw", "throw", "autofire", "explosion"):
        form.unfolded = "to" in form.specs
        form.drop("to", "at")


def _offer_foes(visit: Visit, form: DeclaredForm) -> None:
    actor = next((each for each in visit.characters if each["id"] == visit.request.GET.get("actor")), None)
    awake = [each for each in visit.characters if each["condition"] in ("ok", "staggered", "disabled")]
    keep(form, "threatened_by", [each["id"] for each in awake if not (actor and are_allies(each, actor))])


def fit_sheet(visit: Visit, form: DeclaredForm) -> None:
    if "traits" in form.specs:
        widget = form.fields["traits"].widget
        widget.choices = sorted(widget.choices, key=lambda choice: alphabetical(choice[1]))
        form.ticked_first("traits")
    if "guards" in form.specs:
        _fit_site(visit, form)


def _fit_site(visit: Visit, form: DeclaredForm) -> None:
    if "name" not in form.initial:
        form.initial.update(category=form.specs["category"].default, names_in=get_language(), here=False)
    # Moving the team does more than set this flag, and has its own buttons.
    if "name" in form.initial or site_here(visit.view.game):
        form.drop("here")
    npcs = [each["id"] for each in visit.characters if each["npc"]]
    for name in ("guards", "team"):
        if offered := {*npcs, *form.initial.get(name, ())}:
            form.narrow(name, offered)
        else:
            form.drop(name)


def _price_clinics(visit: Visit, form: DeclaredForm) -> None:
    clinics, widget = visit.view.game.house.clinics, form.fields["clinic"].widget
    # The price comes first, since a phone cuts a long choice short.
    widget.choices = [
        (
            key,
            _("%(price)s ¤ a day: %(name)s") % {"price": words(clinics[key].price), "name": name}
            if key in clinics
            else name,
        )
        for key, name in widget.choices
    ]


def _offer_weapons(visit: Visit, do: str, form: DeclaredForm, name: str) -> None:
    game, id = visit.view.game, visit.request.GET.get("actor", "")
    bearer = game.lookup(Creature, id) if visit.view.seat.plays(id) else None
    suits = {
        key
        for key in (bearer.weapons(game.house) if bearer else game.house.weapons)
        if game.house.weapons[key].bursts == (do in ("throw", "explosion"))
        and (do != "autofire" or game.house.weapons[key].automatic)
    }
    widget = form.fields[name].widget
    widget.choices = [
        (key, text) for key, text in widget.choices if key in suits or (name == "off_hand" and not key)
    ] or widget.choices
