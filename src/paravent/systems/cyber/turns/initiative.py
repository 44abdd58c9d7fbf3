"""Starting and ending a fight, and changing who acts when."""

from collections import Counter
from collections.abc import Iterable

from paravent.engine.combat import lineup, turns
from paravent.engine.combat.rounds import begin_rounds, next_turn
from paravent.engine.combat.sides import Fighter
from paravent.engine.maps.finding import map_of
from paravent.engine.maps.token import TEAM_PLACED, team_on
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Flag
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, ActorAction
from paravent.engine.play.fights import fight_with, require_free, running
from paravent.engine.play.game import implements, part_of, rule
from paravent.engine.play.prompts import require_no_wait
from paravent.engine.play.timers import move_timers
from paravent.engine.secrets.hiding import tell_in_part
from paravent.systems.cyber.ground.entrances import bring_in
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.pending_bonuses import BonusLapses
from paravent.systems.cyber.rolls import MOST_REROLLS, roll_d20, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import operation, site_here
from paravent.systems.cyber.stat_block.conditions import forbids, state_table
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.turns.fight import STEPPED, WALKED, Budget, Fight, hindrance
from paravent.systems.cyber.turns.states import Tick, follow_the_order, lift, tick_on_own_turn
from paravent.text.message import Refusal, Term, message

_INITIATIVE = message("cyber.field.initiative")
_NEXT_ROUND = message("cyber.part.next-round")


class StartFight(lineup.StartFight):
    surprised: Characters = ()
    team_starts: Flag = False

    @rule("cyber.initiative")
    def run(self, game: Game) -> None:
        fight = self.gather(game, Fight, self.surprised)
        for id in fight.order:
            _place_in(game, fight, game.get(Creature, id))
        fighters = game.get_each(Creature, fight.order)
        if (site := site_here(game)) and not Fight.of(game, site.id):
            fight = game.update(fight, site=site.id)
            move_timers(game, site.id, fight)
        counts = _broken_ties(game, {each.id: _initiative(game, fight, each) for each in fighters})
        order = tuple(sorted(counts, key=counts.__getitem__, reverse=True))
        fight = game.update(fight, counts=counts, order=order, unaware=self._unaware(game, fighters))
        tell_in_part(game, "cyber.line.order", game.get_each(Creature, fight.order))
        tell_in_part(game, "cyber.line.surprise-round", game.get_each(Creature, fight.unaware))
        begin_rounds(game, fight)
        for id in fight.order:
            tick_on_own_turn(game, id)

    def _unaware(self, game: Game, fighters: list[Creature]) -> tuple[Id, ...]:
        """There is no surprise round if everyone is surprised."""
        prepared = self.team_starts and "initiative" in operation(game).advantages
        unaware = tuple(each.id for each in fighters if (each.npc if prepared else each.id in self.surprised))
        return () if all(each.id in unaware for each in fighters if each.conscious) else unaware

    def takes_part(self, game: Game, fighter: Creature) -> bool:
        if _is_elsewhere(game, fighter):
            return False
        suffers = fighter.fate == "dying" or forbids(fighter.states, "miss_fight")
        return suffers or (fighter.conscious and not forbids(fighter.states, "join_fight"))


def _is_elsewhere(game: Game, fighter: Creature) -> bool:
    """On a map where none of the team stands, while they are on another or do not know of it."""
    if not fighter.at or team_on(game, fighter.on_map):
        return False
    return bool(game.find(Creature, TEAM_PLACED)) or map_of(game, fighter).fog != "off"


def _place_in(game: Game, fight: Fight, fighter: Creature) -> None:
    """Nobody comes into a fight on a map without a square."""
    battle_map = fight.battle_map(game)
    if battle_map and battle_map.is_shown:
        game.update(fight, mapped=True)
        if not fighter.at:
            bring_in(game, fighter, battle_map)


def initiative_bonus(game: Game, fighter: Creature) -> list[Term]:
    return [
        term(fighter.initiative, "initiative", "initiative"),
        fighter.drift(game.house, "dexterity", "initiative"),
        term(fighter.implant_bonus(game.house, "initiative"), "implants", "implant-off"),
        *state_table(game).modifiers(fighter.states, "initiative", "check"),  # it is a check of Dexterity
    ]


def _initiative(game: Game, fight: Fight, fighter: Creature) -> tuple[int, ...]:
    lift(game, fighter.id, *state_table(game).ending_with("initiative"))
    fighter = game.get(Creature, fighter.id)
    terms = [*initiative_bonus(game, fighter), _recon_bonus(game, fighter)]
    game.update(fighter, states={"flat_footed": 0} | fighter.states, brawling=fight.free_for_all)
    return roll_d20(game, fighter, _INITIATIVE, terms), total(terms)


@implements("cyber.recon-initiative")
def _recon_bonus(game: Game, fighter: Creature) -> Term:
    return term(2, "recon", "recon-initiative", when=not fighter.npc and "initiative" in operation(game).advantages)


def _broken_ties(game: Game, counts: dict[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    """A tie with a fighter whom some do not know of is not rolled off, since the second roll would betray it."""
    for _ in range(MOST_REROLLS):
        seen = {id: count for id, count in counts.items() if game.get(Creature, id).known_to(game) == PUBLIC}
        shared = Counter(seen.values())
        tied = [id for id, count in seen.items() if shared[count] > 1]
        if not tied:
            break
        counts = counts | {id: (*counts[id], roll_d20(game, game.get(Creature, id), _INITIATIVE, [])) for id in tied}
    return counts


class JoinFight(lineup.JoinFight):
    def run(self, game: Game) -> None:
        newcomer, fight = game.get(Creature, self.actor), running(game, Fight, self.fight)
        require_free(game, newcomer)
        _place_in(game, fight, newcomer)
        super().run(game)
        tick_on_own_turn(game, newcomer.id)
        follow_the_order(game, fight)

    @part_of("cyber.initiative")
    def admit(self, game: Game, fight: Fight, newcomer: Creature) -> int:
        count = _initiative(game, fight, newcomer)
        fight = game.update(fight, counts=fight.counts | {newcomer.id: count})
        if newcomer.npc and _team_acts_alone(game, fight):
            game.update(fight, unaware=(*fight.unaware, newcomer.id))
        return next((n for n, id in enumerate(fight.order) if fight.counts.get(id, ()) < count), len(fight.order))


def _team_acts_alone(game: Game, fight: Fight) -> bool:
    foes = {each.id for each in game.get_each(Creature, fight.order) if each.npc}
    return bool(foes) and foes <= set(fight.unaware) and "initiative" in operation(game).advantages


class EndTurn(lineup.EndTurn):
    def give_up_turn(self, game: Game, fight: Fight, fighter: Creature) -> None:
        game.say(PUBLIC, "cyber.line.ends-turn", rule="cyber.actions", who=fighter)


def _keep_durations(game: Game, fight: Fight, fighter: Id, place: int) -> None:
    """Call it before a fighter is seated at another place. Only what counts in their own turns goes with them."""
    if place - fight.place(fighter) not in (0, 1):
        turns.hand_on_timers(game, fight, fighter, but=_goes_with_turn)


def _goes_with_turn(action: Action) -> bool:
    if isinstance(action, Tick):
        return action.each_turn
    return isinstance(action, BonusLapses)


class Delay(lineup.Delay):
    """After someone who has already acted, it runs into the next round."""

    @rule("cyber.delay")
    def run(self, game: Game) -> None:
        fight: Fight = lineup.fight_on_turn_of(game, game.get(Creature, self.actor))
        if fight.budget != Budget(single=fight.budget.single) or fight.interrupted:
            raise Refusal("cyber.refused.turn-begun")
        super().run(game)
        game.update(fight, counts=fight.counts | {self.actor: fight.counts[self.after]})

    def require_place(self, fight: Fight, fighter: Fighter, other: Fighter) -> None:
        if other.id == fighter.id or other.id not in fight.order:
            raise Refusal("cyber.refused.delay-after").about("after")

    def give_way(self, game: Game, fight: Fight, fighter: Fighter, other: Fighter) -> None:
        old, new = fight.place(fighter.id), fight.place(other.id) + 1
        _keep_durations(game, fight, fighter.id, new)
        if new > old:
            super().give_way(game, fight, fighter, other)
            return
        game.say(PUBLIC, "cyber.line.delays-a-round", who=fighter, other=other)
        fight = turns.seat_at(game, fight, fighter.id, new)
        # The round goes on from the place that they left.
        next_turn(game, game.update(fight, turn=fight.order[old]))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        if fight := Fight.of(game, self.actor):
            turn = fight.place(self.actor)
            yield Choices("after", rank=lambda other: (fight.place(other.id) <= turn, fight.place(other.id)))
            yield Choices("after", note=lambda other: _NEXT_ROUND if 0 <= fight.place(other.id) < turn else "")


class ActReadied(ActorAction):
    """It cuts into the turn under way, which then goes on."""

    do = "act_readied"

    @part_of("cyber.initiative")
    def run(self, game: Game) -> None:
        fighter = game.get(Creature, self.actor)
        fight = fight_with(game, Fight, fighter)
        require_no_wait(game, fight)
        if "ready" not in fighter.states or fight.turn == fighter.id or hindrance(game, fighter):
            raise Refusal("cyber.refused.not-ready", who=fighter.named)
        game.say(PUBLIC, "cyber.line.cuts-in", who=fighter)
        moved = fighter.states["ready"]
        lift(game, fighter.id, "ready")
        _keep_durations(game, fight, fighter.id, fight.place(fight.turn))
        game.update(
            turns.seat_at(game, fight, fighter.id, fight.place(fight.turn)),
            turn=fighter.id,
            counts=fight.counts | {fighter.id: fight.counts[fight.turn]},
            interrupted=(*fight.interrupted, (fight.turn, fight.budget.changed({"provoked": fight.provoked}))),
            provoked=(),
            budget=Budget(single=True, walked=moved == WALKED, stepped=moved == STEPPED),
        )
