import pytest

from paravent.engine.corrections import past
from paravent.engine.corrections.correct import Correct
from paravent.engine.corrections.preview import preview_of
from paravent.engine.model.seats import ANONYMOUS
from paravent.engine.play.game import Game, Occasion
from tests.engine.toy import TOY, Omen, keys, player


def standing(table):
    return [record.entry.id for record in table.ledger.standing()]


def preview(table, record, **change):
    return preview_of(TOY, table.ledger, Correct.read({"entry": record.entry.id, **change}), Occasion())


def test_what_depends_on_it_is_played_again_on_the_same_dice_and_the_rest_stays(table):
    wrong = table.do("gain", actor=table.ann, extra=5, dice=[1])
    later = table.do("gain", seat=player(table.ann), actor=table.ann, dice=[2])
    apart = table.do("gain", actor=table.bob, dice=[3])
    done = table.do("correct", entry=wrong.entry.id, values={"extra": 1})
    assert (table.points(table.ann), table.points(table.bob)) == (10 + 1 + 1 + 2, 13)
    assert done.entry.undoes == (wrong.entry.id, later.entry.id)
    assert [(each.entry.redoes, each.entry.author) for each in done.sequels] == [
        (wrong.entry.id, ""),
        (later.entry.id, "Player"),
    ]
    assert apart.entry.id in standing(table)


def test_what_depends_only_on_the_corrected_version_is_played_again_too(table):
    wrong = table.do("gain", actor=table.ann, dice=[1])
    table.edit(table.bob, points=3)
    table.do("correct", entry=wrong.entry.id, values={"actor": table.bob}, dice=[6])
    assert (table.points(table.ann), table.points(table.bob)) == (10, 3)


def test_a_replay_does_not_see_what_was_changed_after_it(table):
    table.do("foresee")
    wrong = table.do("read_omen", dice=[1])
    table.do("set_house", values={"mood": "grim"})
    done = table.do("correct", entry=wrong.entry.id, faces=[2])
    assert "toy.omen" in keys(done.sequels[0])
    assert (table.game.house.mood, table.game.find(Omen)) == ("grim", [])


def test_a_note_written_since_stays_even_when_the_entry_is_struck_out(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    table.edit(table.ann, notes="The banker lied.")
    table.do("correct", entry=wrong.entry.id, strike_out=True)
    assert (table.points(table.ann), table.ledger.get(table.ann).notes) == (10, "The banker lied.")


def test_a_sheet_is_corrected_as_it_was_then(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    table.do("gain", actor=table.ann, dice=[2])
    table.do("correct", entry=wrong.entry.id, target=table.ann, sheet={"points": 20})
    assert table.points(table.ann) == 26


def test_an_edit_made_since_can_be_moved_earlier(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    edit = table.edit(table.ann, points=20)
    table.do("correct", entry=wrong.entry.id, backdate=edit.entry.id)
    assert table.points(table.ann) == 24


def test_only_an_edit_can_be(table):
    wrong, other = (table.do("gain", actor=table.ann, dice=[4]) for _ in range(2))
    assert table.refusal("correct", entry=wrong.entry.id, backdate=other.entry.id).key == "correct.not-an-edit"


def test_a_misread_die_is_retyped_and_must_fit(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    assert table.refusal("correct", faces=[7]).key == "dice.impossible-face"
    assert table.refusal("correct", faces=[1, 2]).key == "dice.too-many"
    assert table.refusal("correct", faces=[4]).key == "sheet.unchanged"
    table.do("correct", entry=wrong.entry.id, faces=[1])
    assert table.points(table.ann) == 11


def test_answers_find_their_prompts_and_keep_their_dice(table):
    wrong = table.do("challenge", actor=table.ann, target=table.bob, stakes=[1, 10])
    table.answer(table.bob, which=1, dice=[6])
    table.answer(table.bob, dice=[2])
    table.do("correct", entry=wrong.entry.id, values={"stakes": [2, 100]})
    assert (table.points(table.bob), table.prompts()) == (10 + 100 * 6 + 2 * 2, [])


def test_an_answer_is_not_given_for_someone_else(table):
    wrong = table.do("challenge", actor=table.ann, target=table.bob)
    table.answer(table.bob, dice=[6])
    done = table.do("correct", entry=wrong.entry.id, values={"target": table.cat})
    assert (table.points(table.bob), table.points(table.cat), len(table.prompts(table.cat))) == (10, 10, 1)
    assert (keys(done), keys(done, ANONYMOUS)) == (["correct.done", "correct.dropped"], ["correct.done"])


def test_an_answer_can_itself_be_corrected(table):
    table.do("auction", bidders=[table.ann, table.bob])
    wrong = table.answer(table.ann, spend=3)
    table.answer(table.bob, spend=1)
    done = table.do("correct", entry=wrong.entry.id, values={"spend": 4})
    assert done.sequels[-1].entry.lines[-1].forms[0].message.values["amounts"].items == (4, 1)


def test_a_character_keeps_its_id_so_that_its_seat_and_its_deeds_keep_it(table):
    dan = table.create("Dan")
    (created, *_) = standing(table)
    table.do("gain", actor=dan, dice=[3])
    table.do("correct", entry=created, target=table.ann, sheet={"points": 1})
    assert table.points(dan) == 13


def test_a_turn_that_was_ended_does_not_end_somebody_elses(table):
    wrong = table.do("start", order=[table.ann, table.bob, table.cat])
    table.do("next")
    done = table.do("correct", entry=wrong.entry.id, values={"order": [table.cat, table.ann]})
    assert done.sequels[0].changes[0].after == table.ledger.get(wrong.changes[0].entity.id)
    assert done.entry.lines[-1].forms[0].message.values["cause"].key == "correct.other-turn"


def test_a_redo_with_its_answers_can_be_corrected(table):
    table.do("challenge", actor=table.ann, target=table.bob)
    table.answer(table.bob, dice=[6])
    table.do("undo")
    redo = table.do("redo")
    table.do("correct", entry=redo.entry.id, values={"stakes": [3]})
    assert table.points(table.bob) == 28
    assert table.refusal("redo", entry=redo.entry.id).key == "redo.already"


def test_the_same_entry_is_not_corrected_twice_but_its_replay_may_be(table):
    wrong = table.do("gain", actor=table.ann, dice=[1])
    replay = table.do("correct", values={"extra": 1}).sequels[0]
    assert table.refusal("correct", entry=wrong.entry.id, values={"extra": 2}).key == "undo.already"
    table.do("correct", entry=replay.entry.id, values={"extra": 2})
    assert table.points(table.ann) == 13


@pytest.mark.parametrize("change", [{}, {"values": {"favour": 1}}, {"values": {"extra": -1}}, {"sheet": {"points": 1}}])
def test_a_correction_that_is_empty_or_wrong_changes_nothing(table, change):
    table.do("gain", actor=table.ann, dice=[1])
    assert table.refusal("correct", **change)


def test_it_is_the_game_masters(table):
    table.do("gain", actor=table.ann, dice=[1])
    assert table.refusal("correct", seat=player(table.ann), values={"extra": 1}).key == "engine.gm-only"


def test_permanent_entries_do_not_put_a_mistake_out_of_reach(table, monkeypatch):
    monkeypatch.setattr(past, "FURTHEST", 2)
    mistake = table.do("gain", actor=table.ann, dice=[1])
    for _ in range(3):
        table.do("roll", formula="1d6", dice=[1])
    table.do("correct", entry=mistake.entry.id, faces=[2])
    assert table.points(table.ann) == 12


def test_it_goes_back_only_so_far(table, monkeypatch):
    monkeypatch.setattr(past, "FURTHEST", 2)
    too_old, old, *_ = (table.do("gain", actor=table.ann, dice=[1]) for _ in range(4))
    assert table.refusal("correct", entry=too_old.entry.id, faces=[2]).key == "correct.too-old"
    table.do("correct", entry=old.entry.id, faces=[2])
    assert table.points(table.ann) == 15


def test_the_preview_says_how_the_sheets_end_up_and_stores_nothing(table):
    wrong = table.do("gain", actor=table.ann, dice=[1])
    table.do("peek", target=table.ann)
    seen = preview(table, wrong, values={"extra": 3})
    (revision,) = seen.revisions
    assert [(line.values["points"], fate) for line, fate in revision.lines] == [(1, "struck"), (4, "added")]
    (change,) = seen.sheets[0].values["changes"].items
    assert (seen.alike, change.values["old"], change.values["new"], table.points(table.ann)) == (1, 11, 14, 11)


def test_the_preview_stops_at_a_new_die(table):
    wrong = table.do("auction", bidders=[table.ann])
    table.answer(table.ann)
    table.do("peek", target=table.cat)
    seen = preview(table, wrong, values={"host": table.cat})
    assert (seen.new_dice.count, seen.unforeseen, seen.sheets) == (1, 1, [])


def test_a_players_action_takes_a_choice_that_is_the_game_masters_and_keeps_it(table):
    earlier = table.do("gain", actor=table.ann, dice=[1])
    table.do("gain", seat=player(table.ann), actor=table.ann, dice=[2])
    table.do("correct", values={"extra": 5})
    table.do("correct", entry=earlier.entry.id, faces=[3])
    assert table.points(table.ann) == 10 + 3 + 2 + 5


def test_a_players_action_can_be_given_to_another_character(table):
    table.do("gain", seat=player(table.ann), actor=table.ann, dice=[2])
    table.do("correct", values={"actor": table.bob}, dice=[4])
    assert (table.points(table.ann), table.points(table.bob)) == (10, 14)


def test_moving_an_edit_earlier_loses_no_line_of_a_note(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    table.edit(table.ann, notes="The banker lied.")
    edit = table.edit(table.ann, points=20, notes="The banker lied.\nThe code is 12.")
    table.do("correct", entry=wrong.entry.id, backdate=edit.entry.id)
    assert sorted(table.ledger.get(table.ann).notes.splitlines()) == ["The banker lied.", "The code is 12."]


def test_a_note_written_since_does_not_wipe_out_a_corrected_one(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    table.edit(table.ann, notes="The banker lied.")
    table.do("correct", entry=wrong.entry.id, target=table.ann, sheet={"notes": "Limps."})
    assert table.ledger.get(table.ann).notes == "Limps.\nThe banker lied."


def test_an_answer_finds_the_prompt_of_a_redo_that_format_3_stored(table, monkeypatch):
    table.do("challenge", actor=table.ann, target=table.bob)
    table.do("undo")
    with monkeypatch.context() as format_3:
        format_3.setattr(Game, "_former_id", lambda *_: "")
        format_3.setattr(Occasion, "sender", None)
        redo = table.do("redo")
    table.answer(table.bob, dice=[6])
    table.do("correct", entry=redo.entry.id, values={"stakes": [3]})
    assert table.points(table.bob) == 10 + 3 * 6


def test_an_edit_moved_earlier_is_not_overwritten_by_the_one_that_it_mended(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    table.edit(table.ann, name="Anne", notes="Limps.")
    edit = table.edit(table.ann, name="Anna")
    table.do("correct", entry=wrong.entry.id, backdate=edit.entry.id)
    assert (table.ledger.get(table.ann).name, table.ledger.get(table.ann).notes) == ("Anna", "Limps.")


def test_nor_is_a_house_rule_but_by_a_later_edit(table):
    wrong = table.do("gain", actor=table.ann, dice=[4])
    table.do("set_house", values={"out_at": 1})
    edit = table.do("set_house", values={"out_at": 2})
    moved = table.do("correct", entry=wrong.entry.id, backdate=edit.entry.id)
    assert table.game.house.out_at == 2
    table.do("set_house", values={"out_at": 3})
    table.do("correct", entry=moved.sequels[1].entry.id, faces=[1])
    assert table.game.house.out_at == 3
