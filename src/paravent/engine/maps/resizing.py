"""Changing a map's size. What falls beyond an edge is kept aside, and comes back with a larger size."""

from typing import Any

from paravent.engine.maps.battle_map import LAYERS, BattleMap, Light
from paravent.engine.maps.door import doors_beyond, doors_on
from paravent.engine.maps.fog.memory import explorations_of
from paravent.engine.model.base import Data
from paravent.engine.play.game import Game
from paravent.maps.segments import UNIT, Segment, packed, unpacked
from paravent.maps.squares import Square
from paravent.text.message import Listing, message

_SEGMENTS = {"thin_walls": "cropped_walls", "windows": "cropped_windows"}


def _reaches(segment: Segment, width: int, height: int) -> bool:
    """One that crosses an edge stays whole."""
    x1, y1, x2, y2 = segment
    return min(x1, x2) <= width * UNIT and min(y1, y2) <= height * UNIT


def _stands_within(light: Light, width: int, height: int) -> bool:
    return light[0] <= width * UNIT and light[1] <= height * UNIT


def _resized(before: BattleMap, width: int, height: int) -> BattleMap:
    sized = before.changed({"width": width, "height": height})
    fields: Data = {"cropped": {}}
    for layer in LAYERS:
        drawn = sorted({*getattr(before, layer), *before.cropped.get(layer, ())})
        fields[layer] = tuple(name for name in drawn if sized.contains(Square.named(name)))
        if beyond := tuple(name for name in drawn if not sized.contains(Square.named(name))):
            fields["cropped"][layer] = beyond
    for kept, cropped in _SEGMENTS.items():
        segments = [*unpacked(getattr(before, kept)), *unpacked(getattr(before, cropped))]
        fields[kept] = packed([each for each in segments if _reaches(each, width, height)])
        fields[cropped] = packed([each for each in segments if not _reaches(each, width, height)])
    lights = (*before.lights, *before.cropped_lights)
    fields["lights"] = tuple(each for each in lights if _stands_within(each, width, height))
    fields["cropped_lights"] = tuple(each for each in lights if not _stands_within(each, width, height))
    return sized.changed(fields)


def resize(game: Game[Any], before: BattleMap, width: int, height: int) -> BattleMap:
    for door in (*doors_on(game, before.id), *doors_beyond(game, before.id)):
        if door.cropped == _reaches(door.segment, width, height):
            game.update(door, cropped=not door.cropped)
    return game.put(_resized(before, width, height))


def cut_off(game: Game[Any], before: BattleMap, width: int, height: int) -> Listing | None:
    """What this size would put beyond the edges, if anything."""
    sized = before.changed({"width": width, "height": height})
    counts = {
        "squares": sum(not sized.contains(each) for each in frozenset().union(*map(before.squares, LAYERS))),
        "walls": sum(not _reaches(each, width, height) for each in unpacked(before.thin_walls)),
        "windows": sum(not _reaches(each, width, height) for each in unpacked(before.windows)),
        "doors": sum(not _reaches(each.segment, width, height) for each in doors_on(game, before.id)),
        "lights": sum(not _stands_within(each, width, height) for each in before.lights),
    }
    return counted(counts) if any(counts.values()) else None


def counted(counts: dict[str, int]) -> Listing:
    return Listing(tuple(message(f"map.count.{things}", count=number) for things, number in counts.items() if number))


def erase_all(game: Game[Any], before: BattleMap) -> BattleMap:
    game.remove(*doors_on(game, before.id), *doors_beyond(game, before.id), *explorations_of(game, before.id))
    segments = dict.fromkeys((*_SEGMENTS, *_SEGMENTS.values()), "")
    return game.update(
        before, **dict.fromkeys((*LAYERS, "lights", "cropped_lights"), ()), **segments, cropped={}, depths={}
    )
