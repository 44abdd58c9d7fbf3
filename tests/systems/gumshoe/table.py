from functools import partial

from tests import table

scenario = partial(table.scenario, "gumshoe")


class Table(table.Table):
    system_id = "gumshoe"
