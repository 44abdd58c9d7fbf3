"""Plays a campaign by the real rules. sites.py chooses its size, and calls `configure`, then `played`."""

import secrets
import time
from collections import defaultdict
from random import Random

from paravent.engine.model.seats import GAME_MASTER, Seat
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import perform
from paravent.system import load_system
from paravent.web.hosting.django_settings import configure as configure
from paravent.web.hosting.options import Hosting as Hosting

CHARACTERS, ENTRIES, MAILS, CONTACTS = 300, 20_000, 5_000, 10
# Every id, name and code ends with this and a zero. Another ending gives as many more characters, with their history.
MARK = "7135824"
BODY = "Rendez-vous au hangar à la relève. Viens sans escorte, et apporte le manifeste du cargo. " * 2


class Marked(Occasion):
    def derive_id(self, *parts):
        return super().derive_id(*parts)[:16] + f"{MARK}0"


class History:
    def __init__(self, ledger):
        self.ledger, self.system, self.random = ledger, ledger.campaign.system, Random(0)
        self.count, self.start = 0, int(time.time()) - 86_400
        self.contacts, self.threads, self.unread = defaultdict(list), [], []
        self.people = [self._create(number) for number in range(CHARACTERS)]

    def do(self, name, /, **fields):
        """Returns the entities that the action wrote."""
        from paravent.store.ledger.writing import dice

        seat = Seat("Joueur", characters=frozenset([fields["actor"]])) if "actor" in fields else GAME_MASTER
        self.count += 1
        occasion = Marked(seat, seed=secrets.token_hex(), wall=self.start + max(self.count - CHARACTERS, 0))
        record = perform(self.system, self.ledger, self.system.commands[name].read(fields), dice(), occasion)
        return {change.entity.kind: change.after for change in record.changes}

    def _create(self, number):
        values = {"name": f"Colon {number} {MARK}0", "credits": 5_000, "ores": {"iron": 500}}
        values |= {"contact_code": f"C{number}-{MARK}0", "scan_code": f"S{number}-{MARK}0"}
        values["skills"] = [("hacking", "geology", "bounty_hunter", "trade")[number % 4]]
        return self.do("create", kind="character", values=values)["character"]

    def play(self):
        for who in self.people:
            for other in self.random.sample([each for each in self.people if each is not who], CONTACTS):
                self.do("add_contact", actor=who.id, code=other.contact_code)
                self.contacts[who.id].append(other.id)
        mails = set(self.random.sample(range(self.count, ENTRIES), MAILS))
        while self.count < ENTRIES:
            who, draw = self.random.choice(self.people).id, self.random.random()
            other = self.random.choice(self.contacts[who])
            if self.count in mails:
                self._mail(who, other, reply=draw < 0.3)
            elif draw < 0.35 and len(self.unread) > CHARACTERS:
                self._read()
            elif draw < 0.45:
                self.do("give", actor=who, to=other, ores={"iron": 1})
            else:
                self.do("transfer", actor=who, to=other, amount=self.random.randint(1, 30), memo="Part du convoi")

    def _mail(self, who, other, reply):
        if reply and self.threads:
            other, who, thread = self.random.choice(self.threads)
            self.do("reply", actor=who, thread=thread, body=BODY)
        else:
            thread = self.do("send_mail", actor=who, to=[other], subject="Le convoi", body=BODY)["thread"].id
            self.threads.append((who, other, thread))
        self.unread.append((other, thread))

    def _read(self):
        who, thread = self.unread.pop(0)
        if self.ledger.get(f"delivery-{who}-{thread}").unread:
            self.do("read_mail", actor=who, thread=thread)


def played(folder):
    """Returns what the phones' owners know: their login card, their badge, their contacts and their threads."""
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from paravent.store import models
    from paravent.store.ledger import writing
    from paravent.store.ledger.stored import StoredLedger
    from paravent.store.seats import seating

    call_command("migrate", verbosity=0)
    account, staff = User.objects.create(username="Orga", is_superuser=True), Client()
    campaign = seating.create_campaign("Station", load_system("extranet"), "Europe/Paris", account)
    staff.force_login(account)
    with writing.writing():
        history = History(StoredLedger(campaign))
        history.play()
        models.Receipt.objects.bulk_create(
            models.Receipt(digest=secrets.token_hex(), result="") for _ in range(ENTRIES)
        )
        seats = models.Seat.objects.bulk_create(
            models.Seat(campaign=campaign, name=who.name, code=seating.new_code(), characters=[who.id])
            for who in history.people
        )
    connection.close()
    people = [
        {"id": who.id, "card": seat.code, "badge": who.contact_code, "knows": history.contacts[who.id]}
        | {"threads": [thread for *members, thread in history.threads if who.id in members]}
        | {"unread": [thread for reader, thread in history.unread if reader == who.id]}
        for who, seat in zip(history.people, seats, strict=True)
    ]
    return {
        "campaign": campaign.id,
        "staff": {name: each.value for name, each in staff.cookies.items()},
        "people": people,
    }
