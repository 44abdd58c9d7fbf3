"""The pages on which Discord is set up."""

import html
import re
from base64 import b64encode

import pytest

from paravent.store.discord import outbox, setup, users
from paravent.store.discord.credentials import Webhook, read_bot_token, read_webhook
from paravent.store.seats import discord_codes, seating
from paravent.text.message import Refusal
from paravent.web.pages.discord import campaign as campaign_page
from tests.web.people import text_of
from tests.web.twins import EmptyTable

ID, SECRET, USER = "140000000000000001", "s3cret-_" * 8, "80351110224678912"
WEBHOOK = f"https://discord.com/api/webhooks/{ID}/{SECRET}"
TOKEN = f"{b64encode(ID.encode()).decode()}.Gh1jkl.{SECRET}"


def test_only_discords_own_addresses_are_webhooks():
    for host in ("discord.com/api", "discordapp.com/api", "ptb.discord.com/api/v10"):
        assert read_webhook(f" https://{host}/webhooks/{ID}/{SECRET}\n") == Webhook(ID, SECRET)
    assert read_webhook(f"{WEBHOOK}?thread_id={USER}") == Webhook(ID, SECRET, USER)
    hosts = ("discord.com.example.org", "discord.com@example.org", "example.org/discord.com", "discord.com:8443")
    others = (WEBHOOK.replace("https", "http"), f"{WEBHOOK}/../..", WEBHOOK.rpartition("/")[0], TOKEN, "")
    for address in (*(WEBHOOK.replace("discord.com", host) for host in hosts), *others):
        with pytest.raises(Refusal, match="not-a-webhook"):
            read_webhook(address)


def test_a_game_master_connects_and_removes_both_and_is_never_shown_them_again(table):
    gm = table.gm
    swapped = [gm.post("discord", change="webhook", webhook=TOKEN), gm.post("discord", change="bot", token=WEBHOOK)]
    assert [each.status_code for each in swapped] == [422, 422]
    assert "not the address of a Discord webhook" in text_of(swapped[0])
    assert "not a bot's token" in text_of(swapped[1])
    gm.post("discord", change="webhook", webhook=WEBHOOK)
    gm.post("discord", change="bot", token=TOKEN)
    table.player("Ada").act("say", text="Hello")
    page = gm.get("discord")
    assert "2 posts are waiting" in text_of(page)
    assert f"client_id={ID}&amp;scope=bot" in page.content.decode()
    assert setup.setup_of(table.campaign).language == "en"
    assert not any(SECRET.encode() in each.content for each in (*swapped, page, gm.get("discord/status")))
    for change in ("remove-webhook", "remove-bot", "remove-bot"):
        assert gm.post("discord", change=change).status_code == 302
    stored = setup.setup_of(table.campaign)
    assert (stored.webhook_token, stored.bot_token, outbox.with_items(table.campaign)) == ("", "", set())
    assert "Paste a webhook's address first" in text_of(gm.post("discord", change="test"))


def test_a_bot_without_a_channel_is_said_to_carry_nothing_public(table):
    table.gm.post("discord", change="bot", token=TOKEN)
    assert "No channel is connected" in table.gm.text("discord")
    table.gm.post("discord", change="webhook", webhook=WEBHOOK)
    assert "No channel is connected" not in table.gm.text("discord")


def test_without_the_extra_the_page_says_so_and_takes_nothing(table, monkeypatch):
    monkeypatch.setattr(campaign_page, "is_installed", lambda: False)
    assert "paravent[discord]" in table.gm.text("discord")
    assert table.gm.post("discord", change="webhook", webhook=WEBHOOK).status_code == 422
    assert setup.in_use() == []


def test_a_player_types_an_id_then_links_with_a_code_that_works_once_and_ends_with_their_login(table):
    ada, campaign = table.player("Ada"), table.campaign
    table.gm.post("discord", change="webhook", webhook=WEBHOOK)
    assert "not your user name" in text_of(ada.post("discord/me", change="id", user_id="ada#1234"))
    ada.post("discord/me", change="id", user_id=USER)
    assert ([user.user_id for _, user in users.known(campaign)], users.linked(campaign)) == ([USER], [])
    assert ada.post("discord/me", change="code").status_code == 422
    table.gm.post("discord", change="bot", token=TOKEN)
    assert table.gm.post("discord/me", change="code").status_code == 422

    def code():
        ada.post("discord/me", change="code")
        return re.search(r'id="discord-code"[^>]*>([^<]+)', ada.get("discord/me").content.decode())[1]

    assert (first := code()) == code()
    assert discord_codes.link(campaign, first.lower(), USER, "ada_42") == table.seat("Ada")
    assert discord_codes.link(campaign, first, ID, "another") is None
    assert "linked to the Discord account ada_42" in ada.text("discord/me")
    assert ada.post("discord/me", change="id", user_id=ID).status_code == 422
    ada.post("discord/me", change="unlink")
    assert users.known(campaign) == []
    discord_codes.link(campaign, code(), USER, "ada_42")
    seating.reissue(table.seat("Ada"))
    assert users.known(campaign) == []


def test_a_code_ends_with_the_seats_login_or_after_its_time(table, monkeypatch):
    discord_codes.new_code(seat := table.seat("Ada"))
    code = discord_codes.code_of(seat)
    seating.reissue(seat)
    assert discord_codes.link(table.campaign, code, USER, "ada_42") is None
    discord_codes.new_code(seat)
    code, later = discord_codes.code_of(seat), users.user_of(seat).code_expires
    monkeypatch.setattr(discord_codes.time, "time", lambda: later)
    assert discord_codes.link(table.campaign, code, USER, "ada_42") is None


def test_a_long_entry_is_copied_for_discord_one_part_after_another(table):
    ada, words = table.player("Ada"), [f"w{number}" for number in range(600)]
    entry = ada.act("say", text=" ".join(words))["id"]
    page = ada.get(f"journal/{entry}/share")
    _, *parts = map(html.unescape, re.findall(r'data-copy="([^"]*)"', page.content.decode()))
    assert text_of(page) == "BBCode Discord 1/2 Discord 2/2"
    assert re.findall(r"w\d+", "".join(parts)) == words


def test_the_game_master_is_warned_while_a_player_owes_what_discord_cannot_tell_them(db):
    table, told = EmptyTable("epsilon", ["Ada", "Bruno"]), "The game is waiting for Ada"
    seat, ada = table.seat("Ada"), table.id("Ada")
    setup.set_webhook(table.campaign, read_webhook(WEBHOOK))
    setup.set_bot(table.campaign, read_bot_token(TOKEN))
    discord_codes.new_code(seat)
    discord_codes.link(table.campaign, discord_codes.code_of(seat), USER, "ada")
    users.note_trouble(seat, "refused")
    table.gm.act("demand_roll", actor=ada, skill="melee")
    assert told not in table.gm.text("discord/warning")  # the channel mentions her
    table.gm.act("undo")
    table.gm.act("edit", target=ada, values={"hidden": True})
    table.gm.act("demand_roll", actor=ada, skill="melee")
    assert told in table.gm.text("discord/warning")
    table.gm.act("undo")
    assert told not in table.gm.text("discord/warning")
