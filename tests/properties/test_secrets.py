"""Two campaigns that differ only in a secret give an outsider the same responses."""

from dataclasses import replace
from random import Random

from paravent.dice.faces import RandomFaces
from paravent.engine.model.entities import name_key
from paravent.engine.play.game import Occasion
from paravent.engine.play.journal import Record
from paravent.engine.secrets.viewpoint import Viewpoint, lines_for
from paravent.odds.preview import preview
from paravent.scenario import playing
from paravent.scenario.reading import read_text
from paravent.text.message import Refusal
from tests.properties.offers import all_that_is_offered
from tests.properties.table import after, attempt, catch_up, fresh, player_for, reader, readers, views, wall_times

MOVES = 70
PREVIEWS = 6
_ON_THE_JOURNAL = ("undo", "redo", "correct")
_ABOUT_THE_SECRET = ("house.row-in-use", "sheet.name-taken", "sheet.unchanged")


def twin(declared, steps):
    ledger = fresh(declared)
    for number, step in enumerate(read_text(f'system = "{declared.id}"\nstep = [{steps}]').steps):
        occasion = Occasion(seed=f"secret {number}")
        held = replace(step, directions=step.directions.model_copy(update={"hold": True}))
        record = playing.attempt(declared.system, ledger, held, occasion, RandomFaces(Random(number)))
        assert isinstance(record, Record), record
        ledger.append(record)
    return ledger


def post(seat, record):
    """None for an entry that does not wake this seat."""
    if record is None or not seat.reads(tuple(record.entry.audience)):
        return None
    entry = record.entry
    return entry.id, entry.at, entry.author, lines_for(seat, entry)


def response(turn):
    refusal = turn.outcome
    return "done" if turn.record else (refusal.message, refusal.rule, refusal.field)


def odds(system, ledger, move):
    try:
        return preview(Viewpoint(system, ledger, move.seat), move.action(system))
    except Refusal as refusal:
        return refusal.message


def same(pair):
    one, other = pair
    assert one == other


def outsiders_of(declared, secret):
    seats = readers(declared)
    return [seat for seat in seats if (seat.name in secret.outsiders if secret.outsiders else not seat.is_gm)]


def test_a_secret_changes_nothing_that_an_outsider_receives(declared, secret):
    outsiders, kept = outsiders_of(declared, secret), 0
    for seed in range(declared.twins):
        twins = [twin(declared, secret.one), twin(declared, secret.other)]
        assert twins[0].entities != twins[1].entities
        for seat in outsiders:
            same([list(filter(None, (post(seat, record) for record in ledger.records))) for ledger in twins])
        kept += play_twins(declared, secret, twins, outsiders, f"{secret.name} {seed}")
    assert kept > declared.twins * MOVES / 3


def play_twins(declared, secret, twins, outsiders, seed, moves=MOVES):
    """Returns how many moves went through."""
    system, kept, previews = declared.system, 0, 0
    about = [sheet.id for kind in system.sheets for sheet in twins[0].find(kind, name_key(secret.about))]
    player = player_for(declared, seed, careless=0.3, favourite="".join(about) or secret.about)
    for number, wall in zip(range(moves), wall_times(system, seed), strict=False):
        fired = [catch_up(system, ledger, f"{seed} move {number}", wall) for ledger in twins]
        for seat in outsiders:
            same([list(filter(None, (post(seat, turn.record) for turn in timers))) for timers in fired])
        move = player.move(twins[0])
        turns = [attempt(system, ledger, move, f"{seed} move {number}", wall) for ledger in twins]
        try:
            if move.seat in outsiders:
                same(map(response, turns))
                if (not turns[0].drawn or previews < PREVIEWS) and move.do not in _ON_THE_JOURNAL:
                    previews += bool(turns[0].drawn)
                    same(odds(system, ledger, move) for ledger in twins)
                    same(all_that_is_offered(declared, ledger, turns[0]) for ledger in twins)
            knowing = move.seat not in outsiders and is_chosen_knowingly(secret, turns)
            if knowing or shows(system, secret, twins, turns):
                continue
            for ledger, turn in zip(twins, turns, strict=True):
                if turn.record:
                    ledger.append(turn.record)
            kept += bool(turns[0].record)
            for seat in outsiders:
                same(post(seat, turn.record) for turn in turns)
                same(views(system, ledger, seat) for ledger in twins)
        except AssertionError as error:
            error.add_note(repr(turns[0]))
            raise
    return kept


def shows(system, secret, twins, turns):
    played = [(after(ledger, turn.record), turn) for ledger, turn in zip(twins, turns, strict=True) if turn.record]
    return any(secret.shows(reader(system, ledger), turn.move.action(system), turn.record) for ledger, turn in played)


def is_chosen_knowingly(secret, turns):
    """The game master's own journal differs, and with it what "undo" names; so does what they may ask for."""
    if turns[0].move.do in _ON_THE_JOURNAL:
        one, other = (turn.record and (turn.record.entry.undoes, turn.record.entry.redoes) for turn in turns)
        return one != other
    return any(not turn.record and turn.outcome.message.key in (*_ABOUT_THE_SECRET, *secret.hinders) for turn in turns)
