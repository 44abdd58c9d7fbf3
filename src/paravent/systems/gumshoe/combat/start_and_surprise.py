"""Starting and ending a fight, surprise, and changing who acts when."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.combat import lineup, turns
from paravent.engine.combat.rounds import begin_rounds, seize_turn, start_turn
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import FILLED, Characters, Count, Flag, Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.fights import fight_with
from paravent.engine.play.game import rule
from paravent.engine.play.prompts import require_no_wait
from paravent.systems.gumshoe.abilities.checks import alertness_of, stealth_of
from paravent.systems.gumshoe.abilities.contests import OpposedRoll, rule_against
from paravent.systems.gumshoe.chases.lead import clear_ended_chases
from paravent.systems.gumshoe.core.called_tests import call_for
from paravent.systems.gumshoe.core.commands import ActorCommand
from paravent.systems.gumshoe.core.conditions import (
    disabling,
    inflict,
    is_forbidden,
    release_holds,
    state_of,
    stop_strangling,
)
from paravent.systems.gumshoe.core.equipment import without_one
from paravent.systems.gumshoe.core.make_test import Result, main_opponent, set_test, term
from paravent.systems.gumshoe.core.pools import available, pay
from paravent.systems.gumshoe.core.retries import deed_done, try_deed
from paravent.systems.gumshoe.house import AbilityKey, Game, Points, WeaponKey
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import (
    Fight,
    always_acts_last,
    count_as_drawn,
    fight_aim,
    fighter_named,
    has_acted,
    last_place,
    seconds_for_turns,
    use_turn,
)
from paravent.text.message import Refusal, message

_SEIZING_COSTS = {"athletics": 4, "weapons": 3, "hand_to_hand": 3}


class StartFight(lineup.StartFight):
    explained_by = "gumshoe.initiative"

    surprised: Characters = ()
    holstered: Characters = ()

    def run(self, game: Game) -> None:
        fight = self.gather(game, Fight, (*self.surprised, *self.holstered), holstered=self.holstered)
        if fight.audience(game) == PUBLIC:
            clear_ended_chases(game)
        begin_rounds(game, fight)
        for fighter in game.get_each(Character, self.surprised):
            inflict(game, fighter.id, "surprised")

    def takes_part(self, game: Game, fighter: Character) -> bool:
        return fighter.in_play and not is_forbidden(game, fighter.id, "join_fight")


class JoinFight(lineup.JoinFight):
    def admit(self, game: Game, fight: Fight, newcomer: Character) -> int:
        return last_place(game, fight, newcomer)


class EndTurn(lineup.EndTurn):
    """Passing puts the fighter first in the next round. Drawing a weapon instead does not."""

    draw: WeaponKey = ""

    def run(self, game: Game) -> None:
        fighter_named(game, self.actor)
        super().run(game)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        if fighter := game.lookup(Character, self.actor):
            yield Choices("draw", among=fighter.gear)

    def give_up_turn(self, game: Game, fight: Fight, fighter: Character) -> None:
        if self.draw:
            take_in_hand(game, fighter, self.draw)
            weapon = game.house.title("weapons", self.draw)
            game.say(PUBLIC, "gumshoe.line.draws", rule="gumshoe.initiative", who=fighter, weapon=weapon)
        else:
            inflict(game, fighter.id, "first", until="fight")
        release_holds(game, fighter.id)


def take_in_hand(game: Game, fighter: Character, weapon: str) -> Character:
    if weapon != "fists" and weapon not in fighter.gear:
        raise Refusal("gumshoe.refused.not-carried", who=fighter.named, weapon=game.house.title("weapons", weapon))
    if weapon != "fists":
        count_as_drawn(game, fighter.id)
    if weapon in ("fists", fighter.wielded):
        return fighter
    return game.update(fighter, gear=(weapon, *without_one(fighter.gear, weapon)))


class Seize(ActorCommand):
    do = "seize"
    liftable = ("pool",)
    explained_by = "gumshoe.seize-initiative"

    pay_with: Literal["", "athletics", "weapons", "hand_to_hand"] = ""  # by default, the first that can pay
    obsession: Annotated[Flag, Mark.RARE] = False  # a homicidal agent pays from that pool

    @rule("gumshoe.seize-initiative")
    def run(self, game: Game) -> None:
        fighter = fighter_named(game, self.actor)
        fight = fight_with(game, Fight, fighter)
        require_no_wait(game, fight)
        if fight.place(fighter.id) <= fight.place(fight.turn):
            raise Refusal("gumshoe.refused.has-acted", who=fighter.named)
        if always_acts_last(fighter):
            raise Refusal("gumshoe.refused.always-last", who=fighter.named)
        if state_of(game, fighter.id, "surprised"):
            raise Refusal("gumshoe.refused.surprised-last", who=fighter.named)
        if self.obsession and "homicidal" not in fighter.ailments:
            raise Refusal("gumshoe.refused.no-obsession")
        affordable = (key for key, cost in _SEIZING_COSTS.items() if available(game, fighter, key) >= cost)
        ability: str = self.pay_with or ("weapons" if self.obsession else next(affordable, "athletics"))
        if self.obsession:
            game.cite("gumshoe.homicidal")
        game.say(PUBLIC, "gumshoe.line.seizes", who=fighter)
        pay(game, fighter.id, "obsession" if self.obsession else ability, _SEIZING_COSTS[ability])
        seize_turn(game, fight, fighter.id)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("obsession", useful="homicidal" in actor.ailments)


class Surprise(ActorCommand):
    do = "surprise"

    targets: Characters
    ability: Annotated[AbilityKey, FILLED] = "infiltration"
    spend: Points = 0
    difficulty: Annotated[Count, Mark.GM] = 4

    @rule("gumshoe.surprise")
    def carry_out(self, game: Game, actor: Character) -> None:
        Fight.require_turn(game, actor)
        targets = [each for each in game.get_each(Character, self.targets) if each.id != actor.id and each.in_play]
        if not targets:
            raise Refusal("gumshoe.refused.oneself").about("targets")
        self._require_stealth(game, self.ability)
        stop_strangling(game, actor.id)
        mid_fight = any(each.is_fighting(game) for each in targets)
        test = set_test(
            game,
            actor,
            self.ability,
            at=self.difficulty,
            aim=fight_aim(game, actor),
            hardships=(alertness_of(targets), term(1 if mid_fight else 0, "mid-fight", "surprise")),
            against=main_opponent(game, actor, targets),
            hidden=any(each.npc for each in targets),
            purpose=message("gumshoe.purpose.surprise"),
        )
        if not try_deed(game, test, self.spend, [each.id for each in targets], opposed=True).passed:
            use_turn(game, actor)
            return
        for target in targets:
            if disabling(game, target.id) or (target.npc and not target.rating("sense_trouble")):
                catch_unawares(game, target, actor.id)
                continue
            cited, stealth, aim = rule_against(actor, game.rule), (stealth_of([actor]),), fight_aim(game, target)
            wary = set_test(
                game,
                target,
                "sense_trouble",
                at=4,
                rule=cited,
                aim=aim,
                hardships=stealth,
                against=actor.id,
                hidden=True,
            )
            call_for(game, SenseAmbush(actor=target.id, test=wary))

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        yield Choices("ability", require=self._require_stealth)

    def _require_stealth(self, game: Game, ability: str) -> None:
        if ability not in ("infiltration", "surveillance") and not game.seat.is_gm:
            raise self.fault("ability", message("engine.gm-only"))


class SenseAmbush(OpposedRoll):
    do = "sense_ambush"
    is_reaction = True

    def conclude(self, game: Game, result: Result) -> None:
        if not result.passed:
            catch_unawares(game, game.get(Character, self.actor), self.test.against)


def catch_unawares(game: Game, target: Character, stalker: Id) -> None:
    """In mid-fight, it is the target's next turn that comes last."""
    deed_done(game, stalker, "gumshoe.surprise", target.id)
    fight = Fight.of(game, target.id)
    place = fight.place(target.id) if fight else 0
    inflict(game, target.id, "surprised", seconds=seconds_for_turns(game, target.id, 1))
    if fight is None or has_acted(fight, target.id) or (last := last_place(game, fight, target)) == place + 1:
        return
    fight = turns.seat_at(game, fight, target.id, last)
    if fight.turn == target.id:
        start_turn(game, fight, fight.order[place])
