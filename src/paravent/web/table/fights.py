"""Fights as a seat sees them."""

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character
from paravent.engine.play.fights import Fight
from paravent.web.auth.visit import Visit


def fighters(visit: Visit, fight: Data) -> list[Data]:
    return [view for id in fight["order"] if (view := visit.view.get(id))]


def are_allies(one: Data, other: Data) -> bool:
    return bool((one["side"] or one["npc"]) == (other["side"] or other["npc"]))


def is_down(visit: Visit, id: str) -> bool:
    game, mortality = visit.view.game, visit.system.mortality
    return bool(id and mortality and visit.view.get(id, Character) and mortality.is_down(game, game.get(Character, id)))


def chosen_fight(visit: Visit, fights: list[Data], asked: str) -> Data | None:
    """The one asked for, or else the seat's own. Asking for "none" shows those who are not fighting."""
    if asked == "none":
        return None
    named = [fight for fight in fights if fight["id"] == asked]
    own = [fight for fight in fights if any(map(visit.view.seat.plays, fight["order"]))]
    return next(iter(named or own or ([] if visit.seat.characters else fights)), None)


def fight_title(visit: Visit, fight: Data) -> str:
    """A fight with no name goes by its fighters only when there is another to tell it from."""
    if not fight["name"] and len(visit.view.find(Fight, "running")) < 2:
        return _("The fight")
    names = [fighter["name"] for fighter in fighters(visit, fight)]
    return fight["name"] or ", ".join(names[:3]) + ("…" if len(names) > 3 else "")
