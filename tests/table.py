"""A game in memory, at which tests act from any seat."""

import json

from paravent.dice.faces import GivenFaces
from paravent.engine.model.seats import GAME_MASTER, Seat
from paravent.engine.model.views import View
from paravent.engine.offers.offer import offer
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.runner import perform
from paravent.engine.secrets.viewpoint import Viewpoint, lines_for
from paravent.odds.preview import preview
from paravent.scenario.naming import action_of, entity_named, state
from paravent.scenario.playing import play, reader
from paravent.scenario.reading import Directions, Step, read_text
from paravent.text.message import message
from paravent.text.spans import plain


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def scenario(system, characters, *steps, house=None):
    document = {"system": system, "house": house or {}, "character": characters, "step": list(steps)}
    return read_text("\n".join(f"{key} = {toml(value)}" for key, value in document.items()))


class Table:
    system_id = ""

    def __init__(self, house=None, **characters):
        start = scenario(self.system_id, characters, house=house)
        self.system, (self.ledger, _) = start.system, play(start)

    def id(self, name):
        return entity_named(reader(self.system, self.ledger), "", name).id

    def seat(self, player):
        return GAME_MASTER if player == "GM" else Seat(player, characters=frozenset([self.id(player)]), id=player)

    def viewpoint(self, player):
        return Viewpoint(self.system, self.ledger, self.seat(player))

    def game(self, player="GM"):
        return Game(self.system, self.ledger, Occasion(self.seat(player)))

    def shown(self, player, kind, key=""):
        """What a seat is shown of each entity of a kind."""
        views = (entity.view(self.seat(player), self.game(player)) for entity in self.game(player).find(kind, key))
        return list(filter(None, views))

    def shown_of(self, player, id):
        view = self.viewpoint(player).get(View, id)
        return view and view.shown

    def offer(self, player, do, **given):
        """Sheets go by name, as in a scenario."""
        ids = {entity.name: entity.id for kind in self.system.sheets.values() for entity in self.game().find(kind)}
        named = {name: ids.get(value, value) if isinstance(value, str) else value for name, value in given.items()}
        return offer(self.viewpoint(player), self.system.command(do), **named)

    def action(self, do, **fields):
        return action_of(reader(self.system, self.ledger), Step(message("test"), do, fields, Directions()))

    def do(self, do, *, by="GM", dice=(), **fields):
        faces, occasion = GivenFaces.typed(dice), Occasion(self.seat(by), seed=f"test {self.ledger.last_number()}")
        self.entry = perform(self.system, self.ledger, self.action(do, **fields), faces, occasion).entry
        faces.require_all_used()
        return self.entry

    def read(self, player="GM", language="en"):
        """The latest entry, as this seat reads it."""
        return [plain(line.message, language) for line in lines_for(self.seat(player), self.entry)]

    def odds(self, player, do, **fields):
        return preview(self.viewpoint(player), self.action(do, **fields)).outcomes

    def __getitem__(self, name):
        return state(reader(self.system, self.ledger))[name]
