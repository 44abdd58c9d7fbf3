"""Whose die each one is, and what tells apart one owner's rolls in an action."""

import pytest

from tests.systems.gumshoe.moments import CAST, FIGHT, ada, answer, chase_round, do, drive, edit, named, played

GM = NOBODY = ""
NAMES, WHOLE = ("Ada", "Guard", "Thug"), {"health": 40}
TOUGH = [edit(name, ratings=CAST[name]["ratings"] | WHOLE, pools=WHOLE, inhuman=True) for name in NAMES]
PISTOL = "light_pistol"
TWINS = edit("Ada", gear=[PISTOL] * 2)
SHOT = ("Ada", "gumshoe.attack")
BURST = {"weapon": "assault_rifle", "burst": 1, "burst_targets": ["Thug"]}
CASES = [
    ([ada("test", 4, ability="athletics")], [("Ada", "gumshoe.test")]),
    ([drive(), *chase_round(4, 4)], [("Ada", "gumshoe.chase-round"), ("Guard", "gumshoe.chase-round")]),
    ([ada("attack", 5, 1, target="Guard")], [SHOT, ("Ada", NOBODY)]),
    ([ada("attack", 5, 1, 1, target="Guard", **BURST)], [SHOT, ("Ada", NOBODY), ("Ada", "Thug")]),
    (
        [TWINS, ada("attack", 5, 1, 5, 1, target="Guard", second_weapon=PISTOL)],
        [SHOT, ("Ada", NOBODY), SHOT, ("Ada", "Guard")],
    ),
    ([ada("rush_gun", 1, target="Guard")], [("Guard", NOBODY)]),
    ([FIGHT, ada("flee", 1), answer(1, let_go=True)], [("Guard", NOBODY)]),
    ([do("explosion", 1, 1, grade=1, zones={"Ada": "damage", "Thug": "damage"})], [(GM, "Ada"), (GM, "Thug")]),
    ([do("fire", 1, 1, 1, targets=["Ada"], napalm=True)], [(GM, "Ada"), (GM, "Ada")]),
]


@pytest.mark.parametrize(("steps", "expected"), CASES, ids=named)
def test_each_die_has_its_owner_and_its_subject(steps, expected):
    table = played(*TOUGH, *steps)
    names = {table.id(name): name for name in NAMES}
    thrown = [(names.get(t.owner, t.owner), names.get(t.subject, t.subject)) for t in table.entry.throws]
    assert thrown == expected
