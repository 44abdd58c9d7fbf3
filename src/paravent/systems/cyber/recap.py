"""What the cyberpunk game adds to an evening's recap."""

from collections.abc import Iterator, Sequence

from paravent.engine.model.base import Data
from paravent.story.evenings.facts import Fact
from paravent.story.evenings.played import Played
from paravent.story.evenings.states import Gauge, Level, changes_of_state
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Site
from paravent.text.message import Message, message


def wounds(played: Played) -> Iterator[Fact]:
    house = played.game.house

    def read(creature: Creature) -> tuple[str, Level]:
        if house.vitality:
            return creature.condition, Level(creature.wounds(house), creature.max_wounds(house))
        return creature.condition, Level(creature.hp, creature.max_hp)

    unit = message("cyber.field.wounds" if house.vitality else "cyber.field.hp")
    return Gauge(
        "cyber.recap.health.", Creature, band_seen_as="condition", level_seen_as="hp", read=read, unit=unit
    ).facts(played)


def alerts(played: Played) -> Iterator[Fact]:
    return changes_of_state(played, "alert", Site, lambda site: {"noticed": site.noticed}, _word_alert)


def _word_alert(site: Site, states: Sequence[Data]) -> list[Message]:
    """The worst that it came to, and whether calm is back."""
    reached = [each["noticed"] for each in states[1:]]
    worst = [level for level in ("lockdown", "alert") if level in reached][:1]
    calm = ["calm"] if reached[-1] == "calm" else []
    return [message(f"cyber.recap.site.{level}", site=site.named) for level in (*worst, *calm)]


RULES = (wounds, alerts)
