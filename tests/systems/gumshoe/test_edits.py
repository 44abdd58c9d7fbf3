from tests.systems.gumshoe.table import Table

SAM = {"ratings": {"health": 6, "stability": 6, "shooting": 8, "driving": 4}, "pools": {"shooting": 5, "health": 4}}


def rated(table, name="Sam", **ratings):
    table.do("edit", target=name, values={"ratings": table[name]["ratings"] | ratings})
    return table[name]["pools"]


def test_a_corrected_rating_keeps_what_was_spent():
    table = Table(Sam=SAM)
    assert rated(table, health=12, shooting=6, athletics=3) == {
        "health": 10,
        "stability": 6,
        "shooting": 3,
        "driving": 4,
        "athletics": 3,
    }
    assert rated(table, health=2, shooting=2) | {"health": 1, "shooting": 0} == table["Sam"]["pools"]


def test_a_higher_rating_brings_back_neither_the_dead_nor_the_mad():
    table = Table(Sam={"pools": {"health": -12}}, Max={"pools": {"stability": -12}}, Eve={"pools": {"health": -11}})
    assert rated(table, health=9)["health"] == -12
    assert rated(table, "Max", stability=9)["stability"] == -12
    assert rated(table, "Eve", health=9)["health"] == -11 + 3


def test_the_clones_of_a_guard_made_tougher_are_unhurt():
    table = Table(Guard={"npc": True})
    rated(table, "Guard", health=12)
    table.do("clone", target="Guard")
    assert table["Guard 2"]["pools"]["health"] == 12


def test_a_pool_given_with_its_rating_is_taken_as_written():
    table = Table(Sam=SAM)
    table.do("edit", target="Sam", values={"ratings": SAM["ratings"] | {"health": 12}, "pools": {"health": 4}})
    assert table["Sam"]["pools"]["health"] == 4


def test_editing_one_pool_keeps_a_wound_taken_while_the_form_was_open():
    table = Table(Sam=SAM)
    seen = table["Sam"]["pools"]
    table.do("edit", target="Sam", values={"pools": seen | {"health": 1}})
    table.do("edit", target="Sam", values={"pools": seen | {"driving": 2}}, seen={"pools": seen})
    assert table["Sam"]["pools"] == seen | {"health": 1, "driving": 2}


def test_the_journal_names_only_the_ability_that_changed():
    table = Table(Sam=SAM)
    rated(table, shooting=9)
    (line,) = table.read()
    assert line == "Sheet corrected, Sam: Shooting (Ratings) 8 → 9, Shooting (Pools) 5 → 6."
