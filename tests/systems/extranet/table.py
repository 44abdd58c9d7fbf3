"""An Extranet campaign in memory, at which tests act from any seat."""

import pytest

from paravent.dice.faces import GivenFaces
from paravent.engine.play.game import Occasion
from paravent.engine.play.runner import perform
from paravent.engine.secrets.viewpoint import lines_for
from paravent.scenario.playing import play
from paravent.scenario.reading import read_text
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests import table


def scenario(sections):
    document = {"system": "extranet"} | sections
    return read_text("\n".join(f"{key} = {table.toml(value)}" for key, value in document.items()))


class Table(table.Table):
    def __init__(self, sections=None, **characters):
        start = scenario((sections or {}) | {"character": characters})
        self.system, (self.ledger, _) = start.system, play(start)

    def act(self, actor, do, **fields):
        """From the actor's own seat."""
        return self.do(do, by=actor, actor=actor, **fields)

    def send(self, action):
        """From the staff's seat, an action that names things by id."""
        perform(self.system, self.ledger, action, GivenFaces(()), Occasion(seed=f"test {self.ledger.last_number()}"))

    def refusal(self, do, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(do, **fields)
        return caught.value

    def sees(self, player, kind):
        return self.shown(player, self.system.entities[kind])

    def told(self, player):
        """Which lines of the latest entry this seat reads."""
        return [line.message.key.removeprefix("extranet.line.") for line in lines_for(self.seat(player), self.entry)]

    def thread(self, player):
        return [plain(passage["words"], "en") for passage in self.sees(player, "passage")]

    def report(self, player):
        return [plain(line, "en") for report in self.sees(player, "report") for line in report["lines"]]

    def received(self, player):
        """All that has reached a seat."""
        posts = [(r.entry.id, lines) for r in self.ledger.records if (lines := lines_for(self.seat(player), r.entry))]
        return posts, {kind: self.sees(player, kind) for kind in self.system.entities}

    def publish(self):
        self.do("close_downtime")
        self.do("publish_downtime")


def keys_read(table, name):
    return [line.message.key.removeprefix("extranet.line.") for line in lines_for(table.seat(name), table.entry)]


def dig(ore, minutes, dice, **fields):
    table = Table(Geo={"credits": 50, "skills": ["geology"]} | fields)
    table.do("open_event")
    table.do("start_excavator", actor="Geo", ore=ore)
    table.do("wait", minutes=minutes, seconds=1)
    table.do("recall_excavator", actor="Geo", dice=dice)
    return table
