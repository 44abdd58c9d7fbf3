"""What cannot wait: someone of the character's side is on fire, or bleeding to death."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.gumshoe.core.pools import available
from paravent.systems.gumshoe.healing.first_aid_and_hospital import FirstAid
from paravent.systems.gumshoe.injuries.fire_acid_electricity import Extinguish
from paravent.systems.gumshoe.sheet import Character
from paravent.web.auth.visit import Visit
from paravent.web.games.gumshoe.agent import states
from paravent.web.games.gumshoe.offers import Ladder, if_allowed, with_spends
from paravent.web.rendering.sentences import filled
from paravent.web.table.old import Button, are_allies, cause, is_down, link


def rescues(visit: Visit, actor: Data, cast: list[Data]) -> list[Button | Ladder]:
    allies = (each for each in cast if are_allies(actor, each))
    return [offer for each in allies for offer in _for(visit, actor["id"], each) if offer]


def rescues_ruled_out(visit: Visit, actor: Data, cast: list[Data]) -> Iterator[tuple[str, str]]:
    """The title of each missing button to stop an ally's bleeding, with the reason."""
    for ally in cast:
        if not are_allies(actor, ally) or is_down(visit, actor["id"]):
            continue
        bleeds = any(state["state"] == "bleeding" for state in states(visit, ally["id"]))
        if bleeds and (why := cause(visit, FirstAid(actor=actor["id"], target=ally["id"]))):
            yield _stop_bleeding(ally), why


def _stop_bleeding(victim: Data) -> str:
    return filled(_("Stop the bleeding of %(name)s"), victim)


def _retry(visit: Visit, athletics: int, text: str, fields: Data) -> Button | None:
    """A second try in one round takes a larger spend, which the form asks for."""
    if cause(visit, Extinguish.read(fields | {"spend": min(athletics, 99)})):
        return None
    return Button(text, link(visit, "extinguish", **fields).url)


def _for(visit: Visit, actor: str, victim: Data) -> Iterator[Button | Ladder | None]:
    suffered = {state["state"] for state in states(visit, victim["id"])}
    fields = {"actor": actor, "target": victim["id"]}
    if "burning" in suffered:
        athletics = available(visit.view.game, visit.view.game.get(Character, actor), "athletics")
        text = _("Put out the fire on %(name)s") % victim
        yield with_spends(visit, "extinguish", athletics, text, **fields) or _retry(visit, athletics, text, fields)
    if "bleeding" in suffered:
        yield if_allowed(visit, "first_aid", _stop_bleeding(victim), **fields, points=1)
