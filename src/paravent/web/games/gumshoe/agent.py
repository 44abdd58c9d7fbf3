"""An agent in play: pools to tap, what bears on their tests, and their ties of trust."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict

from paravent.engine.offers.offer import Offer
from paravent.systems.gumshoe.abilities.checks import Check
from paravent.systems.gumshoe.abilities.investigation import Investigate
from paravent.systems.gumshoe.core.team_heat import TEAM_ID, Team
from paravent.systems.gumshoe.house import House
from paravent.systems.gumshoe.stability.obsessions import UseObsession
from paravent.systems.gumshoe.stability.shocks_and_therapy import StabilityTest
from paravent.systems.gumshoe.views import AgentView, AssetView, EdgeView, StateView, TeamPoolView, TeamView
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import Visit, seated
from paravent.web.games.gumshoe.agent_menus import folded_menus
from paravent.web.games.gumshoe.assets import asset_groups, asset_moves
from paravent.web.games.gumshoe.buttons import most_spent, spend_buttons
from paravent.web.games.gumshoe.case_file import filed_clues
from paravent.web.rendering.chips import Chip, choose
from paravent.web.rendering.responses import or_404, say, words
from paravent.web.table.buttons import Button, cause, link, menu, tap, tap_if_allowed

_DIFFICULTIES = [Chip(str(difficulty), difficulty) for difficulty in range(2, 9)]
_DEAREST_CLUE = 2


@seated
def agent_part(visit: Visit, id: str) -> HttpResponse:
    agent = or_404(visit.view.get(AgentView, id))
    return visit.render("gumshoe/agent.html", card=agent_card(visit, agent, visit.request.GET, visit.url("sheet", id)))


def agent_card(
    visit: Visit, agent: AgentView, query: QueryDict, back: str, *, in_fight: bool = False
) -> dict[str, Any]:
    named = asset_groups(visit, agent)
    groups = {
        "gumshoe.screen.general-abilities": pools(visit, agent, general=True),
        **named,
        "gumshoe.screen.investigative-abilities": pools(visit, agent, general=False),
    }
    ability = choose(query, "pool", "", [chip for chips in groups.values() for chip in chips]).chosen
    return {
        "agent": agent,
        "ability": ability,
        "groups": [
            {
                "title": say(key),
                "named": key in named,
                "pools": chips,
                "in_use": any(chip.value == ability for chip in chips),
            }
            for key, chips in groups.items()
            if chips
        ],
        "use": ability and _use(visit, agent, ability, query, back),
        "edges": [edge for edge in visit.view.find(EdgeView, f"on:{agent.id}") if not (edge.secret and edge.against)],
        "betrayals": [edge for edge in visit.view.find(EdgeView, f"from:{agent.id}") if edge.secret],
        "team_pools": [] if agent.npc else team_pools(visit),
        "menus": folded_menus(visit, agent, back, in_fight=in_fight),
        "new_assets": [] if agent.npc else menu(visit, ("name_contact", "name_cover"), agent.id, next=back),
        "advance": agent.experience and visit.url("do", "advance", actor=agent.id, next=back),
        "other_test": visit.url("do", "test", actor=agent.id, next=back),
    }


def pools(visit: Visit, character: AgentView, *, general: bool) -> list[Chip]:
    """Those that have been drawn on are `on`."""
    house, left = visit.view.house(House), character.pools
    chips = [
        Chip(key, words(house.title("abilities", key)), f"{words(left[key])}/{rating}", on=left[key] < rating)
        for key, rating in character.ratings.items()
        if key != "health" and key in house.abilities and house.abilities[key].general is general
    ]
    return sorted(chips, key=lambda chip: alphabetical(str(chip.label)))


def team(visit: Visit) -> TeamView | Team:
    """It is formed with the first sheet, and until then has its defaults."""
    return visit.view.get(TeamView, TEAM_ID) or Team(id=TEAM_ID)


def team_pools(visit: Visit) -> list[tuple[int, str]]:
    rows = visit.view.house(House).abilities
    return [
        (pool.points, ", ".join(words(rows[key].title(key)) if key in rows else key for key in pool.abilities))
        for pool in visit.view.find(TeamPoolView)
    ]


def states(visit: Visit, id: str) -> list[StateView]:
    return visit.view.find(StateView, f"on:{id}")


def _use(visit: Visit, agent: AgentView, ability: str, query: QueryDict, back: str) -> dict[str, Any]:
    """Of an ability, or of the contact or the identity with this id."""
    if ability == "obsession":
        return {"moves": [link(visit, visit.offer(UseObsession, actor=agent.id))]}
    details: dict[str, Any]
    if ability not in agent.ratings and (asset := visit.view.get(AssetView, ability)):
        offer, details = _test(
            visit, visit.offer(Check, actor=agent.id, ability=asset.ability, through=asset.id), query
        )
        details |= {"hint": asset.description, "more": asset_moves(visit, agent, asset, back)}
    elif ability == "stability":
        offer = visit.offer(StabilityTest, actor=agent.id)
        details = {"hint": offer.help}
    elif visit.view.house(House).abilities[ability].general:
        offer, details = _test(visit, visit.offer(Check, actor=agent.id, ability=ability), query)
    else:
        offer = visit.offer(Investigate, actor=agent.id, ability=ability)
        details = {"hint": offer.help}
        if not offer.refusal and (scene := offer.field("scene").likely):
            return _look(visit, offer.also(scene=scene))
    if offer.refusal:
        return details | {"cause": cause(offer)}
    return details | {"spends": spend_buttons(visit, offer), "form": link(visit, offer)}


def _test(visit: Visit, test: Offer, query: QueryDict) -> tuple[Offer, dict[str, Any]]:
    difficulty = choose(query, "difficulty", Check.label("difficulty"), _DIFFICULTIES, "4")
    details = {"difficulty": difficulty, "retry": _retry(visit, test.also(retry=True))}
    return test.also(difficulty=int(difficulty.chosen)), {} if test.refusal else details


def _look(visit: Visit, offer: Offer) -> dict[str, Any]:
    """In a scene, a button for each sum that the player may be willing to pay on top of what they have."""
    sums = offer.field("up_to").among or [0]
    wording = "gumshoe.screen.clues.up-to-more" if sums[0] else "gumshoe.screen.clues.up-to"
    looks = [replace(tap(visit, offer, say("gumshoe.screen.clues.look-for-free")), id="look-0")]
    for points, total in enumerate(sums[1 : _DEAREST_CLUE + 1], 1):
        buttons = tap_if_allowed(visit, offer.also(up_to=total), say(wording, count=points))
        looks += [replace(button, id=f"look-{points}") for button in buttons]
    means = visit.view.row_title("abilities", offer.given["ability"])
    here = filed_clues(visit, offer.given["scene"])
    found = [each for each in here if any(finding.means == means for finding in each.found.findings)]
    return {"hint": say("gumshoe.screen.clues.look-help"), "looks": looks, "form": link(visit, offer), "found": found}


def _retry(visit: Visit, offer: Offer) -> list[Button]:
    """The last failed test of this scene, at the least spend that allows it."""
    likely = {name: value for name in offer.remaining if (value := offer.field(name).likely) is not None}
    affordable = "spend" in likely and likely["spend"] <= most_spent(offer)
    return [link(visit, offer.also(**likely), Check.label("retry"))] if affordable else []
