"""The doors that a site's alert locks, on the maps where the team is."""

from paravent.engine.maps.door import Door, doors_on, set_state
from paravent.engine.maps.doorways import standing_across
from paravent.engine.maps.token import TEAM_PLACED
from paravent.systems.cyber.ground.surroundings import tokens
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Site, site_here

LOCKED_DOORS = 5  # added to the DC of Security


def lock_doors(game: Game) -> None:
    """Once for each map, so that a door that the game master has unlocked since stays so."""
    site = site_here(game)
    if not (site and site.alerted):
        return
    for map_id in dict.fromkeys(each.on_map for each in game.find(Creature, TEAM_PLACED)):
        if map_id not in site.locked_maps and (doors := doors_on(game, map_id)):
            site = game.update(site, locked_maps=(*site.locked_maps, map_id))
            for door in doors:
                if is_locked_by(site.state, door):
                    shut(game, door)


def is_locked_by(alert: str, door: Door) -> bool:
    return not door.broken and (door.state == "closed" or (door.state == "open" and alert == "lockdown"))


def shut(game: Game, door: Door) -> bool:
    """On alert, it locks. It stays open, and the answer is no, if a large creature stands across it."""
    if standing_across(game, door, tokens(game, door.map)):
        return False
    site = site_here(game)
    if site and site.alerted and not door.broken:
        set_state(game, door, "locked")
        game.update(site, locked_doors=tuple(dict.fromkeys((*site.locked_doors, door.id))))
    else:
        set_state(game, door, "closed")
    return True


def release_doors(game: Game, site: Site) -> None:
    """Those that were locked before the alert stay so."""
    for door in filter(None, (game.lookup(Door, id) for id in site.locked_doors)):
        if door.state == "locked":
            set_state(game, door, "closed")
    game.update(site, locked_doors=(), locked_maps=())
