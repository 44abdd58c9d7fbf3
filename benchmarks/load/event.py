"""One event on one site: the phones log in, then go through the chosen steps, each of which gives its figures."""

import asyncio
import sys
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path
from time import perf_counter, process_time

from books import books
from browser import Browser
from crowd import Crowd
from log import Log, open_loop
from servers import serving

RATE = 1 / 6  # requests a second for each phone: half actions, half page views
ACTIONS_ALONE = 25  # a second, whatever the number of phones, so that the consoles always weigh the same
EARLY, CONSOLES = 40, 2  # phones that play while all log in; staff screens, woken by every entry
RUSH, AFTER_MAIL = 6, 5  # seconds of play during the logins, and after a mail to everyone


class Event:
    def __init__(self, site, servers, count, seconds):
        self.site, self.servers, self.seconds = site, servers, seconds
        self.log, self.rate = Log(), count * RATE
        self.crowd = Crowd(self.log, site.people)
        self._ports, self._all = cycle(server.port for server in servers), []  # a proxy keeps a phone on one server
        self._people, self.phones = site.people[:count], []
        self.consoles = [self._phone({}, cookies=site.staff) for _ in range(CONSOLES)]

    def _phone(self, person, **options):
        self._all.append(self.site.version.phone(self.log, Browser(next(self._ports), **options), person))
        return self._all[-1]

    def _processor_time(self):
        return sum(server.processor_time() for server in self.servers)

    async def open(self):
        for console in self.consoles:
            await console.go(f"/c/{self.site.campaign}/")
        await self.consoles[0].act("open_event", {})

    def close(self):
        for phone in self._all:
            phone.leave()
            phone.browser.close()

    async def arriving(self):
        """Unmeasured, and so with the least work: one at a time, with the static files already there."""
        files = set()
        self.phones = [self._phone(person, files=files) for person in self._people]
        for phone in self.phones:
            await phone.log_in()
            await self.crowd.view(phone)
        await self.crowd.play(self.phones, 1, ACTIONS_ALONE, views=0)  # so that no template is still to be compiled
        return {}

    async def logging_in(self):
        early, rate = [self._phone(person) for person in self._people[:EARLY]], min(self.rate, 50)
        for phone in early:
            await phone.log_in()
        await self.crowd.play(early, 2, 50)
        self.log.times.clear()
        phones = [self._phone(person) for person in self._people]
        start, play = perf_counter(), self.log.spawn(self.crowd.play(early, RUSH, rate))
        await asyncio.wait([self.log.spawn(phone.log_in()) for phone in phones])
        took = perf_counter() - start
        await play
        for phone in early:
            phone.leave()
        self.phones = [phone for phone in phones if phone.home]
        return {"logins": took, "shut out": len(phones) - len(self.phones), "action in rush": self.log.p95("action")}

    async def playing(self):
        await self._afresh()
        start, used, own, before = perf_counter(), self._processor_time(), process_time(), self.log.done.copy()
        await self.crowd.play(self.phones, self.seconds, self.rate)
        took = perf_counter() - start
        figures = {"rate": self.rate, "processor": 100 * (self._processor_time() - used) / took}
        figures["own processor"] = 100 * (process_time() - own) / took
        await self._all_shown()
        done = self.log.done - before
        figures |= {"redraws": done["redraw"] / took, "put off": done["put off"]}
        return figures | {name: self.log.p95(name) for name in ("action", "page", "heard", "shown")}

    async def acting(self):
        """With no page views, all that the server does is for the actions."""
        await self._afresh()
        used, redraws = self._processor_time(), self.log.done["redraw"]
        await self.crowd.play(self.phones, self.seconds / 2, ACTIONS_ALONE, views=0)
        await self._all_shown()
        actions = round(self.seconds / 2 * ACTIONS_ALONE)
        cost = 1000 * (self._processor_time() - used) / actions
        return {"cost": cost, "redraws each": (self.log.done["redraw"] - redraws) / actions}

    async def mailing(self):
        await self._afresh()
        play, used = self.log.spawn(self.crowd.play(self.phones, AFTER_MAIL, self.rate)), self._processor_time()
        fields = {"everyone": "on", "subject": "Alerte", "body": "Tous au hangar."}
        await self.consoles[0].act("announce", fields, self.phones, "mail")
        await play
        await self._all_shown()
        last = max(self.log.times["mail shown"], default=float("nan"))
        return {"mail": last, "action in mail": self.log.p95("action"), "mail cost": self._processor_time() - used}

    async def _afresh(self):
        await self._all_shown()
        self.log.times.clear()

    async def _all_shown(self):
        await asyncio.sleep(1.1)  # a console hears of an action up to a second later
        for _ in range(300):
            if not any(phone.is_busy for phone in (*self.phones, *self.consoles)):
                return
            await asyncio.sleep(0.1)
        for phone in self.phones:
            self.log.errors["an update never reached its phone"] += len(phone.unheard + phone.unshown)
            phone.unheard, phone.unshown = [], []


async def measure(site, count, seconds, steps, servers=1):
    with site.database() as db:
        before = books(db)
    command = site.version.python.with_name("paravent"), "serve", "--data", site.folder, "--port"
    figures = {"phones": count} | {name: before[name] for name in ("characters", "entries", "mails")}
    async with AsyncExitStack() as stack:
        started = [
            await stack.enter_async_context(serving(*command, database_url=site.database_url)) for _ in range(servers)
        ]
        event = Event(site, started, count, seconds)
        stack.callback(event.close)
        await event.open()
        for step in steps:
            figures |= await step(event)
        figures["memory"] = max(server.peak_megabytes() for server in started)
    with site.database() as db:
        after = books(db)
    log = event.log
    for error, times in log.errors.items():
        print(f"{site.version.name}: {times} × {error}", file=sys.stderr)
    acknowledged = log.done["transfer"], sum(log.done[do] for do in ("send_mail", "reply", "announce"))
    grown = after["payments"] - before["payments"], after["mails"] - before["mails"]
    return figures | {"errors": log.errors.total(), "unbalanced": int(not after["balanced"] or grown != acknowledged)}


async def bare(folder, seconds):
    log = Log()
    async with serving(sys.executable, Path(__file__).with_name("bare.py"), folder) as server:
        browser = Browser(server.port)

        async def commit():
            start = perf_counter()
            await browser.ask("/do/bare", {"result": "done"})
            log.since(start, "action")

        await open_loop(log, 1, 50, commit)
        log.times.clear()
        await open_loop(log, seconds, 50, commit)
        browser.close()
    return {"bare": float("nan") if log.errors else log.p95("action")}
