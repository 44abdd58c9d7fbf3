import pytest

from paravent.engine.model.seats import ANONYMOUS
from paravent.engine.play.prompts import FollowUp
from paravent.text.message import Listing, message
from tests.engine.toy import Table, keys, player, told


def test_two_sealed_prompts_resolve_on_the_second_answer(table):
    table.do("auction", bidders=[table.ann, table.bob])
    assert keys(table.answer(table.bob, spend=4)) == ["toy.has-bid"]
    second = table.answer(table.ann, spend=1)
    assert told(second, "toy.bids", "amounts") == [Listing((4, 1))]
    assert not table.prompts()
    assert not table.game.find(FollowUp)


def test_a_sealed_answer_tells_the_rival_nothing():
    def received(spend):
        table = Table()
        table.do("auction", bidders=[table.ann, table.bob])
        return table.answer(table.bob, spend=spend).entry.lines, table.views(player(table.ann))

    assert received(0) == received(9)


def test_an_answer_belongs_to_the_entry_that_asked(table):
    asked = table.do("auction", bidders=[table.ann])
    assert table.answer(table.ann).entry.root == asked.entry.id


def test_only_its_owner_or_the_gm_answers_a_prompt_and_the_gm_on_the_record(table):
    table.do("auction", bidders=[table.ann])
    (prompt,) = table.prompts()
    assert table.refusal("answer", seat=player(table.bob), prompt=prompt).key == "prompt.not-yours"
    assert "prompt.gm-answers" in keys(table.do("answer", prompt=prompt), ANONYMOUS)


@pytest.mark.parametrize("first", ["answer", "cancel_prompt"])
@pytest.mark.parametrize("late", ["answer", "cancel_prompt"])
def test_a_prompt_that_has_closed_is_refused_as_such(table, first, late):
    table.do("auction", bidders=[table.ann])
    (prompt,) = table.prompts()
    table.do(first, prompt=prompt)
    assert table.refusal(late, prompt=prompt).key == "prompt.closed"


def test_a_reply_cannot_rewrite_what_was_frozen(table):
    table.do("auction", bidders=[table.ann])
    refusal = table.refusal("answer", prompt=table.prompts()[0], reply={"actor": table.bob})
    assert refusal.key.startswith("input.unknown")


@pytest.mark.parametrize(
    ("close", "line"),
    [
        (lambda table: table.do("cancel_prompt", prompt=table.prompts()[0]), "prompt.comes-to-nothing"),
        (lambda table: table.edit(table.ann, points=0), "prompt.lapses"),
        (lambda table: table.do("remove", target=table.ann), "prompt.lapses"),
        (lambda table: table.do("set_house", values={"out_at": 10}), "prompt.lapses"),
    ],
    ids=["cancelled", "no longer applies", "subject removed", "house rule changed"],
)
def test_a_follow_up_runs_however_its_last_prompt_closes(table, close, line):
    table.do("auction", bidders=[table.ann, table.bob])
    table.answer(table.bob, spend=4)
    closed = close(table)
    assert keys(closed, ANONYMOUS)[-2:] == [line, "toy.bids"]
    assert told(closed, "toy.bids", "amounts") == [Listing((4,))]
    assert not table.prompts()


def test_a_follow_up_that_is_refused_lapses_whole_and_the_answer_stands(table):
    table.do("auction", bidders=[table.ann], host=table.cat)
    table.do("remove", target=table.cat)
    answered = table.answer(table.ann, dice=[3])
    assert keys(answered) == ["toy.has-bid", "prompt.lapses"]
    assert told(answered, "prompt.lapses", "prompt") == [message("engine.not-found")]
    assert not table.prompts()


def test_a_follow_up_asks_for_its_typed_dice(table):
    table.do("auction", bidders=[table.ann], host=table.cat)
    assert table.refusal("answer", prompt=table.prompts()[0]).key == "dice.too-few"


def test_a_prompt_lapses_with_its_owner(table):
    table.do("challenge", actor=table.ann, target=table.bob)
    assert "prompt.lapses" in keys(table.do("remove", target=table.bob))
    assert not table.prompts()


def test_prompts_answered_at_once_spend_what_is_given_or_nothing(table):
    occasion = {"at_once": True, "spends": {table.bob: 3}}
    record = table.do("auction", bidders=[table.ann, table.bob], occasion=occasion)
    assert told(record, "toy.bids", "amounts") == [Listing((0, 3))]


def test_a_prompt_left_by_an_answer_keeps_its_own_follow_up(table):
    record = table.do("challenge", actor=table.ann, target=table.bob, riddle=True, dice=[1], occasion={"at_once": True})
    assert keys(record) == ["toy.dares", "toy.gains", "toy.riddle"]
    assert keys(table.answer(table.bob)) == ["toy.solves", "toy.rings"]


def test_the_owner_of_a_prompt_is_told_even_if_its_line_names_someone_hidden(table):
    record = table.do("challenge", actor=table.create("Shade", hidden=True), target=table.bob)
    assert keys(record, player(table.bob)) == ["prompt.waits"]
    assert keys(record, player(table.ann)) == []
    assert "Shade" not in repr(table.views(player(table.bob)))


def test_the_prompt_of_someone_since_hidden_closes_unseen(table):
    table.do("challenge", actor=table.ann, target=table.bob)
    table.edit(table.bob, hidden=True)
    assert keys(table.do("cancel_prompt", prompt=table.prompts()[0]), ANONYMOUS) == []
