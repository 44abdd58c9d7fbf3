"""A campaign under test, and the random games that several properties look at."""

from dataclasses import dataclass
from functools import cache
from random import Random

from paravent.dice.faces import RandomFaces
from paravent.engine.game import Game, Occasion
from paravent.engine.journal import Record
from paravent.engine.ledger import MemoryLedger
from paravent.engine.play import prepare
from paravent.engine.seats import ANONYMOUS
from paravent.engine.views import Viewpoint
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.text.message import Refusal
from tests.properties.player import Move, RandomPlayer, seats_of

GAMES = 16
MOVES = 200


class CountedFaces(RandomFaces):
    drawn = 0

    def draw(self, purpose, die, count):
        self.drawn += count
        return super().draw(purpose, die, count)


@dataclass(frozen=True)
class Turn:
    """A move and what came of it. Its label seeds its dice and its ids, so that it can be played again elsewhere."""

    label: str
    move: Move
    occasion: Occasion
    outcome: Record | Refusal
    drawn: int

    @property
    def record(self):
        return self.outcome if isinstance(self.outcome, Record) else None

    def __repr__(self):
        return f"{self.label}: {self.move.seat.name} sends {self.move.do} {self.move.fields}"


def attempt(system, ledger, move, label):
    faces = CountedFaces(Random(label))
    occasion = Occasion(move.seat, seed=label, number=ledger.last_number() + 1, wall=Random(label).randrange(10**9))
    try:
        outcome = prepare(system, ledger, move.action(system), faces, occasion)
    except Refusal as refusal:
        outcome = refusal
    except Exception as error:
        error.add_note(f"{label}: {move.do}")
        raise
    return Turn(label, move, occasion, outcome, faces.drawn)


def send(system, ledger, move, label):
    turn = attempt(system, ledger, move, label)
    if turn.record:
        ledger.append(turn.record)
    return turn


def start(declared, ledger):
    play(read_text(declared.scenario), ledger, RandomFaces(Random(0)))
    return ledger


@cache
def _start(declared):
    return start(declared, MemoryLedger())


def fresh(declared):
    return copy(_start(declared))


def copy(ledger):
    return MemoryLedger(ledger.entities.values(), ledger.records)


def reader(system, ledger):
    return Game(system, ledger, Occasion())


def readers(declared):
    """Every seat, and whoever follows a permanent link."""
    return [*seats_of(_start(declared)), ANONYMOUS]


def player_for(declared, seed, **options):
    return RandomPlayer(declared, seats_of(_start(declared)), Random(seed), **options)


def views(system, ledger, seat):
    viewpoint = Viewpoint(system, ledger, seat)
    return [view for kind in system.entities.values() for view in viewpoint.find(kind)]


@cache
def games(declared):
    def game(seed):
        ledger, player = fresh(declared), player_for(declared, seed)
        return [send(declared.system, ledger, player.move(ledger), f"game {seed} move {n}") for n in range(MOVES)]

    return [game(seed) for seed in range(GAMES)]


def replayed(declared, turns):
    """Each turn, with the ledger as it stood before. It is one ledger, which moves on: copy it to keep it."""
    ledger = fresh(declared)
    for turn in turns:
        yield ledger, turn
        if turn.record:
            ledger.append(turn.record)


def all_turns(declared):
    for turns in games(declared):
        yield from replayed(declared, turns)


def after(ledger, record):
    later = copy(ledger)
    later.append(record)
    return later
