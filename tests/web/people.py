"""A demo campaign, and a test client per person."""

import html
import re
from itertools import count

from django.contrib.auth.models import User
from django.test import Client

from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Campaign, StoredEntry
from paravent.store.seats import seating
from paravent.store.transfer.demo import demo_of
from paravent.system import load_system

_keys = count()


class Person:
    def __init__(self, table):
        self.table, self.client = table, Client()
        self.client.cookies["language"] = "en"

    def address(self, path):
        return path if path.startswith("/") else f"/c/{self.table.campaign.id}/{path}"

    def get(self, path="", **query):
        return self.client.get(self.address(path), query)

    def text(self, path="", **query):
        return text_of(self.get(path, **query))

    def post(self, path, /, **fields):
        return self.client.post(self.address(path), {"once": f"key{next(_keys)}"} | fields)

    def tap(self, path, /, **fields):
        """As the table's own buttons send."""
        fields = {"once": f"key{next(_keys)}"} | fields
        return self.client.post(self.address(path), fields, headers={"HX-Request": "true"})

    def api(self, path, body=None, key=None):
        address = f"/api/campaigns/{self.table.campaign.id}/{path}"
        if body is None:
            return self.client.get(address)
        headers = {"Idempotency-Key": f"key{next(_keys)}" if key is None else key}
        return self.client.post(address, body, content_type="application/json", headers=headers)

    def act(self, do, /, dice=None, **fields):
        response = self.api(f"actions/{do}", {"fields": fields, "dice": dice})
        assert response.status_code == 200, response.json()
        return response.json()


class Table:
    def __init__(self, system):
        self.campaign = demo_of(load_system(system), "Demo")
        account, _ = User.objects.get_or_create(username="EVENTS", is_superuser=True)
        seating.hand_over_to(account)
        # So that the next table is a campaign of its own.
        Campaign.objects.update(is_demo=False)
        self.gm = Person(self)
        self.gm.client.force_login(account)
        self._players = {}

    def seat(self, name):
        return self.campaign.seats.get(name=name)

    def player(self, name):
        if name not in self._players:
            self._players[name] = Person(self)
            assert self._players[name].post("/join", code=self.seat(name).code).status_code == 302
        return self._players[name]

    def stranger(self):
        return Person(self)

    def entities(self, kind):
        return sorted(StoredLedger(self.campaign).find(kind, ""), key=lambda entity: entity.born)

    def sheet(self, name, kind="character"):
        return next(sheet for sheet in self.entities(kind) if sheet.name == name)

    def id(self, name, kind="character"):
        return self.sheet(name, kind).id

    @property
    def entries(self):
        return list(StoredEntry.objects.filter(campaign=self.campaign).order_by("number").values_list("id", flat=True))


def text_of(response):
    """What a person reads on the page."""
    page = re.sub(r"<template.*?</template>", "", response.content.decode(), flags=re.DOTALL)
    inline = re.sub(r"</?(b|a|span|strong|em|s|small)\b[^>]*>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def hidden_field(response, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', response.content.decode())[1])
