"""What it costs to shoot or throw in the middle of a chase, and who is within reach."""

from collections import Counter
from typing import Literal

from paravent.engine.model.seats import Id
from paravent.engine.play.game import part_of, rule
from paravent.systems.gumshoe.chases.lead import Chase, chase_between, chases_with, lead_range
from paravent.systems.gumshoe.core.make_test import term
from paravent.systems.gumshoe.house import Game
from paravent.text.message import Refusal, Term

CHASE_COST = 3
Payment = Literal["shooting", "chase"]


def chase_attacked_from(game: Game, id: Id, *targets: Id) -> Chase | None:
    """The one that the attack is paid in. A bystander is no easier a mark than the other side, but one's own is."""
    against = (chase for target in targets if (chase := chase_between(game, id, target)))
    passing = (each for each in chases_with(game, id) if any(each.leader(t) != each.leader(id) for t in targets))
    return next(against, None) or next(passing, None)


def _from_reserve(chase: Chase, id: Id, pay_with: Payment) -> int:
    """What extra pursuers have added to the chase pool is spent first."""
    return min(chase.side(id).reserve, CHASE_COST) if pay_with == "chase" and id == chase.pursuer else 0


def chase_costs(chase: Chase, id: Id, pay_with: Payment) -> Counter[str]:
    """What is left for the attacker's own pools to pay."""
    ability = "shooting" if pay_with == "shooting" else chase.ability_of(id)
    return Counter({ability: CHASE_COST - _from_reserve(chase, id, pay_with)})


def moving_target(game: Game, id: Id, target: Id) -> Term:
    return term(1 if chase_attacked_from(game, id, target) else 0, "chase", "chase-attack")


def is_enclosed(game: Game, id: Id, target: Id) -> bool:
    """Whether the target is on the other side of a chase, in a vehicle that gives full cover."""
    chase = chase_between(game, id, target)
    return bool(chase and chase.side(target).enclosed)


@part_of("gumshoe.chase-attack")
def require_reach(game: Game, id: Id, target: Id) -> None:
    """For whatever is done hand to hand."""
    if chase := chase_between(game, id, target):
        if any(side.enclosed for side in chase.sides.values()):
            raise Refusal("gumshoe.refused.closed-vehicle")
        if lead_range(game, chase) != "close":
            raise Refusal("gumshoe.refused.too-far").under("gumshoe.chase-range")


@rule("gumshoe.chase-attack")
def attack_on_the_move(game: Game, chase: Chase, id: Id, pay_with: Payment) -> None:
    game.cite(game.rule)
    if drawn := _from_reserve(chase, id, pay_with):
        chase.with_side(game, id, reserve=chase.side(id).reserve - drawn)
    chase.hinder(game, id, term(1, "attacking", "chase-attack"))
