"""An Epsilon fight with one player on Discord alone, across a kill of the server, and then its twins."""

import json
import re
import subprocess
import sys

import pytest

from tests.discord.stand_in import StandIn
from tests.discord.stand_in.transcripts import transcript
from tests.network.remote_fight.fight import SHOUT, Fight
from tests.network.remote_fight.table import PUBLIC_URL, Table


class WithOthersSecrets(Fight):
    """Ada may know none of them."""

    def before_it(self):
        self.gm.act("create", kind="character", values={"name": "Tireur", "npc": True, "hidden": True})
        self.gm.act("edit", target="Vigile", values={"hp": 11, "max_hp": 11, "armour": 3, "skills": {"firearms": 4}})
        self.gm.act("edit", target="Ada", values={"gm_notes": "Une taupe"})
        self.gm.act("write_note", name="Le commanditaire", text="Mirabelle", to=["Bruno"])
        self.whisper = self.gm.act("say", text="Ada vous trahira.", to=["Bruno"])

    def while_discord_hangs(self):
        self.table.load_dice(6)
        self.bruno.act("say", actor="Bruno", text="Je la laisse tomber. [[1d6]]", to=[])
        self.gm.act("edit_message", message=self.whisper, text="Ada vous a trahi.")
        self.bruno.act("edit", target="Bruno", values={"belongings": "Un mouchard"})

    def between_rounds(self):
        sniper = next(each["id"] for each in self.gm.read("entities/character") if each["name"] == "Tireur")
        self.gm.act("undo", entry=self.gm.act("check", actor=sniper, skill="Discrétion", dice=[3, 4]))
        self.gm.act("check", actor=sniper, skill="Observation", dice=[1, 1])  # he owes an incident
        self.gm.act("withdraw_message", message=self.whisper)


class WithAdasSecrets(Fight):
    def before_it(self):
        self.gm.act("edit", target="Ada", values={"strength": 6, "belongings": "Un mouchard"})
        self.whisper = self.gm.act("say", text="Bruno vous trahira.", to=["Ada"])
        self.table.settle()

    def while_discord_hangs(self):
        self.gm.act("edit_message", message=self.whisper, text="Bruno vous a trahie.")
        self.gm.act("say", text="Fuyez par le toit.", to=["Ada"])

    def between_rounds(self):
        self.ada.command("dire", texte="Je le laisse tomber.", à="MJ")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Gives a function that plays one twin, from the same start as the others."""
    template = tmp_path_factory.mktemp("start")
    made = json.loads(subprocess.check_output([sys.executable, "-m", "tests.network.remote_fight.seeding", template]))

    def play(kind):
        with StandIn() as discord, Table((template, made), tmp_path_factory.mktemp("twin") / "data", discord) as table:
            (fight := kind(table)).play()
            fight.public = [id for id in table.entries() if id not in fight.earlier and table.is_public(id)]
            fight.characters = {each["name"]: each for each in table.gm.read("entities/character")}
            fight.received = transcript(discord, lasting=[table.campaign, *table.ids.values()])
        return fight

    return play


@pytest.fixture(scope="module")
def fight(played):
    return played(Fight)


def plain(text):
    return text.translate(str.maketrans("\u00a0\u202f", "  ", "*\u200b"))


def test_she_plays_the_fight_to_its_end(fight):
    assert {name: each["hp"] for name, each in fight.characters.items()} == {"Ada": 9, "Bruno": 18, "Vigile": -2}
    assert "Le combat est terminé" in fight.discord.posts()[-2].content
    assert "9 / 14" in fight.sheet
    # Against a 9 and a usual skill of 1, her 2d6 + 5 fails on 4 or less. With a dodge, only a loose does.
    assert [re.search(r"(\w[\w ]+) · ≈ (\d+) %", plain(each)).groups() for each in fight.defences[:2]] == [
        ("Se défendre", "17"),
        ("Esquiver", "3"),
    ]


def test_the_channel_has_each_public_entry_once_and_in_order_across_the_kill(fight):
    channel = "\n".join(each.content for each in fight.discord.posts())
    assert re.findall(rf"{PUBLIC_URL}/p/(\w+)", channel) == fight.public
    assert len(fight.public) == 11
    assert re.findall(r"Écho (\d+)", channel) == [f"{number:03}" for number in range(70)]
    assert [fight.mistake in each.content for each in fight.discord.posts() if "~~" in each.content] == [True]


def test_a_whisper_whose_reply_the_kill_cut_off_reaches_her_once(fight):
    assert [each in fight.ada.private_messages() for each in fight.ada.sees() if "tremble" in each.content] == [True]


def test_each_debt_brings_one_mention_and_what_people_write_brings_none(fight):
    ada, bruno, gm = {fight.ada.id}, {fight.brunos_account.id}, {fight.gms_account.id}
    turns, defence, undone_and_owed_again = [ada, gm], [ada], [bruno, ada]
    pinged = [each.pinged for each in fight.discord.posts() if each.pinged]
    assert pinged == [*turns, *defence, *undone_and_owed_again * 2]
    assert [each.pinged for each in fight.discord.posts() if SHOUT in plain(each.content)] == [set()]


def test_secrets_that_she_may_not_know_change_nothing_that_discord_receives(fight, played):
    twin = played(WithOthersSecrets)
    assert twin.received.keys() == fight.received.keys() == {"Discord", "the channel", "Ada", "interactions"}
    for reader, requests in fight.received.items():
        assert twin.received[reader] == requests, reader


def test_her_own_secrets_reach_her_and_change_nothing_that_others_see(fight, played):
    twin = played(WithAdasSecrets)
    assert twin.received["the channel"] == fight.received["the channel"]
    assert {each.author for each in twin.brunos_account.sees()} == {twin.discord.webhook}
    hers = "\n".join(each.content for each in twin.ada.private_messages())
    assert all(words in hers for words in ("vous a trahie", "par le toit", "Je le laisse tomber", "Un mouchard"))
