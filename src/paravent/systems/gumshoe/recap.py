"""What GUMSHOE adds to an evening's recap."""

from collections.abc import Iterable, Iterator, Sequence

from paravent.engine.model.base import Data
from paravent.story.evenings.facts import Fact, quoted_lines, with_and
from paravent.story.evenings.played import Played
from paravent.story.evenings.states import Gauge, Level, changes_of_state
from paravent.systems.gumshoe.core.team_heat import Team
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.stability.disorders_and_illnesses import named
from paravent.text.message import Message, message

HEALTH = Gauge(
    "gumshoe.recap.health.",
    Character,
    band_seen_as="condition",
    level_seen_as="pools",
    read=lambda character: (character.condition, Level(character.health, character.rating("health"))),
    unit=message("gumshoe.ability.health"),
)
STABILITY = Gauge(
    "gumshoe.recap.stability.",
    Character,
    band_seen_as="mind",
    level_seen_as="pools",
    read=lambda character: (character.mind, Level(character.stability, character.rating("stability"))),
    unit=message("gumshoe.ability.stability"),
    final="mad",
)


def chases_and_operations(played: Played) -> Iterable[Fact]:
    return quoted_lines(played, "gumshoe.line.escapes", "gumshoe.line.caught", "gumshoe.line.operation-ends")


def ailments(played: Played) -> Iterator[Fact]:
    return changes_of_state(played, "ailments", Character, lambda each: {"ailments": each.ailments}, _word_ailments)


def _word_ailments(character: Character, states: Sequence[Data]) -> list[Message]:
    had, has = states[0]["ailments"], states[-1]["ailments"]
    changes = {
        "gumshoe.recap.ailing": [named(each) for each in has if each not in had],
        "gumshoe.recap.cured": [named(each) for each in had if each not in has],
    }
    return [message(key, who=character.named, ailment=with_and(which)) for key, which in changes.items() if which]


def heat(played: Played) -> Iterator[Fact]:
    return changes_of_state(played, "heat", Team, lambda team: {"heat": team.heat}, _word_heat)


def _word_heat(team: Team, states: Sequence[Data]) -> list[Message]:
    old, new, peak = states[0]["heat"], states[-1]["heat"], max(each["heat"] for each in states)
    if peak > max(old, new):
        return [message("gumshoe.recap.heat-peaks", peak=peak, new=new)]
    key = "gumshoe.recap.heat-rises" if new > old else "gumshoe.recap.heat-falls"
    return [message(key, old=old, new=new)] if new != old else []


RULES = (chases_and_operations, HEALTH.facts, STABILITY.facts, ailments, heat)
