import re

from playwright.sync_api import expect

from tests.browser.table import DESKTOP, at_rest, tap


def test_ticks_and_folds_outlive_live_updates_and_a_desktop_shows_ones_own_arithmetic(server, visitors, dice):
    link = server.start("--demo").seat("Ada")
    ada = visitors.player(link, DESKTOP, permissions=["clipboard-read"])
    posts = ada.locator("#journal > .post")
    dice(2, 5, 7)
    ada.request.post(
        re.sub("/c/(\\w+)/.*", r"/api/campaigns/\1/actions/roll", ada.url),
        data={"fields": {"formula": "3d8"}},
        headers={"Idempotency-Key": "first"},
    )
    expect(posts.first).to_contain_text("3d8")
    posts.first.locator(".sums summary").click()
    posts.first.get_by_label("Grouper").check()

    dice(3, 4)
    tap(ada, "Électronique +2")
    expect(posts.first.locator(".sums ul")).to_contain_text(re.compile(r"Électronique\s: 2d6"))
    expect(ada.locator("#journal .sums[open]")).to_have_count(2)
    expect(posts.nth(1).get_by_label("Grouper")).to_be_checked()
    at_rest(ada)
    posts.first.get_by_label("Grouper").check()
    expect(ada.locator("#ticked")).to_contain_text("2 entrées")
    tap(ada.locator("#ticked"), "BBCode")
    assert re.findall(r"3d8|2d6|/p/", ada.evaluate("navigator.clipboard.readText()")) == ["3d8", "2d6"]

    tap(ada, "Tout décocher")
    expect(ada.locator("#ticked")).to_be_hidden()
    expect(ada.locator(".tick :checked")).to_have_count(0)
