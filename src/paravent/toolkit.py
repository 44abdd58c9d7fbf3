"""What a game in another package may import. docs/tutorial.md builds one."""

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse
from paravent.engine.combat.conditions import Condition, ConditionRules, Conditions, ConditionTimer, Expire
from paravent.engine.combat.lineup import EndFight, StartFight
from paravent.engine.combat.rounds import begin_turns, finish_turn, reassess, withdraw
from paravent.engine.combat.sides import Fighter
from paravent.engine.combat.turns import seat_at
from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.creation import Budget, Creation, CreationStep
from paravent.engine.model.entities import Character, Entity, Sheet
from paravent.engine.model.fields import Bonus, CharacterId, Characters, Count, Flag, Label, Mark, Prose, Sentence
from paravent.engine.model.house import House
from paravent.engine.model.rule_reference import Rule
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, Seen, SeenByOwner, SeenIf, SeenWithNumbers, Unseen, reading
from paravent.engine.play.actions import Action, By, Question
from paravent.engine.play.fights import Fight, fight_with
from paravent.engine.play.game import Game, rule
from paravent.engine.play.prompts import GM, after, ask
from paravent.engine.play.timers import cancel_timers, schedule
from paravent.story.outcomes import Highlight, Outcomes
from paravent.system import System
from paravent.text.message import Refusal, Sum, message

__all__ = [
    "GM",
    "GM_ONLY",
    "PUBLIC",
    "Action",
    "Bonus",
    "Budget",
    "By",
    "Character",
    "CharacterId",
    "Characters",
    "Choices",
    "Condition",
    "ConditionRules",
    "ConditionTimer",
    "Conditions",
    "Cost",
    "Count",
    "Creation",
    "CreationStep",
    "Dice",
    "EndFight",
    "Entity",
    "Expire",
    "Fight",
    "Fighter",
    "Flag",
    "Game",
    "Highlight",
    "House",
    "Id",
    "Knowledge",
    "Label",
    "Mark",
    "Outcomes",
    "Prose",
    "Question",
    "Refusal",
    "Rule",
    "Seat",
    "Seen",
    "SeenByOwner",
    "SeenIf",
    "SeenWithNumbers",
    "Sentence",
    "Sheet",
    "StartFight",
    "Sum",
    "System",
    "Tray",
    "Unseen",
    "after",
    "ask",
    "begin_turns",
    "cancel_timers",
    "chance",
    "fight_with",
    "finish_turn",
    "message",
    "only",
    "parse",
    "reading",
    "reassess",
    "rule",
    "schedule",
    "seat_at",
    "withdraw",
]
