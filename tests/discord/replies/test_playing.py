"""Commands, forms and prompts, one step off the happy path."""

from paravent.discord.replies.requests import Pending, answer
from paravent.store.ledger import drafts, journal, writing
from paravent.store.models import Draft, new_id
from paravent.web.table.button_odds import Chances
from tests.discord.replies.player import Player, Shown


def gm(table, do, dice=None, **fields):
    return writing.act(table.gm, table.action(do, **fields), new_id(), dice)


def ids(table):
    return table.ada.characters[0], table.bruno.characters[0]


def last_action(table):
    return table.entry(journal.latest_id(table.campaign, table.gm.role)).action["fields"]


def attack_bruno(table):
    ada, bruno = ids(table)
    return gm(table, "attack", [1, 2], actor=ada, target=bruno, weapon="fists")


def aim_at_bruno(player):
    player.command("attaque", cible="bru")
    return player.pick("Fists", menu="Weapon")


def test_a_redelivered_roll_and_a_double_tap_act_once(table, faces):
    ada, length = Player(table.ada), table.length()
    faces(3, 4, 1, 2)
    roll = ada.request(command="jet", typed={"formule": "2d6+1", "motif": "@everyone"})
    assert ada.send(roll).text == ada.send(roll).text
    assert "= 8" in ada.last.text
    assert "@everyone" not in ada.last.parts[0].content
    form = aim_at_bruno(ada)
    assert ada.press("Send").text == ada.press("Send", on=form).text
    ada.last = form
    ada.pick("Kick", menu="Weapon")
    assert "Fists" in ada.press("Send").text
    assert table.length() == length + 2


def test_a_form_shows_odds_and_dangers_first_and_odds_alone_send_nothing(table):
    ada = Player(table.ada)
    assert "Send" not in ada.command("attaque").labels
    form = aim_at_bruno(ada)
    assert "Odds: " in form.text
    assert "⚠️" in form.text
    assert form.button("Send").style == "danger"
    ada.command("chances")
    assert "- Kick: " in ada.last.text
    assert "Send" not in ada.pick("Kick", menu="Weapon").labels
    assert "Send" in ada.press("Go on").labels


def test_a_prompt_is_answered_in_one_tap_and_its_buttons_then_play_nothing(table, faces):
    bruno = Player(table.bruno)
    attack_bruno(table)
    owed, length = bruno.command("faire"), table.length()
    assert "%" in owed.labels[0]
    other = bruno.command("faire")
    faces(5, 6)
    assert "Bruno" in bruno.press(owed.labels[0], on=owed).text
    assert "no longer awaited" in bruno.press(other.labels[0], on=other).text
    assert table.length() == length + 1


def test_what_an_undo_takes_back_is_shown_struck_and_not_played_again(table, faces):
    ada = Player(table.ada)
    faces(1, 2)
    form = aim_at_bruno(ada)
    ada.press("Send")
    gm(table, "undo", entry=journal.latest_id(table.campaign, table.gm.role))
    length = table.length()
    assert "Undone" in ada.press("Send", on=form).text
    assert table.length() == length


def test_an_old_button_does_not_play_a_later_turn(table):
    ada, (first, second) = Player(table.ada), ids(table)
    gm(table, "start_fight", [6, 1], fighters=[first, second])
    ada.command("faire")
    form = ada.press("Pass")
    gm(table, "end_turn", actor=first)
    assert "⛔" in ada.press("Send", on=form).text
    gm(table, "end_turn", actor=second)
    length = table.length()
    assert "Nothing was played" in ada.press("Send", on=form).text
    assert table.length() == length
    ada.press("Send")
    assert table.length() == length + 1


def test_the_dead_are_told_why_and_a_target_who_has_gone_is_not_replaced(table):
    ada, guard = Player(table.ada), table.create("Garde", npc=True)
    ada.command("attaque", cible="Garde")
    form = ada.pick("Kick", menu="Weapon")
    gm(table, "edit", target=guard, values={"hidden": True})
    length = table.length()
    assert "Still to give: Target" in ada.press("Send", on=form).text
    assert "Garde" not in ada.last.text + str(ada.last.menus) + str(ada.suggestions("attaque", "cible"))
    assert ada.command("attaque", cible=guard).text == ada.command("attaque", cible=guard[::-1]).text.replace(
        guard[::-1], guard
    )
    assert table.length() == length
    gm(table, "edit", target=ids(table)[0], values={"hp": -50})
    assert "⛔" in ada.command("attaque").text
    assert "Send" not in ada.last.labels


def test_numbers_and_text_are_typed_and_a_faulty_one_loses_nothing_else(table, faces):
    ada = Player(table.ada)
    ada.command("faire", action="check")
    ada.pick("Explosives")
    refused = ada.fill(ada.press("Type in"), difficulty="huit", reason="la *porte*")
    assert "whole number" in refused.text
    assert "la porte" in refused.text
    ada.fill(ada.press("Type in"), difficulty="8")
    assert "Odds: " in ada.fill(ada.pick("Bonus", menu="More"), modifier="−1").text
    faces(3, 4)
    ada.press("Send")
    assert last_action(table).items() >= {"difficulty": 8, "reason": "la *porte*", "modifier": -1}.items()


def test_a_long_list_has_pages_and_a_search(table):
    guard = table.create("Garde", npc=True)
    for _ in range(2):
        gm(table, "clone", target=guard, copies=15)
    ada = Player(table.ada)
    assert len(ada.suggestions("attaque", "cible")) == 25
    ada.command("attaque")
    first = ada.press("Target").options("Target")
    second = ada.press("Next").options("Target")
    assert len(first | second) == 32
    assert list(ada.fill(ada.press("Search"), search="BRÙ").options("Target")) == ["Bruno"]
    assert "Target: Bruno" in ada.pick("Bruno").text


def test_real_dice_are_typed_in(table):
    ada = Player(table.ada)
    assert "Real dice" not in Player(table.bruno).command("faire", action="preroll_defence").labels
    form = aim_at_bruno(ada)
    assert "2d6" in ada.press("Real dice").text
    assert "⚠️" in ada.fill(ada.press("Type the faces"), faces="7 1").text
    modal, length = ada.press("Type the faces"), table.length()
    assert ada.fill(modal, faces="4 5").text == ada.fill(modal, faces="1 1").text == ada.press("Send", on=form).text
    assert "must defend" in ada.last.text
    assert table.length() == length + 1


def test_dice_half_typed_on_a_page_cannot_be_dropped_unseen(table, faces):
    ada, guard = Player(table.ada), table.create("Garde", npc=True)
    form = ada.command("faire", action="preroll_defence")
    faces(1, 2)
    drafts.begin(table.ada, table.action("attack", actor=ids(table)[0], target=guard, weapon="fists"), "key")
    drafts.supply(table.ada, Draft.objects.get().digest, 0, [5, 6])
    length = table.length()
    assert "So far: 5 6" in ada.press("Send", on=form).text
    assert table.length() == length
    ada.press("Give up")
    assert last_action(table)["faces"] == [5, 6]
    assert not Draft.objects.exists()


def test_a_whisper_goes_to_its_reader_or_nowhere(table):
    ada, bruno, length = Player(table.ada), Player(table.bruno), table.length()
    assert "le code est 12" in ada.command("dire", texte="le code est 12", à="Brun").text
    assert "Nothing was sent" in ada.command("dire", texte="/w Bruno chut").text
    assert table.length() == length
    ada.command("dire", texte="pour le MJ", à="The GM")
    ada.command("dire", texte="pour Bruno", à="bruno")
    assert len(ada.command("dire", texte="*" * 6_000).parts) > 1
    ada.command("dire", texte="pour tous")
    assert last_action(table).items() >= {"actor": ids(table)[0], "to": None}.items()
    bruno.command("faire")
    read = bruno.press("Journal").text
    assert ("pour Bruno" in read, "pour tous" in read, "pour le MJ" in read) == (True, True, False)


def test_a_sheet_is_ones_own_without_the_gms_notes_however_long(table):
    gm(table, "edit", target=ids(table)[0], values={"notes": "mot " * 1_000, "gm_notes": "traîtresse", "hp": 7})
    ada = Player(table.ada)
    sheet = ada.command("fiche").text
    assert (sheet.count("mot"), "traîtresse" in sheet, "Hit points: 7 / " in sheet) == (1_000, False, True)
    assert "Hit points" not in ada.command("fiche", personnage=ids(table)[1]).text


def test_slow_odds_are_waited_for_then_left_to_a_button(table, monkeypatch):
    ada = Player(table.ada)
    aim_at_bruno(ada)
    tap = ada.request(control=ada.last.menus[0].id, picked=[0])
    with monkeypatch.context() as slow:
        slow.setattr("paravent.discord.replies.form.chances", lambda *_: Chances(awaited="later"))
        pending = answer(tap, may_wait=True)
        assert isinstance(pending, Pending)
        ada.last = Shown(*answer(tap, pending))
    assert "%" not in ada.last.text
    assert "%" in ada.press("Refresh").text


def test_a_player_is_not_offered_the_gms_actions(table):
    ada, length = Player(table.ada), table.length()
    assert "⚠️" in ada.command("faire", action="start_fight").text
    assert (table.length(), ada.last.menus) == (length, [])
