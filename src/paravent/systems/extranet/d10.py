"""The one roll of scenes and space combat."""

from collections.abc import Sequence
from typing import Literal

from paravent.dice.chance import Dice, Tray, chance
from paravent.dice.notation import parse
from paravent.engine.play.game import rule
from paravent.systems.extranet.house import Game
from paravent.text.message import Listing, Message, Sum, Value, message

Level = Literal["critical_failure", "failure", "success", "critical_success"]
Edge = Literal["", "advantage", "even", "disadvantage"]  # the narrator's say; left empty, the rules decide

_DICE = {1: parse("2d10kh1"), 0: parse("1d10"), -1: parse("2d10kl1")}
_EDGES = {"advantage": 1, "even": 0, "disadvantage": -1}


@chance
def d10(dice: Dice, edge: int, tray: Tray) -> int:
    return dice.roll(_DICE[edge], tray)


def level_of(face: int, success_from: int) -> Level:
    if face in (1, 10):
        return "critical_failure" if face == 1 else "critical_success"
    return "success" if face >= success_from else "failure"


def succeeds(level: Level) -> bool:
    return level in ("success", "critical_success")


def edge_of(helps: Sequence[Value], hinders: Sequence[Value], imposed: Edge = "") -> int:
    """However many there are of each, advantage and disadvantage cancel."""
    if imposed:
        return _EDGES[imposed]
    if bool(helps) == bool(hinders):
        return _EDGES["even"]
    return _EDGES["advantage" if helps else "disadvantage"]


def explained(tray: Tray, helps: Sequence[Value], hinders: Sequence[Value], imposed: Edge = "") -> Value:
    sides = {"advantage": helps, "disadvantage": hinders}
    why = [message(f"extranet.part.{side}", causes=Listing(tuple(causes))) for side, causes in sides.items() if causes]
    if imposed:
        why = [message("extranet.part.imposed", edge=Message(f"extranet.edge.{imposed}"))]
    roll = Sum.of(*tray.terms)
    return message("extranet.part.roll", roll=roll, why=Listing(tuple(why))) if why else roll


@rule("extranet.d10")
def roll_level(
    game: Game, tray: Tray, helps: Sequence[Value], hinders: Sequence[Value], imposed: Edge = ""
) -> tuple[Level, Message]:
    """The level of success, and the words that show how it came about."""
    needed = game.house.success_from
    level = game.dice.judge(lambda face: level_of(face, needed), d10, edge_of(helps, hinders, imposed), tray)
    game.cite(game.rule)
    roll = explained(tray, helps, hinders, imposed)
    return level, message("extranet.part.result", roll=roll, level=Message(f"extranet.level.{level}"))
