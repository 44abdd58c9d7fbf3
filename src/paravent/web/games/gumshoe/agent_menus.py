"""What an agent does less often, by theme, leaving out what cannot apply to them now."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.actions import By
from paravent.systems.gumshoe.core.conditions import disabling
from paravent.systems.gumshoe.core.team_heat import team
from paravent.systems.gumshoe.stability.ailments import Trigger, named
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.candidates import candidates
from paravent.web.rendering.responses import words
from paravent.web.rendering.sentences import filled
from paravent.web.table.old import Button, cause, link, menu, tap

_BY_AILMENT = {
    "addiction": ("addiction_toll", "withdraw"),
    "amnesia": ("realise_amnesia",),
    "dissociation": ("pass_as",),
    "paranoia": ("paranoid_watch",),
    **dict.fromkeys(("fascination", "phobia", "homicidal", "compulsion"), ("use_obsession",)),
}
_FOR_SOMEONE = {
    "tactical_help": "teammate",
    **dict.fromkeys(("first_aid", "extinguish", "rescue", "therapy"), "target"),
}
_NEEDS = {"first_aid": "first_aid", "rescue": "first_aid", "triage": "shrink", "therapy": "shrink"}


def agent_menus(visit: Visit, agent: Data, back: str) -> list[tuple[str, list[Button]]]:
    def offers(*names: str) -> list[Button]:
        possible = (do for do in names if able or visit.system.commands[do].by is not By.ACTOR)
        return menu(visit, (do for do in possible if _applies(visit, do, agent)), agent["id"], next=back)

    if agent["condition"] == "dead":
        return []
    able = not disabling(visit.view.game, agent["id"])
    ailing = dict.fromkeys(do for ailment in agent["ailments"] for do in _BY_AILMENT.get(ailment, ()))
    # Three months in hiding are not for a stray tap.
    new_face = link(visit, "new_face", actor=agent["id"], next=back)
    heat = [*offers("heat_test", "cover_tracks", "new_place", "seek_protection", "scapegoat", "buy", "sell"), new_face]
    menus = {
        _("Disorders"): [*_triggers(visit, agent), *offers(*ailing), *_calls_on_paranoia(visit, agent)],
        _("Help someone"): offers(
            "piggyback", "cooperate", "tactical_help", "first_aid", "extinguish", "rescue", "triage", "therapy"
        ),
        _("In the field"): offers("use_speciality", "surprise", "set_charge", "recall"),
        _("Heat and contacts"): heat if able and not agent["npc"] else [],
        _("Game master's calls"): offers("fact_finding", "flashback", "contest", "shock", "hospitalise", "refresh"),
    }
    return [(theme, found) for theme, found in menus.items() if found]


def _triggers(visit: Visit, agent: Data) -> Iterator[Button]:
    for ailment in agent["ailments"]:
        text = _("Hold off: %(ailment)s") % {"ailment": words(named(ailment))}
        yield tap(visit, "trigger", text, target=agent["id"], ailment=ailment)


def _calls_on_paranoia(visit: Visit, agent: Data) -> Iterator[Button]:
    """The one ailment that teammates know of, since the rules let them call for its test."""
    for other in visit.characters:
        fields = {"target": other["id"], "ailment": "paranoia"}
        if not (agent["npc"] or other["npc"] or other["id"] == agent["id"] or cause(visit, Trigger.read(fields))):
            yield tap(visit, "trigger", filled(_("Call on %(name)s's paranoia"), {"name": other["name"]}), **fields)


def _applies(visit: Visit, do: str, agent: Data) -> bool:
    id = agent["id"]
    if do in _NEEDS and _NEEDS[do] not in agent["ratings"]:
        return False
    if do in _FOR_SOMEONE:
        return bool(candidates(visit, do, _FOR_SOMEONE[do], id))
    match do:
        case "hospitalise":
            return id in candidates(visit, do, "target")
        case "cover_tracks" | "new_place":
            return team(visit.view.game).hot_lead is not None
        case "use_speciality":
            return not cause(visit, visit.system.commands[do].read({"actor": id}))
        case "set_charge":
            return visit.seat.is_gm or any(agent["devices"].values())
        case "recall":
            return not agent["npc"] and "amnesia" not in agent["ailments"]
    return True
