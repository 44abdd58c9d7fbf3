"""What Epsilon adds to an evening's recap."""

from collections.abc import Iterator

from paravent.story.evenings.facts import Fact
from paravent.story.evenings.played import Played
from paravent.story.evenings.states import Gauge, Level
from paravent.systems.epsilon.sheet import Character, condition_at
from paravent.text.message import message


def wounds(played: Played) -> Iterator[Fact]:
    def read(character: Character) -> tuple[str, Level]:
        return condition_at(character.hp, played.game.house.dead_at), Level(character.hp, character.max_hp)

    unit = message("epsilon.recap.hit-points")
    return Gauge(
        "epsilon.recap.health.", Character, band_seen_as="condition", level_seen_as="hp", read=read, unit=unit
    ).facts(played)


RULES = (wounds,)
