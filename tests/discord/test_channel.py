"""What a campaign's channel receives."""

import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from paravent.discord import delivery
from paravent.store.database.locks import writing as transaction
from paravent.store.discord import outbox, setup, users
from paravent.store.discord.credentials import read_webhook
from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import OutboxItem, Seat, new_id
from paravent.store.seats import seating
from paravent.store.transfer import exporting, importing
from paravent.store.transfer.saving_imports import admit
from tests.discord.delivering import deliver
from tests.discord.stand_in.fixtures import discord  # noqa: F401
from tests.store.table import set_table


class Table:
    def __init__(self, stand_in):
        self.discord, self.people = stand_in, set_table()
        self.campaign = self.people.campaign
        self.ada, self.bruno = (seat.characters[0] for seat in (self.people.ada, self.people.bruno))
        setup.set_language(self.campaign, "en")
        setup.set_webhook(self.campaign, read_webhook(stand_in.webhook.url))
        deliver()

    def act(self, by, do, dice=None, **fields):
        seat = Seat.objects.get(id=getattr(self.people, by).id)
        return writing.act(seat, self.people.action(do, **fields), new_id(), dice)

    def say(self, *texts):
        return [self.act("ada", "say", text=text) for text in texts][-1]

    def attack(self):
        return self.act("ada", "attack", [1, 2], actor=self.ada, target=self.bruno, weapon="fists")

    def defend(self):
        (prompt,) = StoredLedger(self.campaign).find("prompt", "")
        return self.act("gm", "answer", [5, 6], prompt=prompt.id)

    def mention_bruno(self):
        person = self.discord.person("Bruno")
        users.set_typed_id(self.people.bruno, str(person.id))
        return person

    def posts(self, meanwhile=lambda: None):
        """After the greeting."""
        deliver(meanwhile)
        return [each.content for each in self.discord.posts()[1:]]

    def said(self, meanwhile=lambda: None):
        return re.findall(r"“\*(\w+)\*”", "".join(self.posts(meanwhile)))

    @property
    def setup(self):
        return setup.setup_of(self.campaign)

    @property
    def troubles(self):
        return [(what, entry) for what, entry, _ in self.setup.troubles]


@pytest.fixture
def table(db, discord, monkeypatch, caplog):  # noqa: F811
    monkeypatch.setattr(delivery, "FIRST_PAUSE", 0.001)
    yield Table(discord)
    assert [each for each in caplog.get_records("call") if each.name == "django"] == []


def test_a_webhook_is_greeted_once_and_told_nothing_of_the_past(table):
    setup.set_webhook(table.campaign, read_webhook(table.discord.webhook.url))
    assert table.posts() == []
    assert "Quai 7" in table.discord.posts()[0].content
    assert table.setup.webhook_state == "connected"


def test_an_undo_strikes_its_post_and_a_replay_posts_anew(table):
    entry = table.act("ada", "check", [3, 4], actor=table.ada, skill="melee")
    (roll,) = table.posts()
    assert "2d6 (3, 4)" in roll
    table.act("gm", "undo", entry=entry)
    struck, undo = table.posts()
    line, link = roll.splitlines()
    assert struck == f"> ~~{line[2:]}~~\n> *Undone by the GM.*\n{link}"
    table.act("gm", "redo", entry=entry)
    assert table.posts()[:2] == [struck, undo]
    assert line in table.posts()[2].splitlines()


def test_a_correction_strikes_the_mistake_and_posts_its_replay(table):
    entry = table.act("ada", "check", [3, 4], actor=table.ada, skill="melee")
    deliver()
    table.act("gm", "correct", entry=entry, target=table.ada, sheet={"skills": {"melee": 3}})
    struck, *_, replayed = table.posts()
    assert ("~~" in struck, "~~" in replayed) == (True, False)
    assert "= **10**" in replayed


def test_a_long_message_is_split_and_its_parts_follow_its_edits(table):
    words = [f"w{number}" for number in range(900)]
    entry = table.say(" ".join(words))
    assert len(table.posts()) == 3
    assert re.findall(r"w\d+", "".join(table.posts())) == words
    table.act("ada", "edit_message", message=entry, text="shorter")
    (edited,) = table.posts()
    assert "shorter" in edited
    table.act("gm", "withdraw_message", message=entry)
    (withdrawn,) = table.posts()
    assert "shorter" not in withdrawn


def test_words_withdrawn_before_they_left_never_leave(table):
    table.act("ada", "withdraw_message", message=table.say("regret"))
    table.posts()
    assert "regret" not in repr([each.body for each in table.discord.received])


def test_secrets_and_housekeeping_make_no_request(table):
    table.mention_bruno()
    deliver()
    requests = len(table.discord.received)
    whisper = table.act("ada", "say", text="psst", to=[])
    table.act("ada", "edit_message", message=whisper, text="hush")
    hidden = table.act("gm", "create", kind="character", values={"name": "Spy", "npc": True, "hidden": True})
    table.act("gm", "undo", entry=hidden)
    assert not OutboxItem.objects.exists()
    table.act("gm", "edit", target=table.ada, values={"armour": 2})
    deliver()
    assert len(table.discord.received) == requests


def test_users_text_mentions_nobody(table):
    person = table.mention_bruno()
    table.say(f"@everyone <@{person.id}> <@&{person.id}>")
    assert len(table.posts()) == 1
    assert table.discord.posts()[1].pinged == set()


def test_whoever_owes_is_mentioned_once_then_again_when_nudged(table):
    person = table.mention_bruno()
    table.attack()
    attack, mention = table.posts()
    assert (f"<@{person.id}>" in attack, f"<@{person.id}>" in mention) == (False, True)
    table.say("well")
    deliver()
    assert len(person.pings()) == 1
    table.act("gm", "nudge", target=table.bruno)
    deliver()
    assert len(person.pings()) == 2


def test_whoever_has_answered_meanwhile_is_not_mentioned_until_the_answer_is_undone(table):
    person = table.mention_bruno()
    table.attack()
    table.posts()
    table.act("gm", "undo")
    table.attack()
    answer = table.defend()
    deliver()
    assert len(person.pings()) == 1
    table.act("gm", "undo", entry=answer)
    deliver()
    assert len(person.pings()) == 2


def test_each_turn_is_mentioned_once(table):
    person = table.mention_bruno()
    table.act("gm", "start_fight", [6, 1], fighters=[table.bruno, table.ada])
    deliver()
    table.say("well")
    deliver()
    assert len(person.pings()) == 1
    table.act("bruno", "end_turn", actor=table.bruno)
    table.act("ada", "end_turn", actor=table.ada)
    deliver()
    assert len(person.pings()) == 2


def test_a_mention_held_by_a_rate_limit_is_dropped_if_answered_meanwhile(table):
    table.attack()
    deliver()
    person, answers = table.mention_bruno(), []
    table.discord.failures.rate_limit(0.5, on="POST /webhooks")

    def answer_once_limited():
        if table.discord.received[-1].status == 429 and not answers:
            answers.append(table.defend())

    deliver(answer_once_limited)
    assert (len(answers), person.pings()) == (1, [])


def test_a_secret_debt_is_not_mentioned_even_when_nudged(table):
    person = table.mention_bruno()
    table.act("gm", "edit", target=table.bruno, values={"npc": True, "hidden": True})
    deliver()
    requests = len(table.discord.received)
    table.act("gm", "demand_roll", actor=table.bruno, skill="melee")
    table.act("gm", "nudge", target=table.bruno)
    deliver()
    assert (len(table.discord.received), person.pings()) == (requests, [])


@pytest.mark.parametrize("failure", ["429", "global 429", "502", "firewall"])
def test_a_passing_failure_loses_nothing_and_keeps_the_order(table, failure):
    failures = table.discord.failures
    {
        "429": lambda: failures.rate_limit(0.12),
        "global 429": lambda: failures.rate_limit(0.12, scope="global"),
        "502": lambda: failures.server_error(502, times=3),
        "firewall": lambda: failures.server_error(403),
    }[failure]()
    table.say("one", "two", "three")
    assert table.said() == ["one", "two", "three"]
    assert (table.setup.webhook_state, table.troubles) == ("connected", [])


def test_a_post_whose_reply_was_lost_is_sent_again_and_says_so(table):
    table.discord.failures.lose_reply()
    entry = table.say("one")
    table.say("two")
    assert table.said() == ["one", "one", "two"]
    assert ["may be a duplicate" in each for each in table.posts()] == [False, True, False]
    assert table.troubles == [("repeated", entry)]


def test_a_refused_post_and_a_deleted_message_are_reported_and_hold_up_nothing(table):
    first = table.say("one")
    deliver()
    table.discord.posts()[1].deleted = True
    table.discord.failures.refuse(200000, on="POST")
    table.act("ada", "edit_message", message=first, text="uno")
    second = table.say("two")
    table.say("three")
    assert table.said() == ["three"]
    assert table.troubles == [("deleted", first), ("refused", second)]


def test_what_waits_for_a_deleted_webhook_goes_to_the_next_one(table):
    first = table.say("one")
    deliver()
    table.discord.webhook.deleted = True
    table.say("two", "three")
    table.act("ada", "edit_message", message=first, text="uno")
    assert table.said() == ["one"]
    assert table.setup.webhook_state == "refused"
    setup.set_webhook(table.campaign, read_webhook((other := table.discord.add_webhook()).url))
    deliver()
    two, three, greeting = (each.content for each in table.discord.posts(other))
    assert ("two" in two, "three" in three, "Quai 7" in greeting) == (True, True, True)


def test_a_forums_webhook_keeps_what_waits_until_it_is_dropped(table):
    table.discord.failures.refuse(220001)
    table.say("one", "two")
    assert table.said() == []
    assert (table.setup.webhook_state, outbox.backlog(table.campaign, outbox.CHANNEL)) == ("needs-thread", 2)
    outbox.skip_backlog(table.campaign)
    setup.send_test(table.campaign)
    table.say("three")
    assert table.said() == ["three"]


def test_an_entry_that_does_not_commit_leaves_nothing_to_post(table):
    def fail_late():
        with transaction(table.campaign):
            table.say("never")
            raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        fail_late()
    assert table.posts() == []


def test_an_export_holds_no_token_and_its_import_posts_nothing(table):
    person = table.mention_bruno()
    table.say("one")
    deliver()
    exporting.export(table.campaign, file := BytesIO())
    whole = b"".join(importing._lines(BytesIO(file.getvalue()), None)).decode()
    assert ("one" in whole, table.discord.webhook.token in whole, str(person.id) in whole) == (True, False, False)
    file.seek(0)
    admit(importing.read(file), None, overwrite=True)
    table.say("two")
    assert table.said() == ["one", "two"]


def test_without_a_webhook_nothing_waits_and_a_write_makes_no_query_for_discord(table):
    table.say("one")
    setup.remove_webhook(table.campaign)
    with CaptureQueriesContext(connection) as queries:
        table.say("two")
    assert not any(re.search("store_(discord|outbox)", each["sql"]) for each in queries)
    assert not OutboxItem.objects.exists()


@pytest.mark.parametrize("code", [40004, 40333])
def test_a_refusal_that_will_pass_loses_nothing(table, code):
    table.discord.failures.refuse(code, times=2)
    table.say("one", "two")
    assert (table.said(), table.troubles) == (["one", "two"], [])


def test_the_game_master_is_mentioned_for_what_a_removed_seat_owed(table):
    master = table.discord.person("MJ")
    users.set_typed_id(table.people.gm, str(master.id))
    table.attack()
    deliver()
    assert master.pings() == []
    seating.remove_seat(table.people.bruno)
    deliver()
    assert len(master.pings()) == 1
