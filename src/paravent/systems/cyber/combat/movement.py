"""Moving, on a map or not, and getting out of a fight."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, ClassVar

from paravent.engine.combat.rounds import withdraw
from paravent.engine.maps.names import SquareName
from paravent.engine.model.choices import Choices, Outlook
from paravent.engine.model.fields import Flag, Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.fights import fight_with
from paravent.engine.play.game import implements, part_of, reduced, rule
from paravent.maps.paths import Ground, Route, straight_line
from paravent.maps.squares import Square, distance
from paravent.systems.cyber.battle_map.terrain import (
    battle_map,
    foes_of,
    ground_of,
    has_map,
    require_room,
    spot_lamps,
    tokens,
)
from paravent.systems.cyber.combat.action_costs import ActionType, Deed, is_limited, require_actions
from paravent.systems.cyber.combat.cover_and_flanking import as_it_seems, in_the_dark, threatens, unseen
from paravent.systems.cyber.combat.opportunity import watchers
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import operation, site_here
from paravent.systems.cyber.stat_block.conditions import state_table
from paravent.systems.cyber.turns.fight import Fight, require_able
from paravent.systems.cyber.turns.states import inflict
from paravent.text.message import Message, Refusal, message

ANY_DISTANCE = 200  # outside a fight

# One move asks for its route at each step, from its cost to its arrival.
_routes = lru_cache(maxsize=16)(Ground.routes)


def ground_for(game: Game, mover: Creature) -> Ground:
    foes = frozenset(foe.square for foe in foes_of(game, mover) if foe.square and not foe.helpless)
    return ground_of(battle_map(game))._replace(foes=foes)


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
    beside = ((foe, square) for foe in foes_of(game, mover) if foe.square for square in foe.square.around())
    threatened = frozenset(square for foe, square in beside if threatens(game, foe, square))
    return _routes(ground_for(game, mover), mover.square, budget, threatened)


def squares_in_reach(game: Game, mover: Creature) -> dict[Square, int]:
    """Where what is left of its turn can take it, and at what cost."""
    strides = 0
    with suppress(Refusal):
        for cost in ("move", "full"):
            require_actions(game, require_able(game, mover), cost, walks=True)
            strides += 1
    if not (strides and mover.square and has_map(game)):
        return {}
    routes = _routes(ground_for(game, mover), mover.square, strides * stride(game, mover))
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


def _watching(game: Game, mover: Creature, left: Sequence[Square], stated: Iterable[Id] = ()) -> list[Creature]:
    """Those to whom leaving these squares gives an opportunity. All of a turn's movement gives each only one."""
    fight = Fight.of(game, mover.id)
    seen = [*(foe for square in left for foe in watchers(game, mover, square)), *game.get_each(Creature, stated)]
    return list({foe.id: foe for foe in seen if fight and foe.id not in fight.provoked}.values())


def provoked_by_leaving(game: Game, mover: Creature, left: Sequence[Square], stated: Iterable[Id]) -> list[Creature]:
    foes = _watching(game, mover, left, stated)
    if fight := Fight.of(game, mover.id):
        game.update(fight, provoked=(*fight.provoked, *(foe.id for foe in foes)))
    return foes


@part_of("cyber.grid")
def arrive(game: Game, mover: Creature, route: Route) -> None:
    square = route.squares[-1].name
    mover = game.update(mover, at=square)
    mapped = game.line(battle_map(game).audience, "cyber.line.moves-to", who=mover, square=square, count=route.cost)
    if Fight.of(game, mover.id):  # even on a map that they cannot see, players watch the move being spent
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
        route = self.route(as_it_seems(game), game.get(Creature, self.actor))
        if not route:
            return Outlook()
        return Outlook([message("cyber.part.squares", count=route.cost)], squares=[each.name for each in route.squares])


class Move(_Walk):
    """Further than the speed, it takes both actions."""

    do = "move"
    takes: ClassVar[ActionType] = "move"

    def route(self, game: Game, actor: Creature) -> Route | None:
        return route_to(game, actor, self.to, 2 * stride(game, actor) if Fight.of(game, actor.id) else ANY_DISTANCE)

    def cost(self, game: Game, actor: Creature) -> ActionType:
        route = self.route(game, actor)
        return "full" if route and route.cost > stride(game, actor) else "move"

    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        route = self.route(game, actor)
        return provoked_by_leaving(game, actor, route.squares[:-1] if route else (), self.threatened_by)

    def dangers(self, game: Game) -> Iterable[Message]:
        seeming, mover = as_it_seems(game), game.get(Creature, self.actor)
        if (route := self.route(seeming, mover)) and (foes := _watching(seeming, mover, route.squares[:-1])):
            key = "cyber.danger.provokes" if game.seat.is_gm else "cyber.danger.may-provoke"
            yield message(key, names=", ".join(foe.name for foe in foes))


class Run(Move):
    do = "run"
    takes = "full"
    strenuous = True

    def cost(self, game: Game, actor: Creature) -> ActionType:
        return "full"

    @part_of("cyber.actions")
    def check_actor(self, game: Game, actor: Creature) -> None:
        fight_with(game, Fight, actor)
        if state_table(game).forbidding(actor.states, "run"):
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
        if in_the_dark(game, actor, actor.changed({"at": self.to or actor.at})):
            raise Refusal("cyber.refused.no-step", who=actor.named).under("cyber.actions")
        return route_to(game, actor, self.to, 1)

    def squares(self, game: Game, actor: Creature) -> int:
        return 1


class Withdraw(_Walk):
    do = "withdraw"

    prepared_exit: Flag = False  # on a map, a square drawn as an exit says so
    stays: Annotated[Flag, Mark.RARE] = False  # in the fight
    in_contact: Annotated[Flag, Mark.RARE] = False  # where no map says so

    def least_cost(self, game: Game, actor: Creature) -> ActionType:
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
        if self.prepared_exit and (actor.npc or not operation(game).has_exit):
            raise Refusal("cyber.refused.no-exit").about("prepared_exit").under("cyber.withdraw")
        needs_doors = not (self.stays or self.by_the_exit(game) or actor.npc)
        if needs_doors and (site := site_here(game)) and site.state == "lockdown":
            raise Refusal("cyber.refused.exits-closed").under("cyber.lockdown")
        self.route(game, actor)

    @implements("cyber.withdraw")
    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        here, route = actor.square, self.route(game, actor)
        beside = here and not ground_for(game, actor).foes.isdisjoint((here, *here.around()))
        game.cite("cyber.withdraw")
        if self.by_the_exit(game) and not (beside or self.in_contact):
            return []
        # The starting square is safe only from those whom one sees.
        lurking = [foe.id for foe in (watchers(game, actor, here) if here else ()) if unseen(game, actor, foe)]
        return provoked_by_leaving(game, actor, route.squares[1:-1] if route else (), (*self.threatened_by, *lurking))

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
