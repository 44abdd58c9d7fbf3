from functools import partial

from tests import table

scenario = partial(table.scenario, "cyber")


class Table(table.Table):
    system_id = "cyber"
