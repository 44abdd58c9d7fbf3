"""The team entering a site and leaving it."""

from paravent.engine.maps.battle_map import SHOWN, BattleMap
from paravent.engine.maps.placing import hide_map
from paravent.engine.model.seats import PUBLIC
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import part_of
from paravent.engine.play.timers import move_timers
from paravent.engine.secrets.hiding import reveal_once_placed, tell_in_part
from paravent.systems.cyber.alert.alarm import AtSite, SiteId, end_alert, follow_fight
from paravent.systems.cyber.ground.locks import lock_doors
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature, runners
from paravent.systems.cyber.site import Site, site_here, staff_of, take_back_on_duty, write_off_on_leaving
from paravent.systems.cyber.turns.fight import Fight
from paravent.text.message import Refusal


class EnterSite(GmAction):
    do = "enter_site"

    site: SiteId

    @part_of("cyber.alert")
    def run(self, game: Game) -> None:
        """Until calm has returned, the team finds the site as it left it."""
        site = game.get(Site, self.site)
        if site.here:
            raise Refusal("cyber.refused.already-on-site", site=site.named)
        if previous := site_here(game):
            leave_site(game, previous)
        site = game.update(site, here=True, posted=site.posted if site.alerted else ())
        game.say(PUBLIC, "cyber.line.enters-site", site=site)
        for guard in game.get_each(Creature, site.posted):
            reveal_once_placed(game, guard)
        take_back_on_duty(game, site)
        lock_doors(game)
        follow_fight(game, game.get(Site, site.id))


class LeaveSite(AtSite):
    do = "leave_site"

    def run(self, game: Game) -> None:
        leave_site(game, self.the_site(game))


@part_of("cyber.alert")
def leave_site(game: Game, site: Site) -> None:
    """It ends the alert. A fight that is still going on is no longer the site's."""
    if not site.here:
        raise Refusal("cyber.refused.not-on-site", site=site.named)
    game.say(PUBLIC, "cyber.line.leaves-site", site=site)
    write_off_on_leaving(game, site)
    staying = [each for each in staff_of(game, site) if _stays_behind(game, each)]
    tell_in_part(game, "cyber.line.left-behind", staying)
    for guard in staying:
        game.update(guard, hidden=True)
    site = game.update(site, here=False, posted=tuple(each.id for each in staying))
    if fight := Fight.of(game, site.id):
        move_timers(game, site.id, None)
        game.update(fight, site="")
    if not any(each.at and Fight.of(game, each.id) for each in runners(game)):
        for shown in game.find(BattleMap, SHOWN):
            hide_map(game, shown)
    if site.state != "calm" and not site.over:
        end_alert(game, site)


def _stays_behind(game: Game, guard: Creature) -> bool:
    """A prisoner or a turncoat goes with the team."""
    taken_along = guard.is_prisoner or any(not guard.opposes(each) for each in runners(game))
    return not (guard.hidden or taken_along or Fight.of(game, guard.id))
