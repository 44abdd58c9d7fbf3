"""What a scene remembers of a failed test, and what trying it again takes."""

from collections.abc import Callable, Iterable

from paravent.engine.model.seats import Id
from paravent.engine.play.game import rule
from paravent.systems.gumshoe.core.make_test import Result, Test, make_test, stated, surcharge
from paravent.systems.gumshoe.core.pools import available, pool_readers, title
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, Failure
from paravent.text.matching import fold
from paravent.text.message import Refusal

_REMEMBERED = 20  # earlier failures, for a table that never ends its scenes


def _task(test: Test) -> str:
    """What tells one attempt from another: its purpose and its opponent. Empty where no purpose is stated."""
    return f"{fold(str(test.purpose))} {test.against}" if test.purpose else ""


def _latest(actor: Character, ability: str) -> Failure | None:
    if ability not in actor.failed:
        return None
    spend, difficulty = actor.failed[ability]
    return Failure(
        ability=ability,
        task=actor.tasks.get(ability, ""),
        spend=spend,
        difficulty=difficulty,
        hidden=ability not in actor.failed_openly,
        under_heat=ability in actor.failed_under_heat,
    )


def _retried(actor: Character, test: Test, *, declared: bool) -> Failure | None:
    """The failure of the same task; or else, for a retry declared in other words, the ability's latest test."""
    latest, task = _latest(actor, test.ability), _task(test)
    for failure in (latest, *actor.failed_earlier):
        if task and failure and (failure.ability, fold(failure.task)) == (test.ability, fold(task)):
            return failure
    return latest if declared else None


def remember(game: Game, test: Test, spend: int, *, passed: bool, retry: bool, under_heat: bool) -> None:
    """A failure with a stated purpose is kept until that task is done. One without lasts until the next test."""
    actor, ability = game.get(Character, test.actor), test.ability
    before = _retried(actor, test, declared=retry)
    unfinished = (*actor.failed_earlier, _latest(actor, ability))
    earlier = tuple(each for each in unfinished if each and each.task and each != before)[-_REMEMBERED:]
    failed = {key: attempt for key, attempt in actor.failed.items() if key != ability}
    tasks = {key: task for key, task in actor.tasks.items() if key in failed}
    openly, hot = (
        tuple(key for key in keys if key in failed) for keys in (actor.failed_openly, actor.failed_under_heat)
    )
    if not passed:
        failed[ability], tasks[ability] = (spend, stated(test)), (before and before.task) or _task(test)
        openly += () if test.hidden else (ability,)
        hot += (ability,) if under_heat else ()
    game.update(actor, failed=failed, tasks=tasks, failed_openly=openly, failed_under_heat=hot, failed_earlier=earlier)


def try_deed(
    game: Game,
    test: Test,
    spend: int,
    on: Iterable[str] = ("",),
    *,
    roll: Callable[[Game, Test, int], Result] = make_test,
    opposed: bool = False,
) -> Result:
    """A deed with an action of its own is one task for each thing that it is done `on`, unless the GM plays it.

    One that is `opposed` may still come to nothing once passed, so it counts as failed until `deed_done`.
    """
    actor, tasks = game.get(Character, test.actor), [f"{test.rule}:{each}" for each in on]
    before = [each for each in actor.failed_earlier if each.ability == test.ability and each.task in tasks]
    if not game.seat.is_gm:
        require_spend(game, spend, max(map(least_spend, before), default=0))
    result = roll(game, test, spend)
    kept = tuple(each for each in actor.failed_earlier if each not in before)
    if opposed or not result.passed:
        kept += tuple(Failure(ability=test.ability, task=task, spend=spend) for task in tasks)
    game.update(actor, failed_earlier=kept[-_REMEMBERED:])
    return result


def deed_done(game: Game, id: Id, rule: str, on: str) -> None:
    if actor := game.lookup(Character, id):
        game.update(actor, failed_earlier=tuple(each for each in actor.failed_earlier if each.task != f"{rule}:{on}"))


def forget_failures(game: Game, actor: Character) -> None:
    if actor.failed or actor.failed_earlier:
        game.update(actor, failed={}, tasks={}, failed_openly=(), failed_under_heat=(), failed_earlier=())


@rule("gumshoe.retry")
def last_try(game: Game, actor: Character, test: Test, *, declared: bool) -> Failure | None:
    """None for a first try."""
    if failure := _retried(actor, test, declared=declared):
        game.cite(game.rule)
    elif declared:
        raise Refusal("gumshoe.refused.nothing-to-retry")
    return failure


def least_spend(before: Failure | None) -> int:
    return before.spend + 1 if before else 0


@rule("gumshoe.retry")
def require_spend(game: Game, spend: int, least: int) -> None:
    if spend < least:
        raise Refusal("gumshoe.refused.retry-spend", count=least - 1).about("spend")


@rule("gumshoe.retry")
def must_give_up(game: Game, actor: Character, test: Test, least: int) -> bool:
    """Says so, if too little is left for a second try."""
    if not least or least + surcharge(game, actor, test) <= available(game, actor, test.ability):
        return False
    game.say(pool_readers(actor), "gumshoe.line.cannot-retry", who=actor, ability=title(game, test.ability))
    return True


def is_a_players(game: Game) -> bool:
    """Formats 1 to 3 stored no sender, so a replay of theirs goes by the name of its first author."""
    first, redone = None, game.redoes
    while redone and (record := game.ledger.record(redone)):
        first, redone = record.entry, record.entry.redoes
    return not game.seat.is_gm or bool(first and not first.sender and first.author != game.seat.name)


def as_before(before: Failure, test: Test) -> Test:
    """A player cannot restate a difficulty that was hidden from them, so it stands."""
    if not before.hidden:
        return test
    return test.model_copy(update={"difficulty": before.difficulty, "hardships": (), "hidden": True})
