"""Dissociation: identities that take turns, each with abilities of its own."""

from paravent.dice.chance import Tray
from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.entities import name_key
from paravent.engine.model.seats import Id, only
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import schedule
from paravent.systems.gumshoe.core.alters import SHARED, alters_of, give_way, swap
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import inflict
from paravent.systems.gumshoe.core.make_test import D6, set_test
from paravent.systems.gumshoe.core.pools import pay, require_points
from paravent.systems.gumshoe.core.retries import try_deed
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.sheet import LASTING, Alter, Character, require_ailment
from paravent.text.message import Sum, message


@part_of("gumshoe.dissociation")
def first_alter(game: Game, agent: Character) -> Alter:
    """Until the table writes one, an alter has the primary's general abilities, and none of their contacts."""
    if alters := alters_of(game, agent.id):
        return alters[0]
    ratings = {
        key: n
        for key, n in agent.ratings.items()
        if game.house.abilities[key].general and key not in (*SHARED, "network")
    }
    name = f"{agent.name[:55]} bis"
    while game.find(Alter, name_key(name)):
        name = f"{name[:59]}′" if len(name) < 60 else game.birth(Alter)["id"]
    game.say(only(agent.id), "sheet.appears", name=name)
    pools = {key: agent.pool(key) for key in LASTING if key in ratings}
    overspent = {key: points for key, points in agent.overspent.items() if key != "network"}
    return game.add(Alter, name=name, of=agent.id, ratings=ratings, pools=pools, overspent=overspent)


@rule("gumshoe.dissociation")
def take_over(game: Game, id: Id) -> None:
    give_way(game, id)
    agent, tray = game.get(Character, id), Tray(message("gumshoe.die.hours"), subject=id)
    first_alter(game, agent)
    alters = alters_of(game, id)
    hours = game.dice.roll(D6, tray)
    alter = alters[hours % len(alters)]
    swap(game, agent, alter)
    inflict(game, agent.id, "alter", other=alter.id, text=alter.name)
    game.say(only(id), "gumshoe.line.takes-over", name=alter.named, roll=Sum.of(*tray.terms))
    schedule(game, GiveWay(subject=id, state="alter"), seconds=3_600 * hours, subject=id)


class GiveWay(ConditionTimer):
    do = "give_way"

    def run(self, game: Game) -> None:
        give_way(game, self.subject)


class PassAs(ActorCommand):
    do = "pass_as"
    pool = "disguise"
    explained_by = "gumshoe.dissociation"

    spend: Points = 0

    @part_of("gumshoe.dissociation")
    def carry_out(self, game: Game, agent: Character) -> None:
        require_ailment(agent, "dissociation")
        test = set_test(game, agent, "disguise", at=5, purpose=message("gumshoe.purpose.pass-as"))
        require_points(game, agent, {"stability": self.spend})
        try_deed(game, test, self.spend)
        pay(game, agent.id, "stability", self.spend)
