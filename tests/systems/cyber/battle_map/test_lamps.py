"""Lamps in the dark: who can work one, and whom it gives away."""

from tests.systems.cyber.table import FOE, Table, on_a_map, refusal, said


def test_a_player_who_cannot_act_cannot_work_a_lamp():
    table = Table(Ada={"hp": -2, "lamp": True})
    assert refusal(table, "lamp", by="Ada", actor="Ada") == "unable"
    table.do("lamp", actor="Ada")  # the game master does it for whoever bends over her
    assert not table["Ada"]["lamp"]


def test_darkness_drawn_over_a_lamp_gives_its_bearer_away():
    table = on_a_map(Ada=("A1", {}), Bob=("H1", FOE | {"hidden": True, "lamp": True}))
    assert "lamp-seen" in said(table.do("draw", layer="dark", start="H1"))


def test_one_pair_of_eyes_within_30_metres_finds_a_lamp():
    lurker = {"npc": True, "hidden": True, "lamp": True}
    table = Table(Ada={}, Bob={}, Lurker=lurker)
    table.do("set_map", width=26)
    table.do("blackout")
    for name, square in (("Ada", "A1"), ("Lurker", "W1"), ("Bob", "B1")):
        table.do("place", target=name, at=square)
    assert table["Lurker"]["hidden"]
    table.do("place", target="Bob", at="C1")  # 20 squares
    assert not table["Lurker"]["hidden"]


def test_a_lamp_in_a_dark_square_gives_its_bearer_away():
    table = on_a_map(Ada=("A1", {}), Lurker=("F1", {"npc": True, "hidden": True, "lamp": True}))
    table.do("draw", layer="dark", start="G1")
    assert table["Lurker"]["hidden"]
    table.do("place", target="Lurker", at="G1")
    assert not table["Lurker"]["hidden"]


def test_lighting_a_lamp_in_the_dark_gives_its_bearer_away():
    table = on_a_map(Ada=("A1", {}), Lurker=("F1", FOE | {"hidden": True}))
    assert said(table.do("blackout")) == ["blackout"]
    table.do("lamp", actor="Lurker")
    assert not table["Lurker"]["hidden"]
