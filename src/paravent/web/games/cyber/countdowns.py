"""What is counting down, which only a game master sees, and the buttons that move whichever clock it runs on."""

from dataclasses import replace
from operator import attrgetter

from paravent.engine.builtin.waiting import Wait
from paravent.engine.play.timers import duration
from paravent.systems.cyber.house import MINUTE, ROUND
from paravent.systems.cyber.views import CountdownView, CreatureView, InitiativeView, SiteView
from paravent.text.message import Value, message
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import say, words
from paravent.web.table.buttons import Button, link, tap

_COUNTED_IN_ROUNDS = 2 * MINUTE


def countdowns(visit: Visit, site: SiteView) -> list[tuple[Value, Value]]:
    timers = sorted(visit.view.find(CountdownView, f"subject:{site.id}"), key=attrgetter("seconds"))
    return [(each.outcome, _delay(each.seconds)) for each in timers]


def ticking(visit: Visit, site: SiteView | None, cast: list[CreatureView]) -> list[tuple[str, list[str]]]:
    """What awaits the site, and these creatures in the next rounds, soonest first, under each delay."""
    names = {each.id: each.name for each in cast}
    awaited: dict[tuple[int, str], dict[str, None]] = {}
    for timer in visit.view.find(CountdownView):
        if site and timer.subject == site.id:
            awaited[timer.seconds, words(timer.outcome)] = {}
        elif timer.subject in names and not timer.failure and timer.seconds <= _COUNTED_IN_ROUNDS:
            awaited.setdefault((max(timer.seconds, ROUND), words(timer.outcome)), {})[names[timer.subject]] = None
    by_delay: dict[str, list[str]] = {}
    for (seconds, what), whom in sorted(awaited.items()):
        by_delay.setdefault(words(_delay(seconds)), []).append(f"{what} ({', '.join(whom)})" if whom else what)
    return list(by_delay.items())


def _delay(seconds: int) -> Value:
    rounds = -(-seconds // ROUND)
    return duration(seconds) if seconds > _COUNTED_IN_ROUNDS else message("cyber.part.rounds", count=rounds)


def wait(visit: Visit, id: str, label: str, **length: int | str) -> Button:
    return replace(tap(visit, visit.offer(Wait, **length), label), id=id)


def waits(visit: Visit, back: str) -> list[Button]:
    """A fight keeps its own time, and the site's with it."""
    fight = max(visit.view.find(InitiativeView, "running"), key=lambda each: bool(each.site), default=None)
    if not fight:
        return idle_waits(visit, back)
    longer = link(visit, visit.offer(Wait, fight=fight.id), say("page.time.other-length"), next=back)
    return [wait(visit, "wait-1", say("cyber.screen.one-round"), rounds=1, fight=fight.id), longer]


def idle_waits(visit: Visit, back: str) -> list[Button]:
    """On the campaign's clock, for those who are not fighting."""
    return [
        wait(visit, "wait-1", say("cyber.screen.one-round"), rounds=1),
        wait(visit, "wait-1-hour", say("page.time.one-hour"), hours=1),
        wait(visit, "wait-1-day", say("page.time.one-day"), days=1),
        wait(visit, "wait-3-days", say("page.time.three-days"), days=3),
        link(visit, visit.offer(Wait, fight=""), say("page.time.other-length"), next=back),
    ]
