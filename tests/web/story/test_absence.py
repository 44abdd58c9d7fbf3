"""What a seat is told that it owes, and what comes of a player's absence."""

import html
import json
import re
import time
from io import BytesIO
from types import SimpleNamespace

import pytest

from paravent.engine.secrets.owed import all_owed
from paravent.store.ledger.reading import viewpoint_of
from paravent.store.models import Seat
from paravent.store.seats.default_answers import DeadlineWatch
from paravent.store.seats.owing import owed_of
from paravent.store.transfer import exporting, importing, saving_imports
from paravent.systems.epsilon.checks import DemandedRoll
from paravent.text.message import Refusal
from tests.web.people import Table, text_of
from tests.web.twins import EmptyTable

MINUTE, HOUR = 60, 3_600
PLAYED = "No answer came in time, so the default answer is played for Ada."


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000)  # 15 January 2027, 08:00 UTC
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


@pytest.fixture
def table(db, clock):
    return EmptyTable("epsilon", ["Ada", "Bruno"])


@pytest.fixture
def run(clock):
    """Lets minutes pass under a running server, or under several."""
    server = DeadlineWatch()

    def run(minutes, *others):
        for step in (0, *[MINUTE] * minutes):
            clock.now += step
            for each in (server, *others):
                each.look()

    return run


def ask(table, name="Ada"):
    return table.gm.act("demand_roll", actor=table.id(name), skill="melee", difficulty=7)["id"]


def owed(person):
    return person.get("owed").json()


def is_waiting(table):
    return bool(table.entities("prompt"))


def answer_address(page):
    return re.search(r'hx-post="([^"]*/answer/[^"]*)"', page.content.decode())[1]


def test_every_page_carries_what_its_seat_owes_and_nothing_of_another(table):
    ask(table)
    ada = table.player("Ada")
    carried = re.search(r'id="owed" hidden data-state="([^"]*)"', ada.get("rules").content.decode())[1]
    assert json.loads(html.unescape(carried)) == owed(ada)
    assert owed(ada)["title"].startswith("(1) ")
    assert [owed(each)["items"] for each in (table.player("Bruno"), table.gm)] == [[], []]


def test_a_game_master_owes_for_a_character_who_has_no_player(table):
    ask(table)
    table.seat("Ada").delete()
    assert len(owed(table.gm)["items"]) == 1


def test_a_live_update_says_whether_what_is_owed_has_changed(table, clock):
    def digest():
        return ada.client.get(ada.address("table/journal"), headers={"Owed-Digest": "?"})["Owed-Digest"]

    ada = table.player("Ada")
    ask(table)
    before = digest()
    ask(table, "Bruno")
    assert digest() == before == owed(ada)["digest"]
    table.gm.tap("do/nudge", target=table.id("Ada"))
    assert digest() != before


def test_the_game_master_sees_when_they_nudged_and_only_for_what_was_owed_then(table, clock):
    ask(table)
    assert "Nudge Ada" in table.gm.text()
    clock.now += 5 * MINUTE
    table.gm.tap("do/nudge", target=table.id("Ada"))
    assert "Nudged by the GM on 15 Jan, 08:05" in table.gm.text("table/waiting")
    assert "Nudge" not in table.player("Bruno").text()
    table.gm.act("undo")
    ask(table)
    assert "Nudged" not in table.gm.text("table/waiting")


def test_a_permanent_link_offers_the_roll_to_its_player_alone(table, faces):
    other, link = f"/p/{ask(table, 'Bruno')}", f"/p/{ask(table)}"
    ada = table.player("Ada")
    for reader, address in ((table.stranger(), link), (table.player("Bruno"), link), (table.gm, link), (ada, other)):
        assert not re.search("/answer/|data-sender", reader.get(address).content.decode())
    assert re.search(r"\d+%", ada.text(link))
    faces(6, 5)
    assert ada.tap(answer_address(ada.get(link))).status_code == 200
    assert "2d6 (6, 5)" in ada.text(link)
    assert "/answer/" not in ada.get(link).content.decode()


def test_a_player_comes_back_to_the_link_once_they_have_typed_their_code(table):
    link, browser = f"/p/{ask(table)}", table.stranger()
    way_in = re.search(r'href="([^"]*)" rel="nofollow"', browser.get(link).content.decode())[1]
    assert "come back to the link" in text_of(browser.client.get(way_in, follow=True))
    page = browser.client.post("/join", {"code": table.seat("Ada").code}, follow=True)
    assert page.request["PATH_INFO"] == link
    assert answer_address(page)


def test_with_no_delay_nothing_is_played_and_looking_takes_one_query(table, run, django_assert_num_queries):
    ask(table)
    with django_assert_num_queries(11):
        run(10)
    assert is_waiting(table)


def test_the_default_is_played_once_at_the_deadline_and_on_the_record(table, run, faces):
    table.gm.act("set_answer_delay", minutes=3)
    link = f"/p/{ask(table)}"
    assert "With no answer by 15 Jan, 08:03" in table.player("Ada").text()
    faces(6, 5)
    second_server = DeadlineWatch()
    run(2, second_server)
    assert is_waiting(table)
    run(2, second_server)
    assert table.stranger().text(link).count(PLAYED) == 1
    assert "The GM answers" not in table.stranger().text(link)


def test_an_undone_default_has_its_whole_delay_again_and_can_be_replayed(table, run, faces):
    table.gm.act("set_answer_delay", minutes=3)
    ask(table)
    faces(6, 5)
    run(3)
    table.gm.act("undo", entry=table.entries[-1])
    run(2)
    assert "With no answer by 15 Jan, 08:06" in table.player("Ada").text()
    table.gm.act("redo")
    table.gm.act("correct", faces=[1, 2], entry=table.entries[-1])
    assert not is_waiting(table)
    assert table.gm.api("journal").json()[0]["lines"][0]["text"] == PLAYED


def test_what_already_waits_is_counted_from_when_the_delay_is_set(table, run, clock):
    ask(table)
    clock.now += 24 * HOUR
    table.gm.act("set_answer_delay", minutes=3)
    run(2)
    assert "With no answer by 16 Jan, 08:03" in table.player("Ada").text()
    assert "extended" not in table.gm.text()


@pytest.mark.parametrize(("hours", "deadline"), [(1, "16 Jan, 09:00"), (25, "16 Jan, 20:00"), (48, "17 Jan, 08:00")])
def test_after_a_day_off_players_have_their_delay_or_twelve_hours(table, run, clock, hours, deadline):
    table.gm.act("set_answer_delay", hours=hours)
    ask(table)
    run(1)
    clock.now += 24 * HOUR - MINUTE
    run(1)
    assert f"With no answer by {deadline}" in table.player("Ada").text()
    assert "extended" not in table.player("Bruno").text()


def test_an_import_keeps_the_delay_and_gives_players_their_time(table, run):
    table.gm.act("set_answer_delay", minutes=3)
    ask(table)
    run(2)
    file = BytesIO()
    exporting.export(table.campaign, file)
    file.seek(0)
    saving_imports.admit(importing.read(file), None, overwrite=True)
    run(2)
    assert "With no answer by 15 Jan, 08:06" in table.player("Ada").text()


def test_no_default_is_played_for_the_game_master_or_over_dice_being_typed(table, run):
    table.gm.act("set_answer_delay", minutes=1)
    ask(table)
    ask(table, "Bruno")
    table.seat("Bruno").delete()
    Seat.objects.update(may_type_dice=True)
    ada = table.player("Ada")
    ada.post("dice/real", real_dice="on")
    assert ada.tap(answer_address(ada.get())).status_code == 202
    run(4)
    assert len(table.entities("prompt")) == 2


def test_a_question_with_no_default_has_no_deadline(table, run, monkeypatch):
    monkeypatch.setattr(DemandedRoll, "has_default", False)
    table.gm.act("set_answer_delay", minutes=1)
    ask(table)
    run(2)
    assert is_waiting(table)
    assert "With no answer" not in table.player("Ada").text()


def test_a_refused_default_is_told_once_and_holds_up_no_other(table, run, faces, monkeypatch):
    def unless_ada(question, game):
        if question.actor == table.id("Ada"):
            raise Refusal("fight.none")
        roll(question, game)

    roll = DemandedRoll.run
    monkeypatch.setattr(DemandedRoll, "run", unless_ada)
    table.gm.act("set_answer_delay", minutes=1)
    ask(table)
    ask(table, "Bruno")
    faces(6, 5)
    run(4)
    assert [prompt.owner for prompt in table.entities("prompt")] == [table.id("Ada")]
    assert table.player("Ada").text("journal").count("could not be played") == 1
    assert "With no answer" not in table.player("Ada").text()


def test_the_delay_is_the_game_masters_to_set_within_thirty_days_and_to_lift(table):
    assert table.player("Ada").tap("do/set_answer_delay", days=1).status_code == 403
    assert "30 days" in text_of(table.gm.tap("do/set_answer_delay", days=30, minutes=1))
    table.gm.tap("do/set_answer_delay", days=2)
    assert "Delay for answers: 2 days" in table.player("Ada").text("alerts")
    assert "Put 0 everywhere" in table.gm.text("do/set_answer_delay")
    table.gm.tap("do/set_answer_delay", days=0)
    assert "without a time limit" in table.player("Ada").text("alerts")


@pytest.mark.parametrize("game", ["epsilon", "extranet"])
def test_what_a_demo_awaits_is_owed_by_one_seat_each(db, game):
    table = Table(game)
    lists = [[each.key for each in owed_of(seat, viewpoint_of(seat))] for seat in table.campaign.seats.all()]
    awaited = [each.key for each in all_owed(viewpoint_of(table.seat("EVENTS")))]
    assert awaited
    assert sorted(key for keys in lists for key in keys) == sorted(awaited)


def test_a_ships_crew_is_nudged_from_the_narrators_page(db):
    table = Table("extranet")
    turn = next(each for each in all_owed(viewpoint_of(table.seat("EVENTS"))) if each.fight)
    seat = next(each for each in table.campaign.seats.all() if turn.character in each.characters)
    player, page = table.player(seat.name), f"extranet/fight/{turn.fight.id}"
    before = owed(player)["digest"]
    assert f"Nudge {seat.name}" in table.gm.text(page)
    table.gm.tap("do/nudge", target=turn.character)
    assert table.gm.text(page).count("Nudged by the GM") == 1
    assert owed(player)["digest"] != before
    assert "Nudge " not in player.text(f"extranet/of/{turn.character}/fight/{turn.fight.id}")
