"""A phone that does what page.js and live.js do, and a crowd of them at play."""

import asyncio
import re
import secrets
from collections import Counter, defaultdict
from random import Random
from time import perf_counter

from browser import Browser, Failure

SILENCE = 30  # seconds, after which a page says that it is out of touch
RATE = 50  # a second: half actions, half page views
ACTIONS = {"transfer": 40, "send_mail": 20, "reply": 10, "read_mail": 15, "give": 10, "add_contact": 5}
PAGES = {"": 30, "bank": 25, "mail": 20, "mail/new": 5, "thread": 10, "contacts": 5, "inventory": 5}
BODY = "Le convoi part à la relève. Préviens les autres, et garde le canal ouvert."


class Log:
    """Durations by name, in seconds, and all that went wrong."""

    def __init__(self):
        self.times, self.errors, self.done = defaultdict(list), Counter(), Counter()
        self._tasks = set()

    def since(self, start, name):
        self.times[name].append(perf_counter() - start)

    def spawn(self, work):
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.errors[repr(error)] += 1


async def open_loop(log, seconds, work):
    """Requests come at random times, whether or not earlier ones were answered. The times are the same in each run."""
    random, due, tasks = Random(1), perf_counter(), []
    for _ in range(round(seconds * RATE)):
        due += random.expovariate(RATE)
        await asyncio.sleep(due - perf_counter())
        tasks.append(log.spawn(work()))
    await asyncio.wait(tasks)


class Phone:
    def __init__(self, log, port, person, cookies=()):
        self.log, self.person, self.browser = log, person, Browser(port, cookies)
        self.home = self.here = self.text = ""
        self.news = []  # when each action was sent of which it has yet to hear
        self.unshown = []  # likewise, heard of but not yet on screen
        self.stream = self._refresh = None
        self._sending, self._held = 0, False

    async def log_in(self):
        link = f"/join/{self.person['card']}"
        _, text = await self.browser.page(link)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', text)[1]
        self.home = await self.go(link, {"csrfmiddlewaretoken": token})

    async def go(self, path, fields=None):
        self.close()
        self.here, self.text = await self.browser.page(path, fields)
        self.close()
        self.stream = self.log.spawn(self._follow())
        return self.here

    def close(self):
        for task in filter(None, (self.stream, self._refresh)):
            task.cancel()
        self.stream = None
        self.news, self.unshown = [], []

    def _data(self, name):
        return "".join(re.findall(f'data-{name}="([^"]*)"', self.text)[:1])

    async def _follow(self):
        async with self.browser.open(f"{self._data('live')}?seen={self._data('seen')}") as (status, _, body):
            async with asyncio.timeout(SILENCE) as silence:
                async for event in body:
                    silence.reschedule(asyncio.get_running_loop().time() + SILENCE)
                    if b"data: changed" in event:
                        self._woken()
        raise Failure(f"a stream ended ({status})")

    def _woken(self):
        for start in self.news:
            self.log.since(start, "update")
        self.unshown, self.news = self.unshown + self.news, []
        self._held = True
        if not self._sending:
            self._changed()

    def _changed(self):
        self._held = False
        if self._refresh:
            self._refresh.cancel()
        self._refresh = self.log.spawn(self._refetch())

    async def _refetch(self):
        await self.browser.ask(self.here, headers={"HX-Request": "true", "HX-Trigger": "refresh"})
        self.log.done["refetch"] += 1
        while self.unshown:
            self.log.since(self.unshown.pop(), "shown")

    async def act(self, do, fields, readers=(), name="action"):
        start, headers = perf_counter(), {"HX-Request": "true", "X-CSRFToken": self._data("csrf")}
        for reader in (each for each in readers if each.stream):
            reader.news.append(start)
        self._sending += 1
        try:
            address = self._data("live").removesuffix("live") + f"do/{do}"
            await self.browser.ask(address, fields | {"once": secrets.token_urlsafe(12)}, headers)
        finally:
            self._sending -= 1
        self.log.since(start, name)
        self.log.done[do] += 1
        if self.stream:
            self._changed()


class Crowd:
    def __init__(self, log, people):
        self.log, self.random, self.phones = log, Random(2), {}
        self._people = {person["id"]: person for person in people}
        self._met = {frozenset((person["id"], other)) for person in people for other in person["knows"]}

    async def play(self, phones, seconds):
        self.phones = {phone.person["id"]: phone for phone in phones}
        await open_loop(self.log, seconds, lambda: self._move(self.random.choice(phones)))

    def _move(self, phone):
        return self._view(phone, self._pick(PAGES)) if self.random.random() < 0.5 else self._act(phone)

    def _pick(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    async def _view(self, phone, page):
        start = perf_counter()
        await phone.go(phone.home + page.replace("thread", f"mail/{self.random.choice(phone.person['threads'])}"))
        self.log.since(start, "page")

    def _act(self, phone):
        do, me = self._pick(ACTIONS), phone.person
        other, thread = self.random.choice(me["knows"]), self.random.choice(me["threads"])
        if do == "read_mail" and not me["unread"]:
            do = "transfer"
        match do:
            case "transfer":
                fields = {"to": other, "amount": self.random.randint(1, 30), "memo": "Part du convoi"}
            case "send_mail":
                fields = {"to": other, "subject": "Le convoi", "body": BODY}
            case "give":
                fields = {"to": other, "ores.iron": 1}
            case "reply":
                other = next(id for id, each in self._people.items() if id != me["id"] and thread in each["threads"])
                fields = {"thread": thread, "body": BODY}
            case "read_mail":
                other, fields = "", {"thread": me["unread"].pop()}
            case _:
                other, fields = "", {"code": self._stranger(me["id"])["badge"]}
        return phone.act(do, fields | {"actor": me["id"]}, [self.phones[other]] if other in self.phones else [])

    def _stranger(self, me):
        other = self.random.choice([id for id in self._people if id != me and frozenset((me, id)) not in self._met])
        self._met.add(frozenset((me, other)))
        return self._people[other]
