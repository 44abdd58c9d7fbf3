import pytest

from paravent.engine.model.seats import ANONYMOUS
from paravent.engine.play.journal import rules_cited
from paravent.engine.secrets.known_world import KnownWorld
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.text.message import Listing, Refusal, Sum, Term, message
from tests.engine.toy import TOY, Pawn, keys, player, told


def test_an_edit_changes_only_the_fields_that_it_names(table):
    table.do("gain", actor=table.ann, dice=[3])
    table.edit(table.ann, name="Anne")
    assert (table.ledger.get(table.ann).name, table.points(table.ann)) == ("Anne", 13)


def test_each_reader_is_told_how_their_own_view_changed(table):
    edited = table.edit(table.ann, points=0, gm_notes="A mole")
    (changes,) = told(edited, "sheet.edited", "changes", player(table.ann))
    assert [(change.values["old"], change.values["new"]) for change in changes.items] == [
        (10, 0),
        (message("value.no"), message("value.yes")),
    ]
    assert keys(edited, ANONYMOUS) == []


def test_hiding_a_sheet_reads_like_removing_it(table):
    assert keys(table.edit(table.ann, hidden=True), ANONYMOUS) == ["sheet.leaves"]
    assert keys(table.do("remove", target=table.bob), ANONYMOUS) == ["sheet.leaves"]


def test_names_are_distinct_whatever_their_case_and_accents(table):
    assert table.refusal("create", kind="character", values={"name": " ÀNN "}).key == "sheet.name-taken"


def test_clones_take_the_next_free_numbers(table):
    table.create("Ann 3")
    cloned = table.do("clone", target=table.ann, copies=2)
    assert [change.entity.name for change in cloned.changes] == ["Ann 2", "Ann 4"]


def test_an_update_does_not_bring_back_what_was_removed(table):
    game = table.game
    ann = game.get(Pawn, table.ann)
    game.remove(ann)
    with pytest.raises(Refusal, match="not-found"):
        game.update(ann, points=1)


def test_the_world_of_a_seats_odds_is_in_order_of_birth_whatever_was_edited(table, monkeypatch):
    monkeypatch.setattr(Pawn, "as_known_by", lambda self, seat, game: Pawn(id=self.id, name=self.name))
    table.edit(table.ann, gm_notes="A mole")
    known = KnownWorld(Viewpoint(TOY, table.ledger, player(table.bob)))
    assert [pawn.name for pawn in known.find("character", "")] == ["Ann", "Bob", "Cat"]


def test_a_rule_is_cited_from_inside_a_list():
    rolls = Listing((Sum.of(Term(1, rule="toy.luck")),))
    assert list(rules_cited(message("toy.rolls", rolls=rolls))) == ["toy.luck"]
