"""A round of a chase: two sealed spends, revealed together."""

from collections.abc import Iterable
from typing import Annotated

from paravent.engine.actions import Action, By, Question
from paravent.engine.entities import Entity
from paravent.engine.fields import CharacterId, Mark
from paravent.engine.game import rule
from paravent.engine.prompts import Answer, Prompt, after, ask, require_no_wait
from paravent.engine.seats import PUBLIC, Id, Seat
from paravent.systems.gumshoe.chase import (
    BASE_DIFFICULTY,
    Chase,
    ChaseId,
    chase_pool,
    end_chase,
    pay_in_chase,
    running,
    shift_lead,
)
from paravent.systems.gumshoe.chase_events import wreck
from paravent.systems.gumshoe.effects import disabling
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.pools import shift
from paravent.systems.gumshoe.sheet import GRAVE, Character
from paravent.systems.gumshoe.testing import Result, Test, make_test, term
from paravent.text.message import Refusal, Term


class Sealed(Entity):
    """Not even the game master reads it, who plays the other side. Nothing is paid until both are in."""

    kind = "sealed"

    chase: Id
    owner: Id
    spend: int

    def keys(self) -> Iterable[str]:
        return (f"in:{self.chase}", f"of:{self.owner}")

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        return ("chase", "owner", *(["spend"] if self.owner in seat.characters else []))


def sealed(game: Game, chase: Id) -> dict[Id, Sealed]:
    return {each.owner: each for each in game.find(Sealed, f"in:{chase}")}


def awaited(game: Game, chase: Id) -> list[Prompt]:
    return [prompt for prompt in game.find(Prompt, f"about:{chase}") if isinstance(prompt.question, SealSpend)]


class ChaseRound(Action):
    do = "chase_round"
    by = By.GM

    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        if awaited(game, chase.id):
            raise Refusal("gumshoe.refused.round-open")
        open_round(game, chase)


@rule("gumshoe.sealed-spends")
def open_round(game: Game, chase: Chase) -> None:
    require_no_wait(game, chase)
    prompts = []
    for id in (chase.runner, chase.pursuer):
        line = game.line(PUBLIC, "gumshoe.line.must-seal", who=game.get(Character, id), round=chase.round)
        prompts += ask(game, id, SealSpend(actor=id, chase=chase.id), line)
    after(game, prompts, ResolveRound(chase=chase.id))


class ChaseSpend(Action):
    """Seals a spend in one step, opening the round if need be."""

    do = "chase_spend"
    by = By.ACTOR

    actor: CharacterId
    chase: ChaseId = ""
    spend: Points = 0

    def run(self, game: Game) -> None:
        chase = running(game, self.chase, self.actor)
        chase.role(self.actor)
        if not awaited(game, chase.id):
            open_round(game, chase)
            game.next.clear()  # where prompts are answered at once, this round is for its players to answer
        prompt = next((each for each in awaited(game, chase.id) if each.owner == self.actor), None)
        if prompt is None:
            raise Refusal("gumshoe.refused.sealed")
        Answer(prompt=prompt.id, reply={"spend": self.spend}).run(game)


class SealSpend(Question):
    do = "seal_spend"

    actor: CharacterId
    chase: ChaseId
    spend: Annotated[Points, Mark.REPLY] = 0

    def run(self, game: Game) -> None:
        seal(game, game.get(Chase, self.chase), game.get(Character, self.actor), self.spend)

    def applies(self, game: Game) -> bool:
        chase = game.get(Chase, self.chase)
        return not chase.outcome and self.actor in (chase.runner, chase.pursuer)


@rule("gumshoe.sealed-spends")
def seal(game: Game, chase: Chase, actor: Character, spend: int) -> None:
    elsewhere = sum(
        each.spend
        for each in game.find(Sealed, f"of:{actor.id}")
        if game.get(Chase, each.chase).ability == chase.ability
    )
    if elsewhere:
        game.cite("gumshoe.linked-chases")
    if spend > (left := max(chase_pool(game, chase, actor.id) - elsewhere, 0)):
        raise Refusal("gumshoe.refused.chase-pool", cost=spend, left=left).about("spend")
    game.put(Sealed(id=f"sealed-{chase.id}-{actor.id}", chase=chase.id, owner=actor.id, spend=spend))
    game.say(PUBLIC, "gumshoe.line.seals", who=actor)


def bonuses(chase: Chase, actor: Character) -> tuple[Term, ...]:
    own, other = chase.side(actor.id), chase.side(chase.rival(actor.id))
    faster = 0 if chase.swerving else max(own.speed - other.speed, 0)
    edge = {
        "normal": term(min(faster, 1), "speed", "chase-terrain"),
        "open": term(faster, "speed", "chase-terrain"),
        "cramped": term(max(own.manoeuvre - other.manoeuvre, 0), "manoeuvre", "chase-terrain"),
    }[chase.terrain]
    return edge, term(int(actor.rating(chase.ability) >= 10), "mastery", "chase-terrain")


def chase_test(game: Game, chase: Chase, id: Id) -> Test:
    side = chase.side(id)
    return Test(
        actor=id,
        ability=chase.ability,
        difficulty=chase.difficulty,
        rule="gumshoe.chase-round",
        aim="chase",
        bonuses=bonuses(chase, game.get(Character, id)),
        hardships=(*side.hardships, term(int(side.npc_driving), "npc-driver", "take-the-wheel")),
        against=chase.rival(id),
    )


class ResolveRound(Action):
    do = "resolve_round"

    chase: Id

    def run(self, game: Game) -> None:
        spends = {id: each.spend for id, each in sealed(game, self.chase).items()}
        for each in sealed(game, self.chase).values():
            game.remove(each)
        chase = game.get(Chase, self.chase)
        if chase.outcome or spends.keys() != {chase.runner, chase.pursuer}:
            game.say(PUBLIC, "gumshoe.line.round-dropped", rule="gumshoe.sealed-spends")
        else:
            _resolve(game, chase, spends)


@rule("gumshoe.chase-round")
def _resolve(game: Game, chase: Chase, spends: dict[Id, int]) -> None:
    for id in (chase.runner, chase.pursuer):
        if not can_go_on(game, id):
            end_chase(game, chase, winner=chase.rival(id))
            return
    for id in chase.side(chase.pursuer).extras:
        if not can_go_on(game, id):
            drop_extra(game, chase.id, id)
    chase, results = game.get(Chase, chase.id), {}
    game.cite("gumshoe.sealed-spends")
    for id in (chase.runner, chase.pursuer)[:: 1 if chase.first == "runner" else -1]:
        spend = min(spends[id], chase_pool(game, chase, id))
        pay_in_chase(game, chase, id, spend)
        results[id] = make_test(game, chase_test(game, chase, id), spend, prepaid=True)
    runner, pursuer = results[chase.runner], results[chase.pursuer]
    step = lead_change(runner, pursuer)
    game.note("gains" if step > 0 else "loses")
    moved = shift_lead(game, chase.id, step)
    if moved.outcome and chase.swerving:
        game.cite("gumshoe.swerve")
        wreck(game, chase.id, chase.pursuer if moved.outcome == "escaped" else chase.runner)
    _close_round(game, moved, runner, pursuer)


def lead_change(runner: Result, pursuer: Result) -> int:
    if runner.passed != pursuer.passed:
        return 2 if runner.passed else -2
    return 1 if runner.margin >= pursuer.margin else -1


@rule("gumshoe.raise")
def _close_round(game: Game, chase: Chase, runner: Result, pursuer: Result) -> None:
    difficulty = chase.difficulty
    if difficulty > BASE_DIFFICULTY and not (runner.passed or chase.outcome):
        difficulty -= 1
        game.say(PUBLIC, "gumshoe.line.difficulty", new=difficulty)
    game.update(
        chase,
        round=chase.round + 1,
        difficulty=difficulty,
        sides={
            role: side.model_copy(update={"hardships": (), "investigated": False}) for role, side in chase.sides.items()
        },
        raised=False,
        swerving=False,
        may_lower=runner.passed and not pursuer.passed,
        passed_at=chase.difficulty if runner.passed else None,
    )


def can_go_on(game: Game, id: Id) -> bool:
    character = game.lookup(Character, id)
    return bool(character and character.in_play and character.health > GRAVE and not disabling(game, id))


@rule("gumshoe.many-pursuers")
def drop_extra(game: Game, id: Id, extra: Id) -> None:
    chase = game.get(Chase, id)
    side = chase.side(chase.pursuer)
    lost, extras = side.extras[extra] // 2, {other: points for other, points in side.extras.items() if other != extra}
    chase.with_side(game, chase.pursuer, extras=extras, reserve=max(side.reserve - lost, 0))
    shift(game, chase.pursuer, chase.ability, min(side.reserve - lost, 0))
    game.say(PUBLIC, "gumshoe.line.drops-out", who=game.lookup(Character, extra) or "?")
