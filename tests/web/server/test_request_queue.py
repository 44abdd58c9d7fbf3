"""The queue before Django, with a stand-in for it, on a clock that only waiting moves."""

import asyncio
import json
from concurrent.futures import Executor
from dataclasses import dataclass, field
from selectors import SelectSelector

import pytest
from django.conf import settings

from paravent.web.server.bodies import WholeBody
from paravent.web.server.request_queue import ActionsFirst

LIVE = {"hx-request": "true"}
TAP = LIVE | {"hx-target": "notice"}


class Clock(SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "a request waits for ever"
        self.now += timeout
        return []


@dataclass
class Ask:
    path: str = "/c/1/"
    who: str = "Ada"
    at: float = 0
    lasts: float = 0.01
    method: str = "GET"
    headers: dict = field(default_factory=dict)
    language: str = "en"
    hangs_up: float = 1_000
    # What became of it.
    begun: float | None = None
    ended: float | None = None
    status: int | None = None
    received: dict | None = None
    text: str = ""

    def scope(self):
        path, _, query = self.path.partition("?")
        session = f"; {settings.SESSION_COOKIE_NAME}={self.who}" if self.who else ""
        headers = self.headers | {"cookie": f"language={self.language}{session}"}
        return {
            "type": "http",
            "scheme": "http",
            "method": self.method,
            "path": path,
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": ("192.168.1.9", id(self)),
            "ask": self,
        }


def serve(*asks):
    """Each reply is the time at which its drawing began."""
    clock = Clock()

    async def django(scope, receive, send):
        ask = scope["ask"]
        ask.begun = clock.now
        await receive()
        await asyncio.sleep(ask.lasts)
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": str(ask.begun).encode()})

    async def phone(app, ask):
        messages = [{"type": "http.request"}]

        async def receive():
            return (
                messages.pop()
                if messages
                else await asyncio.sleep(ask.hangs_up - clock.now, {"type": "http.disconnect"})
            )

        async def send(message):
            if "status" in message:
                ask.status, ask.received = message["status"], dict(message["headers"])
            ask.text, ask.ended = ask.text + message.get("body", b"").decode(), clock.now

        await asyncio.sleep(ask.at)
        await app(ask.scope(), receive, send)

    async def all_phones():
        app = WholeBody(ActionsFirst(django), Executor())
        await asyncio.gather(*(phone(app, ask) for ask in asks))

    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now + 1e-9
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(all_phones())
    return asks


def blocked(seconds):
    """They leave no room for another page."""
    return [Ask(who=f"slow {number}", lasts=seconds) for number in range(3)]


def crowd(size, **alike):
    return [Ask(who=f"phone {number}", **alike) for number in range(size)]


def drawn(asks):
    return sum(ask.begun is not None for ask in asks)


def test_an_action_goes_before_the_pages_that_wait():
    _, page, action = serve(Ask(), Ask(who="Bruno"), Ask("/c/1/do/pay", method="POST", lasts=0.02))
    assert action.ended <= page.begun


def test_pages_that_are_long_overdue_still_leave_most_of_the_time_to_a_rush_of_actions():
    pages = crowd(300, at=0.1)
    serve(*blocked(3), *pages, *crowd(400, path="/c/1/do/pay", method="POST", at=2.9, lasts=0.02))
    assert 0 < sum(page.lasts for page in pages if 3 <= page.begun < 4) < 0.1


def test_a_slow_request_holds_up_no_other_for_long():
    *_, quick = serve(Ask("/c/1/do/slow", method="POST", lasts=5), Ask(lasts=5), Ask(who="Bruno"))
    assert quick.ended < 0.2


def test_pages_whose_phones_have_hung_up_are_not_drawn():
    abandoned, wanted = crowd(200, at=0.1, hangs_up=0.5), Ask(at=0.6)
    serve(*blocked(1), *abandoned, wanted)
    assert (drawn(abandoned), wanted.status) == (0, 200)
    assert wanted.ended < 1.1


@pytest.mark.parametrize("path", ["/c/1/do/pay", "/join/CODE"])
def test_a_post_is_neither_dropped_nor_merged(path):
    posts = [Ask(path, method="POST", at=0.1, hangs_up=0.1) for _ in range(6)]
    serve(*blocked(10), *posts)
    assert drawn(posts) == 6


def test_a_seats_repeats_are_drawn_once_for_all_who_still_wait():
    gone, *repeats = Ask(at=0.1, hangs_up=0.35), Ask(at=0.2), Ask(at=0.3)
    serve(*blocked(1), gone, *repeats)
    assert drawn([gone, *repeats]) == 1
    assert [(ask.status, ask.text) for ask in repeats] == [(200, str(gone.begun))] * 2


def test_a_request_that_replaces_another_keeps_its_place():
    ahead, behind, again = Ask(who="Bruno", at=0.1), Ask(who="Chloé", at=0.3), Ask(at=0.5)
    serve(*blocked(1), ahead, Ask(at=0.2, hangs_up=0.4), behind, again)
    assert ahead.ended < again.ended < behind.ended


def test_a_repeat_is_never_given_a_page_begun_before_it():
    _, repeat = serve(Ask(lasts=0.5), Ask(at=0.1))
    assert float(repeat.text) >= 0.1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"who": "Bruno"}),
        ({}, {"language": "fr"}),
        ({}, {"path": "/c/1/?page=2"}),
        ({}, {"method": "HEAD"}),
        ({"headers": {"pieces-held": "a"}}, {"headers": {"pieces-held": "b"}}),
        ({"who": "", "headers": {"authorization": "Bearer a"}}, {"who": "", "headers": {"authorization": "Bearer b"}}),
        ({"who": ""}, {"who": ""}),
    ],
)
def test_nothing_else_is_merged(one, other):
    assert drawn(serve(*blocked(1), Ask(at=0.1, **one), Ask(at=0.1, **other))[-2:]) == 2


def test_the_more_are_turned_away_the_later_they_are_told_to_come_back():
    storm = [Ask(who=f"late {number}", at=3) for number in range(200)]
    serve(*blocked(6), *crowd(100, at=0.1), *storm, calm := Ask(at=4.5))
    delays = [int(ask.received[b"retry-after"]) for ask in storm]
    assert (min(delays), max(delays), calm.received[b"retry-after"]) == (2, 10, b"2")


def test_past_the_bound_each_is_told_at_once_to_come_back():
    page, api, _ = late = [
        Ask(at=3, language="fr"),
        Ask("/api/campaigns/1", at=3),
        Ask("/c/1/maps/2/tiles/0/0/0", at=3, headers={"accept": "image/png"}),
    ]
    serve(*blocked(4), *crowd(100, at=0.1), *late)
    assert [(ask.status, ask.received[b"retry-after"], ask.ended, ask.begun) for ask in late] == [
        (503, b"2", 3, None)
    ] * 3
    assert "se rechargera toute seule" in page.text
    assert "nothing was done" in json.loads(api.text)["error"]


def test_what_would_not_be_asked_for_again_waits_instead():
    late = [
        Ask("/join/CODE", method="POST", at=3),
        Ask("/c/1/export", at=3),
        Ask("/c/1/extranet/ledger.xlsx", at=3),
        Ask("/c/1/portrait", at=3, headers={"accept": "image/png"}),
        Ask("/health", at=3),
    ]
    serve(*blocked(15), *crowd(100, at=0.1), *late)
    assert [ask.status for ask in late] == [200] * 5
    assert late[-1].ended < 3.1


def test_no_page_waits_until_its_phone_gives_up():
    *_, page = serve(*blocked(30), Ask(at=0.1))
    assert (page.status, page.begun) == (503, None)
    assert page.ended < 10


def test_a_mail_to_everyone_is_let_in_whole_and_holds_up_no_link():
    woken, link = crowd(1_000, lasts=0.005, headers=LIVE), Ask(at=3)
    serve(*woken, link)
    assert {ask.status for ask in (*woken, link)} == {200}
    assert link.ended < 3.1


def test_a_seats_heavy_pages_neither_delay_another_nor_have_it_turned_away():
    heavy, other = [Ask(f"/c/1/?odds={number}", lasts=0.5) for number in range(40)], Ask(who="Bruno", at=3.1)
    *_, own = serve(*heavy, other, Ask(at=3.1))
    assert (other.status, own.status) == (200, 503)
    assert other.ended < 3.15


def test_a_page_is_drawn_beside_one_of_another_seats_heavy_pages_at_most():
    heavy, other = [Ask(f"/c/1/?odds={number}", lasts=0.05) for number in range(6)], Ask(who="Bruno", lasts=0.2)
    serve(*heavy, other)
    assert sum(ask.begun < other.ended for ask in heavy) == 1


def test_at_three_times_its_capacity_it_takes_actions_and_is_soon_back_to_normal():
    times = [number / 150 for number in range(1_500)]  # for ten seconds, where 50 a second can be drawn
    pages = [Ask(who=f"phone {at}", at=at, lasts=0.02) for at in times]
    actions = [Ask("/c/1/do/pay", method="POST", headers=TAP, at=at) for at in times[::30]]
    *_, after = serve(*pages, *actions, Ask(at=15))
    assert all(ask.status == 200 and ask.ended - ask.at < 0.02 for ask in actions)
    assert {ask.status for ask in pages} == {200, 503}
    assert after.ended < 15.02


def test_an_action_is_turned_away_only_before_it_begins_and_only_if_its_sender_can_say_so():
    rush = crowd(100, path="/c/1/do/pay", method="POST", headers=TAP, lasts=3)
    early = Ask("/c/1/do/pay", method="POST", headers=TAP, at=7)
    tap, form = (Ask("/c/1/do/pay", method="POST", headers=headers, at=11.5) for headers in (TAP, {}))
    serve(*rush, early, tap, form)
    assert {ask.status for ask in (*rush, early, form)} == {200}
    assert (tap.status, tap.begun) == (503, None)
