"""Buttons for actions. The rules themselves say whether one is allowed and what it costs."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from paravent.dice.chance import Roller
from paravent.dice.faces import FacesNeeded, GivenFaces
from paravent.engine.actions import Action
from paravent.engine.fields import Mark, describe
from paravent.engine.game import Game, Occasion
from paravent.engine.play import refusal_of, run_one
from paravent.systems.gumshoe.pools import TeamPool, title
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Refusal, Value
from paravent.web.chances import Chances, chances
from paravent.web.pages import words
from paravent.web.visit import Visit

_MOST_SPENT = 9  # in one tap; a form takes more
_PLENTY = 999


@dataclass(frozen=True)
class Offer:
    """With `values`, a tap sends it; without, it leads to its form."""

    label: Value
    url: str
    values: str = ""  # JSON, as the form would send it
    id: str = ""
    price: str = ""
    chances: Chances | None = None


def cause(visit: Visit, action: Action) -> str:
    """Why it is not allowed now, if it is not."""
    refusal = refusal_of(visit.system, visit.view.game.ledger, action, Occasion(visit.view.seat))
    return words(refusal.message) if refusal else ""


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


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def priced(visit: Visit, paid: dict[str, int]) -> str:
    return ", ".join(f"{points}\u00a0{words(title(visit.view.game, key))}" for key, points in paid.items())


def link(visit: Visit, do: str, **fields: Any) -> Offer:
    return Offer(visit.system.commands[do].title(), visit.url("do", do, **fields))


def tap(visit: Visit, do: str, label: Value = "", **fields: Any) -> Offer:
    given = {name: value for name, value in fields.items() if value is not False}
    id = "-".join([do, *(str(value) for value in given.values() if isinstance(value, str | int))])
    return Offer(label or visit.system.commands[do].title(), visit.url("do", do), json.dumps(given), id)


def if_allowed(visit: Visit, do: str, label: Value = "", **fields: Any) -> Offer | None:
    """It takes one tap, unless there is more to choose than these fields."""
    kind = visit.system.commands[do]
    action = kind.read(fields)
    if cause(visit, action):
        return None
    specs = (spec for spec in describe(kind).values() if visit.seat.is_gm or Mark.GM not in spec.marks)
    settled = all(spec.name in fields or Mark.RARE in spec.marks for spec in specs)
    offer = tap(visit, do, **fields) if settled else link(visit, do, **fields)
    return replace(offer, label=label or offer.label, price=priced(visit, costs(visit, action, fields["actor"])))


def menu(visit: Visit, names: Iterable[str], subject: str = "", **fields: Any) -> list[Offer]:
    """Those that the seat may send, each with the subject in the first field that names someone."""

    def offer(do: str) -> Offer:
        specs = describe(visit.system.commands[do])
        role = next((name for name in ("actor", "target", "targets") if name in specs and subject), "")
        given = {name: value for name, value in (fields | {role: subject}).items() if name in specs}
        if specs.keys() <= given.keys():
            return tap(visit, do, **given)
        return link(visit, do, **(fields | given))

    allowed = visit.view.commands()
    return [offer(do) for do in names if do in allowed]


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


def ladder(visit: Visit, do: str, most: int, *, beyond: int = 0, **fields: Any) -> list[Offer]:
    """A button for each spend that can be paid."""

    def action(spend: int) -> Action:
        return visit.system.commands[do].read(fields | {"spend": spend})

    while most >= 0 and cause(visit, action(most := min(most, _MOST_SPENT))):
        most -= 1
    rungs = spends(most, lambda spend: chances(visit, action(spend)), beyond=beyond)
    return [replace(tap(visit, do, str(n), **fields, spend=n), id=f"{do}-{n}", chances=odds) for n, odds in rungs]
