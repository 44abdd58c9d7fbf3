"""To its player, a test against someone hidden looks like any test that the game master asks for."""

from paravent.systems.gumshoe.abilities.checks import DemandedTest
from paravent.systems.gumshoe.core.called_tests import Roll
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character


def rule_against(opponent: Character, rule: str) -> str:
    """The one that the test's lines cite."""
    return "gumshoe.test" if opponent.hidden else rule


def disguised(game: Game, roll: Roll) -> Roll:
    opponent = game.lookup(Character, roll.test.against)
    if opponent and not opponent.hidden:
        return roll
    return DemandedTest(actor=roll.actor, test=roll.test.changed({"against": "", "aim": ""}), under_heat=False)
