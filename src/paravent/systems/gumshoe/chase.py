"""A chase: its two sides and the lead between them."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from annotated_types import Ge, Le

from paravent.engine.actions import Action, By
from paravent.engine.entities import Entity
from paravent.engine.fields import CharacterId, Key, Label, Mark, Number, Refers
from paravent.engine.game import rule
from paravent.engine.models import Data, Model
from paravent.engine.prompts import blocking
from paravent.engine.seats import PUBLIC, Id, Seat
from paravent.systems.gumshoe.ballistics import Range
from paravent.systems.gumshoe.effects import inflict, lift
from paravent.systems.gumshoe.house import Game, VehicleKey
from paravent.systems.gumshoe.pools import available, pay, title
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.testing import able
from paravent.text.message import Refusal, Term, Value, message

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
    # Of this round alone.
    hardships: tuple[Term, ...] = ()
    investigated: bool = False


class Chase(Entity):
    kind = "chase"

    name: str
    runner: Id
    pursuer: Id
    ability: ChaseAbility
    terrain: Terrain = "normal"
    lead: int
    maximum: int = 10
    round: int = 1
    difficulty: int = BASE_DIFFICULTY
    first: Role = "runner"
    sides: dict[Role, Side]
    outcome: Literal["", "escaped", "caught"] = ""
    raised: bool = False
    swerving: bool = False
    may_lower: bool = False  # without the pursuer's consent
    passed_at: int | None = None  # the difficulty of the test that the runner has just passed
    imagined: Annotated[bool, Mark.INTERNAL] = False  # in the world on which a seat's odds run

    def keys(self) -> Iterable[str]:
        return () if self.outcome else ("running", f"with:{self.runner}", f"with:{self.pursuer}")

    def role(self, id: Id) -> Role:
        if id not in (self.runner, self.pursuer):
            raise Refusal("gumshoe.refused.not-in-chase")
        return "runner" if id == self.runner else "pursuer"

    def rival(self, id: Id) -> Id:
        return self.pursuer if self.role(id) == "runner" else self.runner

    def side(self, id: Id) -> Side:
        """Extra pursuers share their leader's."""
        return self.sides["pursuer" if id in self.sides["pursuer"].extras else self.role(id)]

    def with_side(self, game: Game, id: Id, /, **fields: Any) -> "Chase":
        chase = game.get(Chase, self.id)
        return game.update(chase, sides=chase.sides | {chase.role(id): chase.side(id).model_copy(update=fields)})

    def hinder(self, game: Game, id: Id, hardship: Term) -> None:
        """Each cause counts once a round, and only for someone who makes the chase test."""
        held = game.get(Chase, self.id).side(id).hardships
        if id in (self.runner, self.pursuer) and hardship not in held:
            self.with_side(game, id, hardships=(*held, hardship))

    def readings(self, game: Game) -> Data:
        shown, pack = ("vehicle", "speed", "manoeuvre", "npc_driving", "investigated"), self.sides["pursuer"]
        sides = {f"{role}_side": {name: getattr(side, name) for name in shown} for role, side in self.sides.items()}
        return {**sides, "reserve": pack.reserve, "extras": tuple(pack.extras)}

    def shown_to(self, seat: Seat, game: Game) -> Iterable[str]:
        fields = (name for name in Chase.model_fields if name not in ("id", "born", "sides", "imagined"))
        return [*fields, "runner_side", "pursuer_side", *(("reserve", "extras") if seat.is_gm else ())]

    def as_known_by(self, seat: Seat, game: Game) -> Self:
        pack = self.sides["pursuer"]
        if not seat.is_gm:
            seen = [id for id in pack.extras if (extra := game.lookup(Character, id)) and not extra.hidden]
            pack = pack.model_copy(update={"reserve": 0, "extras": dict.fromkeys(seen, 0)})
        return self.model_copy(update={"sides": self.sides | {"pursuer": pack}, "imagined": True})


def running(game: Game, id: Id, actor: Id = "") -> Chase:
    """The chase named, or else this character's only one, or else the only one under way."""
    chases = [game.get(Chase, id)] if id else game.find(Chase, f"with:{actor}") or game.find(Chase, "running")
    if len(chases) > 1:
        raise Refusal("gumshoe.refused.which-chase").about("chase")
    if not chases or chases[0].outcome:
        raise Refusal("gumshoe.refused.no-chase")
    return chases[0]


def require_no_wait(game: Game, chase: Chase) -> None:
    if blocking(game, chase.id):
        raise Refusal("gumshoe.refused.chase-waiting")


def chase_between(game: Game, one: Id, other: Id) -> Chase | None:
    """The chase in which one of them runs and the other is among the pursuers."""
    for chase in game.find(Chase, "running"):
        if any({chase.runner, each} == {one, other} for each in (chase.pursuer, *chase.sides["pursuer"].extras)):
            return chase
    return None


@rule("gumshoe.chase-range")
def lead_range(game: Game, chase: Chase) -> Range:
    game.cite(game.rule)
    return "close" if chase.lead <= 2 else "near" if chase.lead <= 6 else "long"


def chase_pool(game: Game, chase: Chase, id: Id) -> int:
    return available(game, game.get(Character, id), chase.ability) + chase.side(id).reserve


@rule("gumshoe.chase-ability")
def pay_in_chase(game: Game, chase: Chase, id: Id, points: int) -> None:
    game.cite(game.rule)
    reserve = game.get(Chase, chase.id).side(id).reserve
    pay(game, id, chase.ability, max(points - reserve, 0))
    if reserve:
        chase.with_side(game, id, reserve=max(reserve - points, 0))


def shift_lead(game: Game, id: Id, amount: int, *, toward: Id = "") -> Chase:
    """A positive amount favours the runner, or whoever is named."""
    chase = game.get(Chase, id)
    if chase.outcome or not amount:
        return chase
    amount *= (-1 if toward == chase.pursuer else 1) * (2 if chase.swerving else 1)
    moved = game.update(chase, lead=min(max(chase.lead + amount, 0), chase.maximum))
    runner, pursuer = game.get(Character, chase.runner), game.get(Character, chase.pursuer)
    cited = game.rule or "gumshoe.lead"
    game.say(PUBLIC, "gumshoe.line.lead", rule=cited, who=runner, other=pursuer, old=chase.lead, new=moved.lead)
    if moved.lead in (0, moved.maximum):
        return end_chase(game, moved, winner=moved.runner if moved.lead else moved.pursuer)
    return moved


@rule("gumshoe.chase-end")
def end_chase(game: Game, chase: Chase, *, winner: Id, acts_first: Id = "") -> Chase:
    runner, pursuer = game.get(Character, chase.runner), game.get(Character, chase.pursuer)
    escaped = winner == runner.id
    game.note("escaped" if escaped else "caught")
    game.say(PUBLIC, "gumshoe.line.escapes" if escaped else "gumshoe.line.caught", who=runner, other=pursuer)
    if not escaped and (first := game.get(Character, acts_first or pursuer.id)).in_play:
        inflict(game, first, "first", until="scene")
    for driver in (runner, pursuer):
        if len(game.find(Chase, f"with:{driver.id}")) == 1:
            lift(game, driver.id, "flat_tyre")
    return game.update(chase, outcome="escaped" if escaped else "caught", lead=chase.maximum if escaped else 0)


def side_in(game: Game, vehicle: str) -> Side:
    if not vehicle:
        return Side()
    row = game.house.vehicles[vehicle]
    return Side(
        vehicle=row.title(vehicle), speed=row.speed, manoeuvre=row.manoeuvre, mass=row.mass, enclosed=row.enclosed
    )


@rule("gumshoe.lead")
def open_chase(game: Game, /, runner: Character, pursuer: Character, **fields: Any) -> None:
    for hidden in [each for each in (runner, pursuer) if each.hidden]:
        game.say(PUBLIC, "sheet.appears", name=game.update(hidden, hidden=False))
    runner, pursuer = game.get(Character, runner.id), game.get(Character, pursuer.id)
    usual = {"name": "", "ability": "athletics", "sides": {"runner": Side(), "pursuer": Side()}}
    chase = game.add(Chase, runner=runner.id, pursuer=pursuer.id, **(usual | fields))
    game.say(PUBLIC, "gumshoe.line.chase-starts", who=pursuer, other=runner, lead=chase.lead, maximum=chase.maximum)
    game.say(PUBLIC, "gumshoe.line.chase-initiative", who=runner if chase.first == "runner" else pursuer)
    if any(len(game.find(Chase, f"with:{each.id}")) > 1 for each in (runner, pursuer)):
        game.cite("gumshoe.linked-chases")


class _Course(Action):
    """On foot, nobody is faster or nimbler unless the game master says so."""

    by = By.GM

    ability: ChaseAbility = "athletics"
    terrain: Terrain = "normal"
    runner_vehicle: VehicleKey = ""
    pursuer_vehicle: VehicleKey = ""
    faster: Annotated[Role | None, Mark.RARE] = None
    nimbler: Annotated[Role | None, Mark.RARE] = None

    def sides(self, game: Game) -> dict[Role, Side]:
        def side(role: Role, vehicle: str) -> Side:
            if vehicle and self.ability == "athletics":
                raise Refusal("gumshoe.refused.vehicle-on-foot").about("ability")
            usual = side_in(game, vehicle)
            edges = {
                "speed": usual.speed + (self.faster == role),
                "manoeuvre": usual.manoeuvre + (self.nimbler == role),
            }
            return usual.model_copy(update=edges)

        return {"runner": side("runner", self.runner_vehicle), "pursuer": side("pursuer", self.pursuer_vehicle)}


class StartChase(_Course):
    do = "start_chase"

    name: Label = ""
    runner: CharacterId
    pursuer: CharacterId
    maximum: Annotated[Number, Ge(2), Le(30), Mark.RARE] = 10
    lead: Annotated[Annotated[Number, Ge(1), Le(29)] | None, Mark.RARE] = None

    def run(self, game: Game) -> None:
        runner, pursuer, lead = able(game, self.runner), able(game, self.pursuer), self.lead or self.maximum // 2
        if runner.id == pursuer.id:
            raise Refusal("gumshoe.refused.chase-oneself").about("pursuer")
        if chase_between(game, runner.id, pursuer.id):
            raise Refusal("gumshoe.refused.already-chasing").about("pursuer")
        if lead >= self.maximum:
            raise self.fault("lead", message("input.too-large", limit=self.maximum - 1))
        sides, on_foot = self.sides(game), self.ability == "athletics"
        ahead = (
            pursuer.rating("athletics") - runner.rating("athletics")
            if on_foot
            else sides["pursuer"].speed - sides["runner"].speed
        )
        course = {"ability": self.ability, "terrain": self.terrain, "maximum": self.maximum, "sides": sides}
        open_chase(
            game, runner, pursuer, name=self.name, lead=lead, first="pursuer" if ahead > 0 else "runner", **course
        )


class ChangeCourse(_Course):
    """They take to cars, or leave the motorway for the old town."""

    do = "change_course"

    chase: ChaseId = ""

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        kept = ("npc_driving", "reserve", "extras", "hardships", "investigated")
        sides = {
            role: side.model_copy(update={name: getattr(chase.sides[role], name) for name in kept})
            for role, side in self.sides(game).items()
        }
        game.update(chase, ability=self.ability, terrain=self.terrain, sides=sides)
        terrain = message(f"gumshoe.part.terrain-{self.terrain}")
        game.say(
            PUBLIC,
            "gumshoe.line.course",
            rule="gumshoe.chase-terrain",
            ability=title(game, self.ability),
            terrain=terrain,
        )


class EndChase(Action):
    do = "end_chase"
    by = By.GM

    chase: ChaseId = ""
    winner: Role = "runner"

    def run(self, game: Game) -> None:
        chase = running(game, self.chase)
        end_chase(game, chase, winner=getattr(chase, self.winner))
