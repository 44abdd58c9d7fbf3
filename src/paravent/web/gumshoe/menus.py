"""What an agent does less often, by theme, leaving out what cannot apply to them now."""

from django.utils.translation import gettext as _

from paravent.engine.models import Data
from paravent.systems.gumshoe.cell import team
from paravent.web.gumshoe.offers import Offer, menu
from paravent.web.visit import Visit

_OBSESSED = ("trigger", "use_obsession")
_BY_AILMENT = {
    "addiction": ("trigger", "addiction_toll", "withdraw"),
    "amnesia": ("trigger", "realise_amnesia"),
    "dissociation": ("trigger", "pass_as"),
    "paranoia": ("trigger", "paranoid_watch"),
    **dict.fromkeys(("fascination", "phobia", "homicidal", "compulsion"), _OBSESSED),
}


def agent_menus(visit: Visit, agent: Data, back: str) -> list[tuple[str, list[Offer]]]:
    ailing = (do for ailment in agent["ailments"] for do in _BY_AILMENT.get(ailment, ("trigger",)))
    on_the_run = ("cover_tracks", "new_place") if team(visit.view.game).hot_lead is not None else ()
    speciality = ("use_speciality",) if agent["speciality"] else ()
    themes = {
        _("Disorders"): dict.fromkeys(ailing),
        _("Help someone"): (
            *("piggyback", "cooperate", "tactical_help"),
            *("first_aid", "extinguish", "rescue", "triage", "therapy"),
        ),
        _("In the field"): (*speciality, "surprise", "set_charge", "recall", "advance"),
        _("Heat and contacts"): ("heat_test", *on_the_run, "seek_protection", "new_face", "scapegoat", "buy", "sell"),
        _("Game master's calls"): ("fact_finding", "flashback", "contest", "shock", "hospitalise", "refresh"),
    }
    menus = [(theme, menu(visit, names, agent["id"], next=back)) for theme, names in themes.items()]
    return [(theme, offers) for theme, offers in menus if offers]
