"""What an addiction costs, and the weeks of withdrawal that end it."""

from paravent.engine.combat.conditions import ConditionTimer
from paravent.engine.model.fields import CharacterId, Flag
from paravent.engine.model.seats import only
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import schedule
from paravent.systems.gumshoe.core.called_tests import Roll, call_for
from paravent.systems.gumshoe.core.commands import Command
from paravent.systems.gumshoe.core.conditions import inflict, state_of
from paravent.systems.gumshoe.core.make_test import Result, set_test
from paravent.systems.gumshoe.core.pools import DAY, shift
from paravent.systems.gumshoe.house import Game, Points
from paravent.systems.gumshoe.injuries.patients import living
from paravent.systems.gumshoe.injuries.wounds import wound
from paravent.systems.gumshoe.sheet import Character, require_ailment
from paravent.systems.gumshoe.stability.disorders_and_illnesses import make_dormant, named, suffer

WEEK = 7 * DAY
_WEEKS_TO_GET_CLEAN = 4


class AddictionToll(Command):
    do = "addiction_toll"
    explained_by = "gumshoe.addiction"

    target: CharacterId
    athletics: Points = 0
    health: Points = 0
    harder: Points = 0
    no_investigation: Flag = False

    @rule("gumshoe.addiction")
    def run(self, game: Game) -> None:
        agent = living(game, self.target)
        require_ailment(agent, "addiction")
        text = "no-investigation" if self.no_investigation else ""
        inflict(game, agent.id, "craving", amount=self.harder, text=text)
        shift(game, agent.id, "athletics", -self.athletics)
        wound(game, agent.id, self.health)


class Withdraw(Command):
    do = "withdraw"
    explained_by = "gumshoe.withdrawal"

    target: CharacterId
    no_supply: Flag = False

    def run(self, game: Game) -> None:
        agent = living(game, self.target)
        require_ailment(agent, "addiction")
        text = "no-supply" if self.no_supply else ""
        inflict(game, agent.id, "withdrawal", amount=agent.addiction_level, left=_WEEKS_TO_GET_CLEAN, text=text)
        schedule(game, WeekOfWithdrawal(subject=agent.id, state="withdrawal"), seconds=WEEK, subject=agent.id)


class WeekOfWithdrawal(ConditionTimer):
    do = "week_of_withdrawal"

    @part_of("gumshoe.withdrawal")
    def run(self, game: Game) -> None:
        agent, state = game.get(Character, self.subject), state_of(game, self.subject, self.state)
        if state and agent.in_play:
            schedule(game, self, seconds=WEEK, subject=self.subject)
            test = set_test(game, agent, "stability", at=state.amount, purpose=state.title)
            call_for(game, EndureWeek(actor=self.subject, test=test), blocks=False)


class EndureWeek(Roll):
    do = "endure_week"

    @rule("gumshoe.withdrawal")
    def conclude(self, game: Game, result: Result) -> None:
        agent = game.get(Character, self.actor)
        state = state_of(game, agent.id, "withdrawal")
        if state is None:
            return
        left = game.update(state, left=state.left - 1 if result.passed else _WEEKS_TO_GET_CLEAN).left
        if not left:
            make_dormant(game, agent, "addiction")
            return
        if not result.passed and state.text:
            wound(game, agent.id, -result.margin, cause=state.title)
        elif not result.passed:
            game.say(only(agent.id), "gumshoe.line.relapses", who=agent, ailment=named("addiction"))
            suffer(game, agent.id, "addiction")
        game.say(only(agent.id), "gumshoe.line.weeks-left", who=agent, count=left)

    def applies(self, game: Game) -> bool:
        return super().applies(game) and bool(state_of(game, self.actor, "withdrawal"))
