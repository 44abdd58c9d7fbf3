from functools import partial

from paravent.engine.play.prompts import Prompt
from paravent.scenario.playing import reader
from tests import table

scenario = partial(table.scenario, "gumshoe")


class Table(table.Table):
    system_id = "gumshoe"


def words(table, player):
    return " ".join(table.read(player))


def prompts(table):
    return reader(table.system, table.ledger).find(Prompt)


def armed(weapon, **guard):
    ratings = dict.fromkeys(("shooting", "weapons", "hand_to_hand", "athletics"), 10)
    return Table(
        house={"lethal_firearms": False},
        Ada={"ratings": ratings, "gear": [weapon] * (weapon != "fists")},
        Guard={"npc": True, "ratings": {"health": 30}, **guard},
    )
