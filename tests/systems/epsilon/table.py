from functools import partial

import pytest

from paravent.text.message import Refusal
from tests import table

scenario = partial(table.scenario, "epsilon")
HIT, MISS = [4, 5, 1, 2], [1, 2, 4, 5]


def attack(actor, target, weapon, **fields):
    return {"do": "attack", "actor": actor, "target": target, "weapon": weapon, **fields}


class Table(table.Table):
    system_id = "epsilon"


def refusal(table, do, /, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(do, **fields)
    return caught.value.message.key.rpartition(".")[2]
