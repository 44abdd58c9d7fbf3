"""Who reads what of a scene."""

from tests.systems.extranet import convoy

table = convoy.table


def test_an_outsider_learns_nothing_of_a_scene_or_a_fight(table):
    before = table.received("Rex")
    table.act("Ada", "speak", scene="Convoi", text="En route.")
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines")
    table.do("start_fight", scene="Convoi", computing=["Nyx"], dice=[9, 3, 2])
    table.act("Ada", "fire", target="Cargo", dice=[7])
    assert table.received("Rex") == before


def test_what_would_betray_a_hacker_is_declared_to_the_narrator_alone(table):
    before = table.received("Ada")
    table.act("Nyx", "declare", scene="Convoi", skills=["hacking"], programs=["ghost"])
    assert "Nyx declares: Simple hacking, Ghost." in table.read("GM")
    assert table.received("Ada") == before
    table.act("Nyx", "declare", scene="Convoi", skills=["hacking", "computing"])
    assert table.read("Ada") == ["Nyx declares: Computing."]


def test_a_reward_is_read_by_its_receiver_alone(table):
    before = table.received("Ada")
    table.do("reward", scene="Convoi", targets=["Nyx"], credits=10)
    assert table.received("Ada") == before
    assert table.sees("Nyx", "passage")[-1]["aside"] == table.id("Nyx")
