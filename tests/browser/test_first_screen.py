"""On a small phone, in a fight of eight: what can be done is in sight, in few taps, and so is its result."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_within
from tests.browser.table import at_rest, fits, seat, throw

SMALL = {"width": 360, "height": 640}
# Whole between the two bars, and with nothing over its middle.
# It is found and measured in one step, since a live update may replace it between two.
IN_SIGHT = """(selector) => {
    const element = document.querySelector(selector);
    if (!element || document.fonts.status !== "loaded") return false;
    const box = element.getBoundingClientRect();
    const [top, tabs] = [".top", ".tabs"].map((bar) => document.querySelector(bar).getBoundingClientRect());
    const covering = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return scrollY === 0 && box.top >= top.bottom && box.bottom <= tabs.top && element.contains(covering);
}"""
_keys = count()


class Fight:
    def __init__(self, server, visitors, game, player):
        server.start("--demo")
        self.gm = visitors.owner(SMALL)
        self.gm.get_by_role("link", name=game).click()
        self.gm.wait_for_url("**/c/**")
        table = self.gm.url
        self.api = table.replace("/c/", "/api/campaigns/")
        self.player = seat(visitors, self.gm, player)
        self.player.set_viewport_size(SMALL)
        self.player.get_by_label("Je lance de vrais dés").check()
        self.gm.goto(table)

    def ids(self):
        return {each["name"]: each["id"] for each in self.gm.request.get(f"{self.api}entities/character").json()}

    def act(self, do, dice=None, **fields):
        body, headers = {"fields": fields, "dice": dice}, {"Idempotency-Key": str(next(_keys))}
        reply = self.gm.request.post(f"{self.api}actions/{do}", data=body, headers=headers)
        assert reply.ok, reply.text()

    def clone(self, name, copies):
        before = self.ids()
        self.act("clone", target=before[name], copies=copies)
        return [id for id in self.ids().values() if id not in before.values()]


def in_sight(page, selector):
    found = page.locator(selector).first
    expect(found).to_be_visible()
    at_rest(page)
    page.wait_for_function(IN_SIGHT, arg=selector)
    assert fits(page)
    return found


def aim(page, name, target, attack):
    expect(page.locator("#waiting")).to_contain_text(f"{name} de jouer")
    in_sight(page, ".fight [aria-current=step]")
    in_sight(page, f"#target-{target}").check()
    return in_sight(page, attack)


def aimed(page, name, target, attack):
    """With no tap."""
    expect(page.locator("#waiting")).to_contain_text(f"{name} de jouer")
    expect(page.locator(attack).first).to_contain_text(f"→ {target}")
    in_sight(page, attack).click()
    expect(page.locator("#dice-target")).to_contain_text(target)


def roll(page, *throws):
    """Gives the number of taps, one for each die."""
    throw(page, *throws)
    expect(page.locator("#notice .result")).to_be_in_viewport(ratio=1)
    in_sight(page, ".fight [aria-current=step]")
    return sum(map(len, throws))


def epsilon(fight, dice):
    for id in fight.clone("Vigile", 4):
        fight.act("join_fight", actor=id)
    ids = fight.ids()
    aimed(fight.player, "Ada", "Vigile", "#weapon-1")
    dice(1, 2)
    fight.player.locator("[name=face0][value='1']").check()  # a wrong face, taken back by the right one
    assert faults_within(fight.player, "#dice-pad") == []
    taps = 1 + roll(fight.player, (4, 5), (3,))
    aim(fight.gm, "Vigile", ids["Ada"], "#weapon-1")
    fight.act("attack", [4, 5], actor=ids["Vigile"], target=ids["Ada"], weapon="heavy_pistol")
    expect(fight.player.locator("#choices [name=target]")).to_have_value(ids["Vigile"])
    return taps


def gumshoe(fight, dice):
    for id in fight.clone("Garde", 4):
        fight.act("join_fight", actor=id)
    ids = fight.ids()
    aim(fight.player, "Léna", ids["Garde"], "#attack .spends button").click()
    taps = 2 + roll(fight.player, (4,), (2,))
    fight.act("end_turn", actor=ids["Max"])
    expect(fight.gm.locator("#waiting")).not_to_contain_text("Max de jouer")
    aim(fight.gm, "", ids["Léna"], "#attack .spends button")
    fight.act("demand_test", ability="athletics", targets=[ids["Léna"]])
    return taps


def cyber(fight, dice):
    for column, id in zip("QRSTU", fight.clone("Vigile", 5), strict=True):
        fight.act("place", target=id, at=f"{column}14")
    ids, pistol = fight.ids(), "#turn .weapons button"
    fight.act("start_fight", [20, 1, 18, 14, 12, 10, 8, 6])
    aimed(fight.player, "Ines", "Vigile", pistol)
    taps = 1 + roll(fight.player, (12,), (2, 3))
    fight.act("draw_weapon", actor=ids["Ines"], weapon="knife")
    fight.act("end_turn", actor=ids["Ines"])
    aim(fight.gm, "Vigile", ids["Ines"], pistol)
    fight.act("remove_map")
    expect(fight.gm.locator("#map")).to_have_count(0)
    aim(fight.gm, "Vigile", ids["Ines"], pistol)
    fight.act("move", actor=ids["Vigile"], threatened_by=[ids["Ines"]])
    return taps


@pytest.mark.parametrize(
    ("game", "player", "play", "taps"),
    [("Epsilon", "Ada", epsilon, 4), ("GUMSHOE", "Léna", gumshoe, 4), ("Cyberpunk", "Ines", cyber, 4)],
)
def test_an_attack_and_an_answer_are_on_the_first_screen(server, visitors, dice, game, player, play, taps):
    """The taps are the target unless it is already chosen, the attack, and each die of a hit and of its damage."""
    fight = Fight(server, visitors, game, player)
    assert play(fight, dice) == taps
    fight.player.keyboard.press("Escape")
    in_sight(fight.player, "#waiting button")
