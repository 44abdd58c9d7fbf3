"""A campaign under test, and the random games that several properties look at."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count, repeat, takewhile
from random import Random

from paravent.dice.faces import RandomFaces
from paravent.engine.model.entities import name_key
from paravent.engine.model.seats import ANONYMOUS, Seat
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.journal import Record
from paravent.engine.play.ledger import MemoryLedger
from paravent.engine.play.runner import due_timer, prepare, unsent
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.story.handouts.files import AddFile, RetitleFile
from paravent.story.map_pictures.keeping import AddMapPicture
from paravent.story.portraits.choosing import SetPortrait
from paravent.text.message import Refusal
from tests.properties.player import GM, Move, RandomPlayer, seats_of

TIMER = Move(GM, "run_clock", {})  # nobody sends it: the wall clock has reached a timer
_PAUSES = (0, 0, 1, 5, 20, 30, 61, 900, 3_600)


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


def wall_times(system, seed):
    """The time of each move. Only a live-action game needs it to run forward."""
    random = Random(seed)
    return accumulate((random.choice(_PAUSES) for _ in count()), initial=10**9) if system.live_action else repeat(0)


def attempt(system, ledger, move, label, wall=0):
    faces = CountedFaces(Random(label))
    wall = wall or Random(label).randrange(10**9)
    occasion = Occasion(move.seat, seed=label, number=ledger.last_number() + 1, wall=wall)
    try:
        if move is TIMER:
            outcome = due_timer(system, ledger, faces, occasion)
        else:
            outcome = prepare(system, ledger, move.action(system), faces, occasion)
    except Refusal as refusal:
        outcome = refusal
    except Exception as error:
        error.add_note(f"{label}: {move.do}")
        raise
    return Turn(label, move, occasion, outcome, faces.drawn)


def send(system, ledger, move, label, wall=0):
    turn = attempt(system, ledger, move, label, wall)
    if turn.record:
        ledger.append(turn.record)
    return turn


def catch_up(system, ledger, label, wall):
    """As the store does before each action."""
    turns = (send(system, ledger, TIMER, f"{label} timer {n}", wall) for n in count())
    return list(takewhile(lambda turn: turn.record, turns))


def uploaded(title):
    """The id of one of a declaration's `uploads`."""
    return Occasion(seed=title).derive_id("attachment", 1)


def upload(system, ledger, sender, title):
    """As the store does it, since no scenario can."""
    seat = GM if sender == GM.name else Seat(sender, id=sender)
    added = AddFile(digest=title, file_name=f"IMG {title}", media="picture", size=1)
    for seed, action in ((title, added), (f"{title} titled", RetitleFile(file=uploaded(title), caption=title))):
        ledger.append(unsent(system, ledger, action, RandomFaces(), Occasion(seat, seed=seed)))


def start(declared, ledger):
    for sender, title in declared.uploads:
        upload(declared.system, ledger, sender, title)
    play(read_text(declared.scenario), ledger, RandomFaces(Random(0)))
    for name in declared.portraits:
        (character,) = ledger.find("character", name_key(name))
        chosen = SetPortrait(subject=character.id, digest=name, size=1)
        ledger.append(unsent(declared.system, ledger, chosen, RandomFaces(), Occasion(GM, seed=f"portrait of {name}")))
    if declared.story_with:
        kept = AddMapPicture(file_name="Crypte", digest="", width=64, height=64, size=1, grid=(2, 2, 0, 0, 64, 64))
        ledger.append(unsent(declared.system, ledger, kept, RandomFaces(), Occasion(GM, seed="picture of a map")))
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
    return [view.shown for kind in system.entities.values() for view in viewpoint.all_shown(kind)]


@cache
def games(declared):
    unplayed = set(declared.playable)

    def game(seed):
        ledger, player = fresh(declared), player_for(declared, seed, unplayed=unplayed)
        for n, wall in zip(range(declared.moves), wall_times(declared.system, seed), strict=False):
            yield from catch_up(declared.system, ledger, f"game {seed} move {n}", wall)
            move = player.move(ledger)
            turn = send(declared.system, ledger, move, f"game {seed} move {n}", wall)
            if turn.record and (not move.seat.is_gm or declared.system.commands[move.do].by is By.GM):
                unplayed.discard(move.do)
            yield turn

    # A few more are played while some command has yet to come up.
    seeds = takewhile(lambda seed: seed < declared.games or (unplayed and seed < 2 * declared.games), count())
    return [list(game(seed)) for seed in seeds]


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


def sent_turns(declared):
    """Those that a person sent."""
    return ((ledger, turn) for ledger, turn in all_turns(declared) if turn.move is not TIMER)


def after(ledger, record):
    later = copy(ledger)
    later.append(record)
    return later
