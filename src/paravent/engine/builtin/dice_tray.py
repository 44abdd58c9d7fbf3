"""Rolls that no rule reads. They are public and stay for good, so nobody can roll until the result suits them."""

from typing import Annotated, Any

from annotated_types import Ge, Le, MaxLen
from pydantic import StringConstraints

from paravent.dice.chance import FREE_ROLL
from paravent.dice.formula import MAX_DICE, MAX_LENGTH, MAX_SIDES, written
from paravent.dice.notation import parse
from paravent.engine.model.fields import Number, Sentence
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Audience
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import Game
from paravent.text.message import Listing, Name, Sum, Value, message

FaceValue = Annotated[Number, Ge(-1), Le(MAX_SIDES)]


class RollDice(Action):
    do = "roll"
    by = By.ANYONE
    permanent = True

    formula: Annotated[str, StringConstraints(max_length=MAX_LENGTH)]
    message: Sentence = ""

    def run(self, game: Game[Any]) -> None:
        formula = parse(self.formula)
        total, working = game.dice.show(formula, FREE_ROLL)
        words = " ".join(filter(None, [self.message, formula.comment]))
        key = "tray.rolls-for" if words else "tray.rolls"
        _tell(game, PUBLIC, key, roll=Sum.shown(working, written(total)), words=words)


class GiveUpDice(Action):
    """Puts on the record the real dice that a player typed in for an action that they then dropped."""

    do = "give_up_dice"
    by = By.ANYONE
    permanent = True

    faces: Annotated[tuple[FaceValue | None, ...], MaxLen(MAX_DICE)]  # None: drawn by the server, and never shown

    def run(self, game: Game[Any]) -> None:
        faces = Listing(tuple("?" if face is None else face for face in self.faces))
        # With none of their own, only others' dice had fallen, and those may be a secret.
        _tell(game, PUBLIC if self.faces else GM_ONLY, "tray.gives-up", faces=faces)


def _tell(game: Game[Any], audience: Audience, key: str, **values: Value) -> None:
    game.say(audience, key, rule=game.system.tray_rule, who=sender_of(game), **values)


def sender_of(game: Game[Any]) -> Value:
    return Name(game.seat.name) if game.seat.name else message("seat.gm")
