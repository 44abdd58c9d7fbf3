"""A grapple on the table."""

import re

from tests.web.story.test_bundles import Empty


def held_by_a_guard(strength):
    table = Empty("cyber")
    ada, guard = table.add("Ada"), table.add("Vigile", npc=True, strength=strength)
    table.gm.act("grapple", [20, 20, 1, 1], actor=guard, target=ada, bonus=20)
    return table, ada, guard


def test_the_odds_of_an_escape_are_marked_as_an_estimate_and_ignore_the_holders_secret_strength(db):
    def odds(strength):
        table, ada, _ = held_by_a_guard(strength)
        page = table.add_player("Ada", ada).get().content.decode()
        return re.search(r'id="in-grapple-escape.*?<b>(.*?)</b>', page, re.DOTALL)[1]

    weak = odds(8)
    assert weak.startswith("≈")
    assert weak == odds(18)


def test_each_button_shows_once_and_a_hold_is_lifted_but_not_imposed(db):
    table, ada, guard = held_by_a_guard(10)
    table.gm.act("pin", [20, 1], actor=guard, target=ada, bonus=20)
    table.gm.act("start_fight", [20, 1], fighters=[guard, ada])
    page = table.gm.get(target=ada).content.decode()
    assert [page.count(f'/do/{do}"') for do in ("end_turn", "handcuff")] == [1, 1]
    assert 'id="end_state-grappling"' in page
    assert 'id="afflict-shaken"' in page
    assert not re.search('id="afflict-(grappling|pinned)"', page)
