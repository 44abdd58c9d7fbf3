"""Foretells a whole fight or chase: exactly if that fits the budget, or else by playing it many times."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from paravent.dice.chance import Dice
from paravent.dice.distribution import Budget, OverBudget
from paravent.engine.actions import Action
from paravent.engine.authority import authorise
from paravent.engine.encounters import Encounter, Tactics
from paravent.engine.game import Game, Occasion
from paravent.engine.ledger import Ledger
from paravent.engine.play import run_to_the_end
from paravent.engine.seats import Id
from paravent.engine.sketches import NO_FIGHT, Losses, Sketch, State
from paravent.engine.system import System
from paravent.odds.branching import paths
from paravent.odds.drawing import Drawing
from paravent.odds.outlook import SAMPLES, Method, Opening, Outlook, Tally
from paravent.odds.playouts import play_move, play_out, sketch_out
from paravent.odds.solving import solve
from paravent.odds.worlds import Changes, World, merged
from paravent.text.message import Refusal

# Later than any entry, so that what is made in play has the newest ranks and fresh ids.
FORESIGHT = Occasion(seed="foresight", number=1 << 30, at_once=True, counting=True, skip_narrative=True)

# Budgets count work and not seconds, so that the same question always gets the same answer.
_OPENING_PATHS = 600  # through the real rules, until a sketch can take over
_OPENING_MOVES = 4
_INITIATIVE_PATHS = 12_000
_SKETCH_STEPS = 2_000_000
_STEPS_PER_MOVE = 150  # a real move costs as much as so many steps of a sketch
_REAL_MOVES = 12_000
_MOST_DUELS = 60  # each is solved apart, whereas the matrix takes all openings at once
_REPORTS = 40
_TRIES = 20

Worlds = list[tuple[Changes, float]]
Ending = tuple[str, int, Losses, int]


@dataclass(frozen=True)
class Question:
    system: System
    ledger: Ledger
    kind: type[Encounter]
    subject: Id | Action  # what is under way, or the action that would start it
    tactics: Tactics
    # The ways in which things may stand, over the ledger; where they are too many to list, a way to draw one.
    worlds: Worlds | Callable[[Drawing], Changes]
    newcomers: tuple[Id, ...] = ()  # who join at once
    effort: int = 1  # multiplies the budgets for simulating

    def game(self, changes: Changes, dice: Dice | None = None) -> Game[Any]:
        game: Game[Any] = Game(self.system, self.ledger, FORESIGHT, dice)
        game.changes.update(changes)
        return game

    def begin(self, changes: Changes, dice: Dice) -> tuple[Game[Any], Encounter]:
        game, subject = self.game(changes, dice), self.subject
        if isinstance(subject, Action):
            authorise(game, subject)
            run_to_the_end(game, subject)
            subject = game.find(self.kind.kind)[-1].id
        for newcomer in self.newcomers:
            run_to_the_end(game, self.kind(game, subject, self.tactics).reinforcement(game, newcomer))
        return game, self.kind(game, subject, self.tactics)

    def draw(self, dice: Drawing) -> Changes:
        changes: Changes = self.worlds(dice) if callable(self.worlds) else dice.pick(tuple(self.worlds))
        return changes

    def example(self) -> Encounter:
        """Raises the refusal of a fight that can hardly ever start."""
        for seed in range(_TRIES):
            with suppress(Refusal):
                return self.begin(self.draw(Drawing(seed)), Drawing())[1]
        return self.begin(self.draw(Drawing()), Drawing())[1]

    def can_begin(self, changes: Changes) -> bool:
        try:
            self.begin(changes, Drawing())
        except Refusal:
            return False
        return True


class _Start(NamedTuple):
    """Where a sketch takes over; with none, it is already over."""

    sketch: Sketch | None
    state: State
    round: int
    losses: Losses
    reorders: bool = False


def outlooks(question: Question) -> Iterator[Outlook]:
    """Better and better estimates, the last of which is the answer."""
    encounter = question.example()
    cast = [each.name for each in encounter.cast]

    def told(tally: Tally, method: Method, samples: int = 0) -> Outlook:
        return tally.outlook(cast, encounter.tolls, method, samples)

    starts = _starts(question)
    if starts is None:
        method: Method = "model" if _soon_sketched(question) else "rules"
        yield from _simulate(partial(_real_game, question, method), _REAL_MOVES * question.effort, method, told)
        return
    try:
        exact = _exactly(starts)
    except OverBudget:
        yield from _simulate(partial(_sketched_game, tuple(starts)), _SKETCH_STEPS * question.effort, "model", told)
    else:
        yield told(exact, "exact")


def _starts(question: Question) -> list[tuple[_Start, float]] | None:
    if callable(question.worlds):
        return None
    worlds, refused = question.worlds, []
    if len(worlds) > 1:  # in some, what came before has left nobody to fight
        worlds = [pair for pair in worlds if question.can_begin(pair[0])]
        missing = sum(chance for _, chance in question.worlds) - sum(chance for _, chance in worlds)
        refused = [(_Start(None, NO_FIGHT, 0, ()), missing)]
    with suppress(OverBudget):
        return _counted_starts(question, worlds) + refused
    if not isinstance(question.subject, Action) or question.newcomers or len(worlds) > _OPENING_PATHS:
        return None
    starts = [(_start_of(*question.begin(changes, Drawing()), 1), chance) for changes, chance in worlds]
    able = [(s._replace(reorders=True), p) for s, p in starts if s and s.sketch and s.sketch.rolls_initiative]
    return able + refused if len(able) == len(starts) else None


def _counted_starts(question: Question, worlds: Worlds) -> list[tuple[_Start, float]]:
    """A sketch may decline what lasts only a moment, so the real rules play the first moves if need be."""
    budget = Budget(_OPENING_PATHS * min(len(worlds), 10))
    begun = [(pair, p * q) for changes, p in worlds for pair, q in paths(partial(question.begin, changes), budget)]
    starts: list[tuple[_Start, float]] = []
    alike: dict[tuple[Id, int], list[tuple[World, float]]] = defaultdict(list)
    for (game, encounter), chance in begun:
        alike[encounter.id, encounter.round(game)].append((World(game.changes), chance))
    for (id, first_round), declined in alike.items():
        encounter = question.kind(question.game(declined[0][0].changes), id, question.tactics)
        for moves in range(_OPENING_MOVES + 1):
            tried = [(w, p, _start_of(question.game(w.changes), encounter, first_round)) for w, p in merged(declined)]
            starts += [(start, p) for _, p, start in tried if start]
            declined = [(world, p) for world, p, start in tried if not start]
            if declined and moves == _OPENING_MOVES:
                raise OverBudget
            declined = [
                (after, p * q)
                for world, p in declined
                for after, q in paths(partial(_after_a_move, question, encounter, world), budget)
            ]
    return starts


def _after_a_move(question: Question, encounter: Encounter, world: World, dice: Dice) -> World:
    game = question.game(world.changes, dice)
    play_move(game, encounter)
    return World(game.changes)


def _start_of(game: Game[Any], encounter: Encounter, first_round: int) -> _Start | None:
    round, losses = encounter.round(game) - first_round + 1, encounter.losses(game)
    if winner := encounter.winner(game):
        return _Start(None, winner, round, losses)
    sketched = None if encounter.awaited(game) else encounter.sketch(game)
    return _Start(*sketched, round, losses) if sketched else None


def _exactly(starts: list[tuple[_Start, float]]) -> Tally:
    tally, budget = Tally(), Budget(max(start.sketch.exact_paths if start.sketch else 0 for start, _ in starts))
    openings: dict[Sketch, dict[tuple[State, int], float]] = defaultdict(lambda: defaultdict(float))
    for start, chance in starts:
        tally.lose(start.losses, chance)
        if start.sketch is None:
            tally.end(start.state, start.round, chance)
            continue
        states = [(start.state, 1.0)]
        if start.reorders:
            states = list(paths(partial(start.sketch.reordered, state=start.state), Budget(_INITIATIVE_PATHS)))
        for state, p in states:
            openings[start.sketch][state, start.round] += chance * p
    for sketch, its in openings.items():
        _solve(sketch, [Opening(state, chance, round) for (state, round), chance in its.items()], tally, budget)
    return tally


def _solve(sketch: Sketch, openings: list[Opening], tally: Tally, budget: Budget) -> None:
    """By the quickest solver that fits. Those that need NumPy are loaded late, since it takes a while."""
    duels = [(duel, opening) for opening in openings if (duel := sketch.duel(opening.state))]
    if len(duels) == len(openings) <= _MOST_DUELS:
        from paravent.odds.duels import solve_duel

        for duel, opening in duels:
            solve_duel(duel, opening, tally, budget)
        return
    fights = [sketch.attrition(opening.state) for opening in openings]
    if fights[0] and all(fights):
        from paravent.odds.attrition import solve_attrition

        # One that lets nobody rest would leave the stunned of another opening stunned for ever.
        solve_attrition(next((each for each in fights if each and each.rest), fights[0]), openings, tally, budget)
    else:
        solve(sketch, openings, tally, budget)


def _sketched_game(starts: tuple[tuple[_Start, float], ...], dice: Drawing) -> Ending:
    sketch, state, round, lost, reorders = dice.pick(starts)
    if sketch is None:
        return state, round, lost, 1
    winner, round, losses, steps = sketch_out(dice, sketch, sketch.reordered(dice, state) if reorders else state, round)
    return winner, round, lost + losses, steps


def _soon_sketched(question: Question) -> bool:
    """Its beginnings are too many to list, but a sketch can take over from there."""
    with suppress(Refusal):
        start = _start_of(*question.begin(question.draw(Drawing()), Drawing()), 1)
        return bool(start and start.sketch)
    return False


def _real_game(question: Question, method: Method, dice: Drawing) -> Ending:
    changes = question.draw(dice)
    drawing = len(changes) // 4 if callable(question.worlds) else 0  # about as much work as so many moves
    try:
        game, encounter = question.begin(changes, dice)
    except Refusal:
        return NO_FIGHT, 0, (), 1 + drawing
    if method == "model" and (start := _start_of(game, encounter, encounter.round(game))):
        winner, rounds, losses, steps = _sketched_game(((start, 1.0),), dice)
        return winner, rounds, losses, len(encounter.cast) + steps // _STEPS_PER_MOVE + drawing
    winner, rounds, losses, moves = play_out(game, encounter, encounter.round(game))
    return winner, rounds, losses, 1 + moves + drawing


def _simulate(
    play: Callable[[Drawing], Ending], most_work: int, method: Method, told: Callable[[Tally, Method, int], Outlook]
) -> Iterator[Outlook]:
    tally, dice, work, reported = Tally(), Drawing(), 0, 0
    for samples in range(1, SAMPLES + 1):
        winner, rounds, losses, steps = play(dice)
        tally.end(winner, rounds)
        tally.lose(losses)
        work += steps
        progress = max(samples / SAMPLES, work / most_work)
        if progress >= 1:
            yield told(tally, method, samples)
            return
        if int(progress * _REPORTS) > reported:
            reported = int(progress * _REPORTS)
            yield replace(told(tally, method, samples), progress=progress)
