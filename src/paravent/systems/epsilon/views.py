"""What the screens read of Epsilon's entities."""

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, Derived, View
from paravent.systems.epsilon.defence import PrerolledDefence
from paravent.systems.epsilon.sheet import Character, Condition
from paravent.systems.epsilon.weapons_and_dual_wield import at_hand, strength_bonus


class FighterView(CharacterView, of=Character):
    condition: Condition
    bleeding: bool
    rolled_for: bool | None = None
    skills: dict[str, int] | None = None


class PrintedView(CharacterView, of=Character):
    hp: int
    max_hp: int
    skills: dict[str, int]
    at_hand = Derived(at_hand)
    strength_bonus = Derived(strength_bonus)


class PrerolledDefenceView(View, of=PrerolledDefence):
    owner: Id
