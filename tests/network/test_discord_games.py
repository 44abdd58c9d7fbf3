"""Each game's demo, played through the bot's replies. These need no network, but more time than `make test` has."""

import re

import pytest

from paravent.discord.replies.actions import actions_of
from paravent.store.ledger import writing
from paravent.store.ledger.stored import StoredLedger
from paravent.store.models import new_id
from paravent.store.transfer.demo import leading_seats
from paravent.system import system_ids
from paravent.web.auth.seat_context import SeatContext
from tests.discord.replies.player import Player
from tests.store import table as tables
from tests.web.conftest import _fresh_limits, faces
from tests.web.people import Table

__all__ = ["_fresh_limits", "faces"]


@pytest.mark.parametrize("system", system_ids())
def test_every_action_has_a_form_in_words_and_within_the_limits(db, system):
    (seat,) = leading_seats(Table(system).campaign, 1)
    player, actions = Player(seat, language="fr"), actions_of(SeatContext(seat))
    assert len({each.label for each in actions}) == len(actions) > 7
    shown = [player.command("fiche"), player.command("attaque"), player.command("chances")]
    shown += [player.command("faire", action=each.value) for each in actions]
    for each in shown:
        assert not re.search(r"[0-9a-f]{24}|\w\.\w+\.\w\w|\{", f"{each.text} {each.labels} {[*each.options('')]}")


def test_a_spend_shows_its_price_and_its_odds(db, faces):
    table = Table("gumshoe")
    lena = Player(table.seat("Léna"), language="fr")
    lena.command("faire", action="Faire un test")
    lena.pick("Conduite")
    spends = list(lena.last.options("Points").values())
    assert spends[:4] == ["50 % de réussir", "67 % de réussir", "83 % de réussir", "100 % de réussir"]  # 1d6 against 4
    assert "Prix : 2 Conduite" in lena.pick(": 2", menu="Points").text
    faces(2)
    lena.press("Envoyer")
    assert "Conduite 4/6" in lena.command("fiche").text


def test_an_attack_opens_with_the_weapon_in_hand_and_the_odds_of_each_spend(db):
    lena = Player(Table("gumshoe").seat("Léna"), language="fr")
    assert "Pistolet léger" in lena.command("attaque", cible="Garde").text
    odds = [each.partition(" de toucher")[0] for each in lena.last.options("Points").values()]
    assert odds[:3] == ["67 %", "83 %", "100 %"]  # 1d6 against 3


def test_a_flag_is_ticked_and_unticked(db):
    table = tables.set_table("cyber")
    ada = Player(table.ada, language="fr")
    plain = ada.command("attaque", cible="Bruno").text
    assert "Chances : " in plain
    ticked = ada.pick("☐ Prise en tenaille").text
    assert re.findall(r"Chances.*", ticked) != re.findall(r"Chances.*", plain)
    assert re.findall(r"Chances.*", ada.pick("☑ Prise en tenaille").text) == re.findall(r"Chances.*", plain)


def test_a_larp_seat_pays_gives_and_answers_mail_but_has_no_tray(db):
    table = Table("extranet")
    nyx, credits = Player(table.seat("Nyx"), language="fr"), table.sheet("Nyx").credits
    for refused in (nyx.command("jet", formule="1d6"), nyx.command("dire", texte="Salut")):
        assert "n’existe pas dans ce jeu" in refused.text
    nyx.command("faire", action="Payer")
    nyx.pick("Orso")
    form = nyx.fill(nyx.press("Saisir"), amount="30")
    for _ in range(2):
        nyx.press("Envoyer", on=form)
    assert table.sheet("Nyx").credits == credits - 30

    nyx.command("faire", action="Donner")
    nyx.pick("Orso")
    nyx.pick("Programmes")
    nyx.fill(nyx.pick("Siphon"), amount="1")
    nyx.press("Envoyer")
    assert "Siphon" not in nyx.command("fiche").text

    orso = table.seat("Orso")
    mail = {"actor": table.id("Orso"), "to": [table.id("Rex")], "subject": "Complot", "body": "Chut"}
    writing.act(orso, table.campaign.system.command("send_mail").read(mail), new_id())
    assert "Complot" not in nyx.command("faire", action="reply").options("Conversation")
    nyx.pick("Corbeau")
    nyx.fill(nyx.press("Saisir"), body="Ligne 1\nLigne 2")
    nyx.press("Envoyer")
    assert "Ligne 1\nLigne 2" in [each.body for each in StoredLedger(table.campaign).find("mail", "")]
