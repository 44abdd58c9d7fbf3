"""Each game's demo campaign, played from its scenario at the first start."""

from dataclasses import replace
from functools import cache, partial

from paravent.engine.model.entities import Character
from paravent.engine.model.seats import GAME_MASTER
from paravent.engine.play.game import Occasion
from paravent.engine.play.timers import now
from paravent.scenario.playing import play, reader
from paravent.scenario.reading import read_file
from paravent.store.database.locks import hold, writing
from paravent.store.files.tiles import keep_whole_picture
from paravent.store.ledger.stored import StoredLedger
from paravent.store.ledger.writing import occasion
from paravent.store.models import Campaign, Seat
from paravent.store.seats.seating import hand_over_to, owner, save_seat
from paravent.system import System


def demo_of(system: System, name: str) -> Campaign:
    with writing():
        hold("demo")
        campaign, is_new = Campaign.objects.get_or_create(is_demo=True, system_id=system.id, defaults={"name": name})
        if is_new:
            _play(campaign)
            for character in _players_characters(campaign):
                save_seat(Seat(campaign=campaign, name=character.name, characters=[character.id]))
        if account := owner():
            hand_over_to(account)
        return campaign


def _play(campaign: Campaign) -> None:
    """On the wall clock, the story begins long enough ago to end now."""
    system, ledger = campaign.system, StoredLedger(campaign)
    assert system.demo
    scenario = read_file(system.demo, partial(keep_whole_picture, campaign))
    start = occasion(ledger, GAME_MASTER).wall
    if system.live_action:
        start -= _duration(system)

    def at_step(number: int) -> Occasion:
        wall = max(start, now(reader(system, ledger))) if system.live_action else start
        return replace(occasion(ledger, GAME_MASTER), number=number, wall=wall)

    play(scenario, ledger, occasions=at_step)


@cache
def _duration(system: System) -> int:
    assert system.demo
    return now(reader(system, play(read_file(system.demo))[0]))


def _players_characters(campaign: Campaign) -> list[Character]:
    characters = sorted(StoredLedger(campaign).find(Character.kind, ""), key=lambda character: character.born)
    return [character for character in characters if isinstance(character, Character) and not character.npc]


def leading_seats(campaign: Campaign, count: int) -> list[Seat]:
    """Those of the characters that the scenario names first."""
    seats = {id: seat for seat in campaign.seats.filter(is_gm=False) for id in seat.characters}
    return [seats[character.id] for character in _players_characters(campaign) if character.id in seats][:count]
