"""A creature that has been heard is known by name until it moves."""

from collections.abc import Iterable
from typing import Any

from paravent.engine.maps.battle_map import MapPart
from paravent.engine.maps.fog.sight import Viewer, sight_on
from paravent.engine.maps.names import on_key
from paravent.engine.maps.token import Token
from paravent.engine.model.seats import Id
from paravent.engine.model.visibility import Unseen
from paravent.engine.play.game import Game


class Noise(MapPart):
    kind = "noise"

    maker: Unseen[Id]
    at: Unseen[str]
    heard_by: Unseen[tuple[Id, ...]]

    def lasts(self, maker: Token | None) -> bool:
        return maker is not None and (maker.on_map, maker.at) == (self.map, self.at)


def noises_on(game: Game[Any], map_id: Id) -> list[Noise]:
    return game.find(Noise, on_key(map_id))


def is_alert(game: Game[Any], viewer: Viewer) -> bool:
    mortality = game.system.mortality
    return bool(viewer.eyes or not (mortality and mortality.is_down(game, viewer.token)))


def hear(game: Game[Any], token: Token, by: Iterable[Id] | None = None) -> None:
    """By default, all those on its map who are not down hear it."""
    token = game.get(Token, token.id)
    if game.occasion.counting or not token.at or token.hidden:
        return
    sight, reader = sight_on(game, token.on_map), game.aside()
    if not (sight.map.is_fogged or sight.is_invisible(token)):
        return
    named = None if by is None else set(by)
    hearers = (each for each in sight.team if (is_alert(reader, each) if named is None else each.token.id in named))
    id = f"noise-{token.id}"
    earlier = game.lookup(Noise, id)
    already = earlier.heard_by if earlier and earlier.lasts(token) else ()
    if new := tuple(hearer for each in hearers for hearer in each.serves if hearer not in (*already, token.id)):
        heard_by = tuple(dict.fromkeys(already + new))
        born = earlier.born if earlier else game.birth(Noise)["born"]
        game.put(Noise(id=id, born=born, map=token.on_map, maker=token.id, at=token.at, heard_by=heard_by))
