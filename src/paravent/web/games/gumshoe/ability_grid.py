"""For the game master: which agent has which ability, how much of it is left, and what nobody has."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpResponse

from paravent.engine.model.base import label
from paravent.systems.gumshoe.house import Ability, House
from paravent.systems.gumshoe.views import AgentView, agents_in_play
from paravent.text.matching import alphabetical
from paravent.text.message import Value
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.games.gumshoe.agent import pools
from paravent.web.rendering.chips import Chip
from paravent.web.rendering.responses import words

_UNLISTED = ("health", "obsession")  # the board has the first, and nobody misses the second


class Category(NamedTuple):
    title: Value
    rows: list[tuple[str, list[Chip | None]]]  # an ability, and each agent's pool
    missing: list[str]


@gm_only
def ability_grid(visit: Visit) -> HttpResponse:
    in_play = agents_in_play(visit.view)
    agents = [each for each in visit.by_name(AgentView) if each.id in in_play]
    return visit.render("gumshoe/ability_grid.html", agents=agents, categories=list(_categories(visit, agents)))


def _categories(visit: Visit, agents: list[AgentView]) -> Iterator[Category]:
    abilities = {key: row for key, row in visit.view.house(House).abilities.items() if key not in _UNLISTED}
    titles = {key: words(row.title(key)) for key, row in abilities.items()}
    columns = [
        {chip.value: chip for general in (True, False) for chip in pools(visit, agent, general=general)}
        for agent in agents
    ]
    for category in dict.fromkeys(row.category for row in abilities.values()):
        keys = sorted(
            (key for key in abilities if abilities[key].category == category), key=lambda key: alphabetical(titles[key])
        )
        rows = [(titles[key], [column.get(key) for column in columns]) for key in keys]
        missing = [title for title, cells in rows if not any(cells)]
        yield Category(label(Ability, "category", category), [row for row in rows if any(row[1])], missing)
