"""Who may use the bot, and for which seat."""

import time

import pytest

from paravent.store import throttle
from paravent.store.discord import controls, setup, users
from paravent.store.models import Campaign, DiscordControl, DiscordSetup, Seat
from paravent.store.seats import seating
from tests.discord.replies.player import BOT, Player, code_for


def test_a_code_links_one_account_once_and_not_for_long(table, monkeypatch):
    ada, other, code = Player(language="fr"), Player(), code_for(table.ada)
    assert "/lier" in ada.command("fiche").text
    assert ada.suggestions("faire", "action") == []
    assert "la place d’Ada, dans Quai 7" in ada.command("lier", code=seating.spelt(code).lower()).text
    assert "wrong, has expired or has been used" in other.command("lier", code=code).text
    code, later = code_for(table.bruno), time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert "expired" in other.command("lier", code=code).text
    assert [seat.name for seat, _ in users.linked(table.campaign)] == ["Ada"]


def test_a_guesser_is_made_to_wait_and_nobody_else(table):
    guesser, code = Player(), code_for(table.ada)
    for _ in range(5):
        guesser.command("lier", code="AAAAA-AAAAA")
    assert "Too many wrong codes" in guesser.command("lier", code=code).text
    assert "seat of Ada" in Player().command("lier", code=code).text


@pytest.mark.parametrize("end", [seating.reissue, seating.remove_seat, users.unlink])
def test_buttons_and_commands_end_with_the_link(table, end):
    ada = Player(table.ada)
    form, length = ada.command("faire", action="preroll_defence"), table.length()
    end(table.ada)
    assert "linked to no seat" in ada.press("Send", on=form).text
    assert "linked to no seat" in ada.command("jet", formule="1d6").text
    assert table.length() == length


def test_a_typed_id_opens_nothing(table):
    code_for(table.ada)
    users.set_typed_id(table.ada, (ada := Player()).id)
    assert "linked to no seat" in ada.command("fiche").text


def test_someone_elses_button_and_a_forgotten_one_play_nothing(table, monkeypatch):
    ada, bruno = Player(table.ada), Player(table.bruno)
    form, length = ada.command("faire", action="preroll_defence"), table.length()
    refused = bruno.press("Send", on=form)
    assert ("not yours" in refused.text, refused.in_place) == (True, False)
    monkeypatch.setattr(controls, "KEPT", 3)
    ada.command("faire")
    assert DiscordControl.objects.filter(seat=table.ada.id).count() == 3
    assert ada.press("Send", on=form).text == refused.text
    assert table.length() == length


def test_the_seats_rate_limit_holds_here_too_and_leaves_the_form(table, monkeypatch):
    ada = Player(table.ada)
    ada.command("faire", action="preroll_defence")
    length = table.length()
    monkeypatch.setattr(throttle.ACTIONS, "take", lambda who: who != table.ada.login)
    refused = ada.press("Send")
    assert ("Too many actions" in refused.text, refused.in_place, table.length()) == (True, False, length)


def test_two_campaigns_share_a_bot_and_the_channel_or_the_player_says_which_is_meant(table, faces):
    second = Campaign.objects.create(name="Vesta", system_id="epsilon")
    ada, bruno = Player(table.ada), Player(table.bruno)
    ada.command("lier", code=code_for(seating.save_seat(Seat(campaign=second, name="Iris"))))
    assert len(setup.served_by("token")) == 2
    DiscordSetup.objects.filter(campaign=second).update(webhook_channel="77")
    length = table.length()
    faces(4, 5)
    assert ada.command("jet", formule="1d6").labels == ["Quai 7 · Ada", "Vesta · Iris"]
    assert "Iris rolls" in ada.press("Vesta").text
    assert "Iris rolls" in ada.command("jet", channel="77", formule="1d6").text
    assert "belongs to another campaign" in bruno.command("jet", channel="77", formule="1d6").text
    assert table.length() == length
    assert "You play no character" in ada.command("fiche", channel="77").text


def test_a_game_master_gets_a_code_for_a_player_of_their_own_table_only(table, client):
    client.force_login(table.gm.account)
    page, other = f"/c/{table.campaign.id}/discord", Campaign.objects.create(name="Vesta", system_id="epsilon")
    setup.set_bot(table.campaign, BOT)
    for seat in (table.gm, seating.save_seat(Seat(campaign=other, name="Iris"))):
        assert client.post(page, {"change": "code", "seat": seat.id}).status_code == 422
    shown = [client.post(page, {"change": "code", "seat": table.ada.id}, follow=True).context["code"] for _ in range(2)]
    assert shown[0] == shown[1]
    assert "seat of Ada" in Player().command("lier", code=shown[0]).text
