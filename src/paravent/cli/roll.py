"""`paravent roll`."""

from paravent.cli.output import Output
from paravent.dice.chance import Roller
from paravent.dice.faces import GivenFaces, RandomFaces, read_faces
from paravent.dice.formula import as_json, written
from paravent.dice.notation import parse
from paravent.text.message import Sum, message
from paravent.text.spans import plain


def show_roll(output: Output, expression: str, typed: str | None) -> None:
    formula = parse(expression)
    given = None if typed is None else GivenFaces.typed(read_faces(typed))
    roller = Roller(given or RandomFaces())
    total, working = roller.show(formula, message("dice.free-roll"))
    if given:
        given.require_all_used()
    arithmetic = Sum.shown(working, written(total))
    if output.as_json:
        faces = [face.value for throw in roller.throws for face in throw.faces]
        text = plain(arithmetic, output.language)
        output.json({"total": as_json(total), "dice": faces, "comment": formula.comment, "text": text})
    else:
        output.say(
            message("roll.commented", roll=arithmetic, comment=formula.comment) if formula.comment else arithmetic
        )
