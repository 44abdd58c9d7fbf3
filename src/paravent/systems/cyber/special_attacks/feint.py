"""A bluff that opens the way for the next melee attack."""

from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.game import implements
from paravent.systems.cyber.combat.action_costs import ActionType
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.opposed_rolls import checking, prevails
from paravent.systems.cyber.pending_bonuses import grant
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.special_attacks.base import SpecialAttack, as_known
from paravent.systems.cyber.stat_block.stats import term
from paravent.text.message import Refusal, Term


def _is_mindless(creature: Creature) -> bool:
    return not creature.intelligence or "vehicle" in creature.traits


def _hard_to_fool(target: Creature) -> Term:
    if target.intelligence <= 2:
        return term(-8, "animal", "feint")
    strange = not target.living or not {"non_humanoid", "many_legs"}.isdisjoint(target.traits)
    return term(-4, "non-humanoid", "feint", when=strange)


class Feint(SpecialAttack):
    do = "feint"
    rule = "cyber.feint"
    provokes = False

    def least_cost(self, game: Game, actor: Creature) -> ActionType:
        return "move" if "improved_feint" in actor.traits else "standard"

    def check_target(self, game: Game, actor: Creature, target: Creature) -> None:
        super().check_target(game, actor, target)
        if _is_mindless(as_known(game, target)) or not target.conscious:
            raise Refusal("cyber.refused.no-mind", who=target.named).about("target")

    @implements("cyber.feint")
    def attempt(self, game: Game, actor: Creature, target: Creature) -> None:
        if _is_mindless(target):  # which the feinter did not know
            game.say(PUBLIC, "cyber.refused.no-mind", who=target)
            return
        bluff = checking(game, actor, "bluff", _hard_to_fool(target), self.circumstance)
        insight = checking(game, target, "sense_motive", term(target.base_attack, "base-attack", "feint"))
        if prevails(game, bluff, insight):
            game.note("success")
            grant(game, actor, "feint", friend=actor.id, foes=[target.id])
            game.say(PUBLIC, "cyber.line.feinted", who=actor, other=target)
