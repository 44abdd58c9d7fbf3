"""Starting and ending a fight, and changing who acts when."""

from collections import Counter

from paravent.engine.combat import turns
from paravent.engine.combat.lineup import Joining, Leaving
from paravent.engine.combat.rounds import OpenRound, finish_turn, next_turn, on_one_side, withdraw
from paravent.engine.model.fields import CharacterId, Characters, Flag, Label
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, By
from paravent.engine.play.fights import fight_with, require_free
from paravent.engine.play.game import rule
from paravent.engine.play.timers import move_timers
from paravent.engine.secrets.hiding import tell_in_part
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.rolls import D20, tell_roll, total, total_of, tray_for
from paravent.systems.cyber.sheet import Creature, creatures
from paravent.systems.cyber.site import operation, site_here
from paravent.systems.cyber.stat_block.conditions import STATES
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.turns.fight import STEPPED, WALKED, Budget, Fight, fight_of, hindrance, step_out
from paravent.systems.cyber.turns.states import lift
from paravent.text.message import Refusal, Term, message

_MOST_REROLLS = 10
_HARMFUL_EACH_ROUND = frozenset(("burning", "in_blaze", "live_wire"))


class StartFight(Action):
    do = "start_fight"
    by = By.GM
    has_stakes = False

    name: Label = ""
    fighters: Characters = ()  # by default, the `usual_fighters`
    surprised: Characters = ()
    team_starts: Flag = False

    def run(self, game: Game) -> None:
        start_fight(game, self)


def usual_fighters(game: Game) -> list[Id]:
    """Those whom each round harms are in, since the campaign's clock stands still during a fight."""

    def takes_part(creature: Creature) -> bool:
        suffers = creature.fate == "dying" or not _HARMFUL_EACH_ROUND.isdisjoint(creature.states)
        return suffers or (creature.conscious and not STATES.forbidding(creature.states, "join_fight"))

    return [c.id for c in game.find(Creature) if takes_part(c) and not (c.hidden or fight_of(game, c.id))]


@rule("cyber.initiative")
def start_fight(game: Game, order: StartFight) -> None:
    fighters = creatures(game, [*(order.fighters or usual_fighters(game)), *order.surprised])
    for fighter in fighters:
        require_free(game, fighter)
    standing = [each for each in fighters if each.conscious]
    if len(standing) < 2:
        raise Refusal("cyber.refused.too-few-fighters").about("fighters")
    unaware = set(order.surprised)
    if order.team_starts and "initiative" in operation(game).advantages:
        unaware = {each.id for each in fighters if each.npc}
    if all(each.id in unaware for each in standing):
        unaware = set()
    site = site_here(game)
    fight = game.add(
        Fight,
        name=order.name,
        order=tuple(each.id for each in fighters),
        site=site.id if site and not fight_of(game, site.id) else "",
        unaware=tuple(each.id for each in fighters if each.id in unaware),
        free_for_all=on_one_side(standing),
    )
    fight.announce_start(game)
    counts = _broken_ties(game, {each.id: _initiative(game, fight, each) for each in fighters})
    fight = game.update(fight, counts=counts, order=tuple(sorted(counts, key=counts.__getitem__, reverse=True)))
    tell_in_part(game, "cyber.line.order", creatures(game, fight.order))
    tell_in_part(game, "cyber.line.surprise-round", creatures(game, fight.unaware))
    for id in filter(None, (*fight.order, fight.site)):
        move_timers(game, id, fight)
    game.then(OpenRound(fight=fight.id))


def _roll(game: Game, fighter: Creature, terms: list[Term]) -> int:
    what = message("cyber.field.initiative")
    tray = tray_for(fighter, what)
    die = total_of(game.dice, D20, tray)
    tell_roll(game, fighter, what, tray, terms)
    return die + total(terms)


def _initiative(game: Game, fight: Fight, fighter: Creature) -> tuple[int, ...]:
    lift(game, fighter.id, *STATES.ending_with("initiative"))
    fighter = game.get(Creature, fighter.id)
    prepared = not fighter.npc and "initiative" in operation(game).advantages
    terms = [
        term(fighter.initiative, "initiative", "initiative"),
        fighter.drift(game.house, "dexterity", "initiative"),
        term(fighter.implant_bonus(game.house, "initiative"), "implants", "implant-off"),
        term(2 * prepared, "recon", "recon-initiative"),
    ]
    game.update(fighter, states=fighter.states | {"flat_footed": 0}, brawling=fight.free_for_all)
    return _roll(game, fighter, terms), total(terms)


def _broken_ties(game: Game, counts: dict[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    """A tie with a hidden fighter is not rolled off, since the second roll would betray it."""
    for _ in range(_MOST_REROLLS):
        seen = {id: count for id, count in counts.items() if not game.get(Creature, id).hidden}
        shared = Counter(seen.values())
        tied = [id for id, count in seen.items() if shared[count] > 1]
        if not tied:
            break
        counts = counts | {id: (*counts[id], _roll(game, game.get(Creature, id), [])) for id in tied}
    return counts


@rule("cyber.initiative")
def join(game: Game, fight: Fight, newcomer: Creature) -> None:
    game.say(PUBLIC, "cyber.line.joins", who=newcomer)
    count = _initiative(game, fight, newcomer)
    fight = game.get(Fight, fight.id)
    if newcomer.npc and _team_acts_alone(game, fight):
        fight = game.update(fight, unaware=(*fight.unaware, newcomer.id))
    place = next((n for n, id in enumerate(fight.order) if fight.counts.get(id, ()) < count), len(fight.order))
    turns.seat_at(game, game.update(fight, counts=fight.counts | {newcomer.id: count}), newcomer.id, place)


def _team_acts_alone(game: Game, fight: Fight) -> bool:
    foes = {each.id for each in creatures(game, fight.order) if each.npc}
    return bool(foes) and foes <= set(fight.unaware) and "initiative" in operation(game).advantages


def leave_fight(game: Game, fighter: Creature) -> None:
    if fight := fight_of(game, fighter.id):
        step_out(game, game.get(Creature, fighter.id))
        withdraw(game, fight, fighter.id)


class JoinFight(Joining):
    has_stakes = False

    def join(self, game: Game, fight: Fight, newcomer: Creature) -> None:
        join(game, fight, newcomer)


class LeaveFight(Leaving):
    def leave(self, game: Game, fighter: Creature) -> None:
        game.say(PUBLIC, "cyber.line.leaves", rule="cyber.initiative", who=fighter)
        leave_fight(game, fighter)


class _OwnTurn(Action):
    by = By.ACTOR

    actor: CharacterId

    def turn(self, game: Game) -> tuple[Fight, Creature]:
        fighter = game.get(Creature, self.actor)
        fight = fight_with(game, Fight, fighter)
        turns.require_turn(game, fight, fighter)
        return fight, fighter


class EndTurn(_OwnTurn):
    do = "end_turn"

    def run(self, game: Game) -> None:
        fight, fighter = self.turn(game)
        game.say(PUBLIC, "cyber.line.ends-turn", rule="cyber.actions", who=fighter)
        finish_turn(game, fight)


class Delay(_OwnTurn):
    do = "delay"

    after: CharacterId

    def run(self, game: Game) -> None:
        delay(game, *self.turn(game), game.get(Creature, self.after))


@rule("cyber.initiative")
def delay(game: Game, fight: Fight, fighter: Creature, other: Creature) -> None:
    place = fight.place(fighter.id)
    if fight.budget != Budget(single=fight.budget.single) or fight.interrupted:
        raise Refusal("cyber.refused.turn-begun")
    turns.require_later(fight, fighter, other)
    game.say(PUBLIC, "cyber.line.delays", who=fighter, other=other)
    moved = turns.seat_at(game, fight, fighter.id, fight.place(other.id) + 1)
    counts = fight.counts | {fighter.id: fight.counts[other.id]}
    next_turn(game, game.update(moved, counts=counts, turn=fight.order[place - 1] if place else ""))


class ActReadied(Action):
    """It cuts into the turn under way, which then goes on."""

    do = "act_readied"
    by = By.ACTOR

    actor: CharacterId

    def run(self, game: Game) -> None:
        cut_in(game, game.get(Creature, self.actor))


@rule("cyber.initiative")
def cut_in(game: Game, fighter: Creature) -> None:
    fight = fight_with(game, Fight, fighter)
    turns.require_no_wait(game, fight)
    if "ready" not in fighter.states or fight.turn == fighter.id or hindrance(game, fighter):
        raise Refusal("cyber.refused.not-ready", who=fighter.named)
    game.say(PUBLIC, "cyber.line.cuts-in", who=fighter)
    moved = fighter.states["ready"]
    lift(game, fighter.id, "ready")
    game.update(
        turns.seat_at(game, fight, fighter.id, fight.place(fight.turn)),
        turn=fighter.id,
        counts=fight.counts | {fighter.id: fight.counts[fight.turn]},
        interrupted=(*fight.interrupted, (fight.turn, fight.budget)),
        budget=Budget(single=True, walked=moved == WALKED, stepped=moved == STEPPED),
    )
