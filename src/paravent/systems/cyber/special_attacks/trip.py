"""Tripping, and the defender's answer to a failed attempt."""

from paravent.engine.play.game import implements
from paravent.engine.play.prompts import Prompt
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.opposed_rolls import checking, prevails
from paravent.systems.cyber.rolls import total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.special_attacks.base import (
    Retaliation,
    SpecialAttack,
    bulk,
    can_retaliate,
    feat_bonus,
    is_too_big,
    offer_answer,
    resisting,
    touch_attack,
)
from paravent.systems.cyber.turns.states import fall_prone
from paravent.text.message import Refusal, Term


def is_on_the_ground(creature: Creature) -> bool:
    return creature.prone or not creature.conscious


@implements("cyber.trip")
def knocks_down(game: Game, attacker: Creature, defender: Creature, *extra: Term) -> bool:
    """Strength against the better of Strength and Dexterity."""
    ways = (resisting(game, defender, each, "trip") for each in ("strength", "dexterity"))
    best = max(ways, key=lambda way: total(way.terms))
    won = prevails(game, checking(game, attacker, "strength", bulk(attacker), *extra), best)
    if won:
        fall_prone(game, defender.id)
    return won


def offer_trip_back(game: Game, defender: Creature, attacker: Creature) -> list[Prompt]:
    question = TripBack(actor=defender.id, target=attacker.id)
    return offer_answer(game, defender, attacker, question) if question.applies(game) else []


class Trip(SpecialAttack):
    do = "trip"
    rule = "cyber.trip"
    feat = "improved_trip"
    size_limit = True
    takes = "attack"

    def check_target(self, game: Game, actor: Creature, target: Creature) -> None:
        super().check_target(game, actor, target)
        if is_on_the_ground(target):
            raise Refusal("cyber.refused.already-down", who=target.named).about("target")

    def attempt(self, game: Game, actor: Creature, target: Creature) -> None:
        if not touch_attack(game, actor, target, *self.terms(game, actor)):
            return
        if knocks_down(game, actor, target, feat_bonus(actor, self.feat)):
            game.note("success")
        else:
            offer_trip_back(game, target, actor)


class TripBack(Retaliation):
    do = "trip_back"
    rule = "cyber.trip"

    def succeeds(self, game: Game, actor: Creature, target: Creature) -> bool:
        return knocks_down(game, actor, target, feat_bonus(actor, Trip.feat))

    def applies(self, game: Game) -> bool:
        actor, target = game.get(Creature, self.actor), game.get(Creature, self.target)
        return can_retaliate(game, actor, target) and not (is_on_the_ground(target) or is_too_big(target, actor))
