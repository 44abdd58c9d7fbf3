"""`paravent roll`."""

from paravent.cli.output import Output
from paravent.dice.faces import read_faces
from paravent.dice.formula import as_json
from paravent.dice.free_roll import roll_freely
from paravent.dice.notation import parse
from paravent.text.message import message
from paravent.text.spans import plain


def show_roll(output: Output, expression: str, typed: str | None) -> None:
    formula = parse(expression)
    roll = roll_freely(formula, None if typed is None else read_faces(typed))
    if output.as_json:
        text = plain(roll.arithmetic, output.language)
        output.json({"total": as_json(roll.total), "dice": roll.dice, "comment": formula.comment, "text": text})
    elif formula.comment:
        output.say(message("roll.commented", roll=roll.arithmetic, comment=formula.comment))
    else:
        output.say(roll.arithmetic)
