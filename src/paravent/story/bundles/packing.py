"""Making a bundle of what a seat is shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Character, Sheet
from paravent.engine.model.fields import describe
from paravent.engine.model.house import House, Place, named_by, with_those_they_name
from paravent.engine.model.packing import Possession
from paravent.engine.model.seats import Id
from paravent.engine.play.game import Game
from paravent.engine.secrets.unfiltered import gm_query, unfiltered
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.bundles.bundle import MOST_CHARACTERS, Bundle, PackedCharacter, carried_fields
from paravent.story.bundles.rows import shipped_row
from paravent.story.portraits.portrait import file_of
from paravent.text.message import Refusal


def pack_characters(viewpoint: Viewpoint, ids: Sequence[Id]) -> Bundle:
    """The seat must play them. A player's bundle holds only what their own sheet shows."""
    if not 0 < len(ids) <= MOST_CHARACTERS:
        raise Refusal("bundle.refused.how-many", limit=MOST_CHARACTERS)
    if not all(map(viewpoint.seat.plays, ids)):
        raise Refusal("engine.not-yours")
    original = unfiltered(viewpoint)
    game: Game[Any] = Game(original.system, original.ledger, original.occasion)
    packed = [_packed(game, id) for id in dict.fromkeys(ids)]
    named = [place for _, places in packed for place in places]
    return _bundle(game, named, characters=[character for character, _ in packed])


def _packed(game: Game[Any], id: Id) -> tuple[PackedCharacter, list[Place]]:
    packing, kind = game.system.packing, type(game.get(Character, id))
    packing.refresh(game, id)
    view = game.get(Character, id).view(game.seat, game) or {}
    fields = {name: view[name] for name in carried_fields(game.system) if name in view}
    owned = [each for possession in packing.possessions for each in possession.of(game, id)]
    named = [*named_by(kind, fields), *(place for each in owned for place in named_by(type(each), dict(each)))]
    return packed_character(kind, fields, owned).changed({"portrait": file_of(game, id)}), named


def packed_character(kind: type[Sheet], fields: Data, owned: Iterable[Possession]) -> PackedCharacter:
    possessions = [
        {"kind": each.kind, "fields_version": each.version(), "fields": each.model_dump(mode="json")} for each in owned
    ]
    content = {"fields_version": kind.version(), "fields": to_jsonable_python(fields), "possessions": possessions}
    return PackedCharacter.read(content)


@gm_query
def pack_row(game: Game[Any], table: str, key: str) -> Bundle:
    return _rules(game, {}, [(table, key)])


@gm_query
def pack_house_rules(game: Game[Any]) -> Bundle:
    """Only what the campaign has changed."""
    house: House = game.house
    settings = {
        name: value for name, spec in house.settings().items() if (value := getattr(house, name)) != spec.default
    }
    places = [
        (table, key)
        for table in house.tables()
        for key in {**describe(type(house))[table].default, **house.rows(table)}
    ]
    changed = [place for place in places if _is_changed(house, *place)]
    if not (settings or changed):
        raise Refusal("bundle.refused.no-house-rules")
    return _rules(game, settings, changed)


def _rules(game: Game[Any], settings: Data, changed: Sequence[Place]) -> Bundle:
    house: House = game.house
    named = [*named_by(type(house), settings), *((table, key) for table, key in changed if key in house.rows(table))]
    return _bundle(
        game, named, changed, settings=to_jsonable_python(settings), changed_rows=dumped_rows(house, changed)
    )


def _bundle(game: Game[Any], named: Iterable[Place], apart: Sequence[Place] = (), **parts: Any) -> Bundle:
    house: House = game.house
    readable = with_those_they_name(house, named) if game.seat.reads(house.audience) else []
    rows = dumped_rows(house, [place for place in readable if place not in apart and _is_changed(house, *place)])
    return Bundle.read({"game": game.system.id, "house_version": house.version(), "rows": rows} | parts)


def _is_changed(house: House, table: str, key: str) -> bool:
    return house.rows(table).get(key) != shipped_row(house, table, key)


def dumped_rows(house: House, places: Iterable[Place]) -> Mapping[str, Data]:
    tables: dict[str, Data] = {}
    for table, key in places:
        row = house.rows(table).get(key)
        tables.setdefault(table, {})[key] = row and row.model_dump(mode="json", include=set(describe(type(row))))
    return tables
