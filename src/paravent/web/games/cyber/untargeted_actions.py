"""What the creature being played can do with no target: the likely in sight, the rest in named groups."""

from dataclasses import replace

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.old import Button, allowed, link

# The rules allow these only when something calls for them.
_CALLED_FOR = ("act_readied", "pick_up", "stand_up", "rage", "bluff", "smother")


def at_hand(visit: Visit, actor: Data, *, fighting: bool) -> list[Button]:
    offers = _taps(visit, actor, *["move"] * (fighting and not actor["at"]), *_CALLED_FOR)
    offers += [offer for key, left in actor["loaded"].items() if not left for offer in _reload(visit, actor, key)]
    return offers + ([] if actor["at"] else _sweeps(visit, actor))


def seldom(visit: Visit, actor: Data, *, up: bool) -> list[tuple[str, list[Button]]]:
    id = actor["id"]
    reloads = [offer for key, left in actor["loaded"].items() if left for offer in _reload(visit, actor, key)]
    timing = [*_form(visit, actor, "ready"), link(visit, "delay", actor=id)] if up else []
    groups = {
        _("Moving"): _moves(visit, actor) if up and not actor["at"] else [],
        _("Taking cover"): _taps(visit, actor, "total_defence", "kneel", "drop_prone"),
        _("Acting later"): timing,
        _("The rest"): [*reloads, *_taps(visit, actor, "lamp"), *[link(visit, "other_action", actor=id)] * up],
    }
    return [(title, offers) for title, offers in groups.items() if offers]


def _taps(visit: Visit, actor: Data, *names: str) -> list[Button]:
    return [offer for do in names for offer in allowed(visit, do, odds=do in ("bluff", "smother"), actor=actor["id"])]


def _form(visit: Visit, actor: Data, do: str) -> list[Button]:
    return [link(visit, do, actor=actor["id"])] if allowed(visit, do, actor=actor["id"]) else []


def _reload(visit: Visit, actor: Data, key: str) -> list[Button]:
    title = words(visit.view.game.house.title("weapons", key))
    return allowed(visit, "reload", "", title, actor=actor["id"], weapon=key)


def _moves(visit: Visit, actor: Data) -> list[Button]:
    """With no map to say who threatens the way, their forms ask."""
    exposed = [replace(offer, price=_("within reach of a foe")) for offer in _form(visit, actor, "move")]
    leaving = link(visit, "withdraw", actor=actor["id"])
    return [*_taps(visit, actor, "step"), *exposed, *_form(visit, actor, "run"), leaving]


def _sweeps(visit: Visit, actor: Data) -> list[Button]:
    """Their forms ask who is in the area."""
    id, weapons = actor["id"], visit.view.game.house.weapons
    carried = {
        "throw": [key for key in actor["gear"] if weapons[key].bursts],
        "autofire": [key for key in actor["gear"] if weapons[key].automatic],
    }
    return [
        link(visit, do, actor=id)
        for do, keys in carried.items()
        if any(allowed(visit, do, actor=id, weapon=key, targets=[id]) for key in keys)
    ]
