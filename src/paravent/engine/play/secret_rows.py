"""Who may read a house row that is marked secret, and who may name it in a request."""

from collections.abc import Iterable, Iterator
from typing import Any

from paravent.engine.model.entities import Character
from paravent.engine.model.house import House, Place, named_by, with_those_they_name
from paravent.engine.model.seats import PUBLIC, Audience, Id, holder_of, only
from paravent.engine.play.game import Game


def _public(house: House) -> set[Place]:
    """A secret row is not secret while a setting or a public row names it."""
    plain = ((table, key) for table in house.tables() for key, row in house.rows(table).items() if not row.secret)
    return _reached(house, (*plain, *named_by(type(house), dict(house))))


def _reached(house: House, places: Iterable[Place]) -> set[Place]:
    return set(with_those_they_name(house, ((table, key) for table, key in places if key in house.rows(table))))


def _held(game: Game[Any], id: Id) -> Iterator[Place]:
    """Those that its player reads on its sheet."""
    if sheet := game.lookup(Character, id):
        yield from named_by(type(sheet), sheet.view(holder_of(id), game) or {})


def house_as_known(game: Game[Any]) -> House:
    """For whatever lists rows. A player has the public ones, and those on the sheets that they play."""
    house: House = game.house
    if game.seat.is_gm or not any(row.secret for table in house.tables() for row in house.rows(table).values()):
        return house
    known = _public(house) | _reached(house, (place for id in game.seat.characters for place in _held(game, id)))
    return house.changed(
        {table: {k: row for k, row in house.rows(table).items() if (table, k) in known} for table in house.tables()}
    )


def may_name(game: Game[Any], table: str, key: str) -> bool:
    """A row that the seat reads, or that it sees in use: a foe's weapon can be knocked away, and picked up."""
    if (row := game.house.rows(table).get(key)) is None:
        return False
    if not row.secret or game.house.audience != PUBLIC or key in house_as_known(game).rows(table):
        return True
    return any((table, key) in each.rows_in_sight(game.seat, game) for each in game.find(Character))


def readers_of(game: Game[Any], house: House, table: str, key: str) -> Audience:
    place = table, key
    if house.audience != PUBLIC or not house.rows(table)[key].secret or place in _public(house):
        return house.audience
    return only(*(each.id for each in game.find(Character) if place in _reached(house, _held(game, each.id))))
