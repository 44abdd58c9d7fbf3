"""Swapping an agent's abilities with those of another of their identities."""

from paravent.engine.model.seats import Id
from paravent.systems.gumshoe.core.conditions import lift, state_of
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import BODY, Alter, Character, tell_if_it_shows

SHARED = (*BODY, "obsession")


def alters_of(game: Game, agent: Id) -> list[Alter]:
    return game.find(Alter, f"of:{agent}")


def swap(game: Game, agent: Character, alter: Alter) -> None:
    def split(scores: dict[str, int]) -> tuple[dict[str, int], dict[str, int]]:
        return {k: n for k, n in scores.items() if k in SHARED}, {k: n for k, n in scores.items() if k not in SHARED}

    (body, ratings), (vitals, pools) = split(agent.ratings), split(agent.pools)
    theirs = {key: rating for key, rating in split(alter.ratings)[1].items() if rating}
    their_pools = {key: max(min(alter.pools.get(key, rating), rating), 0) for key, rating in theirs.items()}
    game.update(
        agent, ratings=body | theirs, pools=vitals | their_pools, overspent=alter.overspent, background=alter.background
    )
    game.update(alter, ratings=ratings, pools=pools, overspent=agent.overspent, background=agent.background)
    tell_if_it_shows(game, agent)


def give_way(game: Game, id: Id) -> None:
    if state := state_of(game, id, "alter"):
        swap(game, game.get(Character, id), game.get(Alter, state.other))
        lift(game, id, "alter")
