from paravent.engine.model.seats import ANONYMOUS
from paravent.text.message import Name, message
from tests.engine.toy import Auction, Challenge, Omen, keys, player


def test_a_later_writer_stands_in_the_way_and_is_named(table):
    first = table.do("gain", actor=table.ann, dice=[1])
    table.do("gain", seat=player(table.ann), actor=table.ann, dice=[2])
    line = message("toy.gains", who=Name("Ann"), points=2)
    assert table.refusal("undo", entry=first.entry.id) == message("undo.blocked", author="Player", line=line)


def test_a_later_reader_stands_in_the_way_until_it_is_undone(table):
    first = table.do("gain", actor=table.ann, dice=[1])
    table.do("peek", target=table.ann)
    assert table.refusal("undo", entry=first.entry.id).values["line"] == message("toy.peeks", who=Name("Ann"))
    table.do("undo")
    table.do("undo", entry=first.entry.id)
    assert table.points(table.ann) == 10


def test_a_later_entry_that_found_nothing_stands_in_the_way(table):
    removed = table.do("remove", target=table.ann)
    table.create("Ann")
    assert table.refusal("undo", entry=removed.entry.id).key == "undo.blocked"


def test_an_unrelated_entry_does_not(table):
    first = table.do("gain", actor=table.ann, dice=[1])
    table.do("gain", actor=table.bob, dice=[2])
    table.do("undo", entry=first.entry.id)
    assert (table.points(table.ann), table.points(table.bob)) == (10, 12)
    assert table.refusal("undo", entry=first.entry.id).key == "undo.already"


def test_an_undo_never_wipes_out_a_permanent_entry(table):
    first = table.do("gain", actor=table.ann, dice=[1])
    paid = table.do("pay", actor=table.ann)
    assert table.refusal("undo", entry=paid.entry.id).key == "undo.permanent"
    assert table.refusal("undo", entry=first.entry.id).key == "undo.permanent"


def test_an_action_is_undone_with_its_answers_and_follow_ups(table):
    before = dict(table.ledger.entities)
    table.do("auction", bidders=[table.ann, table.bob], host=table.cat)
    table.answer(table.ann)
    table.answer(table.bob, dice=[5])
    assert len(table.do("undo").entry.undoes) == 3
    assert table.ledger.entities == before


def test_undoing_an_answer_alone_opens_its_prompt_again(table):
    table.do("auction", bidders=[table.ann])
    before = dict(table.ledger.entities)
    table.do("undo", entry=table.answer(table.ann).entry.id)
    assert table.ledger.entities == before


def test_undoing_a_secret_is_a_secret(table):
    table.create("Shade", hidden=True)
    undone = table.do("undo")
    assert (keys(undone), keys(undone, ANONYMOUS)) == (["undo.done"], [])


def test_redo_uses_the_same_faces_once(table):
    table.do("gain", actor=table.ann, dice=[4])
    table.do("undo")
    table.do("redo")
    assert table.points(table.ann) == 14
    assert table.refusal("redo").key == "redo.already"


def test_redo_answers_the_same_prompts_in_the_same_order(table):
    table.do("challenge", actor=table.ann, target=table.bob, stakes=[1, 10])
    table.answer(table.bob, which=1, dice=[6])
    table.answer(table.bob, dice=[2])
    table.do("undo")
    table.do("redo")
    assert table.points(table.bob) == 10 + 10 * 6 + 2


def test_redo_cancels_what_was_cancelled(table):
    table.do("challenge", actor=table.ann, target=table.bob, stakes=[1, 10])
    table.do("cancel_prompt", prompt=table.prompts()[0])
    table.answer(table.bob, dice=[3])
    table.do("undo")
    table.do("redo")
    assert (table.points(table.bob), table.prompts()) == (40, [])


def test_redo_keeps_the_answers_given_after_an_earlier_redo(table):
    first = table.do("challenge", actor=table.ann, target=table.bob, stakes=[1, 10, 100])
    table.do("undo", entry=table.answer(table.bob, dice=[1]).entry.id)
    table.do("redo")
    for face in (2, 3):
        table.do("undo")
        table.do("redo")
        table.answer(table.bob, dice=[face])
    table.do("undo")
    table.do("redo")
    assert table.points(table.bob) == 10 + 321
    assert table.refusal("redo", entry=first.entry.id).key == "redo.already"


def test_what_was_revealed_stays_spent_and_serves_only_the_redo(table):
    table.do("foresee")
    table.do("read_omen", dice=[1])
    table.do("undo")
    assert not table.game.find(Omen)
    assert "toy.omen" in keys(table.do("redo"))
    assert not table.game.find(Omen)


def test_it_stays_spent_even_if_the_redo_has_no_use_for_it(table):
    table.do("foresee")
    table.do("read_omen", dice=[1])
    table.do("undo")
    table.do("set_house", values={"mood": "grim"})
    assert "toy.omen" not in keys(table.do("redo"))
    assert not table.game.find(Omen)


def test_an_action_and_its_answer_undone_apart_are_redone_apart(table):
    table.do("challenge", actor=table.ann, target=table.bob, stakes=[10])
    answer = table.answer(table.bob, dice=[4])
    table.do("undo", entry=answer.entry.id)
    table.do("undo")
    table.edit(table.bob, points=20)
    assert table.refusal("redo", entry=answer.entry.id).key == "redo.not-asked"
    table.do("redo")
    table.do("redo")
    assert (table.points(table.bob), table.prompts()) == (60, [])
    assert table.refusal("redo").key == "redo.already"


def test_a_redo_finds_what_an_earlier_redo_has_made_again(table):
    dan = table.create("Dan")
    table.do("gain", actor=dan, dice=[4])
    for do in ("undo", "undo", "redo", "redo"):
        table.do(do)
    assert table.points(dan) == 14


def test_a_step_that_comes_last_is_redone_before_the_answer_to_what_it_asks(table, monkeypatch):
    monkeypatch.setattr(Challenge, "run", lambda _, game: game.then(Auction(bidders=(table.bob,), host=table.ann)))
    monkeypatch.setattr(Auction, "waits_for", lambda *_: True)
    table.do("challenge", actor=table.ann, target=table.bob)
    table.answer(table.bob, dice=[4])
    table.do("undo")
    table.do("redo")
    assert (table.prompts(), table.points(table.ann)) == ([], 14)
