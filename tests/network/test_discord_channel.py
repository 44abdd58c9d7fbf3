"""A game master connects a channel, and a real server keeps it up to date through mishaps."""

import json

from playwright.sync_api import expect

from tests.browser.forked import run_forked
from tests.browser.table import DESKTOP, PHONE, fits, tap
from tests.discord.narrating import Narrator, numbers_in
from tests.discord.stand_in.fixtures import discord  # noqa: F401


def test_the_page_shows_live_how_the_channel_fares(server, visitors, discord, shot):  # noqa: F811
    server.environment = {"PARAVENT_DISCORD_API": discord.url}
    server.start("--demo")
    gm = visitors.owner(PHONE)
    tap(gm, "Epsilon")
    table = gm.url
    gm.locator(".menu summary").click()
    gm.locator(".menu").get_by_role("link", name="Discord", exact=True).click()
    gm.get_by_label("Adresse du webhook").fill("discord.com/channels/1/2")
    tap(gm, "Relier le salon")
    expect(gm.locator("#refusal")).to_contain_text("pas l’adresse d’un webhook")
    shot(gm, "discord-refused")
    greeting = discord.failures.stall()
    gm.get_by_label("Adresse du webhook").fill(discord.webhook.url)
    tap(gm, "Relier le salon")
    status = gm.locator("#discord-status")
    expect(status).to_contain_text("1 envoi en attente")
    greeting.release()
    expect(status).to_contain_text("Relié")
    assert len(discord.posts()) == 1
    assert fits(gm)

    elsewhere = visitors.returning(server.owners_cookies, table.removeprefix(server.url), DESKTOP)
    discord.webhook.deleted = True
    tap(gm, "Envoyer un message d’essai")
    expect(status).to_contain_text("Discord refuse ce webhook")
    expect(elsewhere.locator("#discord-warning")).to_contain_text("Discord refuse le webhook")
    shot(gm, "discord-deleted")
    shot(elsewhere, "discord-warning")
    tap(gm, "Retirer le webhook")
    expect(elsewhere.locator("#discord-warning")).to_have_text("")
    assert discord.webhook.token not in server.log.read_text()


def test_nothing_is_lost_to_a_kill_or_a_day_offline_and_a_restore_repeats_nothing(server, discord):  # noqa: F811
    server.environment = {"PARAVENT_DISCORD_API": discord.url}
    gm = Narrator(server.start("--demo"))
    gm.connect(discord.webhook)
    discord.until(discord.posts)
    accepted = discord.failures.stall(on="POST", accepted=True)
    gm.say(1, 2)
    discord.until(lambda: accepted.reached)
    server.stop()
    accepted.release()

    discord.go_offline()
    server.start()
    gm.say(3)
    discord.until(lambda: "Discord ne répond pas" in gm.status())
    _, backup, _ = run_forked(["backup", "--data", server.folder, "--json"])
    server.stop()

    discord.come_back()
    server.ahead += 86_400
    server.start()
    discord.until(lambda: "Rien n’est en attente" in gm.status())
    assert numbers_in(discord) == [1, 1, 2, 3]
    assert ["doublon" in each.content for each in discord.posts()[1:]] == [False, True, False, False]
    server.stop()

    assert run_forked(["restore", json.loads(backup)["file"], "--data", server.folder])[0] == 0
    server.start()
    gm.say(4)
    discord.until(lambda: 4 in numbers_in(discord))
    assert numbers_in(discord) == [1, 1, 2, 3, 4]
    assert discord.webhook.token not in server.log.read_text()
