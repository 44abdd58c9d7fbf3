"""One link for a whole table."""

import io
import time
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from paravent.engine.model.seats import GM_ONLY
from paravent.store.database.notifications import changed
from paravent.store.models import Arrival
from paravent.store.seats import arrivals, seating
from paravent.store.transfer.exporting import export
from paravent.web.pages.arrivals.answering import link_of
from tests.web.people import Table, text_of


def change_link(table, change):
    table.gm.post("table-link", change=change)
    return urlsplit(link_of(table.campaign)).path


@pytest.fixture
def link(table):
    return change_link(table, "open")


def ask(table, link, name):
    person = table.stranger()
    person.get(link)
    assert person.post(link, name=name).status_code == 302
    person.arrival = arrivals.arrival_of(link.rpartition("/")[2], person.client.cookies["arrival"].value)
    return person


def answer(table, person, choice, **fields):
    return table.gm.post(f"arrivals/{person.arrival.id}", answer=choice, **fields)


def gets_in(person, link):
    person.tap(f"{link}/enter")
    return person.get().status_code == 200


def test_a_visitor_learns_only_the_name_until_approved(table, link, django_capture_on_commit_callbacks):
    first_page = table.stranger().get(link)
    assert not Arrival.objects.exists()
    woken = []
    changed.connect(listener := lambda keys, **_: woken.append(keys))
    with django_capture_on_commit_callbacks(execute=True):
        lea = ask(table, link, "<i>Léa")
    changed.disconnect(listener)
    assert woken == [frozenset(GM_ONLY)]
    for page in (first_page, lea.get(link)):
        assert "Demo" in text_of(page)
        assert not any(each in page.content.decode() for each in (table.campaign.id, "Ada", "EVENTS", "psilon", "<i>"))
    assert lea.tap(f"{link}/enter").status_code == 204
    assert (lea.get().status_code, lea.api("journal").status_code) == (302, table.stranger().api("journal").status_code)
    assert f"<i>Léa no. {lea.arrival.number}" in table.gm.text()
    assert "Léa" not in table.player("Ada").text()

    answer(table, lea, "new")
    assert gets_in(lea, link)
    assert table.seat("<i>Léa").characters == []
    assert seating.spelt(table.seat("<i>Léa").code) in lea.text("code")
    lea.post("leave")
    assert not gets_in(lea, link)


def test_a_request_that_was_answered_leads_back_to_the_table(table, link):
    lea = ask(table, link, "Léa")
    answer(table, lea, "new")
    again = answer(table, lea, "new")
    assert 'data-reply="given"' in again.content.decode()  # or the next page would say that it never arrived
    for page in (again, table.gm.get(f"arrivals/{lea.arrival.id}")):
        assert f'class="button primary" href="/c/{table.campaign.id}/"' in page.content.decode()
    assert table.campaign.seats.filter(name__startswith="Léa").count() == 1


def test_a_lost_reply_costs_no_seat_at_another_table(table, link):
    lea = Table("gumshoe").player("Max")
    lea.get(link)
    lea.post(link, name="Léa")
    lea.arrival = Arrival.objects.get()
    answer(table, lea, "new")
    before, both = deepcopy(lea.client.cookies), ("", table.gm.address(""))
    lea.tap(f"{link}/enter")
    lea.client.cookies = deepcopy(before)
    assert [lea.get(each).status_code for each in both] == [200, 302]
    lea.tap(f"{link}/enter")
    assert [lea.get(each).status_code for each in both] == [200, 200]
    old = Session.objects.get(session_key=before[settings.SESSION_COOKIE_NAME].value)
    assert old.expire_date <= timezone.now() + timedelta(minutes=10)


def test_a_browser_asks_once_and_namesakes_stay_apart(table, link):
    first, second = ask(table, link, "Léa"), ask(table, link, " Lé\u200ba ")
    first.post(link, name="Ada")
    assert [each.name for each in Arrival.objects.all()] == ["Léa", "Léa"]
    assert first.arrival.number != second.arrival.number
    assert [answer(table, second, "new", once="same").status_code for _ in range(2)] == [302, 302]
    assert "no longer waits" in text_of(answer(table, second, "refuse"))
    assert (gets_in(first, link), gets_in(second, link)) == (False, True)
    answer(table, first, "new")
    assert gets_in(first, link)
    assert seating.spelt(table.seat("Léa (2)").code) in first.text("code")


def test_only_a_free_character_or_a_players_seat_is_given(table, link):
    for name, npc in (("Nour", False), ("Spy", True)):
        table.gm.act("create", kind="character", values={"name": name, "npc": npc})
    lea, back = ask(table, link, "Léa"), ask(table, link, "ada")
    answer(table, lea, f"character:{table.id('Nour')}")
    assert table.seat("Léa").characters == [table.id("Nour")]
    for choice in (
        "",
        f"character:{table.id('Nour')}",
        f"character:{table.id('Spy')}",
        f"seat:{table.seat('EVENTS').id}",
    ):
        assert answer(table, back, choice).status_code == 422
    old_phone = table.player("Ada")
    answer(table, back, f"seat:{table.seat('Ada').id}")
    assert gets_in(back, link)
    assert back.text("code") == old_phone.text("code")


def test_one_who_is_refused_is_told_and_may_ask_again(table, link):
    lea = ask(table, link, "Léa")
    answer(table, lea, "refuse")
    assert not gets_in(lea, link)
    assert "has not let you in" in lea.text(link)
    lea.post(link, name="Léa Roux")
    assert "Léa Roux" in table.gm.text("table/waiting")


@pytest.mark.parametrize("change", ["close", "renew"])
def test_ending_the_link_or_the_seat_shuts_the_door(table, link, change):
    assert change_link(table, "open") == link
    waiting, *approved = (ask(table, link, name) for name in ("Waiting", "Late", "Removed", "Recoded"))
    for person in approved:
        answer(table, person, "new")
    table.gm.post(f"seats/{table.seat('Removed').id}/dismiss", remove="1")
    table.gm.post(f"seats/{table.seat('Recoded').id}/dismiss")
    assert change_link(table, change) != link
    assert answer(table, waiting, "new").status_code == 422
    assert [each.get(link).status_code for each in (table.stranger(), waiting, *approved)] == [404, 404, 200, 404, 404]
    assert [gets_in(each, link) for each in (waiting, *approved)] == [False, True, False, False]


def test_requests_are_limited_in_number_rate_and_age(table, link):
    for number in range(30):
        if number == 20:
            late = table.stranger()
            late.get(link)
            assert "20 people are already waiting" in text_of(late.post(link, name="Late"))
            Arrival.objects.update(since=int(time.time()) - 7 * 86_400)
        arrivals.ask(table.campaign, link.rpartition("/")[2], f"cookie {number}", "Someone")
    assert Arrival.objects.count() == 10
    refused = late.post(link, name="Late")
    assert (refused.status_code, b'value="Late"' in refused.content) == (429, True)


def test_an_export_holds_neither_the_link_nor_the_requests(table):
    before, after = io.BytesIO(), io.BytesIO()
    export(table.campaign, before)
    ask(table, change_link(table, "open"), "Léa")
    export(table.campaign, after)
    assert before.getvalue() == after.getvalue()


def test_a_larp_has_no_link(db):
    assert Table("extranet").gm.post("table-link", change="open").status_code == 404
