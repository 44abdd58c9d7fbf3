"""The special attacks that can be tried on the chosen target."""

from paravent.engine.play.actions import Action
from paravent.systems.cyber.special_attacks.trip import Trip

SPECIAL_ATTACKS: tuple[type[Action], ...] = (
    Trip,
    # in the order of their buttons
)
