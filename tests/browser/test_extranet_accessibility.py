"""axe-core finds no serious fault on the Extranet's pages that no tab leads to."""

from tests.browser.axe import serious_faults
from tests.browser.table import links


def faults_at(page, addresses):
    assert addresses
    return [fault for address in addresses if page.goto(address) for fault in serious_faults(page)]


def test_the_services_of_a_phone(server, visitors):
    nyx = visitors.player(server.start("--demo").seat("Nyx"))
    nyx.locator(".tiles").wait_for()
    home = nyx.url
    faults = faults_at(nyx, [*links(nyx, ".call, .tiles a[href*='/of/']"), f"{home}mail/new"])
    for page in ("hacking", "mail"):
        nyx.goto(home + page)
        faults += faults_at(nyx, links(nyx, ".list a")[:1])
    assert faults == []


def test_the_pages_behind_the_console(server, visitors):
    server.start("--demo")
    staff = visitors.owner()
    staff.get_by_role("link", name="Extranet").first.click()
    staff.locator(".call").first.wait_for()
    console = staff.url
    pages = ("do/announce", "extranet/roster", "extranet/print/cards", "extranet/print/balances")
    faults = faults_at(staff, [*links(staff, ".call"), *(console + page for page in pages)])
    for page, link in (("books", ".list a"), ("find?q=nyx", "a")):
        staff.goto(f"{console}extranet/{page}")
        faults += faults_at(staff, links(staff, link)[:1])
    assert faults == []
