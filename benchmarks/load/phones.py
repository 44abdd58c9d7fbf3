"""A phone that does what the pages' scripts do: those of 3363d2d, or today's."""

import asyncio
import html
import json
import re
import secrets
from dataclasses import dataclass
from functools import cached_property
from random import random
from time import perf_counter
from urllib.parse import quote

from browser import Failure
from holding import Holding, new_prime

SILENCE = 30  # seconds, after which a page says that it is out of touch
HELD_BACK = 3  # seconds, after which a stream that has not spoken races a poll
AWAITED = 2  # seconds, after which a page asks for the update that its action should have brought
RENEWAL = 60  # seconds, after which a page renews itself unprompted
MOST_TRIES = 20  # of a request that a busy server puts off


@dataclass(eq=False)
class News:
    """An action that another phone must show."""

    sent: float
    measure: str  # under which the time that it takes is logged
    is_acknowledged: bool = False


class Busy(Exception):
    """The server did nothing, and says in how many seconds to ask again."""

    def __init__(self, response):
        self.delay = int(response.headers["retry-after"])


def data(page, name):
    found = re.search(f'data-{name}="([^"]*)"'.encode(), page)
    return found[1].decode() if found else ""


class Page:
    def __init__(self, path, text):
        if text.count(b"changed from:body") != 1 or b'<div id="refresh"' not in text:
            raise Failure("a page has other live parts than the one that the phones know")
        self.path, self.text = path, text
        self.held = text  # its latest reply
        self.is_sent, self.lines = b" data-sent " in text, []  # by its stream, and the last that were
        self.edition, self.live = data(text, "edition"), data(text, "live")

    @cached_property
    def prime(self):
        return new_prime()

    @cached_property
    def owed(self):
        return json.loads(html.unescape(data(self.text[self.text.rindex(b'id="owed"') :], "state")))["digest"]


class EarlierPhone:
    """page.js, live.js and phone.js at 3363d2d."""

    def __init__(self, log, browser, person):
        self.log, self.browser, self.person = log, browser, person
        self.home, self.page = "", None
        self.unheard, self.unshown = [], []
        self._tasks = {}  # what the page has under way, by name
        self._sending, self._is_held, self._has_heard = 0, False, False

    async def log_in(self):
        link = f"/join/{self.person['card']}"
        _, text = await self._navigate(link)
        token = re.search(rb'name="csrfmiddlewaretoken" value="(\w+)"', text)[1].decode()
        await self.go(link, {"csrfmiddlewaretoken": token})
        self.home = self.page.path

    async def go(self, path, fields=None):
        self.leave()
        showing = [*self.unshown]
        page = Page(*await self._navigate(path, fields))
        self.leave()
        self.page, self._has_heard, self._is_held = page, False, False
        self._show(showing)
        self._start("stream", self._follow)
        self._start("timer", self._renew_unprompted)
        self._mark_read(page.text)

    def leave(self):
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    @property
    def is_busy(self):
        under_way = (task for name, task in self._tasks.items() if name not in ("stream", "timer", "poll"))
        return self.unheard or self.unshown or self._sending or not all(task.done() for task in under_way)

    def _start(self, name, work, *arguments):
        """It replaces the one under way, as `hx-sync` has it."""
        self._stop(name)
        self._tasks[name] = self.log.spawn(work(*arguments))

    def _stop(self, name):
        if task := self._tasks.pop(name, None):
            task.cancel()

    async def _ask(self, path, fields=None, headers=()):
        return await self.browser.ask(path, fields, headers)

    async def _navigate(self, path, fields=None):
        response = await self._ask(path, fields)
        while response.status == 302:
            response = await self._ask(path := response.headers["location"])
        await self.browser.fetch_files(text := response.content)
        return path, text

    @property
    def _stream_address(self):
        return f"{self.page.live}?seen={data(self.page.text, 'seen')}"

    async def _follow(self):
        await self.browser.listen(self._stream_address, lambda event: self._hear(b"data: changed" in event))

    def _hear(self, is_change):
        if is_change:
            for news in self.unheard:
                self.log.since(news.sent, "heard")
            self.unshown, self.unheard = self.unshown + self.unheard, []
            self._changed()
        elif not self._has_heard:  # the page is up to date, so it came with what was done on its way
            self.unshown += [news for news in self.unheard if news.is_acknowledged]
            self.unheard = [news for news in self.unheard if not news.is_acknowledged]
            self._show([*self.unshown])
        self._has_heard = True

    def _changed(self):
        self._is_held = self._sending > 0
        if not self._is_held and "stream" in self._tasks:
            self._start("refresh", self._refresh, True)

    async def _renew_unprompted(self):
        while True:
            await asyncio.sleep(RENEWAL)
            self._start("refresh", self._refresh, False)

    def _htmx(self, **more):
        return {"HX-Request": "true", "HX-Current-URL": f"http://127.0.0.1:{self.browser.port}{self.page.path}", **more}

    async def _refresh(self, is_change):
        page, showing = self.page, [*self.unshown]
        page.held = await self._fetch_parts(self._htmx(**{"HX-Trigger": "refresh", "HX-Target": "refresh"}), is_change)
        self._swap(page.held, showing)

    def _swap(self, text, showing):
        self.log.done["redraw"] += 1
        self._show(showing)
        self._mark_read(text)
        if self.page.edition and (edition := data(text, "edition")) != self.page.edition:
            self._start("forms", self._renew_forms, edition)

    async def _fetch_parts(self, headers, is_change):
        return (await self._ask(self.page.path, headers=headers)).content

    async def _renew_forms(self, edition):
        await self._ask(self.page.path)
        self.page.edition = edition
        self.log.done["redraw"] += 1

    def _show(self, showing):
        for news in showing:
            if news in self.unshown:
                self.unshown.remove(news)
                self.log.since(news.sent, news.measure)

    def _mark_read(self, text):
        if b'/do/read_mail" hx-trigger="load"' in text:
            fields = {"actor": self.person["id"], "thread": self.page.path.rpartition("/")[2]}
            self.log.spawn(self.act("read_mail", fields))

    def _once(self):
        return {"once": secrets.token_urlsafe(12)}

    async def act(self, do, fields, readers=(), name="action"):
        news = News(perf_counter(), "shown" if name == "action" else f"{name} shown")
        address = self.page.live.removesuffix("live") + f"do/{do}"
        headers = self._htmx(**{"HX-Target": "notice", "X-CSRFToken": data(self.page.text, "csrf")})
        for reader in readers:
            reader.unheard.append(news)
        self._sending += 1
        try:
            response = await self.browser.ask(address, fields | self._once(), headers)
            if response.status != 200:
                raise Failure(f"{response.status} on {do}")
        except Exception:
            for reader in readers:
                reader.unheard = [each for each in reader.unheard if each is not news]
            raise
        finally:
            self._sending -= 1
        news.is_acknowledged = True
        self.log.since(news.sent, name)
        self.log.done[do] += 1
        if self._is_held or "acted" in response.headers.get("hx-trigger", ""):
            self._acted()

    def _acted(self):
        self._changed()


class Phone(EarlierPhone):
    """Today's pages add busy.js, connection.js, live_parts.js, owed.js, sending.js and sent_parts.js."""

    _update = None  # what the stream has sent, until it is shown

    @property
    def _stream_address(self):
        return super()._stream_address + (f"&page={quote(self.page.path, safe='')}" if self.page.is_sent else "")

    def _receive(self, event):
        is_update = event.startswith(b"data: {")
        if is_update:
            update, page = json.loads(event.removeprefix(b"data: ")), self.page
            steps = ([step] if isinstance(step, str) else page.lines[slice(*step)] for step in update["lines"])
            page.lines = [line for step in steps for line in step]
            self._update = "\n".join(page.lines).encode(), update["owed"]
        elif b"data: changed" in event:
            self._update = None
        self._hear(is_update or b"data: changed" in event)

    def _acted(self):
        if self.page.is_sent and not self._is_held and "stream" in self._tasks:
            self._start("awaiting", self._await_update)
        else:
            self._changed()

    async def _await_update(self):
        await asyncio.sleep(AWAITED)
        self._changed()

    def leave(self):
        super().leave()
        self._update = None

    async def _ask(self, path, fields=None, headers=(), **options):
        for _ in range(MOST_TRIES):
            try:
                return await self._try(path, fields, headers, **options)
            except Busy as busy:
                await self._wait_as_asked(busy)
        raise Failure("put off again and again")

    async def _try(self, *request, **options):
        if (response := await self.browser.ask(*request, **options)).status == 503:
            raise Busy(response)
        return response

    async def _wait_as_asked(self, busy):
        self.log.done["put off"] += 1
        await asyncio.sleep(busy.delay * (1 + random()))

    async def _refresh(self, is_change):
        try:
            await super()._refresh(is_change)
        except Busy as busy:
            self._start("retry", self._retry, busy)

    async def _retry(self, busy):
        await self._wait_as_asked(busy)
        self._start("owed", self._ask_what_is_owed)
        self._start("refresh", self._refresh, True)

    def _changed(self):
        self._stop("awaiting")
        if self._update and not self._sending:
            (text, owed), self._update, self._is_held = self._update, None, False
            self._stop("refresh")
            self._swap(text, [*self.unshown])
            if owed != self.page.owed:
                self._start("owed", self._ask_what_is_owed)
        elif "retry" not in self._tasks or self._tasks["retry"].done():  # which would show this change too
            super()._changed()

    async def _follow(self):
        loop = asyncio.get_running_loop()
        race = loop.call_later(HELD_BACK, self._start, "poll", self._poll)

        def hear(event):
            race.cancel()
            self._stop("poll")
            silence.reschedule(loop.time() + SILENCE)
            self._receive(event)

        try:
            async with asyncio.timeout(SILENCE) as silence:
                await self.browser.listen(self._stream_address, hear)
        finally:
            race.cancel()

    async def _poll(self):
        """Once it has answered before the stream, it takes its place."""
        address, cursor = self._stream_address, ""
        while True:
            answer = json.loads((await self._ask(f"{address}&poll={cursor}", patience=SILENCE)).content)
            if not cursor:
                self._tasks["stream"].cancel()
            cursor = answer["next"]
            for each in answer["events"]:
                self._hear(each["event"] == "message")

    async def _fetch_parts(self, headers, is_change):
        page = self.page
        holding, asking = Holding(page.held, page.prime), {"Owed-Digest": "?"} if is_change else {}
        response = await self._try(page.path, headers=headers | holding.headers | asking)
        if is_change and response.headers.get("owed-digest") != page.owed:
            self._start("owed", self._ask_what_is_owed)
        return holding.whole(response)

    async def _ask_what_is_owed(self):
        address = data(self.page.text[self.page.text.rindex(b'id="owed"') :], "url")
        self.page.owed = json.loads((await self._ask(address)).content)["digest"]
        self.log.done["redraw"] += 1

    def _once(self):
        return super()._once() | {"once-seat": data(self.page.text, "sender"), "once-after": ""}
