"""At the end of an entry: what each character now remembers, and a line for each seat whose view has changed."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from paravent.engine.maps.actions import map_rules, say
from paravent.engine.maps.battle_map import FOGGED, BattleMap
from paravent.engine.maps.door import Door
from paravent.engine.maps.finding import map_with_id
from paravent.engine.maps.fog.knowing import FogOfWar
from paravent.engine.maps.fog.memory import Exploration, explorations_of, is_shared, remember
from paravent.engine.maps.fog.noises import is_alert, noises_on
from paravent.engine.maps.fog.seen_map import looks_the_same
from paravent.engine.maps.fog.sight import Viewer, sight_on
from paravent.engine.maps.names import on_key
from paravent.engine.maps.token import Token, tokens_on
from paravent.engine.model.entities import Entity
from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, holder_of, joined, only
from paravent.engine.play.game import Game


def follow_sight(game: Game[Any]) -> None:
    if not game.changes:
        return
    before = game.at_first()
    maps = list(dict.fromkeys(each.id for each in _maps_concerned(game, before) if _keeps_secrets(before, each)))
    if not maps:
        return
    after = game.aside()
    altered = [id for id in maps if _conditions(before, id) != _conditions(after, id)]
    if not game.undoes:  # which restores the memories too
        for id in maps:
            _forget_the_departed(game, id)
        for id in altered:
            _remember_what_is_seen(game, id)
    keys = _keys(before, after, maps)
    concerned = (id for id in _creatures(before, after, maps) if altered or id in game.changes)
    creatures = [id for id in concerned if _known_to(before, id) != _known_to(after, id)]
    # A correction passes through a state that never was, and each action that it plays again tells its own sightings.
    if not game.sequels:
        _tell_sightings(game, before, creatures, keys)
    told = {key for line in game.lines for form in line.forms for key in form.audience}
    untold = [] if told.issuperset(PUBLIC) else [key for key in keys if key not in told]
    differ = partial(_views_differ, before, after, maps if altered else [], creatures)
    if woken := [(key,) for key in untold if differ(holder_of(key))]:
        say(game, joined(*woken), "map.line.view-changes")


def _keeps_secrets(game: Game[Any], battle_map: BattleMap) -> bool:
    """With no fog, a noise is that of someone invisible."""
    return battle_map.fog != "off" or bool(noises_on(game, battle_map.id))


def _maps_concerned(game: Game[Any], before: Game[Any]) -> Iterator[BattleMap]:
    """Those in play, and any that changes or whose NPCs do: a map in preparation keeps them secret too."""
    yield from before.find(BattleMap, FOGGED)
    for id, changed in game.changes.items():
        for each in (changed, before.lookup(Entity, id)):
            if isinstance(each, BattleMap):
                yield each
            elif isinstance(each, Token) and each.npc and each.at:
                yield map_with_id(before, each.on_map)


def _conditions(game: Game[Any], map_id: Id) -> object:
    """All that decides what is seen and heard of a creature that stays as it is."""
    sight = sight_on(game, map_id)
    team = [(*viewer[1:], viewer.token.hidden, is_alert(game, viewer)) for viewer in sight.team]
    kept_back = (
        [each.id for each in explorations_of(game, map_id) if not is_shared(game, sight.map, each.character)]
        if sight.map.fog == "team"
        else []
    )
    return sight.map, sight.doors, sight.lamps, team, kept_back, noises_on(game, map_id), game.derived(FogOfWar).players


def _serves(character: Id, viewer: Viewer) -> bool:
    return character in viewer.serves


def _remember_what_is_seen(game: Game[Any], map_id: Id) -> None:
    sight = sight_on(game, map_id)
    if sight.map.is_fogged:
        # What is remembered rests on all of these, so none can be undone from under this entry.
        game.lookup(BattleMap, map_id)
        for kind in (Door, Exploration, Token):
            game.find(kind, on_key(map_id))
    characters = dict.fromkeys(id for each in sight.team if sight.map.is_fogged for id in each.serves)
    remember(game, sight, {id: sight.seen_by(partial(_serves, id)) for id in characters})


def _forget_the_departed(game: Game[Any], map_id: Id) -> None:
    reader, removed = game.aside(), {id for id, entity in game.changes.items() if entity is None}
    ended: list[Entity] = [each for each in explorations_of(reader, map_id) if each.character in removed]
    ended += [each for each in noises_on(reader, map_id) if not each.lasts(reader.lookup(Token, each.maker))]
    if ended:
        game.remove(*ended)


def _keys(before: Game[Any], after: Game[Any], maps: Iterable[Id]) -> list[str]:
    """Of all who may know more than a stranger, then a stranger's."""
    players = [each.id for each in after.find(Token) if not each.npc]
    explorers = [each.character for game in (before, after) for id in maps for each in explorations_of(game, id)]
    hearers = [hearer for id in maps for noise in noises_on(before, id) for hearer in noise.heard_by]
    return list(dict.fromkeys((*players, *explorers, *hearers, *PUBLIC)))


def _creatures(before: Game[Any], after: Game[Any], maps: Iterable[Id]) -> list[Id]:
    """Those whom the fog may keep from a seat."""
    tokens = (each for id in maps for game in (after, before) for each in tokens_on(game, id))
    return list(dict.fromkeys(each.id for each in tokens if each.npc)) if map_rules(after).rules_read else []


def _known_to(game: Game[Any], creature: Id) -> Audience:
    return token.known_to(game) if (token := game.lookup(Token, creature)) else ()


def _tell_sightings(game: Game[Any], before: Game[Any], creatures: list[Id], keys: list[str]) -> None:
    """One who is made, removed, hidden or revealed has a line of their own."""
    after, seats = game.aside(), {key: holder_of(key) for key in keys}
    news: dict[tuple[str, str], list[Any]] = {}
    for id in creatures:
        was, now = before.lookup(Token, id), after.lookup(Token, id)
        if not (was and now) or was.hidden or now.hidden:
            continue
        old, new = was.known_to(before), now.known_to(after)
        for event, lacking, having in (("found", old, new), ("lost", new, old)):
            learners = [key for key, seat in seats.items() if seat.reads(having) and not seat.reads(lacking)]
            for key in PUBLIC if learners == keys else (key for key in learners if key not in PUBLIC):
                news.setdefault((event, key), []).append(now.named)
    for (event, key), names in news.items():
        if key in PUBLIC:
            say(game, PUBLIC, f"map.line.all-{event}", whom=names)
        elif (character := after.lookup(Token, key)) and not character.npc:
            say(game, only(key), f"map.line.{event}", who=character, whom=names)


def _views_differ(before: Game[Any], after: Game[Any], maps: list[Id], creatures: list[Id], seat: Seat) -> bool:
    def view(game: Game[Any], id: Id) -> object:
        return (entity := game.lookup(Entity, id)) and entity.view(seat, game)

    return (
        any(seat.reads(_known_to(before, id)) != seat.reads(_known_to(after, id)) for id in creatures)
        or any(view(before, id) != view(after, id) for id in after.changes)
        or not all(looks_the_same(before, after, seat, id) for id in maps)
    )
