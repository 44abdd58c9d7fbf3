"""The staff's side of a downtime: open it, judge, close, preview, publish."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Count, Flag, Prose
from paravent.engine.model.seats import GM_ONLY, PUBLIC, Id, only
from paravent.engine.play.actions import GmAction
from paravent.engine.play.game import implements, part_of
from paravent.systems.extranet.calendar import require_phase
from paravent.systems.extranet.downtime.attach_order import is_stray
from paravent.systems.extranet.downtime.invitations import Invitation
from paravent.systems.extranet.downtime.lapsed_orders import obstacle_to, require_means
from paravent.systems.extranet.downtime.orders import Order, OrderId, discard
from paravent.systems.extranet.downtime.reports import Report, carry_out, crew_of, news_for_holder
from paravent.systems.extranet.downtime.sector_control import Fate, SectorResult, hand_over, result_of
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character, Sector
from paravent.text.message import Message, Refusal, message


class OpenDowntime(GmAction):
    do = "open_downtime"

    def run(self, game: Game) -> None:
        before = require_phase(game, "between")
        game.update(before, phase="downtime", period=before.period + 1)
        for sector in game.find(Sector):
            game.update(sector, opening_holder=sector.holder)
        game.say(PUBLIC, "extranet.line.downtime-opens", rule="extranet.downtime", count=game.house.downtime_actions)


class JudgeOrder(GmAction):
    """The cost of an Operation, or the answer to a plot. Staff may change it until they publish."""

    do = "judge_order"

    order: OrderId
    cost: Count = 0
    speciality: Flag = False
    answer: Prose = ""

    @part_of("extranet.operation")
    def run(self, game: Game) -> None:
        order = game.get(Order, self.order)
        if not order.for_staff:
            raise Refusal("extranet.refused.nothing-to-judge")
        if order.what == "plot" and not self.answer:
            raise self.fault("answer", message("input.missing"))
        crew = crew_of(order, game.find(Order, f"side:{order.side}"))
        if self.speciality and not any(game.get(Character, each.owner).speciality for each in crew):
            raise Refusal("extranet.refused.no-speciality").about("speciality")
        game.update(order, judged=True, **self.model_dump(exclude={"order"}))
        cited = "extranet.downtime" if order.what == "plot" else game.rule
        game.say(GM_ONLY, "extranet.line.judged", rule=cited, who=game.get(Character, order.owner), order=order.summary)

    def choices(self, game: Game) -> Iterable[Choices]:
        if order := game.lookup(Order, self.order):
            yield Choices(("cost", "speciality"), useful=order.what != "plot")


class CloseDowntime(GmAction):
    do = "close_downtime"

    @part_of("extranet.orders")
    def run(self, game: Game) -> None:
        game.update(require_phase(game, "downtime"), phase="closed")
        require_means(game)
        for sector in game.find(Sector):
            game.put(Fate(id=f"fate-{sector.id}", born=sector.born, sector=sector.id))
        game.cite("extranet.resolution")
        game.say(PUBLIC, "extranet.line.downtime-closes")


class ReopenDowntime(GmAction):
    do = "reopen_downtime"

    def run(self, game: Game) -> None:
        game.update(require_phase(game, "closed"), phase="downtime")
        game.remove(*game.find(Fate))
        game.say(PUBLIC, "extranet.line.downtime-reopens", rule="extranet.orders")


class PublishDowntime(GmAction):
    do = "publish_downtime"

    @part_of("extranet.orders")
    def run(self, game: Game) -> None:
        period = game.update(require_phase(game, "closed"), phase="between").period
        if waiting := game.find(Order, "to-judge"):
            raise Refusal("extranet.refused.to-judge", count=len(waiting))
        require_means(game)
        game.cite("extranet.resolution")
        game.say(PUBLIC, "extranet.line.downtime-published")
        sectors = {sector.id: result_of(game, sector) for sector in game.find(Sector)}
        reports = _carry_out_orders(game, sectors)
        for result in sectors.values():
            news = list(news_for_holder(game, result))
            for member in game.find(Character, f"corporation:{result.holder}") if result.holder and news else ():
                reports[member.id] += news
            sector = game.update(game.get(Sector, result.sector), bought=result.bought)
            if result.new_holder != sector.holder:
                hand_over(game, sector, result.new_holder)
        game.remove(*game.find(Order), *game.find(Fate), *game.find(Invitation))
        for character in game.find(Character):
            if not character.npc:
                reports.setdefault(character.id, [message("extranet.report.no-orders")])
        for id, lines in sorted(reports.items()):
            # An id drawn in turn would count the reports of others.
            game.put(Report(id=f"report-{id}-{period}", born=period, owner=id, period=period, lines=tuple(lines)))
            game.say(only(id), "extranet.line.report", who=game.get(Character, id))

    def choices(self, game: Game) -> Iterable[Choices]:
        orders = game.find(Order)
        if waiting := game.find(Order, "to-judge"):
            yield Choices((), advice=message("extranet.refused.to-judge", count=len(waiting)))
        elif strays := [order for order in orders if is_stray(order, orders)]:
            usual = Message("extranet.help.publish_downtime")
            yield Choices((), advice=message("extranet.advice.strays", count=len(strays), usual=usual))


@implements("extranet.resolution")
def _carry_out_orders(game: Game, sectors: Mapping[Id, SectorResult]) -> dict[Id, list[Message]]:
    orders = sorted(game.find(Order), key=lambda order: (order.owner, order.aim))
    # All are judged first: an augmentation installed now must not make another order possible.
    obstacles = {order.id: obstacle_to(game, order) for order in orders}
    reports: dict[Id, list[Message]] = defaultdict(list)
    for order in orders:
        if obstacle := obstacles[order.id]:
            discard(game, order)
            reports[order.owner].append(message("extranet.report.lapsed", order=order.summary, cause=obstacle))
        else:
            result = carry_out(game, order, orders, sectors)
            reports[order.owner].append(message("extranet.report.line", order=order.summary, result=result))
    return reports
