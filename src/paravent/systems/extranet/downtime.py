"""The staff's side of a downtime: open it, judge, close, preview, publish."""

from collections import defaultdict

from paravent.engine.actions import Action, By
from paravent.engine.fields import Count, Flag, Prose
from paravent.engine.game import rule
from paravent.engine.seats import GM_ONLY, PUBLIC, Id, only
from paravent.systems.extranet.calendar import require_phase
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.orders import Order, OrderId, orders_of
from paravent.systems.extranet.reports import Report, carry_out, crew_of, news_for_holder
from paravent.systems.extranet.sheets import Character, Sector
from paravent.systems.extranet.struggle import Fate, fate_of, hand_over
from paravent.text.message import Message, Refusal, message


class OpenDowntime(Action):
    do = "open_downtime"
    by = By.GM

    def run(self, game: Game) -> None:
        before = require_phase(game, "between")
        game.update(before, phase="downtime", period=before.period + 1)
        for sector in game.find(Sector):
            game.update(sector, opening_holder=sector.holder)
        game.say(PUBLIC, "extranet.line.downtime-opens", rule="extranet.downtime", count=game.house.downtime_actions)


class JudgeOrder(Action):
    """The cost of an Operation, or the answer to a plot. Staff may change it until they publish."""

    do = "judge_order"
    by = By.GM

    order: OrderId
    cost: Count = 0
    speciality: Flag = False
    answer: Prose = ""

    def run(self, game: Game) -> None:
        judge(game, self)


@rule("extranet.operation")
def judge(game: Game, verdict: JudgeOrder) -> None:
    order = game.get(Order, verdict.order)
    if not order.for_staff:
        raise Refusal("extranet.refused.nothing-to-judge")
    if order.what == "plot" and not verdict.answer:
        raise verdict.fault("answer", message("input.missing"))
    crew = crew_of(order, game.find(Order, f"side:{order.side}"))
    if verdict.speciality and not any(game.get(Character, each.owner).speciality for each in crew):
        raise Refusal("extranet.refused.no-speciality").about("speciality")
    game.update(order, judged=True, **verdict.model_dump(exclude={"order"}))
    cited = "extranet.downtime" if order.what == "plot" else game.rule
    game.say(GM_ONLY, "extranet.line.judged", rule=cited, who=game.get(Character, order.owner), order=order.summary)


class CloseDowntime(Action):
    do = "close_downtime"
    by = By.GM

    def run(self, game: Game) -> None:
        close_downtime(game)


@rule("extranet.orders")
def close_downtime(game: Game) -> None:
    game.update(require_phase(game, "downtime"), phase="closed")
    orders = game.find(Order)
    # Staff may have lowered someone's Influence since they filed.
    for owner in (game.get(Character, id) for id in dict.fromkeys(order.owner for order in orders)):
        if (committed := sum(order.influence for order in orders_of(game, owner.id))) > owner.influence:
            raise Refusal("extranet.refused.influence", who=owner.named, count=owner.influence, committed=committed)
    for sector in game.find(Sector):
        game.put(fate_of(sector, [order for order in orders if order.about == sector.id]))
    game.cite("extranet.resolution")
    game.say(PUBLIC, "extranet.line.downtime-closes")


class ReopenDowntime(Action):
    do = "reopen_downtime"
    by = By.GM

    def run(self, game: Game) -> None:
        game.update(require_phase(game, "closed"), phase="downtime")
        for fate in game.find(Fate):
            game.remove(fate)
        game.say(PUBLIC, "extranet.line.downtime-reopens", rule="extranet.orders")


class PublishDowntime(Action):
    do = "publish_downtime"
    by = By.GM

    def run(self, game: Game) -> None:
        publish(game)


@rule("extranet.orders")
def publish(game: Game) -> None:
    period = game.update(require_phase(game, "closed"), phase="between").period
    if waiting := game.find(Order, "to-judge"):
        raise Refusal("extranet.refused.to-judge", count=len(waiting))
    game.cite("extranet.resolution")
    game.say(PUBLIC, "extranet.line.downtime-published")
    orders = sorted(game.find(Order), key=lambda order: (order.owner, order.aim))
    reports: dict[Id, list[Message]] = defaultdict(list)
    for order in orders:
        reports[order.owner].append(carry_out(game, order, orders))
    for fate in game.find(Fate):
        news = list(news_for_holder(game, fate))
        for member in game.find(Character, f"corporation:{fate.holder}") if fate.holder and news else ():
            reports[member.id] += news
        sector = game.update(game.get(Sector, fate.sector), bought=fate.bought)
        if fate.new_holder != sector.holder:
            hand_over(game, sector, fate.new_holder)
    for spent in (*orders, *game.find(Fate)):
        game.remove(spent)
    for id, lines in sorted(reports.items()):
        # An id drawn in turn would count the reports of others.
        game.put(Report(id=f"report-{id}-{period}", born=period, owner=id, period=period, lines=tuple(lines)))
        game.say(only(id), "extranet.line.report", who=game.get(Character, id))
