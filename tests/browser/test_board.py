"""What the board's script does: dragging, tying, and keeping its place."""

from playwright.sync_api import expect

from tests.browser.table import at_rest, fits, tap

# Found and measured in one step, since a live update may replace the card between two.
BOX_OF = "(id) => document.querySelector(`.pinned[data-id='${id}']`).getBoundingClientRect().toJSON()"


def test_cards_are_dragged_and_tied_while_others_change_the_board(server, visitors, intercepting):
    server.start("--demo")
    ada = visitors.player(server.seat("Ada"))
    board = f"{ada.url}board"
    ada.goto(f"{board}/add")
    for name in ("Bruno", "Vigile"):
        tap(ada.locator("#pinnable"), name)
        expect(ada.locator("#pinnable .is-pinned", has_text=name)).to_be_visible()
    ada.goto(board)
    bruno, guard = (ada.locator(".pinned", has_text=name) for name in ("Bruno", "Vigile"))

    bruno.locator(".pin").click()
    guard.locator(".pin").click()
    expect(ada.locator("[data-ends]")).to_have_count(1)

    at_rest(ada)
    box = ada.evaluate(BOX_OF, guard.get_attribute("data-id"))
    ada.mouse.move(box["x"] + 40, box["y"] + 60)
    ada.mouse.down()
    ada.mouse.move(box["x"] + 40, box["y"] + 60 + box["height"] * 140 / 96, steps=2)
    with ada.expect_response(board):
        ada.evaluate("htmx.trigger(document.body, 'changed')")
    ada.mouse.up()
    expect(guard).to_have_attribute("data-y", "140")
    expect(ada.locator(".notice")).to_have_count(0)
    assert (ada.url, fits(ada)) == (board, True)

    ada.route("**/move_card", lambda route: route.abort())
    with ada.expect_event("requestfailed", lambda request: request.url.endswith("move_card")):
        bruno.locator(".pin").press("ArrowDown")
    expect(ada.locator("#settled")).to_contain_text("Déplacer une carte")
    expect(bruno).to_have_css("top", "0px")
