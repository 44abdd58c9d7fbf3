"""An agent in play: pools to tap, what bears on their tests, and their ties of trust."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from paravent.engine.model.base import Data
from paravent.systems.gumshoe.abilities.checks import Check
from paravent.systems.gumshoe.core.conditions import State
from paravent.systems.gumshoe.core.pending_bonuses import Edge
from paravent.systems.gumshoe.core.pools import TeamPool, available, title
from paravent.systems.gumshoe.core.trust_ties import Tie, trust_left
from paravent.systems.gumshoe.sheet import Character
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, seated
from paravent.web.games.gumshoe.agent_menus import agent_menus
from paravent.web.games.gumshoe.forms.form_help import preamble
from paravent.web.games.gumshoe.offers import ladder
from paravent.web.rendering.chips import Chip, choose
from paravent.web.rendering.responses import words
from paravent.web.table.old import Button, cause, link, menu, signed

_DIFFICULTIES = [Chip(str(difficulty), difficulty) for difficulty in range(2, 9)]


@seated
def agent_part(visit: Visit, id: str) -> HttpResponse:
    agent = visit.view.old_get(id, Character)
    if agent is None or not visit.view.seat.plays(id):
        raise Http404
    return visit.render("gumshoe/agent.html", card=agent_card(visit, agent, visit.request.GET, visit.url("sheet", id)))


def agent_card(visit: Visit, agent: Data, query: QueryDict, back: str) -> dict[str, Any]:
    general, investigative = pools(visit, agent, general=True), pools(visit, agent, general=False)
    ability = choose(query, "pool", "", [*general, *investigative]).chosen
    return {
        "agent": agent,
        "ability": ability,
        "groups": [
            {"title": text, "pools": chips, "use": _use(visit, agent, ability, query)}
            if any(chip.value == ability for chip in chips)
            else {"title": text, "pools": chips}
            for text, chips in ((_("General abilities"), general), (_("Investigative abilities"), investigative))
            if chips
        ],
        "edges": [
            edge for edge in visit.view.old_find(Edge, f"on:{agent['id']}") if not (edge["secret"] and edge["against"])
        ],
        "betrayals": list(_armed_betrayals(visit, agent["id"])),
        "trust_left": trust_left(visit.view.game, agent["id"]),
        "team_pools": [] if agent["npc"] else team_pools(visit),
        "ties": [] if agent["npc"] else list(_ties(visit, agent["id"], back)),
        "menus": agent_menus(visit, agent, back),
        "advance": agent["experience"] and link(visit, "advance", actor=agent["id"], next=back),
        "other_test": link(visit, "test", actor=agent["id"], next=back),
    }


def pools(visit: Visit, character: Data, *, general: bool) -> list[Chip]:
    """Those that have been drawn on are `on`."""
    game = visit.view.game
    left = character["pools"]
    chips = [
        Chip(key, words(title(game, key)), f"{left[key]}/{rating}".replace("-", "−"), on=left[key] < rating)
        for key, rating in character["ratings"].items()
        if key != "health" and key in game.house.abilities and game.house.abilities[key].general is general
    ]
    return sorted(chips, key=lambda chip: alphabetical(str(chip.label)))


def team_pools(visit: Visit) -> list[tuple[int, str]]:
    return [
        (pool["points"], ", ".join(words(title(visit.view.game, key)) for key in pool["abilities"]))
        for pool in visit.view.old_find(TeamPool)
    ]


def states(visit: Visit, id: str) -> list[Data]:
    return visit.view.old_find(State, f"on:{id}")


def _use(visit: Visit, agent: Data, ability: str, query: QueryDict) -> dict[str, Any]:
    game = visit.view.game
    fields: Data = {"actor": agent["id"], "ability": ability}
    if ability == "obsession":
        return {"moves": [link(visit, "use_obsession", actor=agent["id"])]}
    difficulty = choose(query, "difficulty", Check.label("difficulty"), _DIFFICULTIES, "4")
    tested = game.house.abilities[ability].general and ability != "stability"
    if tested:
        do, fields = "test", fields | {"difficulty": int(difficulty.chosen)}
    elif ability == "stability":
        do, fields = "stability_test", {"actor": agent["id"]}
    else:
        do = "investigate"
    return {
        "difficulty": difficulty if tested else None,
        "hint": "" if tested else preamble(visit, do),
        "cause": cause(visit, visit.system.commands[do].read(fields)),
        "spends": ladder(visit, do, available(game, game.get(Character, agent["id"]), ability), **fields),
        "form": link(visit, do, **fields),
        "retry": _retry(visit, game.get(Character, agent["id"]), ability) if tested else [],
    }


def _retry(visit: Visit, agent: Character, ability: str) -> list[Button]:
    """The last failed test of this scene, at the least spend that allows it."""
    failure = agent.latest_failure(ability)
    if not failure or failure.spend >= available(visit.view.game, agent, ability):
        return []
    known: Data = {"difficulty": failure.difficulty}
    if failure.hidden:
        # The rule gives a player the hidden difficulty again, without their seeing it.
        known = known | {"hidden_difficulty": "on"} if visit.seat.is_gm else {}
    if failure.under_heat:
        known["under_heat"] = "on"
    url = visit.url("do", "test", actor=agent.id, ability=ability, spend=failure.spend + 1, retry="on", **known)
    return [Button(Check.label("retry"), url)]


def _armed_betrayals(visit: Visit, id: str) -> Iterator[dict[str, Any]]:
    for edge in visit.view.old_find(Edge, f"from:{id}"):
        if edge["secret"] and (victim := visit.view.old_get(edge["against"] or edge["subject"])):
            yield {"victim": victim["name"], "bonus": signed(edge["bonus"]), "strikes": bool(edge["against"])}


def _ties(visit: Visit, id: str, back: str) -> Iterator[dict[str, Any]]:
    given = {tie["holder"]: tie for tie in visit.view.old_find(Tie, f"giver:{id}")}
    held = {tie["giver"]: tie for tie in visit.view.old_find(Tie, f"holder:{id}")}
    for other in visit.characters:
        if other["id"] == id or (other["npc"] and other["id"] not in given | held):
            continue
        placed, mine = given.get(other["id"], {}), held.get(other["id"], {})
        moves = ["give_trust"] if trust_left(visit.view.game, id) else []
        moves += ["use_trust", "betray"] if mine.get("points") else []
        moves += ["use_betrayal"] if mine.get("betrayal") else []
        yield {
            "name": other["name"],
            "placed": placed.get("trust", 0),
            "held": mine.get("points", 0),
            "betrayal": mine.get("betrayal", 0),
            "traitor": placed.get("exposed"),
            "moves": menu(visit, moves, id, teammate=other["id"], next=back),
        }
