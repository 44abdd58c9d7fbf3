"""What an aid or a feint leaves for one later roll."""

from collections.abc import Iterable
from typing import Literal

from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import PUBLIC, Id, Seat
from paravent.engine.model.visibility import Knowledge, Seen
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import Fight
from paravent.engine.play.timers import schedule, timers_of
from paravent.systems.cyber.house import HOUR, ROUND, Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import SAVES, term
from paravent.text.message import Term

Purpose = Literal["attack", "ac", "check", "feint"]


class PendingBonus(Entity):
    kind = "pending-bonus"
    bears_on_odds = True

    giver: Seen[Id]
    purpose: Seen[Purpose]
    friend: Seen[Id] = ""  # with none, whichever of the giver's allies comes first
    foes: Seen[tuple[Id, ...]] = ()  # with none, anyone
    skill: Seen[str] = ""
    last_turn: Seen[bool] = False  # a feint lasts through its giver's next turn

    @property
    def parties(self) -> list[Id]:
        return [id for id in dict.fromkeys((self.giver, self.friend, *self.foes)) if id]

    @property
    def rule(self) -> str:
        return "feint" if self.purpose == "feint" else "aid"

    def keys(self) -> Iterable[str]:
        return (f"for:{self.purpose}", *(f"about:{id}" for id in self.parties))

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        if seat.is_gm:
            return Knowledge.GM
        parties = (game.lookup(Creature, id) for id in self.parties)
        known = all(each and seat.reads(each.known_to(game)) for each in parties)
        return Knowledge.SIGHT if known else Knowledge.NOTHING

    def serves(self, game: Game, creature: Creature, foe: Id = "") -> bool:
        if self.foes and foe not in self.foes:
            return False
        if self.last_turn and (fight := Fight.of(game, self.giver)) and fight.turn != self.giver:
            return False
        if self.friend:
            return self.friend == creature.id
        return creature.id != self.giver and not game.get(Creature, self.giver).opposes(creature)


def grant(
    game: Game, giver: Creature, purpose: Purpose, *, friend: Id = "", foes: Iterable[Id] = (), skill: str = ""
) -> None:
    """It replaces the giver's earlier aid, or their earlier feint on the same foe, so only different helpers stack."""
    foes = tuple(foes)
    for earlier in game.find(PendingBonus, f"about:{giver.id}"):
        alike = (earlier.purpose, earlier.foes) == (purpose, foes) if purpose == "feint" else earlier.rule == "aid"
        if earlier.giver == giver.id and alike:
            _discard(game, earlier)
    bonus = game.add(PendingBonus, giver=giver.id, purpose=purpose, friend=friend, foes=foes, skill=skill)
    at_leisure = purpose == "check" and not Fight.of(game, giver.id)
    schedule(game, BonusLapses(bonus=bonus.id), seconds=HOUR if at_leisure else ROUND, subject=giver.id)


def _discard(game: Game, bonus: PendingBonus) -> None:
    timers = timers_of(game, bonus.giver, BonusLapses)
    game.remove(bonus, *(timer for timer in timers if timer.action == BonusLapses(bonus=bonus.id)))


def _end(game: Game, bonus: PendingBonus, how: Literal["serves", "lapses"]) -> None:
    _discard(game, bonus)
    giver = game.get(Creature, bonus.giver)
    game.say(PUBLIC, f"cyber.line.{bonus.rule}-{how}", rule=f"cyber.{bonus.rule}", who=giver)


def spend_bonuses(game: Game, bonuses: Iterable[PendingBonus]) -> None:
    for bonus in bonuses:
        _end(game, bonus, "serves")


def drop_bonuses_about(game: Game, id: Id) -> None:
    for bonus in game.find(PendingBonus, f"about:{id}"):
        _end(game, bonus, "lapses")


def drop_bonuses_from(game: Game, giver: Id) -> None:
    for bonus in game.find(PendingBonus, f"about:{giver}"):
        if bonus.giver == giver:
            _end(game, bonus, "lapses")


def _awaiting(game: Game, purpose: Purpose, creature: Creature, foe: Id = "") -> list[PendingBonus]:
    return [each for each in game.find(PendingBonus, f"for:{purpose}") if each.serves(game, creature, foe)]


def bearing_on_attack(game: Game, attacker: Creature, target: Creature, *, in_melee: bool) -> list[PendingBonus]:
    feints = _awaiting(game, "feint", attacker, target.id) if in_melee else []
    return [*_awaiting(game, "attack", attacker, target.id), *_awaiting(game, "ac", target, attacker.id), *feints]


def aid_to(purpose: Purpose, bonuses: Iterable[PendingBonus]) -> Term:
    return term(2 * sum(each.purpose == purpose for each in bonuses), "aid", "aid")


def use_aid_on_check(game: Game, roller: Creature, test: str) -> Term:
    """Nobody can help with a save."""
    aids = [] if test in SAVES else [each for each in _awaiting(game, "check", roller) if each.skill == test]
    spend_bonuses(game, aids)
    return aid_to("check", aids)


class BonusLapses(Action):
    """As its giver's next turn begins."""

    do = "bonus_lapses"

    bonus: Id

    def run(self, game: Game) -> None:
        bonus = game.get(PendingBonus, self.bonus)
        if bonus.purpose != "feint" or bonus.last_turn:
            _end(game, bonus, "lapses")
            return
        game.update(bonus, last_turn=True)
        schedule(game, self, seconds=ROUND, subject=bonus.giver)
        game.say(PUBLIC, "cyber.line.feint-last-turn", rule="cyber.feint", who=game.get(Creature, bonus.giver))
