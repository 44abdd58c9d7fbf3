"""How holds and pins begin and end, and where that leaves everyone on a map."""

from collections.abc import Iterable
from itertools import product

from paravent.engine.maps.arriving import free_square
from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.finding import map_of
from paravent.engine.maps.fog.knowing import square_known_to
from paravent.engine.maps.fog.noises import hear
from paravent.engine.maps.names import on_key
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import part_of
from paravent.engine.play.timers import cancel_timers, timers_of
from paravent.maps.squares import Space, Square, distance
from paravent.systems.cyber.battle_map.terrain import follow_the_ground, spot_lamps
from paravent.systems.cyber.combat.hindrances import is_held_fast
from paravent.systems.cyber.ground.entrances import is_on_a_shown_map
from paravent.systems.cyber.ground.holds import Hold, holds_of, mates, pinned_by
from paravent.systems.cyber.ground.surroundings import (
    ground_for,
    occupant,
    open_ground,
    others_around,
    pit_at,
    space_at,
    squares_of,
)
from paravent.systems.cyber.house import ROUND, Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.turns.fight import Fight, hindrance
from paravent.systems.cyber.turns.states import Tick, inflict, lift
from paravent.text.message import Refusal

_ROOM_WITHIN = 24  # squares: twice the space of the largest, at the cost of swimming


@part_of("cyber.grapple")
def take_hold(game: Game, holder: Creature, held: Creature) -> Hold:
    if had := next((each for each in holds_of(game, holder.id) if each.held == held.id), None):
        return had
    game.say(PUBLIC, "cyber.line.holds", who=holder, other=held)
    for each in game.get_each(Creature, (holder.id, held.id)):
        game.update(each, states=each.states | {"grappling": 0})
    return game.add(Hold, holder=holder.id, held=held.id)


@part_of("cyber.pin")
def pin_down(game: Game, holder: Creature, held: Creature) -> None:
    game.update(take_hold(game, holder, held), pins=True)
    if "pinned" not in held.states:
        inflict(game, held.id, "pinned")
    PinEnds(subject=holder.id).start(game, ROUND)


class PinEnds(Tick):
    """A pin lasts through its holder's next turn, which may thus go on handcuffs."""

    do = "pin_ends"
    each_turn = True

    due: bool = False  # otherwise that turn is only beginning

    def befall(self, game: Game, creature: Creature) -> None:
        if (fight := Fight.of(game, creature.id)) and creature.id in fight.unaware:
            self.next_turn(game)
        elif not self.due:
            self._after_this_turn(game)
        elif hold := pinned_by(game, creature.id):
            unpin(game, hold)

    def next_turn(self, game: Game) -> None:
        """That turn is still to come, however much time had passed."""
        Tick.next_turn(PinEnds(subject=self.subject), game)

    def follow_the_order(self, game: Game) -> None:
        if self.due:
            self._after_this_turn(game)

    def _after_this_turn(self, game: Game) -> None:
        PinEnds(subject=self.subject, due=True).start(game, ROUND)
        if fight := Fight.of(game, self.subject):
            later = fight.order[fight.place(self.subject) + 1 :]
            due, turn = (fight.round, later[0]) if later else (fight.round + 1, "")
            game.update(timers_of(game, self.subject, PinEnds)[0], due=due, turn=turn)


def unpin(game: Game, hold: Hold) -> None:
    game.update(hold, pins=False)
    cancel_timers(game, hold.holder, PinEnds)
    if game.lookup(Creature, hold.held):
        lift(game, hold.held, "pinned")


@part_of("cyber.grapple")
def end_holds(game: Game, holds: list[Hold], first_to_move: Id = "") -> None:
    """Whoever is left in no hold stops grappling, and those who are no longer linked stop sharing a square."""
    for hold in holds:
        if hold.pins:
            unpin(game, hold)
        game.remove(hold)
        holder, held = game.lookup(Creature, hold.holder), game.lookup(Creature, hold.held)
        if holder and held:
            game.say(PUBLIC, "cyber.line.holds-no-more", who=holder, other=held)
    ids = dict.fromkeys(id for hold in holds for id in (hold.holder, hold.held))
    freed = [each for id in ids if not holds_of(game, id) and (each := game.lookup(Creature, id))]
    for each in freed:
        lift(game, each.id, "grappling")
    freed.sort(key=lambda each: (each.id != first_to_move, each.helpless, not each.hidden, bool(hindrance(game, each))))
    for each in freed:
        step_aside(game, game.get(Creature, each.id), set(ids))


def step_aside(game: Game, creature: Creature, away_from: set[Id]) -> None:
    here, others = creature.space, (each for each in others_around(game, creature) if each.id in away_from)
    if is_held_fast(creature) or not (here and any(each.space and here.overlaps(each.space) for each in others)):
        return
    if square := _room_near(game, creature, here.corner):
        moved = _put_at(game, creature, square)
        hear(game, moved, by=away_from)
        game.say(square_known_to(game, moved), "cyber.line.steps-aside", who=moved, square=moved.at)


def _room_near(game: Game, creature: Creature, start: Square) -> Square | None:
    """In the water or at the bottom of a drop, it stays there."""
    if pit_at(game, creature, start):
        ground, taken = ground_for(game, creature)._replace(foes=frozenset()), squares_of(others_around(game, creature))
        routes = ground.routes(start, _ROOM_WITHIN)
        free = (each for each in routes if ground.holds(each) and taken.isdisjoint(ground.space_at(each).squares()))
        return min(
            free,
            key=lambda each: (routes[each].cost, abs(each.x - start.x) + abs(each.y - start.y), each),
            default=None,
        )
    try:
        return free_square(game, map_of(game, creature), creature, [start])
    except Refusal:
        return None


def are_in_contact(game: Game, one: Creature, other: Creature) -> bool:
    """Off any map that is in play, everyone is."""
    here, there = (each.space if is_on_a_shown_map(game, each) else None for each in (one, other))
    return one.on_map == other.on_map and here.overlaps(there) if here and there else not (here or there)


def _can_last(game: Game, hold: Hold) -> bool:
    holder, held = game.lookup(Creature, hold.holder), game.lookup(Creature, hold.held)
    if not (holder and held and "grappling" in holder.states and "grappling" in held.states):
        return False
    if hindrance(game, holder) or held.helpless or holder.hidden != held.hidden:
        return False
    return are_in_contact(game, holder, held)


def end_broken_holds(game: Game) -> None:
    """After any step that wrote to a grappler, whatever the rule: a fall, a shove, an edit, a removal."""
    for id in [id for id in _with_their_drones(game, game.written) if _may_grapple(game, id)]:
        if broken := [hold for hold in holds_of(game, id) if not _can_last(game, hold)]:
            end_holds(game, broken)
        for hold in holds_of(game, id):
            if hold.pins and "pinned" not in game.get(Creature, hold.held).states:
                unpin(game, hold)
    for id in [id for id in dict.fromkeys(game.written) if isinstance(game.changes.get(id), BattleMap)]:
        _follow_the_map(game, id)


def _with_their_drones(game: Game, ids: Iterable[Id]) -> list[Id]:
    """What befalls a pilot may leave a drone unable to act."""
    ids = dict.fromkeys(ids)
    pilots = (id for id in ids if isinstance(game.changes.get(id), Creature))
    return [*ids, *(drone.id for id in pilots for drone in game.find(Creature, f"pilot:{id}"))]


def _follow_the_map(game: Game, map_id: Id) -> None:
    """It may now be shown, or fogged."""
    reader = game.aside()
    for id in [each.id for each in reader.find(Creature, on_key(map_id)) if "grappling" in each.states]:
        end_holds(game, [hold for hold in holds_of(reader, id) if not _can_last(reader, hold)])
        if holds_of(reader, id):
            feel_each_other(game, game.get(Creature, id))


def _may_grapple(game: Game, id: Id) -> bool:
    """Death wipes the states, even one that began in this entry."""
    versions = (each for each in (game.changes.get(id), game.ledger.get(id)) if isinstance(each, Creature))
    return any("grappling" in each.states or each.fate == "dead" for each in versions)


def close_in(game: Game, actor: Creature, target: Creature) -> None:
    """The actor enters the target's space. One who has no room for that pulls the target into their own."""
    here, there = actor.space, target.space
    if not (here and there) or here.overlaps(there):
        return
    if here.side <= there.side and not occupant(game, actor, nearest_within(here.corner, actor.whole_span, there)):
        move_within(game, actor, there)
    elif corner := _room_over(game, actor, here, there):
        _put_at(game, actor, corner)
    elif not is_held_fast(target):
        move_within(game, target, here)


def feel_each_other(game: Game, grappler: Creature) -> None:
    """Even in the dark, grapplers know of one another."""
    members = [grappler, *mates(game, game.get(Creature, grappler.id))]
    for each in members:
        hear(game, each, by=[member.id for member in members])


def move_within(game: Game, creature: Creature, space: Space) -> None:
    """To the nearest part of it."""
    creature = game.get(Creature, creature.id)
    _put_at(game, creature, nearest_within(Square.named(creature.at), creature.whole_span, space))


def nearest_within(corner: Square, side: int, space: Space) -> Square:
    slack = max(space.side - side, 0)
    x, y = (min(max(own, edge), edge + slack) for own, edge in zip(corner, space.corner, strict=True))
    return Square(x, y)


def _put_at(game: Game, creature: Creature, corner: Square) -> Creature:
    game.put(creature.moved_to(game, corner.name))
    follow_the_ground(game, creature.id)
    spot_lamps(game, creature.on_map)
    return game.get(Creature, creature.id)


def _room_over(game: Game, actor: Creature, here: Space, there: Space) -> Square | None:
    battle_map, spans = map_of(game, actor), (range(edge - here.side + 1, edge + there.side) for edge in there.corner)
    ground, corners = open_ground(game, battle_map, here.side), (Square(x, y) for x, y in product(*spans))
    reached = ground.routes(here.corner, 2 * (actor.melee_reach + 1))
    over = (each for each in corners if each in reached and space_at(game, actor, each).overlaps(there))
    free = (each for each in over if not occupant(game, actor, each))
    dry = (each for each in free if battle_map.sunken.isdisjoint(Space(each, here.side).squares()))
    return min(dry, key=lambda corner: distance(here.corner, corner), default=None)
