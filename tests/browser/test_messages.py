"""What the scripts of the box and of the reading mark do."""

from playwright.sync_api import expect

from tests.browser.table import DESKTOP, at_rest, fits, tap


def say(page, text):
    page.get_by_label("Message").fill(text)
    tap(page, "Envoyer")
    expect(page.get_by_label("Message")).to_have_value("")


def test_choices_and_text_stay_and_the_mark_follows_what_was_on_screen(server, visitors, shot):
    ada = visitors.player(server.start("--demo").seat("Ada"))
    bruno = visitors.player(server.seat("Bruno"), DESKTOP)
    box, readers = ada.get_by_label("Message"), expect(ada.locator("#say-readers"))
    tap(ada, "Écrire")
    ada.get_by_label("Chuchoter", exact=True).check()
    ada.locator("#say").get_by_label("Bruno").check()
    with ada.expect_response("**/read"):
        say(ada, "Couvre-moi.\n\nJe passe par le toit [[2d6+1]].")
    readers.to_have_text("Lu par Bruno et le MJ")

    box.fill("/w Bruno vite")
    tap(ada, "Envoyer")
    expect(ada.locator("#notice")).to_contain_text("Rien n’est parti")
    say(bruno, "/r 1d20 pour guetter")
    expect(bruno.get_by_role("button", name="Lancer 1d20")).to_be_enabled()
    expect(ada.locator("#journal")).to_contain_text("pour guetter")
    ada.reload()
    expect(box).to_have_value("/w Bruno vite")
    readers.to_have_text("Lu par Bruno et le MJ")
    assert fits(ada)
    shot(ada, "messages-phone")

    ada.evaluate("scrollTo(0, 0)")
    say(bruno, "Derrière toi !")
    quote = ada.locator("#new-message")
    expect(quote.get_by_role("link", name="Derrière toi")).to_be_in_viewport()
    quote.get_by_role("link").click()
    expect(ada.locator("#journal").get_by_text("Derrière toi")).to_be_in_viewport()
    expect(quote).to_be_hidden()

    table = ada.url.partition("#")[0]
    ada.goto(table + "sheets")
    for number in range(4):
        say(bruno, f"Pas {number}")
    shot(bruno, "messages-desktop")
    ada.goto(table)
    tap(quote, "Fermer")
    with ada.expect_response(lambda reply: reply.url.endswith("/read")):
        ada.locator("#to-journal a").click()
    expect(ada.locator(".stopped-here")).to_be_in_viewport()
    at_rest(ada)
    shot(ada, "messages-resumed")


def test_a_whisper_outlives_its_tab_with_its_readers_and_is_sent_once(server, visitors):
    closed = visitors.player(server.start("--demo").seat("Ada"))
    table, tabs = closed.url, [closed.context.new_page() for _ in range(2)]
    at_rest(closed)
    closed.get_by_label("Chuchoter", exact=True).check()
    closed.locator("#say").get_by_label("Bruno").check()
    closed.get_by_label("Message").fill("Couvre-moi.")
    closed.close()
    for tab in tabs:
        tab.goto(table)
        expect(tab.get_by_label("Message")).to_have_value("Couvre-moi.")
        expect(tab.locator("#say-readers")).to_have_text("Lu par Bruno et le MJ")
    tap(tabs[0], "Envoyer")
    for tab in tabs:
        expect(tab.get_by_label("Message")).to_have_value("")
    tabs[1].reload()
    expect(tabs[1].get_by_label("Message")).to_have_value("")
