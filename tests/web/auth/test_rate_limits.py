"""The limits of docs/security.md, where 300 phones share one address."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from types import SimpleNamespace

from django.test import Client
from limits import parse
from limits.storage import memory

from paravent.store import throttle
from paravent.store.models import Seat
from paravent.web.auth.tokens import token_of
from paravent.web.server import bodies
from tests.web.people import Table, text_of
from tests.web.sockets import Call, whole_application

SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def test_a_whole_event_logs_in_from_the_address_of_a_prankster(table):
    random = Random(1)

    def join(code):
        return Client().post("/api/join", {"code": code}, content_type="application/json").status_code

    codes = ["".join(random.choices(SIGNS, k=10)) for _ in range(900)]
    Seat.objects.bulk_create(Seat(campaign=table.campaign, name=code, code=code) for code in codes[:300])
    assert {join(code) for code in codes[300:]} == {404}
    assert {join(code) for code in codes[:300]} == {200}


def test_wrong_codes_from_one_ipv6_subscriber_count_together(db):
    statuses = [Client(REMOTE_ADDR=f"2001:db8:1:{n}::1").get(f"/join/AB{n:08}").status_code for n in range(21)]
    assert statuses == [404] * 20 + [429]


def test_a_seat_that_floods_is_held_up_by_every_way_in_and_nobody_else_is(table, monkeypatch):
    ada, bruno = table.player("Ada"), table.player("Bruno")
    now = time.time()
    monkeypatch.setattr(memory, "time", SimpleNamespace(time=lambda: now))
    monkeypatch.setattr(throttle.ACTIONS, "_limit", parse("2 per minute"))
    bot = table.stranger()
    bot.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token_of(table.seat('Ada'))}"
    roll = {"fields": {"formula": "1d6"}}
    assert table.stranger().api("actions/roll", roll).status_code == 401
    assert (ada.tap("do/roll", formula="1").status_code, bot.api("actions/roll", roll).status_code) == (200, 200)
    before = table.entries
    assert "Too many actions" in text_of(ada.tap("do/roll", formula="1"))
    assert {person.api("actions/roll", roll).status_code for person in (ada, bot)} == {429}
    assert (table.entries, ada.get().status_code, bruno.api("actions/roll", roll).status_code) == (before, 200, 200)
    assert [table.gm.tap("do/roll", formula="1").status_code for _ in range(3)] == [200, 200, 429]
    assert table.gm.api("actions/roll", roll).status_code == 429
    now += 60
    assert bot.api("actions/roll", roll).status_code == 200


def test_one_stream_too_many_ends_that_seats_oldest(transactional_db, monkeypatch):
    table, app = Table("epsilon"), whole_application(monkeypatch)
    path = f"/c/{table.campaign.id}/live"
    ada, bruno = (table.player(name).client.cookies for name in ("Ada", "Bruno"))

    async def crowd():
        async with AsyncExitStack() as stack:
            calls = []
            for cookies in [bruno, *[ada] * (throttle.STREAMS + 1)]:
                calls.append(await stack.enter_async_context(Call(app, path, cookies)))
                await calls[-1].next()
            await asyncio.wait([calls[1].task], timeout=60)
            return [index for index, call in enumerate(calls) if call.task.done()]

    assert asyncio.run(crowd()) == [1]


def test_uploads_left_hanging_take_turns_and_are_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "_SECONDS", 0.2)
    app = whole_application(monkeypatch)

    async def hang():
        async with Call(app, "/c/x/extranet/roster", {}, method="POST", body=b"x", more=True) as call:
            return call.status

    async def three():
        start = time.monotonic()
        return await asyncio.gather(hang(), hang(), hang()), time.monotonic() - start > 0.35  # two turns

    assert asyncio.run(three()) == ([408] * 3, True)
