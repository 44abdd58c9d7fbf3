from functools import partial

from tests import table

scenario = partial(table.scenario, "epsilon")


def attack(actor, target, weapon, **fields):
    return {"do": "attack", "actor": actor, "target": target, "weapon": weapon, **fields}


class Table(table.Table):
    system_id = "epsilon"
