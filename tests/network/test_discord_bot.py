"""The bot of a real server, on the stand-in's gateway."""

import re

import pytest

from tests.discord.narrating import Narrator
from tests.discord.stand_in.fixtures import discord  # noqa: F401

_BOT = "paravent.discord.bot"


class Table:
    def __init__(self, server, stand_in, defer_seconds=60):
        self.server, self.discord = server, stand_in
        server.environment = {"PARAVENT_DISCORD_API": stand_in.url}
        server.constants = {
            f"{_BOT}.interactions:DEFER_SECONDS": defer_seconds,
            f"{_BOT}.gateway:FIRST_PAUSE": 0.01,
            f"{_BOT}.gateway:CHECK_SECONDS": 0.1,
            "hikari.impl.shard:_BACKOFF_WINDOW": 0,
        }
        self.gm = Narrator(server.start("--demo"))
        self.page = f"/c/{self.gm.campaign}/discord"

    def paste(self, token):
        self.gm.browser.submit(self.page, change="bot", token=token)

    def link(self, name, **options):
        self.paste(self.discord.bot.token)
        person, browser = self.discord.person(name, **options), self.gm.browser
        seat = re.search(rf'value="(\w+)">{name}<', browser.open(self.page))[1]
        code = re.search(r"\w{5}-\w{5}(?=</p>)", browser.submit(self.page, change="code", seat=seat))
        self.welcome = person.command("lier", code=code[0])
        return person

    def requests(self, method, part):
        return [each for each in self.discord.received if each.method == method and part in each.path]


@pytest.fixture
def table(server, discord):  # noqa: F811
    yield Table(server, discord)
    assert discord.bot.token not in server.log.read_text()
    assert "Discord:" not in server.log.read_text()


def test_a_player_plays_in_private_across_a_dropped_gateway_and_a_kill(table):
    ada = table.link("Ada", locale="en-GB")
    assert "seat of **Ada**" in table.welcome.content
    assert list(ada.suggestions("attaque", "cible", "vig")) == ["Vigile"]
    ada.command("faire", action=ada.suggestions("faire", "action", "ahead")["Roll defences ahead"])
    form = ada.fill(ada.press("Type in"), {"count": "2"})
    long = ada.command("dire", texte="mot " * 700)

    table.discord.close_gateway(4000)
    table.discord.until(lambda: table.discord.bot.resumes)
    assert "Hit points" in ada.command("fiche", private=True).content
    table.server.stop()
    table.discord.until(lambda: not table.discord.bot.connected)
    table.server.start()
    assert "2 defences" in ada.press("Send", on=form).content
    assert long.only_for is ada
    assert table.discord.person("Eve").sees() == []
    assert (table.discord.bot.logins, len(table.requests("PUT", "/commands"))) == (2, 1)


def test_a_slow_answer_is_deferred_and_a_modal_that_comes_too_late_says_so(server, discord):  # noqa: F811
    ada = Table(server, discord, defer_seconds=0).link("Ada")
    form = ada.command("attaque")
    assert "Chances" in ada.pick("Taser", on=form).content
    ada.press("Saisir", on=form, wait=False)
    discord.until(lambda: any("trop tardé" in each.content for each in ada.sees()))
    assert "Chances" in form.content
    assert discord.person("Eve").sees() == []


def test_a_wrong_token_is_tried_once_and_a_reset_one_is_not_tried_again(table):
    discord, good = table.discord, table.discord.bot.token  # noqa: F811
    table.paste(good[:-4] + "nope")
    discord.until(lambda: "refuse" in table.gm.status())
    assert len(discord.received) == 1
    table.paste(good)
    discord.until(lambda: discord.bot.connected)
    discord.until(lambda: "refuse" not in table.gm.status())
    discord.reset_token()
    discord.until(lambda: "refuse" in table.gm.status())
    assert discord.bot.logins == 1


def test_a_gateway_that_keeps_asking_for_a_login_never_gets_the_last_of_the_day(table):
    discord = table.discord  # noqa: F811
    discord.bot.logins = 899
    table.paste(discord.bot.token)
    for logins in range(900, 905):
        discord.until(lambda logins=logins: discord.bot.logins == logins and discord.bot.connected)
        discord.invalidate_sessions()
    discord.until(lambda: len(table.requests("GET", "/gateway/bot")) > 2)
    assert discord.bot.logins == 905
