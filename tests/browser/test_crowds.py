"""Staff reach a name that their page does not list."""

from playwright.sync_api import expect

from tests.browser.table import at_rest, fits, new_campaign

ROSTER = "Nom;PNJ\nAbel;oui\n" + "".join(f"Colon {number};non\n" for number in range(70)) + "Zoé;non\nZéphyr;non\n"


def test_a_name_past_the_first_page_is_found_chosen_and_kept_in_a_draft(server, visitors, shot):
    server.start()
    staff = visitors.owner()
    origin, _, path = new_campaign(staff, "extranet").partition("/c/")
    table = f"{origin}/c/{path.split('/')[0]}/"
    staff.goto(table + "extranet/roster")
    staff.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()})
    staff.locator("form:has([type=file]) button").click()
    staff.locator("[name=confirm]").click()
    expect(staff.get_by_role("heading", name="Import terminé")).to_be_visible()

    at_rest(staff)
    staff.keyboard.press("Control+k")
    staff.locator("dialog [type=search]").fill("zephyr")
    staff.keyboard.press("Enter")
    expect(staff.get_by_role("heading", level=1)).to_contain_text("Zéphyr")

    staff.goto(table + "sheets?names=abel")
    phone = table + "extranet/of/" + staff.locator("a.account").get_attribute("href").split("/")[-1]
    staff.goto(phone + "/bank")
    staff.locator(".picker input").first.fill("ZOE")
    staff.keyboard.press("Enter")
    expect(staff.locator("#transfer-to option:checked")).to_have_text("Zoé")
    staff.reload()
    expect(staff.locator("#transfer-to option:checked")).to_have_text("Zoé")

    staff.goto(phone + "/mail/new")
    to = staff.locator("fieldset:has(#send_mail-to)")
    to.locator("[data-filter]").fill("zeph")
    to.get_by_label("Zéphyr").check()
    staff.reload()
    expect(to.get_by_label("Zéphyr")).to_be_checked()
    to.get_by_role("button", name="Tout afficher").click()
    expect(to.locator("[type=checkbox]")).to_have_count(72)
    expect(to.locator(":checked")).to_have_count(1)
    assert fits(staff)
    shot(staff, "crowd-mail")
