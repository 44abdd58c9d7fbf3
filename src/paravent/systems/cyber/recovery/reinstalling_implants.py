"""Having a recovered implant put back."""

from collections.abc import Iterable

from paravent.engine.model.choices import Cost
from paravent.engine.model.seats import only
from paravent.engine.play.actions import ActorAction
from paravent.engine.play.game import rule
from paravent.systems.cyber.house import Game, ImplantKey
from paravent.systems.cyber.recovery.rest_and_clinic import MONEY, DayOfRest, charge, require_peace
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import MOST_IMPLANTS
from paravent.systems.cyber.turns.states import lift
from paravent.text.message import Refusal, message


class Reinstall(ActorAction):
    do = "reinstall"

    implant: ImplantKey

    @rule("cyber.reinstall")
    def run(self, game: Game) -> None:
        patient, key = game.get(Creature, self.actor), self.implant
        require_peace(game, patient)
        if "captive" in patient.states:
            raise Refusal("cyber.refused.unable", who=patient.named, state=message("cyber.state.captive"))
        if key not in patient.spare_implants or len(patient.implants) >= MOST_IMPLANTS:
            raise Refusal("cyber.refused.no-spare", who=patient.named).about("implant")
        implant, spares = game.house.implants[key], list(patient.spare_implants)
        spares.remove(key)
        charge(game, patient, self.fee(game))
        game.update(patient, spare_implants=tuple(spares), implants=(*patient.implants, key))
        game.say(only(patient.id), "cyber.line.reinstalled", who=patient, implant=implant.title(key))
        if implant.slot == "arm":
            lift(game, patient.id, "one_armed")
        if {"resting", "in_clinic"}.isdisjoint(patient.states):
            DayOfRest(subject=patient.id, days=1, in_bed=True).begin(game)

    def fee(self, game: Game) -> int:
        return game.house.implants[self.implant].price // 10

    def price(self, game: Game) -> Iterable[Cost]:
        yield Cost(self.fee(game), MONEY)
