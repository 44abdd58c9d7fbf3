"""A tab that nobody is looking at tells its player what they owe."""

import re

from playwright.sync_api import expect

from tests.browser.table import at_rest, tap, throw

# A browser with no windows hides no tab, and shows no notification.
DEVICE = """
    Object.defineProperty(document, "hidden", { get: () => sessionStorage.hidden === "yes" });
    Object.defineProperty(Notification, "permission", { get: () => "granted" });
    Notification.requestPermission = async () => "granted";
    const note = (what) => localStorage.setItem(what, Number(localStorage.getItem(what)) + 1);
    ServiceWorkerRegistration.prototype.showNotification = async () => note("notifications");
    OscillatorNode.prototype.start = () => note("notes");
    OscillatorNode.prototype.stop = () => {};
"""


def hide(page):
    at_rest(page)
    page.evaluate("sessionStorage.hidden = 'yes'; document.dispatchEvent(new Event('visibilitychange'))")


def poll(page):
    with page.expect_response("**/owed") as asked:
        page.clock.fast_forward(30_000)
    asked.value.finished()


def comes_to(page, what, count):
    page.wait_for_function("([what, count]) => Number(localStorage.getItem(what)) === count", arg=[what, count])


def send(gm, do, **fields):
    address = f"/api/campaigns/{gm.url.split('/c/')[1].split('/')[0]}/actions/{do}"
    return gm.evaluate(
        """([address, fields]) => fetch(address, {
            method: "POST",
            headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf, "Idempotency-Key": Math.random() },
            body: JSON.stringify({ fields }),
        }).then((reply) => reply.json())""",
        [address, fields],
    )
