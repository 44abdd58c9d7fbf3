"""What the organiser does at the desk, often with a player looking on."""

import io
import re

import pytest
from openpyxl import load_workbook

from paravent.store.seats.seating import spelt


def in_sight(response):
    page, fold = response.content.decode(), re.compile(r"<details(?:(?!<details).)*?</details>", re.DOTALL)
    while fold.search(page):
        page = fold.sub("", page)
    return page


def the_theft(larp):
    return next(payment for payment in larp.entities("payment") if payment.reason == "theft")


def open_downtime(larp):
    larp.gm.act("set_house", values={"complication_cap": 0})
    larp.gm.act("close_event")
    larp.gm.act("open_downtime")


def test_a_theft_is_refunded_in_front_of_its_victim_without_naming_the_hacker(larp):
    theft = the_theft(larp)
    trace, file = f"extranet/books/{theft.id}", f"extranet/file/{theft.payer}"
    for page in (file, "extranet/books"):
        row = re.search(rf'books/{theft.id}">.*?</a>', in_sight(larp.gm.get(page)))[0]
        assert "Halo → name withheld" in row
    assert "Givre → Halo" not in in_sight(larp.gm.get(file)).partition("Statement")[0]
    assert "Givre → Halo" in larp.gm.text(file).partition("Statement")[0]
    assert "Givre" not in in_sight(larp.gm.get(trace))
    refunded = larp.gm.client.get(larp.gm.post(trace, take_back="on").url, follow=True)
    assert "has refunded" in in_sight(refunded)
    assert "Givre" not in in_sight(refunded)
    assert "Halo → Givre" in larp.gm.text(f"extranet/file/{theft.payee}")


def test_a_refused_take_back_does_not_name_the_hacker(larp):
    theft = the_theft(larp)
    larp.gm.act("adjust_credits", target=theft.payee, amount=-larp.sheet("Givre").credits, memo="Amende")
    refused = larp.gm.post(f"extranet/books/{theft.id}", take_back="on")
    assert refused.status_code == 422
    assert "Givre" not in in_sight(refused)


def test_the_sum_taken_back_from_a_hacker_does_not_name_them(larp):
    theft = the_theft(larp)
    notice = larp.gm.tap("do/refund", payment=theft.id, take_back="on")
    recovered = larp.entities("payment")[-2]
    trace = larp.gm.get(f"extranet/books/{recovered.id}")
    assert "Givre" in notice.content.decode()
    assert "Givre" in trace.content.decode()
    assert "Givre" not in in_sight(notice) + in_sight(trace)
    assert "name withheld → Bank" in in_sight(larp.gm.get("extranet/books"))
    assert recovered.id not in in_sight(larp.gm.get(f"extranet/file/{theft.payee}"))


def test_an_honest_dealing_with_the_hacker_does_not_lead_to_the_theft(larp):
    theft = the_theft(larp)
    larp.gm.act("transfer", actor=theft.payee, to=theft.payer, amount=1)
    assert theft.id not in in_sight(larp.gm.get(f"extranet/books/{larp.entities('payment')[-1].id}"))
    file = in_sight(larp.gm.get(f"extranet/file/{theft.payee}"))
    assert theft.id not in file
    assert "hacking" not in file.lower()


@pytest.mark.parametrize("page", ["", "journal"])
def test_the_journal_and_the_queue_name_a_hacker_only_once_unfolded(larp, page):
    larp.gm.act("set_house", values={"points_needed": 0, "failures_noticed": 1})
    larp.gm.act("edit", target=larp.id("Nyx"), values={"name": "Ombre"})
    named = in_sight(larp.gm.get(page)).count("Ombre")
    hacker = larp.id("Ombre")
    larp.gm.act("hack", dice=[100], actor=hacker, target=larp.id("Orso"))
    larp.gm.act("refund", payment=larp.entities("payment")[-1].id, take_back=True)
    larp.gm.act("allow_hack", actor=hacker, target=larp.id("Orso"))
    larp.gm.act("hack", dice=[1], actor=hacker, target=larp.id("Orso"))
    assert in_sight(larp.gm.get(page)).count("Ombre") == named
    larp.gm.act("cancel_prompt", prompt=larp.entities("prompt")[-1].id)
    assert in_sight(larp.gm.get(page)).count("Ombre") == named
    assert "Ombre hacks Orso" in larp.gm.text(page)


def test_a_payment_that_earns_a_hacker_a_point_reads_like_any_other(larp):
    larp.gm.act("transfer", actor=larp.id("Rex"), to=larp.id("Nyx"), amount=77)
    assert "1 point against Rex" in larp.player("Nyx").text("journal")
    page = in_sight(larp.gm.get("journal"))
    assert "pays 77 credits" in page
    assert "point against" not in page


def test_the_refund_form_takes_the_sum_back_unless_staff_say_otherwise(larp):
    assert re.search(r'name="take_back"[^>]* checked', in_sight(larp.gm.get(f"extranet/books/{the_theft(larp).id}")))


def test_a_new_code_is_shown_to_be_scanned_on_the_spot(larp):
    file, old = larp.gm.get(f"extranet/file/{larp.id('Nyx')}").content.decode(), larp.seat("Nyx").code
    assert 'class="qr"' not in file
    action, back = re.search(r'action="([^"]*/dismiss)".*?name="next" value="([^"]*)"', file).groups()
    page, new = larp.gm.client.get(larp.gm.post(action, next=back).url).content.decode(), larp.seat("Nyx").code
    assert new != old
    assert re.search(rf'class="qr">.*?</div><p class="code">{spelt(new)}<', page, re.DOTALL)


def test_the_login_codes_are_exported_for_a_mail_merge(larp):
    header, *rows = load_workbook(io.BytesIO(larp.gm.get("extranet/codes.xlsx").content)).active.values
    assert header == ("Name", "Player", "Login code", "Link")
    assert {row[0] for row in rows} == {each.name for each in larp.entities("character") if not each.npc}
    code, (_, _, shown, link) = larp.seat("Nyx").code, next(row for row in rows if row[0] == "Nyx")
    assert (shown, link.rpartition("/join/")[2]) == (spelt(code), code)


def test_the_orders_page_lists_who_is_silent_and_offers_to_publish_once_all_is_decided(larp):
    open_downtime(larp)
    larp.gm.act("plot", actor=larp.id("Rex"), name="Enquête", text="Qui ?")
    larp.gm.act("close_downtime")
    page = larp.gm.text("extranet/downtime")
    silent = page.partition("No order filed")[2].partition("Sectors")[0]
    assert [name in silent for name in ("Nyx", "Rex", "Intendance")] == [True, False, False]
    assert "To decide (1) Rex" in page
    assert b"do/publish_downtime" not in larp.gm.get("extranet/downtime").content
    larp.gm.post(f"extranet/verdict/{larp.entities('order')[0].id}", answer="Personne.")
    assert b"do/publish_downtime" in larp.gm.get("extranet/downtime").content


def test_a_published_report_is_one_tap_from_its_reader_and_kept_on_their_file(larp):
    open_downtime(larp)
    larp.gm.act("plot", actor=larp.id("Rex"), name="Enquête", text="Qui ?")
    larp.gm.post(f"extranet/verdict/{larp.entities('order')[0].id}", answer="Personne.")
    larp.gm.act("close_downtime")
    larp.gm.act("publish_downtime")
    homes = [larp.player(name).text(f"extranet/of/{larp.id(name)}/") for name in ("Rex", "Nyx")]
    assert ["Read your downtime report" in home for home in homes] == [True, True]
    assert "You filed no orders" in larp.player("Nyx").text(f"extranet/of/{larp.id('Nyx')}/downtime")
    assert "“Personne.”" in larp.gm.text(f"extranet/file/{larp.id('Rex')}")


def test_without_a_contact_there_is_nobody_to_lend_to_or_to_follow(larp):
    open_downtime(larp)
    larp.gm.act("create", kind="character", values={"name": "Ermite"})
    alone, known = (larp.gm.get(f"extranet/of/{larp.id(name)}/downtime").content for name in ("Ermite", "Nyx"))
    for field in (b'id="assist-order"', b'id="join-leader"', b'name="invited"'):
        assert (field in alone, field in known) == (False, True)


def test_a_scene_marks_its_pilots(larp):
    page = larp.gm.text("do/open_scene")
    assert ["Rex (Piloting)" in page, "Nyx (Piloting)" in page] == [True, False]


def test_only_staff_read_balances_on_the_list_of_sheets(larp):
    assert f"{larp.sheet('Orso').credits:,} credits" in larp.gm.text("sheets")
    assert "credits" not in larp.player("Nyx").text("sheets")


def test_an_npcs_mail_waits_on_the_console_until_it_is_answered_or_set_aside(larp):
    npc, rex = larp.id("Intendance"), larp.id("Rex")
    larp.gm.act("announce", author=npc, to=[rex], subject="Loyer", body="Payez.")
    thread = next(each.id for each in larp.entities("thread") if each.name == "Loyer")
    page = f"extranet/of/{npc}/mail/{thread}"
    for do, fields in (("reply", {"body": "Non."}), ("read_mail", {})):
        larp.player("Rex").act("reply", actor=rex, thread=thread, body="Un délai ?")
        opened = larp.gm.get(page).content.decode()
        assert 'read_mail" hx-trigger="load"' not in opened
        assert re.search(r'<button[^>]*/do/read_mail"[^>]*>Leave it unanswered', opened)
        assert page.encode() in larp.gm.get().content
        larp.gm.tap(f"do/{do}", actor=npc, thread=thread, **fields)
        assert page.encode() not in larp.gm.get().content
        assert "Leave it unanswered" not in larp.gm.text(page)


def test_an_npcs_mail_that_takes_no_answer_is_read_by_opening_it(larp):
    npc = larp.id("Intendance")
    larp.gm.act("announce", to=[npc], subject="Panne", body="Ce soir.")
    thread = next(each.id for each in larp.entities("thread") if each.name == "Panne")
    assert b'read_mail" hx-trigger="load"' in larp.gm.get(f"extranet/of/{npc}/mail/{thread}").content
