"""What is counting down, and the buttons that move whichever clock they run on."""

from dataclasses import replace

from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.engine.play.actions import Action
from paravent.engine.play.timers import CLOCK_ID, Timer, duration, seconds_left, timers_of
from paravent.systems.cyber.alert.alarm import GuardsArrive
from paravent.systems.cyber.house import MINUTE, ROUND
from paravent.systems.cyber.implants.outages import Restart
from paravent.systems.cyber.site import Site
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.turns.states import Expire
from paravent.text.message import Value, message
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.old import Button, link, tap


def countdowns(visit: Visit, site: str) -> list[tuple[Value, Value]]:
    return [(title, _delay(seconds)) for seconds, title in _of_site(visit, site)] if visit.seat.is_gm else []


def ticking(visit: Visit, site: Data | None, cast: list[Data]) -> list[tuple[Value, list[str]]]:
    """What awaits the site and these creatures, soonest first, under each delay."""
    if not visit.seat.is_gm:
        return []
    awaited: dict[str, list[str]] = {}
    for seconds, title in sorted([*(_of_site(visit, site["id"]) if site else ()), *_of_creatures(visit, cast)]):
        awaited.setdefault(words(_delay(seconds)), []).append(title)
    return list(awaited.items())


def _of_site(visit: Visit, id: str) -> list[tuple[int, str]]:
    game = visit.view.game
    site = game.get(Site, id)

    def title(action: Action) -> str:
        if isinstance(action, GuardsArrive) and site.category == "civil":
            return _("The gang arrives") if site.couronne else _("The police arrive")
        return words(action.title())

    return sorted((seconds_left(game, timer), title(timer.action)) for timer in timers_of(game, id))


def _of_creatures(visit: Visit, cast: list[Data]) -> list[tuple[int, str]]:
    """Only what is counted in rounds. Those who await the same thing are named together."""
    game, names = visit.view.game, {each["id"]: each["name"] for each in cast if each["condition"] != "dead"}
    clocks = [CLOCK_ID, *(fight.id for fight in game.find(Fight, "running"))]
    awaited: dict[tuple[int, str], dict[str, None]] = {}
    for timer in (timer for clock in clocks for timer in game.find(Timer, f"clock:{clock}")):
        if timer.subject in names and (seconds := seconds_left(game, timer)) <= 2 * MINUTE:
            awaited.setdefault((max(seconds, ROUND), _outcome(timer.action)), {})[names[timer.subject]] = None
    return [(seconds, f"{what} ({', '.join(whom)})") for (seconds, what), whom in awaited.items()]


def _outcome(action: Action) -> str:
    if isinstance(action, Expire):
        return _("End of “%(state)s”") % {"state": words(message(f"cyber.state.{action.state}"))}
    return _("Implants back on") if isinstance(action, Restart) else words(action.title())


def _delay(seconds: int) -> Value:
    return duration(seconds) if seconds > 2 * MINUTE else message("cyber.part.rounds", count=-(-seconds // ROUND))


def next_round(visit: Visit, fight: str) -> Button:
    return replace(tap(visit, "wait", _("Next round"), rounds=1, fight=fight), id="next-round")


def waits(visit: Visit, back: str) -> list[Button]:
    if not visit.seat.is_gm:
        return []
    fights = sorted(visit.view.game.find(Fight, "running"), key=lambda fight: not fight.site)
    if fights:
        # A fight keeps its own time, and the site's with it.
        one = replace(tap(visit, "wait", _("1 round"), rounds=1, fight=fights[0].id), id="wait-1")
        return [one, replace(link(visit, "wait", fight=fights[0].id, next=back), label=_("Another length…"))]
    return idle_waits(visit, back)


def idle_waits(visit: Visit, back: str) -> list[Button]:
    """On the campaign's clock, for those who are not fighting."""
    return [
        tap(visit, "wait", _("1 round"), rounds=1),
        replace(tap(visit, "wait", _("1 hour"), hours=1), id="wait-1-hour"),
        replace(tap(visit, "wait", _("1 day"), days=1), id="wait-1-day"),
        replace(tap(visit, "wait", _("3 days"), days=3), id="wait-3-days"),
        replace(link(visit, "wait", fight="", next=back), label=_("Another length…")),
    ]
