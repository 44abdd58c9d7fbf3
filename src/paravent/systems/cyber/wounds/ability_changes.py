"""Abilities that rise and fall, and the hit points that follow Constitution."""

from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.skills import Ability
from paravent.systems.cyber.stat_block.stats import modifier_of
from paravent.systems.cyber.turns.states import inflict, lift
from paravent.systems.cyber.wounds.dying import become, set_hp, settle
from paravent.systems.cyber.wounds.vitality import follow_constitution, lose_wounds
from paravent.text.message import message


@part_of("cyber.threshold-bonuses")
def switch_rage(game: Game, junkie: Creature) -> None:
    """The hit points that come with the Constitution go with it, even if that kills."""
    if "raging" in junkie.states:
        change = -junkie.states["raging"]
        lift(game, junkie.id, "raging")
        if junkie.living and not game.get(Creature, junkie.id).score(game.house, "constitution"):
            become(game, junkie.id, "dead")
            return
    else:
        score = junkie.score(game.house, "constitution")
        change = junkie.level * (modifier_of(score + junkie.rage) - modifier_of(score)) if junkie.living else 0
        change = min(change, 9_999 - junkie.hp)
        inflict(game, junkie.id, "raging", count=change)
    set_hp(game, junkie.id, max(junkie.hp + change, 0) if game.house.vitality else junkie.hp + change)
    if game.house.vitality and junkie.has_vitality and junkie.hp + change < 0:
        lose_wounds(game, junkie.id, -change - junkie.hp, attack=False)
    elif game.house.vitality:
        follow_constitution(game, junkie)
    elif change:
        settle(game, junkie, worsened=change < 0)


def weaken(game: Game, id: Id, ability: Ability, amount: int) -> None:
    """Ability damage, or with a negative amount its healing. Constitution takes hit points with it."""
    before, house = game.get(Creature, id), game.house
    lent = before.rage if ability == "constitution" and "raging" in before.states else 0
    damage = min(max(before.weakened.get(ability, 0) + amount, 0), getattr(before, ability) + lent)
    after = game.update(before, weakened={key: n for key, n in (before.weakened | {ability: damage}).items() if n})
    old, new = before.score(house, ability), after.score(house, ability)
    if old == new:
        return
    title = message(f"cyber.field.{ability}")
    game.say(after.numbers_known_to, "cyber.line.ability", who=after, ability=title, old=old, new=new)
    if ability != "constitution":
        return
    if not new:
        become(game, id, "dead")
        return
    change = after.level * (modifier_of(new) - modifier_of(old))
    hp = min(after.hp + change, after.max_hp + after.states.get("raging", 0))
    set_hp(game, id, max(hp, 0) if house.vitality else hp)
    if house.vitality:
        follow_constitution(game, before)
    elif hp != after.hp:
        settle(game, after, worsened=new < old)
