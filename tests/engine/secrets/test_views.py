"""Who sees each field, and the typed views that hold them."""

from typing import Annotated

import pytest

from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Mark
from paravent.engine.model.seats import ANONYMOUS, GAME_MASTER
from paravent.engine.model.views import Derived, View
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, SeenIf, SeenWithNumbers, Unseen, reading
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.secrets.unfiltered import gm_query
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Refusal
from tests.engine.toy import Omen, player, toy


class Chest(Entity):
    kind = "chest"

    known: Unseen[Knowledge]
    colour: Seen[str] = "red"
    size: SeenWithNumbers[int] = 2
    coins: SeenByOwner[int] = 7
    trap: str = "needle"
    serial: Annotated[int, Mark.INTERNAL] = 1
    marks: tuple[str, ...] = ("crown", "thief's")
    letter: Annotated[str, SeenIf(lambda chest, seat, game: "reader" in seat.characters)] = "Dear Ann"

    def knowledge(self, seat, game):
        return self.known

    @property
    @reading(Knowledge.NUMBERS)
    def heavy(self):
        return self.coins > 5

    @reading(Knowledge.SIGHT, "marks")
    def marks_seen(self, seat):
        return self.marks if seat.is_gm else self.marks[:1]

    @reading(Knowledge.OWNER)
    def mood(self, house):
        return house.mood


class ChestView(View, of=Chest):
    colour: str
    coins: int | None = None


class MeasuredChest(ChestView):
    size: int


class OwnChest(ChestView):
    worth = Derived(lambda game, chest: 10 * chest.coins)


SYSTEM = toy(entities=[Chest])


def seeing(known, seat=ANONYMOUS):
    return Viewpoint(SYSTEM, MemoryLedger([Chest(id="c", known=known), Omen(id="o")]), seat)


def test_each_step_of_knowledge_adds_its_own_fields_and_readings():
    steps = {
        Knowledge.SIGHT: {"id": "c", "colour": "red", "marks": ("crown",)},
        Knowledge.NUMBERS: {"size": 2, "heavy": True},
        Knowledge.OWNER: {"coins": 7, "mood": "calm"},
        Knowledge.GM: {"trap": "needle"},
    }
    so_far = {}
    for known, added in steps.items():
        so_far |= added
        assert seeing(known).get(ChestView, "c").shown == so_far


def test_a_reading_in_a_fields_place_may_depend_on_the_seat():
    assert seeing(Knowledge.SIGHT, GAME_MASTER).get(ChestView, "c").shown["marks"] == ("crown", "thief's")


def test_a_field_with_a_test_of_its_own_still_takes_knowing_of_the_entity():
    assert seeing(Knowledge.SIGHT, player("reader")).get(ChestView, "c").shown["letter"] == "Dear Ann"
    assert seeing(Knowledge.NOTHING, player("reader")).get(ChestView, "c") is None


def test_what_is_unknown_or_of_another_kind_is_as_if_missing():
    unknown = seeing(Knowledge.NOTHING)
    assert (unknown.get(View, "c"), unknown.find(ChestView), unknown.all_shown(Chest)) == (None, [], [])
    master = seeing(Knowledge.GM, GAME_MASTER)
    assert (master.get(ChestView, "o"), master.get(View, "o")) == (None, None)  # an omen declares nothing


def test_a_seat_may_lack_an_optional_name_but_no_other():
    glance = seeing(Knowledge.SIGHT)
    view = glance.get(ChestView, "c")
    assert (view.coins, "coins" in view, hasattr(view, "trap")) == (None, False, False)
    assert glance.get(MeasuredChest, "c") is None
    assert seeing(Knowledge.NUMBERS).get(MeasuredChest, "c").size == 2


def test_a_derived_value_takes_an_owners_knowledge_unless_it_says_otherwise():
    assert seeing(Knowledge.NUMBERS).get(OwnChest, "c") is None
    view = seeing(Knowledge.OWNER).get(OwnChest, "c")
    assert (view.worth, "worth" in view.shown) == (70, False)


def test_a_view_cannot_be_changed():
    with pytest.raises(AttributeError):
        seeing(Knowledge.GM).get(ChestView, "c").colour = "blue"


def test_only_a_game_master_may_ask_of_the_whole_campaign():
    trap_of = gm_query(lambda game, id: game.get(Chest, id).trap)
    assert trap_of(seeing(Knowledge.SIGHT, GAME_MASTER), "c") == "needle"
    with pytest.raises(Refusal):
        trap_of(seeing(Knowledge.GM, player("ann")), "c")


def test_a_seats_odds_run_on_what_it_is_shown_and_on_defaults():
    class Die(Entity):
        kind = "die"
        bears_on_odds = True

        sides: Seen[int] = 6
        loaded: bool = False

        def knowledge(self, seat, game):
            return Knowledge.GM if seat.is_gm else Knowledge.SIGHT

    die = Die(id="d", born=9, sides=8, loaded=True)
    assert die.as_known_by(ANONYMOUS, None) == Die(id="d", sides=8)
    assert die.as_known_by(GAME_MASTER, None) == Die(id="d", sides=8, loaded=True)
    assert Chest(id="c", known=Knowledge.GM).as_known_by(GAME_MASTER, None) is None
