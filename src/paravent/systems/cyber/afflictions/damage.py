"""Damage that the game master deals, from whatever the rules do not name."""

from paravent.engine.model.dice_field import Notation
from paravent.engine.model.fields import Count, Flag
from paravent.engine.model.seats import PUBLIC, joined
from paravent.engine.play.actions import StoredAction
from paravent.engine.play.game import part_of, rule
from paravent.systems.cyber.actors_and_targets import OnSeveral
from paravent.systems.cyber.house import Game, Small
from paravent.systems.cyber.rolls import area_damage, passes
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import Save
from paravent.systems.cyber.turns.states import Tick
from paravent.systems.cyber.wounds.damage_and_serious_wounds import Blow, hurt
from paravent.text.message import Refusal, message


class Damage(OnSeveral):
    do = "damage"

    points: Count = 0
    formula: Notation = ""
    nonlethal: Flag = False
    attack: Flag = False  # it may be a serious wound, and reduction counts
    save: Save | None = None
    dc: Small = 15
    negates: Flag = False  # otherwise, the save halves

    @part_of("cyber.damage")
    def run(self, game: Game) -> None:
        victims, amount = self.checked(game), self.points
        if not (self.points or self.formula):
            raise Refusal("cyber.refused.no-damage").about("points")
        if self.formula:
            readers = joined(*(each.known_to(game) for each in victims))
            amount += area_damage(game, "", message("cyber.part.game-master"), self.formula, readers)
        for victim in victims:
            game.then(TakeDamage(subject=victim.id, damage=self, amount=max(amount, 0)))

    def is_saved_by(self, game: Game, victim: Creature) -> bool:
        if not self.save or (self.save == "reflex" and victim.helpless):
            return False
        return passes(game, victim, self.save, self.dc)


class TakeDamage(Tick):
    do = "take_damage"
    simultaneous = True

    damage: StoredAction
    amount: int

    @rule("cyber.damage")
    def befall(self, game: Game, creature: Creature) -> None:
        damage, amount = self.damage, self.amount
        assert isinstance(damage, Damage)
        if damage.is_saved_by(game, creature):
            amount = 0 if damage.negates else amount // 2
        game.say(PUBLIC, "cyber.line.takes", who=creature, count=amount)
        hurt(game, creature.id, amount, Blow(attack=damage.attack, reducible=damage.attack, nonlethal=damage.nonlethal))
