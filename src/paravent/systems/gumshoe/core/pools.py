"""Paying from a pool, and getting points back."""

from collections.abc import Iterable, Mapping

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.model.visibility import Seen
from paravent.engine.play.actions import Action
from paravent.engine.play.game import implements, part_of
from paravent.engine.play.timers import schedule, timers_of
from paravent.systems.gumshoe.core.alters import alters_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import BODY, LAST, Character, attend, pool_readers
from paravent.text.message import Refusal, Value, message

DAY = 86_400


class TeamPool(Entity):
    """Agents draw on it before their own pools."""

    kind = "team-pool"
    public = True
    bears_on_odds = True

    abilities: Seen[tuple[str, ...]]
    points: Seen[int]


def title(game: Game, ability: str) -> Value:
    return game.house.title("abilities", ability) if ability in game.house.abilities else ability


def team_pools(game: Game, character: Character, ability: str) -> list[TeamPool]:
    shared = () if character.npc else game.find(TeamPool)
    return [pool for pool in shared if ability in pool.abilities]


def available(game: Game, character: Character, ability: str, *, into_the_red: bool = False) -> int:
    own = character.pool(ability) - (LAST if into_the_red or ability == "stability" else 0)
    return max(own, 0) + sum(pool.points for pool in team_pools(game, character, ability))


def spend_choices(game: Game, payer: Character, ability: str, reserve: int = 0) -> Iterable[Choices]:
    yield Choices("spend", among=range(available(game, payer, ability) + reserve + 1))
    left = message("value.score", name=title(game, ability), score=payer.pool(ability))
    yield Choices(("spend", "points"), hint=left)


@part_of("gumshoe.pools")
def require_points(game: Game, character: Character, costs: Mapping[str, int], *, into_the_red: bool = False) -> None:
    for ability, cost in costs.items():
        if cost > (left := available(game, character, ability, into_the_red=into_the_red)):
            raise Refusal(
                "gumshoe.refused.pool", who=character.named, ability=title(game, ability), cost=cost, left=left
            )


@implements("gumshoe.pools")
def pay(game: Game, payer: Id, ability: str, points: int, *, into_the_red: bool = False) -> Character:
    character = game.get(Character, payer)
    if not points:
        return character
    attend(game, character)
    require_points(game, character, {ability: points}, into_the_red=into_the_red)
    for pool in team_pools(game, character, ability):
        if drawn := min(pool.points, points):
            points -= drawn
            game.update(pool, points=pool.points - drawn)
            if drawn == pool.points:
                game.remove(pool)
            game.say(
                PUBLIC, "gumshoe.line.team-pays", rule="gumshoe.fact-finding", count=drawn, left=pool.points - drawn
            )
    if points and game.house.abilities[ability].quick:
        _refresh_in_a_day(game, payer, ability)
    return shift(game, payer, ability, -points)


def shift(game: Game, owner: Id, ability: str, amount: int, cause: Value = "") -> Character:
    """Every change of a pool goes through here, so that none passes its rating or a band unnoticed.

    The cause is for a change that no other line explains, such as one that time brings.
    """
    before = game.get(Character, owner)
    old = before.pool(ability)
    new = min(old + amount, before.rating(ability))
    new = max(new, -9_999 if ability in BODY else 0)
    if new == old:
        return before
    after = game.update(before, pools=before.pools | {ability: new})
    key, why = ("gumshoe.line.pool-cause", {"cause": cause}) if cause else ("gumshoe.line.pool", {})
    rule, name = game.rule or "gumshoe.pools", title(game, ability)
    game.say(pool_readers(after), key, rule=rule, who=after, ability=name, old=old, new=new, **why)
    if ability in BODY and (after.condition, after.mind) != (before.condition, before.mind):
        _cross_band(game, before, after, ability)
    return after


def _cross_band(game: Game, before: Character, after: Character, ability: str) -> None:
    """The chapters on Health and Stability stand on this module, so what follows is called by its name."""
    step = game.system.actions["settle_health" if ability == "health" else "settle_mind"]
    game.then(step.read({"subject": after.id, "was": before.pool(ability), "now": after.pool(ability)}))


def await_refreshes(game: Game, character: Character) -> None:
    """Points lost by other means than a spend come back in a day too."""
    awaited = {timer.action for timer in timers_of(game, character.id, Refresh)}
    for ability, rating in character.ratings.items():
        low = character.pool(ability) < rating and game.house.abilities[ability].quick
        if low and Refresh(owner=character.id, ability=ability) not in awaited:
            _refresh_in_a_day(game, character.id, ability)


def _refresh_in_a_day(game: Game, owner: Id, ability: str) -> None:
    refresh = Refresh(owner=owner, ability=ability)
    for timer in timers_of(game, owner, Refresh):
        if timer.action == refresh:
            game.remove(timer)
    schedule(game, refresh, seconds=DAY, subject=owner)


class Refresh(Action):
    do = "refresh_pool"

    owner: Id
    ability: str

    def run(self, game: Game) -> None:
        if game.get(Character, self.owner).condition == "dead":
            return
        refill(game, self.owner, [self.ability], message("gumshoe.cause.unspent"))
        # The points may have been spent by an identity that has since given way.
        for alter in alters_of(game, self.owner):
            game.update(alter, pools={key: left for key, left in alter.pools.items() if key != self.ability})


@part_of("gumshoe.pools")
def refill(game: Game, owner: Id, abilities: Iterable[str], cause: Value = "") -> None:
    for ability in abilities:
        shift(game, owner, ability, 99_999, cause)
