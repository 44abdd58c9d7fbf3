"""The narrator's part in a scene, and what its thread tells."""

import pytest

from paravent.text.spans import plain
from tests.systems.extranet import flights

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(("edge", "level"), [("advantage", "success"), ("disadvantage", "failure")])
def test_the_narrator_imposes_the_better_or_the_worse_of_two_dice(table, edge, level):
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines", edge=edge)
    table.act("Ada", "answer", dice=[9, 2])
    assert table["Mines"]["level"] == level


def test_the_thread_names_who_left_and_who_came(table):
    table.do("recast", scene="Convoi", participants=["Ada", "Bao"])
    left, came = table.read("Ada")
    assert ["Nyx" in left, "Ada" in left, "Bao" in came, "Ada" in came] == [True, False, True, False]


def test_a_scenes_thread_keeps_all_that_happened_in_it(table):
    table.do("narrate", scene="Convoi", text="Un écho.")
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines", level="success")
    table.do("reward", scene="Convoi", targets=["Ada"], credits=80)
    table.do("close_scene", scene="Convoi")
    thread = [plain(passage["words"], "en") for passage in table.sees("Ada", "passage")]
    topics = ("Convoi", "Un écho.", "Mines", "Mines", "80", "Convoi")
    assert all(topic in words for topic, words in zip(topics, thread, strict=True))


def test_nothing_is_said_twice(table):
    table.do("edit", target="Faucon", values={"shield": True})
    assert len(table.read("GM")) == len(table.read("Ada")) == 1
    assert table.read("Dov") == []
    table.do("afflict", targets=["Ada"], damage=1)
    table.do("treat", targets=["Ada"], damage=1)
    assert len(table.read("Ada")) == 1
    table.do("start_fight", ships=["Milan", "Busard"], scene="Convoi", dice=[9, 2])
    table.do("end_fight")
    assert len(table.read("Ada")) == 1
