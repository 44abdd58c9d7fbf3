"""Ready opponents, brought in by the game master or by a site's security."""

import tomllib
from collections.abc import Iterable
from itertools import count, islice
from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Ge, Le

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import name_key
from paravent.engine.model.fields import Flag, Mark, Number
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import GmAction
from paravent.systems.cyber.battle_map.terrain import battle_map
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import READERS_LANGUAGE, Language, Site, site_here
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.message import message
from paravent.text.spans import plain

Opponent = Literal["guard", "responder", "drone", "police", "gang"]
_SHEETS = tomllib.loads(Path(__file__).with_name("opponents.toml").read_text(encoding="utf-8"))


def muster(game: Game, model: Opponent, number: int, language: Language, *, hidden: bool = False) -> list[Creature]:
    sheet = _SHEETS[model]
    # A campaign may have deleted a row that the model names.
    kit = {
        "gear": [key for key in sheet["gear"] if key in game.house.weapons],
        "implants": [key for key in sheet.get("implants", ()) if key in game.house.implants],
    }
    title = plain(message(f"cyber.opponent.{model}"), language)
    free = (name for n in count(1) if not game.find(Creature, name_key(name := f"{title} {n}")))
    return [
        game.put(Creature.read(sheet | kit | {"name": name, "npc": True, "hidden": hidden} | game.birth(Creature)))
        for name in islice(free, number)
    ]


class AddOpponents(GmAction):
    do = "add_opponents"
    housekeeping = True

    model: Opponent = "guard"
    copies: Annotated[Number, Ge(1), Le(10)] = 1
    hidden: Flag = False
    names_in: Annotated[Language, Mark.RARE] = "fr"

    def run(self, game: Game) -> None:
        for opponent in muster(game, self.model, self.copies, self.names_in, hidden=self.hidden):
            game.say(PUBLIC, "sheet.appears", name=opponent)

    def choices(self, game: Game) -> Iterable[Choices]:
        still_ahead = battle_map(game).hidden or (game.find(Site) and not site_here(game))
        yield Choices("hidden", likely=bool(still_ahead) and not game.find(Fight, "running"))
        yield Choices("names_in", likely=READERS_LANGUAGE)
