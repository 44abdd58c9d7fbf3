"""What a scene remembers of a failed test, and what trying it again takes."""

from collections.abc import Callable, Iterable

from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of, rule
from paravent.systems.gumshoe.core.assets import usable_assets
from paravent.systems.gumshoe.core.make_test import Result, Test, make_test, stated, surcharge
from paravent.systems.gumshoe.core.pools import available, title
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, Failure, pool_readers
from paravent.text.matching import fold
from paravent.text.message import Refusal

_REMEMBERED = 20  # earlier failures, for a table that never ends its scenes


def _task(test: Test) -> str:
    """What tells one attempt from another: its purpose and its opponent. Empty where no purpose is stated."""
    return f"{fold(str(test.purpose))} {test.against}" if test.purpose else ""


def _is_task(task: str, test: Test) -> bool:
    """Opponents tell two attempts apart only if both name one: leaving the opponent out makes no new task."""
    purpose, _, against = task.rpartition(" ")
    same_opponent = against == test.against or not (against and test.against)
    return same_opponent and fold(purpose) == fold(str(test.purpose))


def _retried(actor: Character, test: Test, *, declared: bool) -> Failure | None:
    """The failure of the same task; or else, for a retry declared in other words, the ability's latest test."""
    for failure in reversed(actor.failures):
        if test.purpose and failure.ability == test.ability and _is_task(failure.task, test):
            return failure
    return actor.latest_failure(test.ability) if declared else None


def _keep(game: Game, actor: Character, failures: list[Failure]) -> None:
    forgotten = [each for each in failures if not each.latest][:-_REMEMBERED]
    game.update(actor, failures=tuple(each for each in failures if each not in forgotten))


def remember(game: Game, test: Test, spend: int, *, passed: bool, retry: bool, under_heat: bool) -> None:
    """A failure with a stated purpose is kept until that task is done. One without lasts until the next test."""
    actor = game.get(Character, test.actor)
    before, latest = _retried(actor, test, declared=retry), actor.latest_failure(test.ability)
    failures = [each for each in actor.failures if each not in (before, latest)]
    if latest and latest.task and latest != before:
        failures.append(latest.changed({"latest": False}))
    if not passed:
        failure = Failure(
            ability=test.ability,
            task=(before and before.task) or _task(test),
            spend=spend,
            difficulty=stated(test),
            hidden=test.hidden,
            under_heat=under_heat,
            latest=True,
        )
        failures.append(failure)
    _keep(game, actor, failures)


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
    before = [each for each in actor.failures if each.ability == test.ability and each.task in tasks]
    if not game.seat.is_gm:
        require_spend(game, spend, max(map(least_spend, before), default=0))
    result = roll(game, test, spend)
    kept = [each for each in actor.failures if each not in before]
    if opposed or not result.passed:
        kept += [Failure(ability=test.ability, task=task, spend=spend) for task in tasks]
    _keep(game, actor, kept)
    return result


def deed_done(game: Game, id: Id, rule: str, on: str) -> None:
    if actor := game.lookup(Character, id):
        _keep(game, actor, [each for each in actor.failures if each.task != f"{rule}:{on}"])


@part_of("gumshoe.retry")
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


@part_of("gumshoe.retry")
def must_give_up(game: Game, actor: Character, test: Test, least: int) -> bool:
    """Says so, if too little is left for a second try."""
    if not least or least + surcharge(game, actor, test.ability) <= available(game, actor, test.ability):
        return False
    if any(least <= asset.pool for asset in usable_assets(game, actor.id, test.ability)):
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
