"""A chase: its two sides and the lead between them."""

from collections.abc import Hashable, Iterable
from typing import Annotated, Any, Literal, Self

from paravent.engine.model.base import Data, Model
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Key, Mark, Refers
from paravent.engine.model.seats import PUBLIC, Id, Seat
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.game import rule
from paravent.engine.play.prompts import blocking
from paravent.systems.gumshoe.core.conditions import inflict, lift, stop_strangling
from paravent.systems.gumshoe.core.pools import available, pay
from paravent.systems.gumshoe.core.team_heat import any_hunted, befall
from paravent.systems.gumshoe.house import Game, Range
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, Term, Value

ChaseId = Annotated[Key, Refers("chase")]
ChaseAbility = Literal["athletics", "driving", "piloting"]
Terrain = Literal["normal", "open", "cramped"]
Role = Literal["runner", "pursuer"]
BASE_DIFFICULTY = 4


class Side(Model):
    vehicle: Value = ""  # its name
    speed: int = 0
    manoeuvre: int = 0
    mass: int = 0
    enclosed: bool = False
    npc_driving: bool = False
    reserve: int = 0  # what extra pursuers have added to the pool
    extras: dict[Id, int] = {}  # noqa: RUF012
    passengers: tuple[Id, ...] = ()
    # Of this round alone.
    hardships: tuple[Term, ...] = ()
    investigated: bool = False

    def seen(self) -> Data:
        names = ("vehicle", "speed", "manoeuvre", "npc_driving", "investigated", "passengers")
        return {name: getattr(self, name) for name in names}


class RoundTest(Model):
    """What everyone sees of a side's test."""

    who: Id
    die: int
    passed: bool


class PlayedRound(Model):
    number: int
    tests: tuple[RoundTest, ...]
    old_lead: int
    new_lead: int


class Chase(Entity):
    kind = "chase"
    public = True

    name: Seen[str]
    runner: Seen[Id]
    pursuer: Seen[Id]
    ability: Seen[ChaseAbility]
    pursuer_ability: Seen[ChaseAbility | None] = None  # if not the runner's
    terrain: Seen[Terrain] = "normal"
    lead: Seen[int]
    maximum: Seen[int] = 10
    round: Seen[int] = 1
    difficulty: Seen[int] = BASE_DIFFICULTY
    first: Seen[Role] = "runner"
    sides: Annotated[dict[Role, Side], Knowledge.NOTHING]
    outcome: Seen[Literal["", "escaped", "caught"]] = ""
    raised: Seen[bool] = False
    swerving: Seen[bool] = False
    may_lower: Seen[bool] = False  # without the pursuer's consent
    passed_at: Seen[int | None] = None  # the difficulty of the test that the runner has just passed
    last_round: PlayedRound | None = None
    just_ended: Seen[bool] = False  # its ending is still shown at the table
    imagined: Annotated[bool, Mark.INTERNAL] = False  # in the world on which a seat's odds run

    def keys(self) -> Iterable[str]:
        aboard = (f"aboard:{id}" for side in self.sides.values() for id in side.passengers)
        if self.outcome:
            return ("just-ended",) if self.just_ended else ()
        return ("running", f"with:{self.runner}", f"with:{self.pursuer}", *aboard)

    @property
    def pace(self) -> int:
        """What multiplies each change of the lead."""
        return 2 if self.swerving else 1

    def party(self, role: Role) -> tuple[Id, ...]:
        """Whoever makes that side's tests, then those who go with them."""
        return (getattr(self, role), *self.sides[role].passengers, *self.sides[role].extras)

    def leader(self, id: Id) -> Id:
        """Who makes the tests of this character's side."""
        return self.runner if id in self.party("runner") else self.pursuer if id in self.party("pursuer") else id

    def ability_of(self, id: Id) -> ChaseAbility:
        return (self.leader(id) == self.pursuer and self.pursuer_ability) or self.ability

    def on_foot(self, id: Id) -> bool:
        return self.ability_of(id) == "athletics"

    def role(self, id: Id) -> Role:
        if id not in (self.runner, self.pursuer):
            raise Refusal("gumshoe.refused.not-in-chase")
        return "runner" if id == self.runner else "pursuer"

    def rival(self, id: Id) -> Id:
        return self.pursuer if self.role(id) == "runner" else self.runner

    def side(self, id: Id) -> Side:
        return self.sides[self.role(self.leader(id))]

    def with_side(self, game: Game, id: Id, /, **fields: Any) -> "Chase":
        chase = game.get(Chase, self.id)
        return game.update(chase, sides=chase.sides | {chase.role(id): chase.side(id).model_copy(update=fields)})

    def hinder(self, game: Game, id: Id, hardship: Term) -> None:
        """Each cause counts once a round, and only for someone who makes the chase test."""
        held = game.get(Chase, self.id).side(id).hardships
        if id in (self.runner, self.pursuer) and hardship not in held:
            self.with_side(game, id, hardships=(*held, hardship))

    def with_new_leader(self, game: Game, old: Id, new: Id, /, **fields: Any) -> "Chase":
        """An attack or a passed test counts only for whoever made it. The `fields` are their side's."""
        held = game.get(Chase, self.id).side(old).hardships
        hardships = tuple(each for each in held if each.rule != "gumshoe.chase-attack")
        chase = self.with_side(game, old, hardships=hardships, passengers=(), **fields)
        passed_at = None if old == chase.runner else chase.passed_at
        return game.update(chase, passed_at=passed_at, **{chase.role(old): new})

    def likeness(self) -> Hashable:
        return ()

    @reading(Knowledge.SIGHT)
    def runner_side(self) -> Data:
        return self.sides["runner"].seen()

    @reading(Knowledge.SIGHT)
    def pursuer_side(self) -> Data:
        return self.sides["pursuer"].seen()

    @reading(Knowledge.SIGHT, "last_round")
    def last_round_seen(self) -> Data | None:
        return self.last_round.model_dump() if self.last_round else None

    @reading(Knowledge.GM)
    def reserve(self) -> int:
        return self.sides["pursuer"].reserve

    @reading(Knowledge.GM)
    def extras(self) -> tuple[Id, ...]:
        return tuple(self.sides["pursuer"].extras)

    def as_known_by(self, seat: Seat, game: Game) -> Self:
        pack = self.sides["pursuer"]
        if not seat.is_gm:
            seen = [id for id in pack.extras if (extra := game.lookup(Character, id)) and not extra.hidden]
            pack = pack.model_copy(update={"reserve": 0, "extras": dict.fromkeys(seen, 0)})
        return self.model_copy(update={"sides": self.sides | {"pursuer": pack}, "imagined": True})


def running(game: Game, id: Id, actor: Id = "") -> Chase:
    """The chase named, or else this character's only one, or else the only one under way."""
    own = game.find(Chase, f"with:{actor}") or game.find(Chase, f"aboard:{actor}")
    chases = [game.get(Chase, id)] if id else own or game.find(Chase, "running")
    if len(chases) > 1:
        raise Refusal("gumshoe.refused.which-chase").about("chase")
    if not chases or chases[0].outcome:
        raise Refusal("gumshoe.refused.no-chase")
    return chases[0]


def require_no_wait(game: Game, chase: Chase) -> None:
    if blocking(game, chase.id):
        raise Refusal("gumshoe.refused.chase-waiting")


def chases_with(game: Game, id: Id) -> list[Chase]:
    return [each for each in game.find(Chase, "running") if id in (*each.party("runner"), *each.party("pursuer"))]


def chase_of(game: Game, id: Id, named: Id = "") -> Chase | None:
    """The chase that this character takes part in. Someone in the middle of two must name it."""
    own = chases_with(game, id)
    if named and not (own := [each for each in own if each.id == named]):
        raise Refusal("gumshoe.refused.not-in-chase").about("chase")
    if len(own) > 1:
        raise Refusal("gumshoe.refused.which-chase").about("chase")
    return next(iter(own), None)


def chase_between(game: Game, one: Id, other: Id) -> Chase | None:
    """The chase in which they are on opposite sides."""
    for chase in game.find(Chase, "running"):
        if {chase.leader(one), chase.leader(other)} == {chase.runner, chase.pursuer}:
            return chase
    return None


@rule("gumshoe.chase-range")
def lead_range(game: Game, chase: Chase) -> Range:
    game.cite(game.rule)
    return "close" if chase.lead <= 2 else "near" if chase.lead <= 6 else "long"


def chase_pool(game: Game, chase: Chase, id: Id) -> int:
    return available(game, game.get(Character, id), chase.ability_of(id)) + chase.side(id).reserve


@rule("gumshoe.chase-ability")
def pay_in_chase(game: Game, chase: Chase, id: Id, points: int) -> None:
    game.cite(game.rule)
    reserve = game.get(Chase, chase.id).side(id).reserve
    pay(game, id, chase.ability_of(id), max(points - reserve, 0))
    if reserve:
        chase.with_side(game, id, reserve=max(reserve - points, 0))


def shift_lead(game: Game, id: Id, amount: int, *, toward: Id = "") -> Chase:
    """A positive amount favours the runner, or whoever is named."""
    chase = game.get(Chase, id)
    if chase.outcome or not amount:
        return chase
    amount *= (-1 if toward == chase.pursuer else 1) * chase.pace
    moved = game.update(chase, lead=min(max(chase.lead + amount, 0), chase.maximum))
    runner, pursuer = game.get(Character, chase.runner), game.get(Character, chase.pursuer)
    cited = game.rule or "gumshoe.lead"
    game.say(PUBLIC, "gumshoe.line.lead", rule=cited, who=runner, other=pursuer, old=chase.lead, new=moved.lead)
    if outcome := outcome_at(moved.lead, moved.maximum):
        return end_chase(game, moved, winner=moved.runner if outcome == "escaped" else moved.pursuer)
    return moved


def outcome_at(lead: int, maximum: int) -> str:
    return "caught" if lead <= 0 else "escaped" if lead >= maximum else ""


@rule("gumshoe.chase-end")
def end_chase(game: Game, chase: Chase, *, winner: Id, acts_first: Id = "") -> Chase:
    runner, pursuer = game.get(Character, chase.runner), game.get(Character, chase.pursuer)
    escaped = winner == runner.id
    game.note("escaped" if escaped else "caught")
    game.say(PUBLIC, "gumshoe.line.escapes" if escaped else "gumshoe.line.caught", who=runner, other=pursuer)
    if escaped:
        stop_strangling(game, runner.id)
    elif (first := game.get(Character, acts_first or pursuer.id)).in_play:
        inflict(game, first.id, "first", until="scene")
    for driver in (runner, pursuer):
        if len(game.find(Chase, f"with:{driver.id}")) == 1:
            lift(game, driver.id, "flat_tyre")
    last = not any(each.runner == runner.id and each.id != chase.id for each in game.find(Chase, "running"))
    if escaped and last and pursuer.npc and any_hunted(game, chase.party("runner")):
        befall(game, "shaken_off")
    outcome, lead = ("escaped", chase.maximum) if escaped else ("caught", 0)
    return game.update(chase, outcome=outcome, lead=lead, just_ended=True)


def clear_ended_chases(game: Game) -> None:
    """The table has moved on to something else."""
    for chase in game.find(Chase, "just-ended"):
        game.update(chase, just_ended=False)
