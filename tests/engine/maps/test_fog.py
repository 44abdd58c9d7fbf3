"""Two rooms of 5 by 5 squares, with a door between E3 and F3."""

import pytest

from paravent.engine.maps.door import Door
from paravent.engine.maps.fog.seen_map import explored_cells, seen_map, seen_maps
from paravent.engine.maps.token import Token
from paravent.engine.model.seats import ANONYMOUS, Seat
from paravent.engine.model.views import CharacterView
from paravent.engine.secrets.viewpoint import Viewpoint, lines_for
from paravent.maps.cells import Cells
from paravent.story.evenings.fights import fights
from paravent.story.evenings.played import Played
from paravent.text.message import Refusal
from tests.table import Table

WEST, EAST = Cells.rectangle(0, 0, 5, 5), Cells.rectangle(5, 0, 5, 5)
DOORWAY = "5,2.5"


class Rooms(Table):
    system_id = "cyber"

    def __init__(self, fog="own", **more):
        runner = {"hp": 30, "gear": ["pistol", "knife"]}
        guard = {"npc": True, "hp": 30, "gear": ["pistol", "knife"]}
        super().__init__(**{"Ada": runner, "Bruno": runner, "Vigile": guard} | more)
        self.do("set_map", width=10, height=5, fog=fog)
        self.do("draw_wall", points="5,0 5,5")
        self.do("draw_door", points="5,2 5,3")
        self.place(Vigile="H3", Ada="E3", Bruno="E1")

    def place(self, **squares):
        for name, at in squares.items():
            self.do("place", target=name, at=at)

    def door(self, state):
        self.do("set_door", spot=DOORWAY, state=state)

    def map(self, player, **options):
        return seen_map(self.viewpoint(player), "map", **options)

    def squares(self, player):
        """Of all whom the seat knows of."""
        view = player if isinstance(player, Viewpoint) else self.viewpoint(player)
        return {each.name: each.shown["at"] for each in view.find(CharacterView)}

    def doors(self, player):
        return [door.state for door in self.map(player).doors]


def test_a_closed_door_hides_the_room_and_opening_it_shows_what_each_one_sees():
    table = Rooms()
    assert table.map("Ada").explored == table.map("Ada").seen == WEST
    assert table.squares("Ada") == {"Ada": "E3", "Bruno": "E1"}
    table.door("open")
    assert table.read("Ada") == ["Ada spots Vigile."]
    assert table.squares("Ada")["Vigile"] == "H3"
    assert "Vigile" not in table.squares("Bruno")
    assert table.read("Bruno") == ["What you can see has changed."]
    assert not lines_for(ANONYMOUS, table.entry)


def test_explored_ground_is_remembered_without_its_creatures_and_an_undo_takes_it_back():
    table = Rooms()
    table.door("open")
    opened = table.map("Ada")
    table.door("closed")
    assert table.read("Ada") == ["Ada loses track of Vigile."]
    assert (table.map("Ada").explored, table.map("Ada").seen) == (opened.explored, WEST)
    assert "Vigile" not in table.squares("Ada")
    table.do("undo")
    assert "Ada spots Vigile." in table.read("Ada")
    table.do("undo")
    assert table.map("Ada").explored == WEST
    table.do("redo")
    assert table.map("Ada") == opened


def test_what_happens_out_of_sight_reaches_nobody():
    table = Rooms(Chef={"npc": True, "side": "rivals"})
    table.place(Chef="H4")
    for do, fields in [
        ("place", {"target": "Vigile", "at": "I4"}),
        ("draw_wall", {"points": "7,0 7,2"}),
        ("draw", {"layer": "walls", "start": "F1", "end": "F2"}),
        ("edit", {"target": "Vigile", "values": {"name": "Gardien"}}),
        ("start_fight", {"fighters": ["Gardien", "Chef"], "dice": [15, 3]}),
        ("end_turn", {"actor": "Gardien"}),
        ("end_fight", {}),
        ("place", {"target": "Chef"}),
        ("remove", {"target": "Gardien"}),
    ]:
        table.do(do, **fields)
        assert not table.read("Ada"), do
        assert table.squares("Ada").keys() == {"Ada", "Bruno"}


def test_an_unseen_creature_is_refused_like_one_that_does_not_exist():
    with pytest.raises(Refusal) as refused:
        Rooms().do("attack", by="Ada", actor="Ada", target="Vigile", weapon="pistol")
    assert "engine.not-found" in repr(refused.value.message)


def test_the_turn_of_an_unseen_fighter_is_the_game_masters():
    table = Rooms()
    table.door("open")
    table.do("start_fight", fighters=["Ada", "Bruno", "Vigile"], dice=[10, 5, 20])
    assert "Vigile" in " ".join(table.read("Ada"))
    assert "Vigile" not in " ".join(table.read("Bruno"))
    assert lines_for(table.seat("Bruno"), table.entry)[-1].message.key == "cyber.line.gm-turn"


def test_a_door_is_remembered_as_last_seen_and_the_later_memory_of_two_prevails():
    table = Rooms()
    table.do("draw_wall", points="0,1 5,1")
    table.door("open")
    assert (table.doors("Ada"), table.doors("Bruno")) == (["open"], ["closed"])
    assert not table.read("Bruno")
    table.place(Ada="A1")
    both = Viewpoint(table.system, table.ledger, Seat(characters=frozenset(map(table.id, ("Ada", "Bruno")))))
    table.door("closed")
    assert [door.state for door in seen_map(both, "map").doors] == ["open"]


@pytest.mark.parametrize("fog", ["own", "off"])
def test_a_secret_door_is_a_wall_and_a_locked_one_is_closed(fog):
    table = Rooms(fog)
    table.door("locked")
    assert table.doors("Ada") == ["closed"]
    assert table.read("Ada") == []
    table.door("secret")
    assert (table.map("Ada").walls, table.doors("Ada"), table.shown("Ada", Door)) == (((500, 0, 500, 500),), [], [])


def test_the_team_may_share_its_sight_and_the_fog_goes_off_and_on_again():
    table = Rooms()
    table.place(Ada="G3")
    stranger = Viewpoint(table.system, table.ledger, ANONYMOUS)
    assert (table.squares("Bruno"), seen_maps(stranger)) == ({"Ada": "", "Bruno": "E1"}, [])
    table.do("set_map", fog="team")
    assert table.squares("Bruno") == {"Ada": "G3", "Bruno": "E1", "Vigile": "H3"}
    assert explored_cells(stranger, "map").cells == WEST | EAST
    table.do("set_map", fog="off")
    assert table.map("Bruno").explored is None
    table.do("set_map", fog="own")
    assert (table.map("Bruno").explored, table.map("Ada").explored) == (WEST, WEST | EAST)
    assert table.squares("Bruno") == {"Ada": "", "Bruno": "E1"}


def test_what_every_player_sees_is_public():
    table = Rooms()
    table.place(Vigile="B3")
    assert table.read("Bruno") == ["In sight: Vigile."]
    assert lines_for(ANONYMOUS, table.entry)


def test_the_game_master_reveals_and_covers_by_hand():
    table = Rooms()
    table.do("mark_fog", mark="revealed", start="H3")
    assert table.squares("Bruno")["Vigile"] == "H3"
    table.do("mark_fog", mark="sight", start="H3")
    assert "Vigile" not in table.squares("Bruno")
    assert table.map("Bruno").explored == WEST | Cells.rectangle(7, 2, 1, 1)
    table.do("mark_fog", mark="covered", start="A1", end="J2")
    table.do("mark_fog", mark="covered", start="H3")
    assert table.map("Ada").explored == Cells.rectangle(0, 2, 5, 3)
    assert table.squares("Ada")["Bruno"] == ""
    table.do("mark_fog", mark="sight")
    assert table.map("Ada").explored == WEST


def test_only_the_game_master_sees_as_another_or_asks_what_is_watched():
    table = Rooms()
    assert table.map("GM", seen_as=table.id("Ada")) == table.map("Ada")
    assert table.map("GM", watched=True).watched == EAST
    assert table.map("Ada", seen_as=table.id("Vigile"), watched=True) == table.map("Ada")


def test_a_player_on_another_floor_knows_only_what_they_explored():
    table = Rooms()
    table.do("add_map", name="Toit", width=4, height=4)
    roof = seen_maps(table.viewpoint("GM"))[-1][0]
    table.do("place", target="Bruno", at="A1", map="Toit")
    assert [id for id, _ in seen_maps(table.viewpoint("Ada"))] == ["map"]
    assert seen_map(table.viewpoint("Ada"), roof) is None
    assert "Toit" not in " ".join(table.read("Ada"))
    assert (table.map("Bruno").explored, table.map("Bruno").seen, table.map("Bruno").tokens) == (WEST, Cells(), ())


@pytest.mark.parametrize(
    ("ada", "guard", "seen"),
    [
        ({}, {}, False),
        ({"traits": ["darkvision"]}, {}, True),
        ({"lamp": True}, {}, True),
        ({}, {"lamp": True}, True),
        ({"traits": ["darkvision"], "hp": -3}, {}, False),
    ],
)
def test_in_a_blackout_one_sees_by_a_lamp_or_by_darkvision_and_the_fallen_see_nothing(ada, guard, seen):
    table = Rooms()
    table.do("blackout")
    table.door("open")
    assert table.map("Ada").seen == Cells.rectangle(4, 2, 1, 1)
    for name, values in (("Ada", ada), ("Vigile", guard)):
        if values:
            table.do("edit", target=name, values=values)
    assert ("Vigile" in table.squares("Ada")) == seen


@pytest.mark.parametrize(("at", "seen"), [("U1", True), ("V1", False)])
def test_a_lamp_shows_its_bearer_at_thirty_metres(at, seen):
    table = Rooms(Vigile={"npc": True, "lamp": True})
    table.do("set_map", width=24, blank=True, light="unlit")
    table.place(Ada="A1", Vigile=at)
    assert ("Vigile" in table.squares("Ada")) == seen


def test_a_shot_names_the_shooter_until_they_move_and_gives_their_square_unless_a_wall_stands_between():
    table = Rooms()
    table.do("blackout")
    table.door("open")
    table.do("attack", actor="Vigile", target="Ada", weapon="pistol", dice=[1])
    assert (table.squares("Ada")["Vigile"], table.squares("Bruno")["Vigile"]) == ("H3", "")
    table.place(Vigile="I3")
    table.place(Vigile="H3")
    assert "Vigile" not in table.squares("Ada") | table.squares("Bruno")


def test_a_move_explores_from_every_square_of_its_path():
    table = Rooms()
    table.place(Ada="E5")
    table.door("open")
    far_end = Cells.rectangle(9, 2, 1, 1)
    assert not table.map("Ada").explored & far_end
    table.do("move", by="Ada", actor="Ada", to="E2")
    assert table.map("Ada").explored & far_end == far_end
    assert not table.map("Ada").seen & far_end


def test_an_unseen_creature_speaks_as_a_voice():
    table = Rooms()
    table.door("open")
    table.do("say", actor="Vigile", text="Halte !")
    assert ["Vigile" in table.read(name)[0] for name in ("Ada", "Bruno")] == [True, False]


def test_a_recap_names_those_whom_its_reader_saw_at_the_time():
    table = Rooms()
    table.door("open")
    table.do("start_fight", fighters=["Ada", "Bruno", "Vigile"], dice=[10, 5, 20])
    table.do("end_fight")
    table.place(Ada="A1", Bruno="G3")
    (fact,) = fights(Played(table.game(), (0, None)))
    told = (next(form for form in fact.forms if table.seat(name).reads(form.audience)) for name in ("Ada", "Bruno"))
    assert ["Vigile" in repr(form.sentences) for form in told] == [True, False]


def test_removing_a_map_does_not_name_those_who_were_unseen_on_it():
    table = Rooms()
    table.do("remove_map")
    assert table.squares("Ada").keys() == {"Ada", "Bruno"}
    assert not table.ledger.find("exploration", "")


def test_where_the_map_is_a_picture_the_fog_withholds_only_squares():
    class Picture(Table):
        system_id = "epsilon"

    table = Picture(Ada={}, Loup={"npc": True})
    table.do("set_map", width=10, height=5, fog="own")
    table.do("draw_wall", points="5,0 5,5")
    table.do("place", target="Ada", at="A1")
    table.do("place", target="Loup", at="H3")
    assert [each["at"] for each in table.shown("Ada", Token)] == ["A1", ""]
