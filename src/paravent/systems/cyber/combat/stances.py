"""What a fighter may do with a turn other than move or attack."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.combat.rounds import finish_turn
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, CharacterId, Flag, Sentence
from paravent.engine.model.seats import PUBLIC, only
from paravent.engine.play.actions import GmAction
from paravent.engine.play.fights import fight_with
from paravent.systems.cyber.combat.action_costs import ActionType, Deed
from paravent.systems.cyber.ground.surroundings import has_map
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.condition_names import state_named
from paravent.systems.cyber.stat_block.conditions import state_title
from paravent.systems.cyber.turns.fight import STEPPED, WALKED, Fight
from paravent.systems.cyber.turns.states import fall_prone, inflict, lift
from paravent.systems.cyber.wounds.ability_changes import switch_rage
from paravent.text.message import Refusal, message


class TotalDefence(Deed):
    do = "total_defence"
    flees = True

    def check_actor(self, game: Game, actor: Creature) -> None:
        fight_with(game, Fight, actor)

    def carry_out(self, game: Game, actor: Creature) -> None:
        inflict(game, actor.id, "defending")


class Ready(Deed):
    do = "ready"
    strenuous = False  # only the readied action strains

    trigger: Sentence = ""

    def check_actor(self, game: Game, actor: Creature) -> None:
        fight_with(game, Fight, actor)

    def carry_out(self, game: Game, actor: Creature) -> None:
        used = fight_with(game, Fight, actor).budget
        inflict(game, actor.id, "ready", count=STEPPED if used.stepped else WALKED if used.walked else 0)
        if self.trigger:
            game.say(only(actor.id), "cyber.line.trigger", rule="cyber.initiative", who=actor, text=self.trigger)
        finish_turn(game, fight_with(game, Fight, actor))


class DropProne(Deed):
    do = "drop_prone"
    takes = "free"

    def check_actor(self, game: Game, actor: Creature) -> None:
        if "prone" in actor.states:
            raise Refusal("cyber.refused.nothing-to-do")

    def carry_out(self, game: Game, actor: Creature) -> None:
        fall_prone(game, actor.id)


class Kneel(Deed):
    do = "kneel"
    takes = "free"

    def check_actor(self, game: Game, actor: Creature) -> None:
        if actor.low:
            raise Refusal("cyber.refused.nothing-to-do")

    def carry_out(self, game: Game, actor: Creature) -> None:
        inflict(game, actor.id, "kneeling")


class StandUp(Deed):
    do = "stand_up"
    in_grapple = True
    flees = True
    takes = "move"

    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        return self.foes_near(game, actor) if "prone" in actor.states else []

    def check_actor(self, game: Game, actor: Creature) -> None:
        if not actor.low:
            raise Refusal("cyber.refused.nothing-to-do")

    def carry_out(self, game: Game, actor: Creature) -> None:
        lift(game, actor.id, "prone", "kneeling")

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("threatened_by", unfolded=not has_map(game, self.actor))


class Rage(Deed):
    """It starts the junkie's Rage, or ends it."""

    do = "rage"
    in_grapple = in_pin = True
    takes = "free"

    def check_actor(self, game: Game, actor: Creature) -> None:
        if not (actor.rage or "raging" in actor.states):
            raise Refusal("cyber.refused.no-rage", who=actor.named)

    def carry_out(self, game: Game, actor: Creature) -> None:
        switch_rage(game, actor)


class OtherAction(Deed):
    """Opening a door, picking something up: only its cost matters here."""

    do = "other_action"
    in_grapple = True
    takes = "move"

    reason: Sentence = ""
    takes_up: Literal["move", "standard", "full"] = "move"
    careless: Flag = False  # it provokes

    def cost(self, game: Game, actor: Creature) -> ActionType:
        return self.takes_up

    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        return self.foes_near(game, actor) if self.careless else []

    def carry_out(self, game: Game, actor: Creature) -> None:
        cost = message(f"cyber.cost.{self.takes_up}")
        game.say(PUBLIC, "cyber.line.does", rule="cyber.actions", who=actor, cost=cost, text=self.reason or "…")


class EndState(GmAction):
    do = "end_state"

    target: CharacterId
    state: Annotated[Sentence, FILLED]

    def run(self, game: Game) -> None:
        creature = game.get(Creature, self.target)
        state = state_named(game.house, self.state, creature.states)
        if state is None:
            raise Refusal("cyber.refused.no-such-state")
        if state == "raging":
            switch_rage(game, creature)
        else:
            lift(game, self.target, state)

    def choices(self, game: Game) -> Iterable[Choices]:
        if target := game.lookup(Creature, self.target):
            yield Choices("state", among=target.states, title=lambda state: state_title(game.house, state))
