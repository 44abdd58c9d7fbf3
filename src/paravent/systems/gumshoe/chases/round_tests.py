"""The two tests of a chase's round, and how they move the lead."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.fights import Fight
from paravent.engine.play.game import implements, part_of, rule
from paravent.systems.gumshoe.chases.crashes import move_lead
from paravent.systems.gumshoe.chases.lead import (
    BASE_DIFFICULTY,
    Chase,
    PlayedRound,
    RoundTest,
    chase_pool,
    chases_with,
    pay_in_chase,
)
from paravent.systems.gumshoe.core.conditions import lift, shorten, state_of
from paravent.systems.gumshoe.core.make_test import Result, Test, Thrown, make_test, stated, term
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Term


@implements("gumshoe.chase-terrain")
def bonuses(chase: Chase, actor: Character) -> tuple[Term, ...]:
    """To each test that a side makes of its chase ability: a round's, a ram's or a sudden escape's."""
    own, other = chase.side(actor.id), chase.side(chase.rival(actor.id))
    faster = 0 if chase.swerving else max(own.speed - other.speed, 0)
    edge = {
        "normal": term(min(faster, 1), "speed", "chase-terrain"),
        "open": term(faster, "speed", "chase-terrain"),
        "cramped": term(max(own.manoeuvre - other.manoeuvre, 0), "manoeuvre", "chase-terrain"),
    }[chase.terrain]
    return edge, term(1 if actor.rating(chase.ability_of(actor.id)) >= 10 else 0, "mastery", "chase-terrain")


def driver_hardship(chase: Chase, id: Id) -> Term:
    return term(1 if chase.side(id).npc_driving else 0, "npc-driver", "take-the-wheel")


def chase_test(game: Game, chase: Chase, id: Id) -> Test:
    return Test(
        actor=id,
        ability=chase.ability_of(id),
        difficulty=chase.difficulty,
        rule="gumshoe.chase-round",
        aim="chase",
        bonuses=bonuses(chase, game.get(Character, id)),
        hardships=(*chase.side(id).hardships, driver_hardship(chase, id)),
        against=chase.rival(id),
    )


@rule("gumshoe.chase-round")
def play_round(game: Game, chase: Chase, spends: dict[Id, int], thrown: dict[Id, Thrown | None]) -> None:
    results = {}
    for id in (chase.runner, chase.pursuer)[:: 1 if chase.first == "runner" else -1]:
        spend = min(spends[id], chase_pool(game, chase, id))
        pay_in_chase(game, chase, id, spend)
        results[id] = make_test(game, chase_test(game, chase, id), spend, prepaid=True, thrown=thrown[id])
    runner, pursuer = results[chase.runner], results[chase.pursuer]
    moved = move_lead(game, chase.id, lead_change(runner, pursuer))
    _close_round(game, moved, runner, pursuer)
    tests = tuple(RoundTest(who=id, die=result.die, passed=result.passed) for id, result in results.items())
    played = PlayedRound(number=chase.round, tests=tests, old_lead=chase.lead, new_lead=moved.lead)
    game.update(moved, last_round=played)
    for id in (*chase.party("runner"), *chase.party("pursuer")):
        if not Fight.of(game, id):
            lift(game, id, "surprised")
            _wear_off_feint(game, chase, id)
            _wear_off_shield(game, chase, id)


def _wear_off_feint(game: Game, chase: Chase, id: Id) -> None:
    """A chase moves no clock, so the rounds of the one in which it was made count in its place."""
    feint = state_of(game, id, "feinted")
    if feint and chase.leader(feint.other) in (chase.runner, chase.pursuer):
        shorten(game, id, "feinted", game.house.round_seconds)


def _wear_off_shield(game: Game, chase: Chase, id: Id) -> None:
    """Likewise. For someone in the middle of two chases, only the first counts."""
    shield = state_of(game, id, "shielded")
    if shield and next(iter(chases_with(game, id)), chase).id == chase.id:
        shorten(game, id, "shielded", game.house.round_seconds)
        shorten(game, shield.other, "held", game.house.round_seconds)


def lead_change(runner: Result, pursuer: Result) -> int:
    if runner.passed != pursuer.passed:
        return 2 if runner.passed else -2
    return 1 if runner.margin >= pursuer.margin else -1


def next_difficulty(difficulty: int, runner: Result) -> int:
    """A raised difficulty drops back whenever the runner fails."""
    return difficulty - 1 if difficulty > BASE_DIFFICULTY and not runner.passed else difficulty


@part_of("gumshoe.raise")
def _close_round(game: Game, chase: Chase, runner: Result, pursuer: Result) -> None:
    faced = chase_test(game, chase, chase.runner)
    difficulty = chase.difficulty if chase.outcome else next_difficulty(chase.difficulty, runner)
    if difficulty != chase.difficulty:
        game.say(PUBLIC, "gumshoe.line.difficulty", new=difficulty)
    game.update(
        chase,
        round=chase.round + 1,
        difficulty=difficulty,
        sides={role: side.changed({"hardships": (), "investigated": False}) for role, side in chase.sides.items()},
        raised=False,
        swerving=False,
        may_lower=runner.passed and not pursuer.passed,
        passed_at=stated(faced) if runner.passed else None,
    )
