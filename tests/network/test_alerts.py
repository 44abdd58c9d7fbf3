"""A tab that nobody is looking at tells its player what they owe."""

import re
from secrets import token_hex

from playwright.sync_api import expect

from tests.browser.table import at_rest, invite, new_campaign, seat, tap, throw

# A browser with no windows hides no tab, and shows no notification.
DEVICE = """
    Object.defineProperty(document, "hidden", { get: () => sessionStorage.hidden === "yes" });
    Object.defineProperty(Notification, "permission", { get: () => "granted" });
    Notification.requestPermission = async () => "granted";
    const note = (what) => localStorage.setItem(what, Number(localStorage.getItem(what)) + 1);
    ServiceWorkerRegistration.prototype.showNotification = async () => note("notifications");
    OscillatorNode.prototype.start = () => note("notes");
    OscillatorNode.prototype.stop = () => {};
    const repeat = setInterval, polls = [];
    window.setInterval = (work, period) => (period === 30_000 && polls.push(work), repeat(work, period));
    window.halfAMinutePasses = () => polls.forEach((work) => work());
"""


def hide(page):
    at_rest(page)
    page.evaluate("sessionStorage.hidden = 'yes'; document.dispatchEvent(new Event('visibilitychange'))")


def poll(page):
    with page.expect_response("**/owed") as asked:
        page.evaluate("halfAMinutePasses()")
    asked.value.finished()


def comes_to(page, what, count):
    page.wait_for_function("([what, count]) => Number(localStorage.getItem(what)) === count", arg=[what, count])


def send(gm, table, do, **fields):
    address = re.sub(r"/c/(\w+)/.*", rf"/api/campaigns/\1/actions/{do}", table)
    reply = gm.request.post(address, data={"fields": fields}, headers={"Idempotency-Key": token_hex()})
    assert reply.ok, reply.text()
    return reply.json()["id"]


def test_a_hidden_tab_tells_once_and_again_on_a_nudge_and_the_link_takes_real_dice(server, visitors, shot):
    server.start()
    gm = visitors.owner()
    table = new_campaign(gm, "epsilon")
    send(gm, table, "create", kind="character", values={"name": "Ada"})
    invite(gm, "Alice", "Ada")
    ada = seat(visitors, gm, "Alice")
    character = gm.request.get(re.sub(r"/c/(\w+)/.*", r"/api/campaigns/\1/entities/character", table)).json()[0]["id"]
    gm.goto(table)
    ada.context.add_init_script(DEVICE)
    ada.goto(table + "alerts")
    ada.get_by_label("Jouer un son").check()
    comes_to(ada, "notes", 2)
    ada.get_by_label("Afficher une notification").check()
    shot(ada, "alerts")
    hide(ada)

    entry = send(gm, table, "demand_roll", actor=character, skill="melee", difficulty=7)
    poll(ada)
    expect(ada).to_have_title(re.compile(r"^\(1\) .* · Alertes et absences"))
    expect(ada.locator("link[rel=icon]")).to_have_attribute("href", re.compile("owed.svg"))
    comes_to(ada, "notifications", 1)
    comes_to(ada, "notes", 4)

    ada.reload()
    expect(ada).to_have_title(re.compile(r"^\(1\)"))
    send(gm, table, "set_answer_delay", days=2)
    tap(gm, "Faire signe à Alice")
    expect(gm.locator("#waiting")).to_contain_text("Signe du MJ")
    shot(gm, "nudged")
    poll(ada)
    comes_to(ada, "notifications", 2)

    ada.evaluate("sessionStorage.clear()")
    ada.goto(f"{server.url}/p/{entry}")
    shot(ada, "link")
    with ada.expect_response("**/dice/real"):
        ada.get_by_role("switch").check()
    ada.locator(".waiting button.choice").first.click()
    throw(ada, (6, 5))
    expect(ada.locator("#excerpt .post")).to_have_count(2)
    expect(ada).to_have_title(re.compile("^Journal"))
    expect(ada.locator("link[rel=icon]")).to_have_attribute("href", re.compile("logo.svg"))
    assert ada.evaluate("localStorage.notifications") == "2"
    shot(ada, "answered")
