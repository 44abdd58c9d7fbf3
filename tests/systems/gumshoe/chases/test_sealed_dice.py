"""gumshoe.sealed-spends: a seat on real dice throws its own die, whoever seals first."""

import pytest

from paravent.dice.faces import FacesNeeded, GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import perform
from paravent.systems.gumshoe.chases.sealed_spends import Sealed
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from tests.systems.gumshoe.chases.test_secrets import chase, everything_seen


def seal(table, by, actor, *faces, spend=0, do="chase_spend"):
    given, seed = GivenFaces.typed(faces), f"real {table.ledger.last_number()}"
    occasion = Occasion(table.seat(by), seed=seed, real_dice=True)
    table.entry = perform(table.system, table.ledger, table.action(do, actor=actor, spend=spend), given, occasion).entry
    given.require_all_used()
    return [(throw.owner, throw.subject, throw.purpose) for throw in table.entry.throws]


@pytest.mark.parametrize("do", ["chase_spend", "answer"])
@pytest.mark.parametrize("order", [("Max", "Nina"), ("Nina", "Max")])
def test_each_throws_their_own_die_in_either_order(order, do):
    """Max's 3 + 1 reaches 4, and Nina's 2 + 1 does not."""
    table, faces = chase(), {"Max": 3, "Nina": 2}
    table.do("chase_round")
    for name in order:
        ((owner, *_),) = seal(table, name, name, faces[name], spend=1, do=do)
        assert owner == table.id(name)
    assert table["Quais"]["lead"] == 7
    assert any("3" in line and "= 4" in line for line in table.read("Nina"))


def test_the_die_is_the_one_that_would_have_been_thrown_later():
    early, late = chase(), chase()
    late.do("chase_spend", actor="Max")
    assert [*seal(early, "Max", "Max", 3), *seal(early, "Nina", "Nina", 2)] == seal(late, "Nina", "Nina", 3, 2)


@pytest.mark.parametrize(("by", "actor", "others"), [("Max", "Max", ["GM", "Omar"]), ("GM", "Garde", ["Max", "Omar"])])
def test_the_face_is_sealed_with_the_spend(by, actor, others):
    low, high = chase("Garde"), chase("Garde")
    with pytest.raises(FacesNeeded):
        seal(low, by, actor)
    seal(low, by, actor, 1)
    seal(high, by, actor, 6)
    for player in others:
        assert everything_seen(low, player) == everything_seen(high, player)
    assert [view["face"] for view in high.shown(by, Sealed)] == [6]


def test_a_seat_that_seals_for_both_sides_sees_no_die_before_its_second_spend():
    table = chase("Garde")
    assert seal(table, "GM", "Max") == []
    assert len(seal(table, "GM", "Garde", 4, 4)) == 2


@pytest.mark.parametrize(("helped_first", "lead", "edges_left"), [(True, 7, 0), (False, 6, 1)])
def test_help_given_once_the_face_is_known_waits_for_the_next_test(helped_first, lead, edges_left):
    """Max's 3 passes only with Omar's 1. Nina's 1 fails, and by more."""
    table = chase()
    steps = [
        lambda: table.do("cooperate", actor="Omar", leader="Max", ability="athletics", spend=1, narration="Par là !"),
        lambda: seal(table, "Max", "Max", 3),
    ]
    for step in steps if helped_first else reversed(steps):
        step()
    seal(table, "Nina", "Nina", 1)
    assert (table["Quais"]["lead"], len(table.shown("GM", Edge))) == (lead, edges_left)


def test_sealed_dice_outlive_a_redo_and_a_correction():
    """Max's 3 + 1 reaches 4 until his die is read as a 1. Nina's 2 + 1 does not."""
    table = chase()
    seal(table, "Max", "Max", 3, spend=1)
    seal(table, "Nina", "Nina", 2, spend=1)
    table.do("undo")
    table.do("redo")
    assert table["Quais"]["lead"] == 7
    table.do("correct", entry=table.entry.id, faces=[1, 2])
    assert table["Quais"]["lead"] == 4


def test_a_correction_that_rules_out_a_sealed_spend_does_not_tell_it():
    def told(spend):
        table = chase()
        table.do("chase_round")
        opening = table.entry.id
        seal(table, "Max", "Max", 3, spend=spend)
        table.do("correct", entry=opening, target="Max", sheet={"pools": {"athletics": 0}})
        assert not table.shown("GM", Sealed)
        return table.read("GM")

    assert told(1) == told(2)
