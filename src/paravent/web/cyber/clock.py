"""The site's countdowns, and the buttons that move whichever clock they run on."""

from dataclasses import replace

from django.utils.translation import gettext as _

from paravent.engine.timers import duration, seconds_left, timers_of
from paravent.systems.cyber.fight import Fight
from paravent.systems.cyber.house import MINUTE, ROUND
from paravent.text.message import Value, message
from paravent.web.offers import Offer, link, tap
from paravent.web.visit import Visit


def countdowns(visit: Visit, site: str) -> list[tuple[Value, Value]]:
    if not visit.seat.is_gm:
        return []
    game = visit.view.game
    left = sorted(((seconds_left(game, timer), timer) for timer in timers_of(game, site)), key=lambda pair: pair[0])
    return [(timer.action.title(), _delay(seconds)) for seconds, timer in left]


def _delay(seconds: int) -> Value:
    return duration(seconds) if seconds > 2 * MINUTE else message("cyber.part.rounds", count=-(-seconds // ROUND))


def waits(visit: Visit, back: str) -> list[Offer]:
    if not visit.seat.is_gm:
        return []
    fights = sorted(visit.view.game.find(Fight, "running"), key=lambda fight: not fight.site)
    if fights:
        # A fight keeps its own time, and the site's with it.
        one = replace(tap(visit, "wait", _("1 round"), rounds=1, fight=fights[0].id), id="wait-1")
        return [one, replace(link(visit, "wait", fight=fights[0].id, next=back), label=_("Another length…"))]
    return [
        tap(visit, "wait", _("1 round"), rounds=1),
        replace(tap(visit, "wait", _("1 hour"), hours=1), id="wait-1-hour"),
        replace(tap(visit, "wait", _("1 day"), days=1), id="wait-1-day"),
        replace(tap(visit, "wait", _("3 days"), days=3), id="wait-3-days"),
        replace(link(visit, "wait", next=back), label=_("Another length…")),
    ]
