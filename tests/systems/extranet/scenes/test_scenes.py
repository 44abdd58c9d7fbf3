"""extranet.scene, extranet.scene-danger"""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of

table = flights.table


def rollers(table):
    return [name for name in ("Ada", "Nyx") if any(prompt["yours"] for prompt in table.sees(name, "prompt"))]


def test_the_thread_tells_what_is_said_from_what_happens_and_the_journal_who_said_it(table):
    table.do("open_scene", name="Arène", participants=["Bao"], text="Un écho.")
    assert "narrator" in table.read("Bao")[-1]
    table.act("Bao", "speak", scene="Arène", text="J'écoute.")
    assert "Bao" in table.read("Bao")[-1]
    passages = [(passage["author"], passage["spoken"]) for passage in table.sees("Bao", "passage")]
    assert passages == [("", False), ("", True), ("Bao", True)]
    assert table.thread("Bao")[1:] == ["Un écho.", "J'écoute."]


def test_the_same_participants_in_another_order_are_no_change(table):
    assert key_of(table, "recast", scene="Convoi", participants=["Nyx", "Ada"]) == "sheet.unchanged"


@pytest.mark.parametrize(("exposed", "roller"), [(["Ada", "Nyx"], "Nyx"), (["Ada"], "Ada")])
def test_whoever_declared_an_asset_rolls_if_they_face_the_danger(table, exposed, roller):
    table.do("raise_danger", scene="Convoi", name="Mines", exposed=exposed)
    table.act("Nyx", "declare", danger="Mines", skills=["computing"])
    table.do("resolve_danger", danger="Mines")
    assert rollers(table) == [roller]


def test_a_roll_is_awaited_for_as_long_as_its_roller_is_in_the_scene(table):
    table.do("raise_danger", scene="Convoi", name="Mines")
    table.do("resolve_danger", danger="Mines", roller="Nyx")
    for cast, awaited in ((["Ada", "Bao", "Nyx"], ["Nyx"]), (["Ada", "Bao"], [])):
        table.do("recast", scene="Convoi", participants=cast)
        assert rollers(table) == awaited


def test_harm_and_care_are_told_to_their_patient_even_with_nothing_to_mend(table):
    for do, line in (("afflict", "suffers"), ("treat", "recovers"), ("treat", "treated")):
        table.do(do, targets=["Ada"], damage=2)
        assert (table.told("Ada"), table.told("Nyx")) == ([line], [])


def test_ammunition_is_spent_when_it_is_declared(table):
    table.do("reward", targets=["Ada"], gear={"ammunition": 2})
    table.act("Ada", "declare", scene="Convoi", gear=["ammunition"])
    assert table["Ada"]["gear"]["ammunition"] == 1
