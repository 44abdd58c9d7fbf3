"""What players do with their phones."""

from collections import defaultdict
from random import Random
from time import perf_counter

from log import open_loop

ACTIONS = {"transfer": 40, "send_mail": 20, "reply": 10, "read_mail": 15, "give": 10, "add_contact": 5}
PAGES = {"": 30, "bank": 25, "mail": 20, "mail/new": 5, "thread": 10, "contacts": 5, "inventory": 5}
BODY = "Le convoi part à la relève. Préviens les autres, et garde le canal ouvert."


class Crowd:
    def __init__(self, log, people):
        self.log, self.random, self._people, self._phones = log, Random(2), people, {}
        self._met = {frozenset((person["id"], other)) for person in people for other in person["knows"]}
        self._members = defaultdict(set)
        for person in people:
            for thread in person["threads"]:
                self._members[thread].add(person["id"])

    async def play(self, phones, seconds, rate, views=0.5):
        """That share of the requests are page views, and the others actions."""
        self._phones = {phone.person["id"]: phone for phone in phones}

        def move():
            return (self.view if self.random.random() < views else self._act)(self.random.choice(phones))

        await open_loop(self.log, seconds, rate, move)

    def _pick(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    async def view(self, phone):
        page = self._pick(PAGES).replace("thread", f"mail/{self.random.choice(phone.person['threads'])}")
        start = perf_counter()
        await phone.go(phone.home + page)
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
                (other,), fields = self._members[thread] - {me["id"]}, {"thread": thread, "body": BODY}
            case "read_mail":
                other, fields = "", {"thread": me["unread"].pop()}
            case _:
                other, fields = "", {"code": self._stranger(me["id"])["badge"]}
        return phone.act(do, fields | {"actor": me["id"]}, [self._phones[other]] if other in self._phones else [])

    def _stranger(self, me):
        while True:
            other = self.random.choice(self._people)
            if len(pair := frozenset((me, other["id"]))) == 2 and pair not in self._met:
                self._met.add(pair)
                return other
