"""What a correction by staff may put in the way of an order that was allowed when it was filed."""

from collections import defaultdict

from paravent.engine.play.game import part_of
from paravent.systems.extranet.downtime.activities import ACTIVITIES
from paravent.systems.extranet.downtime.influence_orders import Conquer
from paravent.systems.extranet.downtime.orders import Order, actions_used, influence_used
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Sector
from paravent.text.message import Message, Refusal, message


def obstacle_to(game: Game, order: Order) -> Message | None:
    """Why the order would be refused if it were filed now. It then lapses."""
    owner = game.get(Character, order.owner)
    try:
        if order.what == "conquer":
            Conquer.require(game, owner, game.get(Sector, order.about))
        elif order.what in ACTIVITIES:
            ACTIVITIES[order.what].row_for(game, owner, order.about)
    except Refusal as refusal:
        return refusal.message
    return None


def excess(game: Game) -> Message | None:
    """Names the first character whose orders together ask for more Influence or actions than they have."""
    allowed = game.house.downtime_actions
    filed = defaultdict(list)
    for order in game.find(Order):
        filed[order.owner].append(order)
    for owner in game.get_each(Character, filed):
        orders = [order for order in filed[owner.id] if not obstacle_to(game, order)]
        if (committed := influence_used(orders)) > owner.influence:
            return message("extranet.refused.influence", who=owner.named, count=owner.influence, committed=committed)
        if (used := actions_used(orders)) > allowed:
            return message("extranet.refused.too-many-orders", who=owner.named, used=used, count=allowed)
    return None


@part_of("extranet.orders")
def require_means(game: Game) -> None:
    """Only a person can say which of the orders gives way."""
    if cause := excess(game):
        raise Refusal(cause.key, **cause.values)
