"""What a button costs in pool points, and a button for each spend."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import FacesNeeded, GivenFaces
from paravent.engine.model.fields import Mark, describe
from paravent.engine.play.actions import Action
from paravent.engine.play.game import Game, Occasion
from paravent.engine.play.runner import run_one
from paravent.systems.gumshoe.core.pools import TeamPool, title
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, Value
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import words
from paravent.web.table.button_odds import Chances, chances
from paravent.web.table.old import Button, cause, link, tap

_MOST_SPENT = 9  # in one tap; a form takes more
_PLENTY = 999


@dataclass(frozen=True)
class Ladder:
    """A move that unfolds into a button for each spend."""

    id: str
    label: Value
    price: str
    spends: list[Button]
    form: Button


def costs(visit: Visit, action: Action, payer: str) -> dict[str, int]:
    """What the payer is charged before the first die, tried out on full pools and with no team pool to hide it."""
    ledger, occasion = visit.view.game.ledger, Occasion(visit.view.seat)
    game: Game[Any] = Game(visit.system, ledger, occasion, Roller(GivenFaces(())))
    for shared in game.find(TeamPool):
        game.remove(shared)
    full = dict.fromkeys(game.house.abilities, _PLENTY)
    game.update(game.get(Character, payer), ratings=full, pools=full)
    with suppress(FacesNeeded, Refusal):
        run_one(game, action)
    return {key: _PLENTY - left for key, left in game.get(Character, payer).pools.items() if left < _PLENTY}


def priced(visit: Visit, paid: dict[str, int]) -> str:
    return ", ".join(f"{points}\u00a0{words(title(visit.view.game, key))}" for key, points in paid.items())


def if_allowed(visit: Visit, do: str, label: Value = "", **fields: Any) -> Button | None:
    """It takes one tap, unless there is more to choose than these fields."""
    kind = visit.system.commands[do]
    action = kind.read(fields)
    if cause(visit, action):
        return None
    specs = (spec for spec in describe(kind).values() if visit.seat.is_gm or Mark.GM not in spec.marks)
    settled = all(spec.name in fields or Mark.RARE in spec.marks for spec in specs)
    offer = tap(visit, do, **fields) if settled else link(visit, do, **fields)
    return replace(offer, label=label or offer.label, price=priced(visit, costs(visit, action, fields["actor"])))


def spends(
    most: int, odds: Callable[[int], Chances | None], *, beyond: int = 0
) -> Iterator[tuple[int, Chances | None]]:
    """Each spend with its odds, stopping `beyond` points after the first that cannot fail."""
    rungs = []
    for spend in range(min(most, _MOST_SPENT) + 1):
        rungs.append(found := odds(spend))
        if found and found.stakes[0][0] > 0.9999 and (beyond := beyond - 1) < 0:
            break
    # A hopeless spend has no outcome to report, and borrows its wording from a better one.
    best = rungs[-1] if rungs else None
    hopeless = best and replace(best, stakes=[(0, text) for _chance, text in best.stakes])
    return enumerate(found or hopeless for found in rungs)


def ladder(visit: Visit, do: str, most: int, *, beyond: int = 0, **fields: Any) -> list[Button]:
    """A button for each spend that can be paid."""

    def action(spend: int) -> Action:
        return visit.system.commands[do].read(fields | {"spend": spend})

    while most >= 0 and cause(visit, action(most := min(most, _MOST_SPENT))):
        most -= 1
    rungs = spends(most, lambda spend: chances(visit, action(spend)), beyond=beyond)
    return [replace(tap(visit, do, str(n), **fields, spend=n), id=f"{do}-{n}", chances=odds) for n, odds in rungs]


def with_spends(visit: Visit, do: str, pool: int, label: Value = "", **fields: Any) -> Button | Ladder | None:
    """A single tap where there is nothing to spend, or no need to."""
    if not (offer := if_allowed(visit, do, label, **fields)):
        return None
    single = tap(visit, do, label, **fields)
    rungs = [replace(rung, id=f"{single.id}-{rung.label}") for rung in ladder(visit, do, pool, **fields)]
    if len(rungs) > 1:
        return Ladder(single.id, offer.label, offer.price, rungs, link(visit, do, **fields))
    return replace(single, price=offer.price, chances=rungs[0].chances if rungs else None)
