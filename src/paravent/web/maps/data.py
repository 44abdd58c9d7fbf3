"""What a page carries of a map: its tokens, and the digests of its blocks."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypedDict
from urllib.parse import urlencode

from django.utils.safestring import SafeString, mark_safe

from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.maps.fog.seen_map import SeenMap
from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, View
from paravent.engine.play.fights import FightView
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.maps.squares import Space
from paravent.store.files.tiles import finest_zoom
from paravent.store.models import Campaign
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit
from paravent.web.maps.blocks import blocks_of
from paravent.web.maps.token_labels import token_labels
from paravent.web.rendering.responses import say, words
from paravent.web.screens import screens_of
from paravent.web.story.portraits.tags import Face, face_for

_ESCAPES = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&'"}


class Addresses(NamedTuple):
    blocks: str
    tiles: str  # up to a tile's zoom
    face: Callable[[Id], Face | None]
    query: str = ""  # added to both


class TokenData(TypedDict):
    id: Id
    name: str
    label: str
    x: int
    y: int
    side: int
    foe: bool
    down: bool
    hidden: bool
    picture: str
    states: Sequence[str]
    health: float | None  # the share that is left
    vitals: str


class LyingData(TypedDict):
    name: str
    x: int
    y: int


class PictureData(TypedDict):
    url: str
    query: str
    plan: str
    width: int
    height: int
    finest: int  # zoom


class BlocksData(TypedDict):
    url: str
    digests: dict[str, str]


class MapData(TypedDict):
    """What `static/maps/map.js` draws."""

    id: Id
    name: str
    width: int
    height: int
    fog: bool
    unlit: bool
    picture: PictureData | None
    blocks: BlocksData
    tokens: list[TokenData]
    lying: list[LyingData]
    turn: Id


class _LightView(View, of=BattleMap):
    unlit: bool | None = None
    blackout: bool | None = None


def as_attribute(data: Mapping[str, object]) -> SafeString:
    """For single quotes, between which JSON's double ones need no escaping."""
    return mark_safe(json.dumps(data, ensure_ascii=False, separators=(",", ":")).translate(_ESCAPES))


def seat_map_data(visit: Visit, known: SeenMap, seen_as: Id = "") -> MapData:
    asked = {"as": seen_as, "watched": "" if known.watched is None else "on"}
    addresses = Addresses(
        blocks=visit.url("map-blocks", known.id),
        tiles=visit.url("map-tile", known.id, "0", "0", "0").removesuffix("0/0/0"),
        face=lambda id: face_for(id, visit),
        query=urlencode({name: value for name, value in asked.items() if value}),
    )
    return map_data(visit.campaign, visit.view.narrowed_to(seen_as) if seen_as else visit.view, known, addresses)


def map_data(campaign: Campaign, view: Viewpoint, known: SeenMap, addresses: Addresses) -> MapData:
    spaces = {token.id: token.space for token in known.tokens}
    characters = [each for id in spaces if (each := view.get(CharacterView, id))]
    characters.sort(key=lambda each: alphabetical(each.name))
    labels, light = token_labels(characters), view.get(_LightView, known.id)
    turns = (fight.turn for fight in view.find(FightView, "running"))
    lying = screens_of(view.system.id).lying_on_map(view, known)
    return {
        "id": known.id,
        "name": known.name,
        "width": known.width,
        "height": known.height,
        "fog": known.explored is not None,
        "unlit": bool(light and (light.unlit or light.blackout)),
        "picture": _picture(campaign, known, addresses) if known.plan else None,
        "blocks": {
            "url": f"{addresses.blocks}?{addresses.query}",
            "digests": {key: block.digest for key, block in blocks_of(known).items()},
        },
        "tokens": [_token(view, each, spaces[each.id], labels[each.id], addresses) for each in characters],
        "lying": [{"name": words(name), "x": square.x, "y": square.y} for square, name in lying],
        "turn": next((id for id in turns if id in spaces), ""),
    }


def _picture(campaign: Campaign, known: SeenMap, addresses: Addresses) -> PictureData:
    return {
        "url": addresses.tiles,
        "query": addresses.query,
        "plan": known.plan,
        "width": known.width,
        "height": known.height,
        "finest": finest_zoom(campaign, known.plan),
    }


def _token(view: Viewpoint, character: CharacterView, space: Space, label: str, addresses: Addresses) -> TokenData:
    states, health = screens_of(view.system.id).token_state(view, character.id)
    (left, most), face = health or (0, 0), addresses.face(character.id)
    return {
        "id": character.id,
        "name": character.name,
        "label": label,
        "x": space.corner.x,
        "y": space.corner.y,
        "side": space.side,
        "foe": bool(character.npc),
        "down": character.down,
        "hidden": bool(character.hidden),
        "picture": f"{face.picture}?small" if face and face.picture else "",
        "states": [*states, say("page.map.hidden-token")] if character.hidden else states,
        "health": round(min(max(left / most, 0), 1), 2) if most > 0 else None,
        "vitals": f"{left}/{most}" if health else "",
    }
