"""Selling and buying on the black market, where Heat tells."""

from typing import Annotated

from paravent.engine.model.fields import FILLED, Sentence
from paravent.engine.model.seats import GM_ONLY, PUBLIC
from paravent.engine.play.game import rule
from paravent.systems.gumshoe.abilities.checks import Check
from paravent.systems.gumshoe.abilities.investigation import investigate
from paravent.systems.gumshoe.core.assets import AssetId
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.team_heat import team
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.sheet import Character


class Sell(ActorCommand):
    do = "sell"
    pool = "network"
    explained_by = "gumshoe.black-market"

    goods: Annotated[Sentence, FILLED]
    through: AssetId = ""
    spend: Points = 0

    def run(self, game: Game) -> None:
        game.cite("gumshoe.black-market")
        sale = Check(actor=self.actor, ability="network", spend=self.spend, reason=self.goods, under_heat=True)
        sale.changed({"through": self.through}).run(game)


class Buy(ActorCommand):
    do = "buy"
    liftable = ("pool", "hurt")
    pool = "streetwise"
    explained_by = "gumshoe.black-market"

    goods: Annotated[Sentence, FILLED]
    spend: Points = 1

    @rule("gumshoe.black-market")
    def carry_out(self, game: Game, buyer: Character) -> None:
        investigate(game, buyer, "streetwise", self.spend)
        game.say(PUBLIC, "gumshoe.line.buys", who=buyer, goods=self.goods)
        score, heat = self.spend + buyer.rating("streetwise"), team(game).heat
        key = "gumshoe.line.double-game" if heat > score else "gumshoe.line.fair-deal"
        game.say(GM_ONLY, key, score=score, heat=heat)
