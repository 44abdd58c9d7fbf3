"""What the table sends of a map, and what it says of a gesture on it."""

import json
import re

import pytest

from tests.web.people import Table


def map_of(person, **query):
    found = re.search(r"data-map='([^']*)'", person.get("table/stage", **query).content.decode())
    return found and json.loads(found[1])


def squares(data):
    return {each["name"]: (each["x"], each["y"]) for each in data["tokens"]}


class Floor:
    """24 by 8, and so three blocks. A wall runs between columns H and I, with a door at row 3."""

    def __init__(self, game, player, fog="own"):
        self.table = table = Table(game)
        self.gm, self.player, self.hero = table.gm, table.player(player), table.id(player)
        for fight in table.entities("fight"):
            self.gm.api("actions/end_fight", {"fields": {"fight": fight.id}})
        self.id = self.add("Cave", fog)
        self.gm.act("draw_wall", map=self.id, points="8,0 8,8")
        self.gm.act("draw_door", map=self.id, points="8,2 8,3")
        self.door = next(each.id for each in table.entities("door") if each.map == self.id)
        self.place(player, "C3")

    def add(self, name, fog="own"):
        self.gm.act("add_map", name=name, width=24, height=8, fog=fog)
        return self.table.id(name, "map")

    def place(self, name, square, map=None):
        self.gm.act("place", map=map or self.id, target=self.table.id(name), at=square)

    def gesture(self, person, **query):
        return person.get(map_of(person)["play"]["proposals"], **{"map": self.id, "token": self.hero} | query).json()


def sent(person, choice):
    return person.tap(choice["url"], **json.loads(choice["values"]))


@pytest.fixture
def floor(db):
    return Floor("cyber", "Ines")


def test_a_move_changes_no_block_that_holds_the_same_ground(floor):
    floor.gm.act("set_door", door=floor.door, state="open")
    before = [map_of(each, map=floor.id)["blocks"]["digests"] for each in (floor.gm, floor.player)]
    floor.player.act("move", actor=floor.hero, to="G3")
    gm, player = (map_of(each, map=floor.id)["blocks"] for each in (floor.gm, floor.player))
    assert gm["digests"] == before[0]
    changed = {key for key, digest in player["digests"].items() if before[1].get(key) != digest}
    assert changed >= {"sight-1-0", "sight-2-0"}  # from beside the door, more of the next room
    assert not changed & {"sight-0-0", "doors-1-0"}
    assert floor.player.get(player["url"].rstrip("?"), keys="sight-1-0 nothing").json().keys() == {"sight-1-0"}


def test_a_player_gets_nothing_from_behind_a_door_and_the_game_master_can_see_as_them(floor):
    floor.place("Vigile", "M3")
    own, borrowed = map_of(floor.player), map_of(floor.gm, map=floor.id, seen_as=floor.hero)
    assert squares(own) == squares(borrowed) == {"Ines": (2, 2)}
    assert own["blocks"]["digests"] == borrowed["blocks"]["digests"]
    assert "sight-2-0" not in own["blocks"]["digests"]
    assert squares(map_of(floor.gm, map=floor.id)) == {"Ines": (2, 2), "Vigile": (12, 2)}
    assert map_of(floor.player, seen_as=floor.table.id("Vigile"), watched="on") == own
    assert "watched-2-0" in map_of(floor.gm, map=floor.id, watched="on")["blocks"]["digests"]


def test_a_players_view_goes_to_their_characters_map_and_never_to_a_secret_one(floor):
    upstairs = floor.add("Grenier")
    assert map_of(floor.player, map=upstairs)["id"] == floor.id
    assert floor.player.get(f"maps/{upstairs}/blocks").status_code == 404
    floor.place("Ines", "A1", upstairs)
    assert map_of(floor.player, map=floor.id, map_for=f"{floor.hero}.{floor.id}")["id"] == upstairs
    assert map_of(floor.player, map=floor.id, map_for=f"{floor.hero}.{upstairs}")["id"] == floor.id


def test_a_drag_tells_its_path_its_cost_and_its_odds_and_asks_before_it_provokes(floor):
    floor.place("Vigile", "D3")
    floor.gm.act("draw_weapon", actor=floor.table.id("Vigile"), weapon="pistol", off_hand="shock_baton")
    floor.gm.act("start_fight", [1, 20], fighters=[floor.hero, floor.table.id("Vigile")])
    floor.gm.act("end_turn", actor=floor.table.id("Vigile"))  # no longer flat-footed
    said = floor.gesture(floor.player, to="A3")
    assert (said["title"], said["path"]) == ("A3 · 2 squares · 3\u00a0m", ["C3", "B3", "A3"])
    assert (said["asks"], said["provoked"]) == (True, [floor.table.id("Vigile")])
    assert re.search(r"%.* to hit Vigile.*% to be hit", " ".join(said["lines"]))
    assert floor.gesture(floor.player, to="D3")["refusal"]
    guard = floor.gesture(floor.gm, token=floor.table.id("Vigile"), to="X8")
    assert (guard["asks"], sent(floor.gm, guard["choices"][0]).status_code) == (False, 200)
    assert floor.table.sheet("Vigile").at == "X8"


@pytest.mark.parametrize(("game", "name"), [("gumshoe", "Léna"), ("epsilon", "Ada")])
def test_where_no_rule_reads_the_map_a_player_walks_to_a_door_and_opens_it(db, game, name):
    floor = Floor(game, name)
    assert floor.gesture(floor.player, door=floor.door)["refusal"]
    sent(floor.player, floor.gesture(floor.player, to="H3")["choices"][0])
    assert squares(map_of(floor.player)) == {name: (7, 2)}
    opening = floor.gesture(floor.player, door=floor.door)
    assert (opening["asks"], sent(floor.player, opening["choices"][0]).status_code) == (False, 200)
    settings = floor.gesture(floor.gm, door=floor.door)["choices"]
    assert [each["label"] for each in settings] == [
        "Close",
        "Lock",
        "Make secret",
    ]


def test_the_ruler_counts_every_second_diagonal_double(table):
    assert table.gm.get("map-ruler", start="A1", end="D4").json()["lines"] == ["4 squares · 6\u00a0m"]
    assert table.gm.get("map-ruler", start="A1", end="A0").status_code == 404


def test_no_journal_says_that_a_view_changed(floor):
    floor.gm.act("set_door", door=floor.door, state="open")
    floor.gm.act("draw_wall", map=floor.id, points="12,0 12,8")
    floor.gm.act("undo")
    assert "map.line.view-changes" in floor.player.api("journal").content.decode()
    for person in (floor.gm, floor.player):
        for page in ("", "journal"):
            assert "What you can see has changed." not in person.get(page).content.decode()


def test_a_lost_gun_is_told_without_its_key(floor):
    floor.gm.api("actions/edit", {"fields": {"target": floor.hero, "values": {"gear": []}}})
    journal = floor.gm.get("journal").content.decode()
    assert "Rounds loaded" in journal
    assert "silenced_pistol" not in journal
    assert "silenced_pistol" not in floor.player.text("journal")


def test_a_fallen_weapon_is_drawn_for_those_who_see_its_square(floor):
    floor.place("Vigile", "M3")
    floor.gm.act("afflict", targets=[floor.table.id("Vigile")], state="stunned")
    pistol = [{"name": "Pistol", "x": 12, "y": 2}]
    assert map_of(floor.gm, map=floor.id)["lying"] == pistol
    assert map_of(floor.player)["lying"] == map_of(floor.gm, map=floor.id, seen_as=floor.hero)["lying"] == []
    floor.gm.act("set_door", door=floor.door, state="open")
    assert map_of(floor.player)["lying"] == pistol
    floor.gm.act("edit", target=floor.table.id("Vigile"), values={"hidden": True})
    assert map_of(floor.player)["lying"] == []


def test_a_player_is_sent_the_depths_of_explored_squares_only(floor):
    floor.gm.act("draw", map=floor.id, layer="water", start="E5", metres=2)
    floor.gm.act("draw", map=floor.id, layer="drop", start="M5", metres=6)

    def depths(person):
        blocks = map_of(person, map=floor.id)["blocks"]
        found = person.get(blocks["url"].rstrip("?"), keys=" ".join(blocks["digests"])).json()
        return sorted(each for _, content in found.values() for each in content.get("depths", ()))

    assert depths(floor.gm) == [[4, 4, 2], [12, 4, 6]]
    assert depths(floor.player) == [[4, 4, 2]]


def test_undoing_the_first_arrival_on_a_floor_names_who_arrived(floor):
    floor.place("Ines", "B2", floor.add("Grenier"))
    floor.gm.act("undo")
    for person in (floor.gm, floor.player):
        assert re.search(r"Undone by the GM: Ines\s+is (at|on|in) B2", person.text("journal"))
