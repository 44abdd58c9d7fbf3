"""What a scene remembers of a failed test, and what trying it again takes."""

from paravent.engine.game import rule
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.pools import available, pool_readers, title
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.testing import Test, stated, surcharge
from paravent.text.matching import fold
from paravent.text.message import Refusal


def _task(test: Test) -> str:
    """What tells one attempt from another: its purpose and its opponent. Empty where no purpose is stated."""
    return f"{fold(str(test.purpose))} {test.against}" if test.purpose else ""


def remember(game: Game, test: Test, spend: int, *, passed: bool) -> None:
    """Of each ability only the latest test is kept, and only if it failed."""
    actor = game.get(Character, test.actor)
    failed = {ability: attempt for ability, attempt in actor.failed.items() if ability != test.ability}
    tasks = {ability: task for ability, task in actor.tasks.items() if ability in failed}
    openly = tuple(ability for ability in actor.failed_openly if ability in failed)
    if not passed:
        failed[test.ability], tasks[test.ability] = (spend, stated(test)), _task(test)
        openly += () if test.hidden else (test.ability,)
    game.update(actor, failed=failed, tasks=tasks, failed_openly=openly)


@rule("gumshoe.retry")
def least_spend(game: Game, actor: Character, test: Test, *, declared: bool) -> int:
    """More than the last time for a second try, and 0 for a first."""
    if not (declared or (_task(test) and _task(test) == actor.tasks.get(test.ability))):
        return 0
    game.cite(game.rule)
    if test.ability not in actor.failed:
        raise Refusal("gumshoe.refused.nothing-to-retry")
    return actor.failed[test.ability][0] + 1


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


def as_before(actor: Character, test: Test) -> Test:
    """A player cannot restate a difficulty that was hidden from them, so it stands."""
    if test.ability in actor.failed_openly:
        return test
    return test.model_copy(update={"difficulty": actor.failed[test.ability][1], "hardships": (), "hidden": True})
