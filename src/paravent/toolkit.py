"""What a game in another package may import. docs/tutorial.md builds one."""

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse
from paravent.engine.model.entities import Character
from paravent.engine.model.fields import Bonus, CharacterId, Count, Flag, Label, Prose, Sentence
from paravent.engine.model.house import House
from paravent.engine.model.rule_reference import Rule
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Seat, only
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import Game, rule
from paravent.engine.system import System
from paravent.text.message import Refusal, Sum, message

__all__ = [
    "GM_ONLY",
    "PUBLIC",
    "Action",
    "Bonus",
    "By",
    "Character",
    "CharacterId",
    "Count",
    "Dice",
    "Flag",
    "Game",
    "House",
    "Label",
    "Prose",
    "Refusal",
    "Rule",
    "Seat",
    "Sentence",
    "Sum",
    "System",
    "Tray",
    "chance",
    "message",
    "only",
    "parse",
    "rule",
]
