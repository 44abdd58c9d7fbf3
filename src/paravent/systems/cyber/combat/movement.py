"""Moving, on a map or not, and getting out of a fight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, ClassVar

from paravent.engine.combat.rounds import withdraw
from paravent.engine.model.choices import Choices, Outlook
from paravent.engine.model.fields import Flag, Mark
from paravent.engine.model.rule_reference import implements
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.fights import fight_with
from paravent.engine.play.game import part_of, reduced, rule
from paravent.maps.paths import Ground, Route, straight_line
from paravent.maps.squares import Square, distance, within_reach
from paravent.systems.cyber.battle_map.terrain import battle_map, has_map, require_room, spot_lamps, tokens
from paravent.systems.cyber.combat.action_costs import Cost, Deed, actions_left, is_limited
from paravent.systems.cyber.combat.cover_and_flanking import foes_of, in_the_dark, threatens, unseen
from paravent.systems.cyber.combat.opportunity import watchers
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature, creatures
from paravent.systems.cyber.site import operation, site_here
from paravent.systems.cyber.square_names import SquareName
from paravent.systems.cyber.stat_block.conditions import STATES
from paravent.systems.cyber.turns.fight import Fight, fight_of, hindrance
from paravent.systems.cyber.turns.states import inflict
from paravent.text.message import Message, Refusal, message

ANY_DISTANCE = 200  # outside a fight

# One move asks for its route at each step, from its cost to its arrival.
_routes = lru_cache(maxsize=16)(Ground.routes)


def ground_for(game: Game, mover: Creature) -> Ground:
    foes = frozenset(foe.square for foe in foes_of(game, mover) if foe.square and not foe.helpless)
    return battle_map(game).ground._replace(foes=foes)


def is_clear(game: Game, mover: Creature, line: Sequence[Square]) -> bool:
    """Of walls, obstacles and anyone standing, as a charge or a run needs."""
    ground, taken = ground_for(game, mover), {each.square for each in tokens(game) if not each.helpless}
    return all(ground.allows(a, b) and b not in ground.rough and b not in taken for a, b in pairwise(line))


def stride(game: Game, mover: Creature) -> int:
    """The squares that one move action covers."""
    if mover.switched_off(game.house, "legs"):
        game.cite("cyber.implant-off")
    return min(mover.pace(game.house), 1) if mover.low else mover.pace(game.house)


def routes_of(game: Game, mover: Creature, budget: int) -> dict[Square, Route]:
    assert mover.square
    near = {
        square
        for foe in foes_of(game, mover)
        if foe.square
        for square in foe.square.around()
        if threatens(game, foe, square)
    }
    return _routes(ground_for(game, mover), mover.square, budget, frozenset(near))


def squares_in_reach(game: Game, mover: Creature) -> dict[Square, int]:
    """Where what is left of its turn can take it, and at what cost."""
    fight = fight_of(game, mover.id)
    must_stay = hindrance(game, mover) or (fight and (fight.turn != mover.id or fight.budget.stepped))
    if must_stay or not (mover.square and has_map(game)):
        return {}
    moves = actions_left(fight.budget, limited=is_limited(game, mover)) if fight else 2
    routes = _routes(ground_for(game, mover), mover.square, moves * stride(game, mover))
    return {square: route.cost for square, route in sorted(routes.items())}


@rule("cyber.grid")
def route_to(game: Game, mover: Creature, name: str, budget: int) -> Route | None:
    """None without a map, where the table judges distances."""
    if not (mover.at or name):
        return None
    if not (mover.at and name) or name == mover.at:
        raise Refusal("cyber.refused.where-to" if mover.at else "cyber.refused.not-on-map", who=mover.named).about("to")
    route = routes_of(game, mover, budget).get(require_room(game, mover, name))
    if route is None:
        raise Refusal("cyber.refused.out-of-reach", square=name, count=budget).about("to")
    return route


def _watching(game: Game, mover: Creature, left: Sequence[Square], stated: Iterable[Id]) -> list[Creature]:
    """Those to whom leaving these squares gives an opportunity. All of a turn's movement gives each only one."""
    fight = fight_of(game, mover.id)
    seen = [*(foe for square in left for foe in watchers(game, mover, square)), *creatures(game, stated)]
    return list({foe.id: foe for foe in seen if fight and foe.id not in fight.provoked}.values())


def run_the_gauntlet(game: Game, mover: Creature, left: Sequence[Square], stated: Iterable[Id]) -> list[Creature]:
    foes = _watching(game, mover, left, stated)
    if fight := fight_of(game, mover.id):
        game.update(fight, provoked=(*fight.provoked, *(foe.id for foe in foes)))
    return foes


@part_of("cyber.grid")
def arrive(game: Game, mover: Creature, route: Route) -> None:
    square = route.squares[-1].name
    mover = game.update(mover, at=square)
    mapped = game.line(battle_map(game).audience, "cyber.line.moves-to", who=mover, square=square, count=route.cost)
    if fight_of(game, mover.id):  # even on a map that they cannot see, players watch the move being spent
        mapped = reduced(mapped, game.line(PUBLIC, "cyber.line.moves", who=mover, count=route.cost))
    game.tell(mapped)
    spot_lamps(game)


class _Walk(Deed):
    walks = True
    strenuous = False

    to: SquareName = ""

    def route(self, game: Game, actor: Creature) -> Route | None:
        raise NotImplementedError

    def check(self, game: Game, actor: Creature) -> None:
        self.route(game, actor)

    def carry_out(self, game: Game, actor: Creature) -> None:
        if route := self.route(game, actor):
            arrive(game, actor, route)
        else:
            game.say(PUBLIC, "cyber.line.moves", rule="cyber.actions", who=actor, count=self.squares(game, actor))

    def squares(self, game: Game, actor: Creature) -> int:
        """How far it goes, where there is no map."""
        return stride(game, actor)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("to", useful=has_map(game))
        yield Choices("threatened_by", unfolded=not has_map(game))

    def outlook(self, game: Game) -> Outlook:
        route = self.route(game, game.get(Creature, self.actor))
        if not route:
            return Outlook()
        return Outlook([message("cyber.part.squares", count=route.cost)], squares=[each.name for each in route.squares])


class Move(_Walk):
    """Further than the speed, it takes both actions."""

    do = "move"
    takes: ClassVar[Cost] = "move"

    def route(self, game: Game, actor: Creature) -> Route | None:
        return route_to(game, actor, self.to, 2 * stride(game, actor) if fight_of(game, actor.id) else ANY_DISTANCE)

    def cost(self, game: Game, actor: Creature) -> Cost:
        route = self.route(game, actor)
        return "full" if route and route.cost > stride(game, actor) else "move"

    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        route = self.route(game, actor)
        return run_the_gauntlet(game, actor, route.squares[:-1] if route else (), self.threatened_by)

    def dangers(self, game: Game) -> Iterable[Message]:
        mover = game.get(Creature, self.actor)
        route = self.route(game, mover)
        if foes := _watching(game, mover, route.squares[:-1] if route else (), ()):
            yield message("cyber.danger.provokes", names=", ".join(foe.name for foe in foes))


class Run(Move):
    do = "run"
    takes = "full"
    strenuous = True

    def cost(self, game: Game, actor: Creature) -> Cost:
        return "full"

    @part_of("cyber.actions")
    def check_actor(self, game: Game, actor: Creature) -> None:
        fight_with(game, Fight, actor)
        if STATES.forbidding(actor.states, "run"):
            raise Refusal("cyber.refused.no-run", count=self.squares(game, actor))

    @part_of("cyber.actions")
    def route(self, game: Game, actor: Creature) -> Route | None:
        most, here = self.squares(game, actor), actor.square
        if not (here and self.to) or self.to == actor.at:
            return route_to(game, actor, self.to, most)
        there = require_room(game, actor, self.to)
        line = straight_line(here, there)
        if distance(here, there) > most or not is_clear(game, actor, line):
            raise Refusal("cyber.refused.no-run", count=most).about("to")
        return Route(distance(here, there), line)

    def squares(self, game: Game, actor: Creature) -> int:
        return stride(game, actor) * (3 if "heavy_armour" in actor.traits else 4)

    def carry_out(self, game: Game, actor: Creature) -> None:
        inflict(game, actor.id, "running")
        super().carry_out(game, actor)


class Step(_Walk):
    do = "step"
    takes = "step"
    walks = False

    def check_actor(self, game: Game, actor: Creature) -> None:
        if stride(game, actor) <= 1:
            raise Refusal("cyber.refused.no-step", who=actor.named).under("cyber.actions")

    def route(self, game: Game, actor: Creature) -> Route | None:
        if in_the_dark(game, actor, actor.model_copy(update={"at": self.to or actor.at})):
            raise Refusal("cyber.refused.no-step", who=actor.named).under("cyber.actions")
        return route_to(game, actor, self.to, 1)

    def squares(self, game: Game, actor: Creature) -> int:
        return 1


class Withdraw(_Walk):
    do = "withdraw"

    prepared_exit: Flag = False  # on a map, a square drawn as an exit says so
    stays: Annotated[Flag, Mark.RARE] = False  # in the fight
    in_contact: Annotated[Flag, Mark.RARE] = False  # where no map says so

    def least_cost(self, game: Game, actor: Creature) -> Cost:
        return "standard" if is_limited(game, actor) else "full"

    def route(self, game: Game, actor: Creature) -> Route | None:
        if actor.at in battle_map(game).exits and self.to in ("", actor.at) and not self.stays:
            return None
        return route_to(game, actor, self.to, stride(game, actor) * (1 if is_limited(game, actor) else 2))

    def by_the_exit(self, game: Game) -> bool:
        actor = game.get(Creature, self.actor)
        drawn = (self.to or actor.at) in battle_map(game).exits
        return self.prepared_exit or (drawn and operation(game).has_exit and not actor.npc)

    @part_of("cyber.withdraw")
    def check_actor(self, game: Game, actor: Creature) -> None:
        fight_with(game, Fight, actor)
        if actor.blind(game.house):
            raise Refusal("cyber.refused.blind", who=actor.named)

    def check(self, game: Game, actor: Creature) -> None:
        _require_way_out(game, actor, self)
        self.route(game, actor)

    @implements("cyber.withdraw")
    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        here, route = actor.square, self.route(game, actor)
        beside = [
            f for f in foes_of(game, actor) if here and f.square and within_reach(here, f.square, 1) and not f.helpless
        ]
        game.cite("cyber.withdraw")
        if self.by_the_exit(game) and not (beside or self.in_contact):
            return []
        # The starting square is safe only from those whom one sees.
        lurking = [foe.id for foe in (watchers(game, actor, here) if here else ()) if unseen(game, actor, foe)]
        return run_the_gauntlet(game, actor, route.squares[1:-1] if route else (), (*self.threatened_by, *lurking))

    def carry_out(self, game: Game, actor: Creature) -> None:
        if route := self.route(game, actor):
            arrive(game, actor, route)
        if self.by_the_exit(game) and "door" in operation(game).advantages:
            game.cite("cyber.recon-door")
        if self.stays:
            game.say(PUBLIC, "cyber.line.withdraws", rule="cyber.withdraw", who=actor)
            return
        key = "cyber.line.leaves-by-exit" if self.by_the_exit(game) else "cyber.line.breaks-off"
        game.say(PUBLIC, key, rule="cyber.withdraw", who=actor)
        withdraw(game, game.update(actor, at=""))


@part_of("cyber.withdraw")
def _require_way_out(game: Game, actor: Creature, order: Withdraw) -> None:
    if order.prepared_exit and (actor.npc or not operation(game).has_exit):
        raise Refusal("cyber.refused.no-exit").about("prepared_exit")
    needs_doors = not (order.stays or order.by_the_exit(game) or actor.npc)
    if needs_doors and (site := site_here(game)) and site.state == "lockdown":
        raise Refusal("cyber.refused.exits-closed").under("cyber.lockdown")
