"""The board, as each seat sees it."""

from unittest.mock import patch

import pytest

from paravent.story.board import actions
from paravent.story.board.card import ON_BOARD, CardView, ThreadView
from paravent.story.board.layout import Spot, spread
from paravent.story.notes.note import Note
from paravent.text.message import Refusal
from tests.systems.gumshoe.table import Table as Spies


class Table(Spies):
    def __init__(self):
        super().__init__(Ada={}, Bob={}, Banker={"npc": True}, Mole={"npc": True, "hidden": True})

    def send(self, by, do, **fields):
        """With ids, which a scenario would take for names."""
        with patch.object(self, "action", return_value=self.system.command(do).read(fields)):
            self.do(do, by=by)

    def pin(self, *names, by="GM"):
        for name in names:
            self.do("pin_to_board", by=by, subject=name)

    def cards(self, player):
        return {card.name: card for card in self.viewpoint(player).find(CardView, ON_BOARD)}

    def spots(self, player):
        return {name: (card.x, card.y) for name, card in self.cards(player).items()}

    def labels(self, player):
        return [thread.text for thread in self.viewpoint(player).find(ThreadView, ON_BOARD)]

    def refusal(self, by, do, **fields):
        with pytest.raises(Refusal) as refused:
            self.send(by, do, **fields)
        return refused.value.message


@pytest.fixture
def table():
    return Table()


def restricted_clue(table):
    table.do("prepare_scene", name="Office")
    table.do("prepare_clue", scene="Office", name="Deed", abilities=["law"], restricted=True)
    return table.do("give_clue", clue="Deed", to=["Ada"])


def test_everyone_shares_one_board(table):
    table.pin("Banker", by="Ada")
    assert table.read("Bob") == ["Ada pins a character to the board."]
    table.do("add_card", by="Bob", name="Docks", sort="place", text="Pier 7")
    assert table.read("Ada") == ["Bob pins the place “Docks” (Pier 7) to the board."]
    table.do("tie_thread", by="Bob", card="Banker", to="Docks", text="owns")
    table.do("move_card", by="Ada", card="Docks", x=200, y=300)
    table.do("move_card", card="Docks", x=210, y=40)
    for player in ("Ada", "Bob", "GM"):
        assert table.spots(player) == {"Banker": (0, 0), "Docks": (210, 40)}
        assert table.labels(player) == ["owns"]


def test_a_secret_card_leaves_no_line_no_thread_and_no_gap(table):
    restricted_clue(table)
    table.pin("Banker")
    steps = [("GM", "pin_to_board", {"subject": "Mole"}), ("Ada", "pin_to_board", {"subject": "Deed"})]
    steps += [("Ada", "tie_thread", {"card": "Banker", "to": "Deed", "text": "signed"})]
    steps += [("GM", "tie_thread", {"card": "Mole", "to": "Deed", "text": "forged"})]
    steps += [("Ada", "move_card", {"card": "Deed", "x": 130, "y": 0})]
    steps += [("GM", do, {"item": "Deed"}) for do in ("take_off_board", "put_back_on_board")]
    for by, do, fields in steps:
        table.do(do, by=by, **fields)
        assert table.read("Bob") == []
        assert bool(table.read("Ada")) == ("Mole" not in fields.values())
    table.pin("Ada")
    twin = Table()
    twin.pin("Banker", "Ada")
    assert table.spots("Bob") == twin.spots("Bob")
    assert [table.labels(player) for player in ("Bob", "Ada", "GM")] == [[], ["signed"], ["signed", "forged"]]


def test_a_secret_card_is_refused_like_one_that_does_not_exist(table):
    table.pin("Banker", "Mole")
    table.do("tie_thread", card="Banker", to="Mole")
    (thread,) = table.viewpoint("GM").find(ThreadView)
    for id in (table.id("Mole"), table.cards("GM")["Mole"].id, thread.id):
        for do, field, more in (
            ("pin_to_board", "subject", {}),
            ("move_card", "card", {"x": 1, "y": 1}),
            ("tie_thread", "to", {"card": table.id("Banker")}),
            ("label_thread", "thread", {"text": "x"}),
            ("take_off_board", "item", {}),
            ("put_back_on_board", "item", {}),
        ):
            assert table.refusal("Ada", do, **{field: id}, **more) == table.refusal("Ada", do, **{field: "x"}, **more)


def test_a_card_comes_and_goes_with_what_the_seat_knows(table):
    found = restricted_clue(table)
    table.do("write_note", name="Leads", everyone=True)
    (note,) = table.game().find(Note)
    table.send("Ada", "pin_to_board", subject=note.id)
    table.pin("Banker", "Deed", by="Ada")
    table.do("tie_thread", by="Ada", card="Banker", to="Deed", text="signed")
    assert list(table.cards("Ada")) == ["Leads", "Banker", "Deed"]

    table.do("undo", entry=found.id)
    assert (list(table.cards("Ada")), table.labels("Ada")) == (["Leads", "Banker"], [])
    table.do("redo")
    assert table.labels("Ada") == ["signed"]

    table.send("GM", "share_note", note=note.id)
    table.do("edit", target="Banker", values={"hidden": True})
    assert (list(table.cards("Ada")), table.labels("Ada")) == (["Deed"], [])
    table.send("GM", "delete_note", note=note.id)
    table.do("remove", target="Banker")
    assert list(table.cards("GM")) == ["Deed"]


def test_a_players_own_note_is_tied_to_their_own_clue(table):
    restricted_clue(table)
    table.do("write_note", by="Ada", name="Hunch")
    (note,) = table.game().find(Note)
    for do, fields in (
        ("pin_to_board", {"subject": note.id}),
        ("pin_to_board", {"subject": table.id("Deed")}),
        ("tie_thread", {"card": note.id, "to": table.id("Deed")}),
    ):
        table.send("Ada", do, **fields)
        assert [bool(table.read(player)) for player in ("Ada", "GM", "Bob")] == [True, True, False]
    assert (table.labels("Ada"), table.cards("Bob")) == ([""], {})


def test_the_same_thing_twice_makes_one_card_and_one_thread(table):
    table.pin("Banker", "Ada", by="Ada")
    banker, ada = table.id("Banker"), table.id("Ada")
    table.send("Ada", "tie_thread", card=banker, to=ada)
    assert table.refusal("Bob", "pin_to_board", subject=banker).key == "board.refused.already-there"
    assert table.refusal("Bob", "tie_thread", card=ada, to=banker).key == "board.refused.already-tied"
    assert table.refusal("Bob", "tie_thread", card=ada, to=ada).key == "board.refused.same-card"


@pytest.mark.parametrize(("do", "field"), [("put_back_on_board", "item"), ("pin_to_board", "subject")])
def test_a_card_comes_back_to_its_place_with_its_threads(table, do, field):
    table.pin("Ada", "Banker")
    table.do("move_card", card="Banker", x=50, y=400)
    table.do("tie_thread", card="Ada", to="Banker", text="owes")
    table.do("take_off_board", by="Bob", item="Banker")
    assert (list(table.cards("Ada")), table.labels("Ada")) == (["Ada"], [])
    assert table.refusal("Ada", "move_card", card=table.id("Banker"), x=0, y=0).key == "board.refused.not-there"
    table.do(do, by="Ada", **{field: "Banker"})
    assert (table.spots("Bob")["Banker"], table.labels("Bob")) == ((50, 400), ["owes"])


def test_words_written_meanwhile_are_not_overwritten_unseen(table):
    table.do("add_card", name="Docks", sort="place")
    card = table.cards("Ada")["Docks"]
    table.send("Ada", "edit_card", card=card.id, text="Pier 7", revision=card.revision)
    refusal = table.refusal("Bob", "edit_card", card=card.id, text="Pier 9", revision=card.revision)
    assert (refusal.key, table.cards("Bob")["Docks"].text) == ("board.refused.changed-since", "Pier 7")


def test_a_full_board_counts_only_what_the_sender_sees(table, monkeypatch):
    monkeypatch.setattr(actions, "MOST_CARDS", 2)
    table.pin("Mole", "Banker")
    table.pin("Ada", by="Ada")
    assert table.refusal("Ada", "add_card", name="Docks").key == "board.refused.cards"


@pytest.mark.parametrize("x", [-1, 1081, 1.5, "3"])
def test_a_position_is_a_whole_number_on_the_board(table, x):
    table.pin("Ada")
    assert table.refusal("Ada", "move_card", card=table.id("Ada"), x=x, y=0).key == "input.field"


def test_cards_piled_on_one_spot_are_drawn_apart():
    drawn = spread({"a": Spot(0, 0), "b": Spot(0, 0), "c": Spot(130, 10), "d": Spot(0, 0)})
    assert (drawn["a"], drawn["c"]) == ((0, 0), (130, 10))
    assert not any(drawn[one].overlaps(drawn[other]) for one in drawn for other in drawn if one != other)
