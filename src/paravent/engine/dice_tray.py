"""Rolls that no rule reads. They are public and stay for good, so nobody can roll until the result suits them."""

from typing import Annotated, Any

from pydantic import StringConstraints

from paravent.dice.formula import MAX_LENGTH, written
from paravent.dice.notation import parse
from paravent.engine.actions import Action, By
from paravent.engine.fields import Sentence
from paravent.engine.game import Game
from paravent.engine.seats import PUBLIC
from paravent.text.message import Name, Sum, message


class RollDice(Action):
    do = "roll"
    by = By.ANYONE
    permanent = True

    formula: Annotated[str, StringConstraints(max_length=MAX_LENGTH)]
    message: Sentence = ""

    def run(self, game: Game[Any]) -> None:
        formula = parse(self.formula)
        total, working = game.dice.show(formula, message("dice.free-roll"))
        who = Name(game.seat.name) if game.seat.name else message("seat.gm")
        words = " ".join(filter(None, [self.message, formula.comment]))
        key = "tray.rolls-for" if words else "tray.rolls"
        game.say(PUBLIC, key, rule=game.system.tray_rule, who=who, roll=Sum.shown(working, written(total)), words=words)
