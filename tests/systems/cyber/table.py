from functools import partial

import pytest

from paravent.engine.forecast.forecasters import Tactics
from paravent.engine.play.timers import Timer
from paravent.systems.cyber.combat.cover_and_flanking import situation_of
from paravent.systems.cyber.odds.forecaster import CyberForecaster
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Refusal
from tests import table

scenario = partial(table.scenario, "cyber")

KNIFE, FOE = {"gear": ["knife"]}, {"npc": True}
BLEEDS = 99  # above the 10 % chance of stabilising


class Table(table.Table):
    system_id = "cyber"

    def fight(self, *names, **fields):
        """Starts a fight in which they act in this order."""
        self.do("start_fight", fighters=list(names), dice=range(20, 20 - len(names), -1), **fields)
        return self

    def pass_turns(self, turns):
        for _ in range(turns):
            self.do("end_turn", actor=self["fight"]["turn"])

    def site(self, name="Labo", **values):
        self.do("create", kind="site", values={"name": name} | values)
        return self


def on_a_map(cover=(), **characters):
    table = Table(**{name: fields for name, (_, fields) in characters.items()})
    table.do("set_map", width=20)
    for square in cover:
        table.do("draw", layer="cover", start=square)
    for name, (square, _) in characters.items():
        table.do("place", target=name, at=square)
    return table


def refusal(table, do, /, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(do, **fields)
    return caught.value.message.key.removeprefix("cyber.refused.")


def said(entry):
    return [line.forms[0].message.key.removeprefix("cyber.line.") for line in entry.lines]


def prompts(table):
    return table.shown("GM", table.system.entities["prompt"])


def timers(table):
    return sorted(timer.action.do for timer in table.game().find(Timer))


def situation(table, weapon):
    """Of Ada's attack on Bob."""
    game = table.game()
    ada, bob = (game.get(Creature, table.id(name)) for name in ("Ada", "Bob"))
    return situation_of(game, ada, bob, game.house.weapons[weapon])


def forecaster(table):
    game = table.game()
    return game, CyberForecaster(game, table.id("fight"), Tactics())
