"""Every route and every action, by GET and by POST, as everyone who might ask."""

import asyncio
import re
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver

from paravent.engine.model.fields import describe
from paravent.engine.model.views import CharacterView
from paravent.engine.play.actions import By
from paravent.engine.secrets.unfiltered import unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store import throttle
from paravent.store.ledger import journal
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import Seat
from paravent.store.seats import seating
from paravent.system import system_ids
from paravent.web.auth.tokens import token_of
from tests.web.people import Table
from tests.web.routes import ANYONE, BESIDE_DJANGO, GM, IN_ONE_GAME, ITS_PLAYER, ROUTES, SEATED
from tests.web.sockets import Call, whole_application

CSRF = "c" * 32
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def patterns(resolver, prefix=""):
    for route in resolver.url_patterns:
        pattern = prefix + re.sub(r"<\w+:", "<", str(route.pattern))
        yield from patterns(route, pattern) if hasattr(route, "url_patterns") else [pattern]


class Walk:
    def __init__(self, system):
        self.table = table = Table(system)
        neighbour, *others = table.campaign.seats.filter(is_gm=False).order_by("name")
        self.neighbours_view = Viewpoint(table.campaign.system, StoredLedger(table.campaign), neighbour.role)
        self.seat = next(seat for seat in others if self.neighbours_view.get(CharacterView, seat.characters[0]))
        if system == "extranet":
            skills = ["geology", "bounty_hunter", "hacking"]  # each opens a page
            table.gm.act("edit", target=self.seat.characters[0], values={"skills": skills})
        rival, account = table.stranger(), User.objects.create(username="RIVAL")
        elsewhere = seating.create_campaign("Elsewhere", table.campaign.system, "UTC", account)
        rival.client.force_login(account)
        people = [table.stranger(), table.player(self.seat.name), table.player(neighbour.name), rival, table.gm]
        self.cookies = {name: person.client.cookies for name, person in zip(ANYONE.value, people, strict=True)}
        seats = [Seat(), self.seat, neighbour, elsewhere.seats.get(), table.seat("EVENTS")]
        self.tokens = dict(zip(ANYONE.value, map(token_of, seats), strict=True))
        self.client, self.things = Client(enforce_csrf_checks=True), _things(table, self.seat)

    def address(self, pattern):
        given = {"campaign": "{campaign}", "who": "{who}"} | ROUTES[pattern].arguments
        return "/" + re.sub(r"<(\w+)>", lambda name: given.get(name[1], "x"), pattern).format(**self.things)

    def ask(self, person, method, address, fields=None, *, bearer=False, forged=False):
        """Whatever it changes is then taken back."""
        throttle.reset()
        self.client.cookies = deepcopy(self.cookies["stranger" if bearer else person])
        self.client.cookies[settings.CSRF_COOKIE_NAME] = CSRF
        options = {"headers": {"Authorization": f"Bearer {self.tokens[person]}"} if bearer else {}}
        if method == "POST" and not forged:
            options["headers"] |= {"X-CSRFToken": CSRF, "Idempotency-Key": "1"}
            if address.startswith("/api/"):
                options |= {"data": {"fields": fields or {}}, "content_type": "application/json"}
        with transaction.atomic(), _writes() as writes:
            response = getattr(self.client, method.lower())(address, **options)
            transaction.set_rollback(True)
        assert response["Content-Security-Policy"] == POLICY
        assert response.status_code < 500
        response.wrote = bool(writes)
        return response

    def faults(self, who, method, address, *, absent=False, bearer=False):
        for person in ANYONE.value:
            response = self.ask(person, method, address, bearer=bearer)
            status = response.status_code
            if person in who.value:
                right = not _turned_away(response) and (absent or status != 404)
            else:
                # Another's character is as if it did not exist.
                hidden = status == 404 and who is ITS_PLAYER and person in SEATED.value
                right = (_turned_away(response) or hidden or status == 405) and not response.wrote
            if not right or (method == "GET" and response.wrote):
                yield f"{method} {address} as {person}: {status}"


def _things(table, seat):
    return {
        "campaign": table.campaign.id,
        "who": seat.characters[0],
        "seat": seat.id,
        "code": seat.code,
        "entry": next((id for id in table.entries if journal.permanent_link(id)), "x"),
        "action": next(name for name, kind in table.campaign.system.commands.items() if kind.by is By.ACTOR),
        "table": next(iter(table.campaign.system.house.tables())),
    }


@contextmanager
def _writes():
    seen = []

    def watch(execute, sql, *rest):
        seen.extend(re.findall("^(?:INSERT|UPDATE|DELETE)", sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield seen


def _turned_away(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith(("/?unseated", "/login"))


@pytest.fixture(params=system_ids())
def walk(db, request):
    return Walk(request.param)


def test_every_route_is_declared(monkeypatch):
    assert set(patterns(get_resolver())) == set(ROUTES)
    assert {route.path for route in whole_application(monkeypatch).app.routes} == {*BESIDE_DJANGO, ""}


def test_every_route_lets_in_those_declared_and_nobody_else(walk):
    faults = []
    others = tuple(f"c/<campaign>/{id}/" for id in system_ids() if id != walk.table.campaign.system_id)
    for pattern, route in (ROUTES | IN_ONE_GAME.get(walk.table.campaign.system_id, {})).items():
        address = walk.address(pattern)
        if pattern.startswith(others):
            assert walk.ask("gm", "GET", address).status_code in (404, 405), address
            continue
        for method, who in route.who.items():
            faults += walk.faults(who, method, address, absent=route.absent)
            if pattern.startswith("api/"):
                faults += walk.faults(who, method, address, absent=route.absent, bearer=True)
    assert not faults, "\n".join(faults)


def test_no_route_takes_a_post_that_another_site_could_send(db):
    walk = Walk("epsilon")
    for pattern in ROUTES:
        response = walk.ask("gm", "POST", walk.address(pattern), forged=True)
        if pattern.startswith("api/"):
            assert response.status_code in (400, 403, 405, 415), pattern
        else:
            assert (response.status_code, b"This form has expired" in response.content) == (403, True), pattern
        assert not response.wrote


def test_every_action_is_kept_from_those_who_may_not_send_it(walk):
    campaign, faults = walk.table.campaign, []
    for name, kind in campaign.system.commands.items():
        who = GM if kind.by is By.GM else SEATED
        page, api = f"/c/{campaign.id}/do/{name}", f"/api/campaigns/{campaign.id}/actions/{name}"
        for person in ("stranger", "other gm", "player", "gm"):
            answers = [walk.ask(person, "GET", page), walk.ask(person, "POST", page), walk.ask(person, "POST", api)]
            if person in who.value:
                right = not any(map(_turned_away, answers))
            elif person == "player":  # to whom a secret action does not exist
                right = {each.status_code for each in answers[:2]} <= {403, 404}
                right &= answers[2].json()["key"].startswith(("engine.gm-only", "input.unknown"))
            else:
                right = all(map(_turned_away, answers))
            if not right or (person not in who.value and any(each.wrote for each in answers)):
                faults.append(f"{name} as {person}: {[each.status_code for each in answers]}")
    assert not faults, "\n".join(faults)


def test_no_action_can_be_sent_for_another_players_character(walk):
    campaign, causes = walk.table.campaign, []
    for name, kind in campaign.system.commands.items():
        if kind.by is By.ACTOR:
            fields = {
                spec.name: _plausible(walk.neighbours_view, spec) for spec in describe(kind).values() if spec.required
            }
            address = f"/api/campaigns/{campaign.id}/actions/{name}"
            response = walk.ask("other player", "POST", address, fields | {"actor": walk.things["who"]})
            assert (response.status_code, response.wrote) == (422, False), name
            causes.append(response.json()["key"])
    # Fields are read before rights are checked, so a few are refused for a made-up value, or are secret.
    assert causes.count("engine.not-yours") > len(causes) * 0.7


def _plausible(view, spec):
    if spec.shape == "entity":
        value = next((each.id for each in view.all_shown(view.system.entities[spec.target or "character"])), "x")
    elif spec.shape == "row":
        value = next(iter(unfiltered(view).house.rows(spec.target)), "x")
    else:
        value = next(iter(spec.choices), 1 if spec.shape == "number" else "1")
    return [value] if spec.many else value


def test_the_stream_and_the_static_files_are_guarded_like_the_pages(transactional_db, monkeypatch):
    walk, app = Walk("epsilon"), whole_application(monkeypatch)

    async def answer(*arguments, **options):
        async with Call(app, *arguments, **options) as call:
            assert call.headers["content-security-policy"] == POLICY
            return call.status

    for pattern, who in BESIDE_DJANGO.items():
        for person, cookies in walk.cookies.items():
            address = pattern.format(**walk.things) + "/paravent/base.css" * pattern.startswith("/static")
            expected = 200 if person in who.value else 404
            assert asyncio.run(answer(address, cookies)) == expected, (address, person)
            assert asyncio.run(answer(address, cookies, method="POST")) in (404, 405)
            assert asyncio.run(answer(address, cookies, host="example.org")) == 400
    assert asyncio.run(answer("/static/missing.css", {})) == 404
    assert asyncio.run(answer("/join", {}, method="POST", body=b"x" * 300_000)) == 413
