"""What the screens read of Epsilon's entities."""

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, View
from paravent.systems.epsilon.defence import PrerolledDefence
from paravent.systems.epsilon.sheet import Character, Condition


class FighterView(CharacterView, of=Character):
    condition: Condition
    bleeding: bool
    rolled_for: bool | None = None
    skills: dict[str, int] | None = None


class PrerolledDefenceView(View, of=PrerolledDefence):
    owner: Id
