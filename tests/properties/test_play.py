"""What holds of every move in random games."""

import pickle

from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import describe
from paravent.engine.play.actions import Question
from paravent.engine.play.fights import Fight
from paravent.engine.play.prompts import FollowUp, Prompt
from paravent.engine.play.runner import refusal_of
from paravent.engine.play.timers import Timer
from paravent.engine.secrets.viewpoint import lines_for
from paravent.text.message import Message, Refusal
from tests.properties.player import GM, Move
from tests.properties.table import TIMER, after, all_turns, attempt, games, reader, readers, replayed, sent_turns, views
from tests.properties.wording import faults_in


def test_random_play_reaches_every_command_from_the_seats_that_may_send_it(declared):
    done = [turn.move for _, turn in sent_turns(declared) if turn.record]
    assert {move.do for move in done} == declared.playable
    open_to_players = {do for do, kind in declared.commands.items() if kind.by.name != "GM"}
    assert {move.do for move in done if not move.seat.is_gm} == open_to_players


def test_random_play_answers_every_question(declared):
    answers = ((ledger, turn) for ledger, turn in all_turns(declared) if turn.record and turn.move.do == "answer")
    answered = {ledger.get(turn.move.fields["prompt"]).question.do for ledger, turn in answers}
    kinds = filter(declared.covers, declared.system.actions.values())
    questions = {kind.do for kind in kinds if issubclass(kind, Question)}
    # Every tabletop game has this one, whether or not a player's action takes time in it.
    assert answered - {"let_time_pass"} == questions - {"let_time_pass"}


def test_play_never_gets_stuck(declared):
    for before, turn in all_turns(declared):
        if turn.record:
            try:
                check_can_go_on(declared, after(before, turn.record))
            except AssertionError as error:
                error.add_note(f"after {turn}")
                raise


def check_can_go_on(declared, ledger):
    game = reader(declared.system, ledger)
    assert not game.find(Timer, "parked")
    fights = game.find(Fight, "running")
    for fight in fights:
        assert [game.get(Sheet, id).id for id in fight.order] == list(dict.fromkeys(fight.order))
        # A fight of ships may be between turns, and has invariants of its own.
        assert fight.turn in fight.order or not any(isinstance(each, Character) for each in fight.fighters(game))
    for timer in game.find(Timer):
        assert timer.clock == "clock" or any(timer.clock == f.id and timer.turn in ("", *f.order) for f in fights)
    for follow_up in game.find(FollowUp):
        assert all(game.lookup(Prompt, id) for id in follow_up.after)
    running = [*fights, *(each for kind in declared.held_up for each in game.find(kind, "running"))]
    for prompt in game.find(Prompt):
        assert prompt.question.applies(game)
        assert not prompt.blocks or prompt.blocks in [each.id for each in running]
        if prompt.blocks and prompt.question.has_default:
            assert attempt(declared.system, ledger, Move(GM, "answer", {"prompt": prompt.id}), "default").record
    declared.invariants(game)


def test_a_refusal_comes_before_the_first_die_and_changes_nothing(declared):
    reasons = set()
    for ledger, turn in all_turns(declared):
        if isinstance(turn.outcome, Refusal):
            reasons.add(turn.outcome.message.key)
            assert not turn.drawn, turn
            # A frozen entity may still hold a dictionary.
            before = pickle.dumps((ledger.entities, ledger.last_number()))
            attempt(declared.system, ledger, turn.move, turn.label, turn.occasion.wall)
            assert pickle.loads(before) == (ledger.entities, ledger.last_number()), turn
    assert len(reasons) > 15


def test_an_action_that_is_played_was_known_to_be_allowed(declared):
    for ledger, turn in replayed(declared, games(declared)[0]):
        if turn.record and turn.move is not TIMER:
            assert refusal_of(declared.system, ledger, turn.move.action(declared.system), turn.occasion) is None, turn


def test_a_seat_whose_views_change_reads_a_line(declared):
    """Live updates go to the readers of an entry, and to nobody else."""
    silent = []
    for before, turn in all_turns(declared):
        entries = [record.entry for record in turn.record.with_sequels()] if turn.record else []
        later = entries and after(before, turn.record)
        for seat in readers(declared) if entries else ():
            assert all(bool(lines_for(seat, entry)) == seat.reads(tuple(entry.audience)) for entry in entries)
            if not (any(lines_for(seat, entry) for entry in entries) or is_upkeep(declared, seat, turn)):
                old, new = (views(declared.system, ledger, seat) for ledger in (before, later))
                silent += [f"{turn}, unknown to {seat.name or 'the public'}"] if old != new else []
    assert not silent


def is_upkeep(declared, seat, turn):
    """House rules that are secret change in silence, and the wall clock's own bookkeeping is news to nobody."""
    kinds = {change.entity.kind for change in turn.record.changes}
    if turn.move is TIMER:
        return kinds <= {"clock", "timer"}
    return kinds == {"house"} and not seat.reads(declared.system.house.audience)


def test_everything_said_is_worded_in_each_language(declared):
    said = []
    for ledger, turn in all_turns(declared):
        if turn.record:
            said += [form.message for line in turn.record.entry.lines for form in line.forms]
            said += [throw.purpose for throw in turn.record.entry.throws]
            game = reader(declared.system, after(ledger, turn.record))
            said += [change.after.view(GM, game) for change in turn.record.changes if change.after]
        else:
            said.append(turn.outcome.message)
    assert not faults_in(declared.system, said)


def test_every_rule_cited_is_in_the_reference(declared):
    cited = set()
    for _, turn in all_turns(declared):
        cited.update(turn.record.entry.rules if turn.record else [turn.outcome.rule])
    assert cited - {""} <= {rule.id for rule in declared.system.rules}


def test_every_form_is_worded_in_each_language(declared):
    system = declared.system
    questions = [kind for kind in system.actions.values() if issubclass(kind, Question)]
    forms = [*system.commands.values(), *system.sheets.values(), *system.house.tables().values(), system.house]
    words = [kind.title() for kind in (*system.commands.values(), *questions)]
    words += [kind.label(name) for kind in forms for name in describe(kind)]
    words += [kind.label(name) for kind in questions for name in kind.replies()]
    assert [each for each in words if not isinstance(each, Message)] == []
    assert not faults_in(system, words)
