"""The Extranet's screens say what will happen, and offer only what can work."""

import html
import re

import pytest

from paravent.store.seats import seating
from paravent.systems.extranet.house import House


def phone(larp, name, page):
    return larp.player(name).get(f"extranet/of/{larp.id(name)}/{page}")


def read(larp, name, page):
    return larp.player(name).text(f"extranet/of/{larp.id(name)}/{page}")


def options(response, id):
    select = re.search(rf'<select[^>]* id="{id}".*?</select>', response.content.decode(), re.DOTALL)[0]
    return [html.unescape(title) for title in re.findall(r'<option value="[^"]+"[^>]*>([^<]*)', select)]


def open_downtime(larp):
    larp.gm.act("set_house", values={"complication_cap": 0})
    larp.gm.act("close_event")
    larp.gm.act("open_downtime")


def test_a_confirmation_says_what_will_happen(larp):
    assert "Every excavator is recalled" in larp.gm.text("do/close_event")
    open_downtime(larp)
    assert "cannot be undone" in larp.gm.text("do/publish_downtime")
    larp.gm.act("plot", actor=larp.id("Rex"), name="Enquête", text="Qui ?")
    assert "cannot be undone" not in larp.gm.text("do/publish_downtime")


def test_staff_are_offered_only_those_who_fit(larp):
    authors = options(larp.gm.get("do/announce"), "id_author")
    assert "Intendance" in authors
    assert all(larp.sheet(name).npc for name in authors)
    geologists = options(larp.gm.get("do/start_excavator"), "id_actor")
    assert "Orso" in geologists
    assert "Nyx" not in geologists
    assert options(larp.gm.get("do/withdraw_bounty"), "id_target") == ["Corbeau"]
    assert "Write to them" in larp.gm.text(f"extranet/file/{larp.id('Nyx')}")


def test_an_order_offers_the_sectors_it_may_aim_at(larp):
    open_downtime(larp)
    page = phone(larp, "Nyx", "downtime")
    assert "Raffineries (VD 4 · free)" in options(page, "conquer-sector")
    for do in ("conquer", "defend_sector", "sabotage"):
        offered = {title.partition(" (")[0] for title in options(page, f"{do}-sector")}
        for sector in larp.entities("sector"):
            fields = {"actor": larp.id("Nyx"), "sector": sector.id, "influence": 1}
            accepted = larp.gm.api(f"actions/{do}", {"fields": fields}).status_code == 200
            assert accepted == (sector.name in offered)
            if accepted:
                larp.gm.act("withdraw_order", order=larp.entities("order")[0].id)
    assert options(page, "assist-order") == ["Conquest", "Defence", "Sabotage", "Operation"]


def test_a_reply_to_an_announcement_leads_to_the_mailbox_which_names_its_reader(larp):
    thread = next(thread.id for thread in larp.entities("thread") if thread.name == "Bienvenue sur la station")
    assert re.search(r'data-then="[^"]*/mail"', phone(larp, "Nyx", f"mail/{thread}").content.decode())
    larp.player("Nyx").act("reply", actor=larp.id("Nyx"), thread=thread, body="Merci.")
    assert "To Intendance" in read(larp, "Nyx", "mail")


def test_the_queue_words_a_refusal_and_the_geologist_reads_what_came_back(larp):
    larp.player("Orso").act("recall_excavator", actor=larp.id("Orso"))
    assert "Refuse" in larp.gm.text()
    larp.gm.act("close_event")
    assert "Time out: 1 hour" in read(larp, "Orso", "excavators")


def test_a_hacker_can_show_their_phone_as_proof_of_payment(larp):
    hacker, point = larp.player("Givre"), re.compile(r"\d points? against")
    larp.gm.act("set_house", values={"point_credits": 70})
    notice = hacker.tap("do/transfer", actor=larp.id("Givre"), to=larp.id("Halo"), amount=20).content.decode()
    assert "Halo" in notice
    assert not point.search(notice)
    assert not point.search(hacker.text())
    assert point.search(hacker.text("journal"))


@pytest.mark.parametrize("page", ["print/cards", "print/badges", "print/balances"])
def test_with_nobody_to_print_the_page_leads_to_the_import(larp, page):
    assert "Import your characters" in larp.gm.text(f"extranet/{page}?only=nobody")


def test_the_console_ticks_players_characters_and_npcs_apart(larp):
    def ticked():
        page = larp.gm.get().content.decode()
        return re.findall(r'<li class="done"><a href="[^"]*(roster|npc=1)', page)

    larp.campaign = seating.create_campaign("Empty", larp.campaign.system, "Europe/Paris", seating.owner())
    assert ticked() == []
    larp.gm.act("create", kind="character", values={"name": "Barman", "npc": True})
    assert ticked() == ["npc=1"]
    larp.gm.act("create", kind="character", values={"name": "Pilot"})
    assert ticked() == ["roster", "npc=1"]


def test_a_downtime_calls_for_orders_and_counts_who_has_filed(larp):
    assert "File your orders" not in read(larp, "Rex", "")
    open_downtime(larp)
    assert "File your orders" in read(larp, "Rex", "")
    assert "No order yet" in larp.gm.text("extranet/downtime")
    for name in ("Enquête", "Voyage"):
        larp.gm.act("plot", actor=larp.id("Rex"), name=name, text="Qui ?")
    assert "1 character has filed orders" in larp.gm.text("extranet/downtime")


def test_a_new_sheet_is_no_news_on_a_phone(larp):
    larp.gm.act("create", kind="sector", values={"name": "Antipodes", "defence": 3})
    assert "Antipodes" in read(larp, "Rex", "sectors")
    assert "Antipodes" not in read(larp, "Rex", "")


def test_a_long_list_of_names_is_styled_like_a_short_one(larp):
    page = larp.gm.get("do/announce").content.decode()
    assert 'class="field select"' in page
    assert 'class="field checkboxselectmultiple"' in page


def test_a_hacks_figures_are_estimates_whether_or_not_the_target_has_a_firewall(larp):
    def terms(programs):
        larp.gm.act("edit", target=larp.id("Orso"), values={"programs": programs, "debt": len(programs) + 7})
        nyx, orso = larp.id("Nyx"), larp.id("Orso")
        return larp.player("Nyx").text(f"extranet/of/{nyx}/hacking/{orso}", terms=1, actor=nyx, target=orso)

    bare = terms({})
    assert "Risk of failure ≈" in bare
    assert "Estimate:" in bare
    assert terms({"firewall": 1}) == bare


def test_staff_are_shown_what_stands_in_the_way_of_the_closed_orders(larp):
    open_downtime(larp)
    larp.gm.act("edit", target=larp.id("Nyx"), values={"skills": ["trade"]})
    larp.gm.act("practise", actor=larp.id("Nyx"), skill="trade")
    larp.gm.act("operation", actor=larp.id("Nyx"), name="Nuit", influence=1, leader=larp.id("Orso"))
    larp.gm.act("close_downtime")
    assert "will count for nothing: 1" in larp.gm.text("do/publish_downtime")
    larp.gm.act("edit", target=larp.id("Nyx"), values={"skills": [], "influence": 0})
    page = larp.gm.text("extranet/downtime")
    assert all(words in page for words in ("will lapse", "Attached to no Operation (1)", "reopen the orders"))


def test_a_loans_own_form_names_the_kinds_of_order(larp):
    assert options(larp.gm.get("do/assist"), "id_order") == ["Conquest", "Defence", "Sabotage", "Operation"]


def test_a_hacker_is_offered_an_analysis_only_while_it_would_work(larp):
    larp.gm.act("edit", target=larp.id("Nyx"), values={"skills": ["hacking", "cryptography", "computing"], "debt": 7})
    page = f"hacking/{larp.id('Orso')}"
    assert "Analyse, for" in read(larp, "Nyx", page)
    for _ in range(House().skills["computing"].uses - larp.sheet("Nyx").used.get("computing", 0)):
        larp.gm.act("use_skill", actor=larp.id("Nyx"), skill="computing")
    assert "Analyse, for" not in read(larp, "Nyx", page)


def test_a_link_to_someone_who_has_gone_still_lists_the_contacts(larp):
    usual = options(phone(larp, "Nyx", "bank"), "transfer-to")
    assert options(phone(larp, "Nyx", "bank?to=gone"), "transfer-to") == usual
    assert "Orso" in usual


def test_no_consequence_is_chosen_for_the_staff(larp):
    larp.gm.act("set_house", values={"points_needed": 0, "failures_noticed": 1})
    larp.gm.act("hack", dice=[1], actor=larp.id("Nyx"), target=larp.id("Orso"))
    form = larp.gm.get(f"answer/consequence/{larp.entities('prompt')[-1].id}").content.decode()
    select = re.search(r'<select name="consequence".*?</select>', form, re.DOTALL)[0]
    assert re.findall(r'value="(\w*)" selected', select) == [""]
    assert " required" in select


def test_a_leader_reads_whom_they_invited_whatever_the_title(larp):
    open_downtime(larp)
    larp.gm.act("operation", actor=larp.id("Nyx"), name="items", influence=0, invited=[larp.id("Orso")])
    assert "Invited to “items”: Orso" in read(larp, "Nyx", "downtime")


def test_the_board_marks_only_the_bounty_that_was_claimed(larp):
    for name in ("Nyx", "Orso"):
        larp.gm.act("post_bounty", target=larp.id(name), reward=10, reason="Vol")
    larp.player("Rex").act("claim_bounty", actor=larp.id("Rex"), code=larp.sheet("Nyx").scan_code)
    assert read(larp, "Rex", "bounties").count("claimed: see the staff") == 1
