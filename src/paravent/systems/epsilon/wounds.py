"""Hit points, bleeding, stun and care."""

from collections.abc import Iterable
from typing import ClassVar

from paravent.engine.combat.conditions import ConditionRules
from paravent.engine.combat.rounds import reassess
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import CharacterId, Count
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, GmAction
from paravent.engine.play.game import part_of, reduced, rule
from paravent.engine.play.ruleset import Mortality
from paravent.engine.play.timers import duration, schedule
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.sheet import STATES, Character, condition_at
from paravent.text.message import Refusal

MORTALITY = Mortality(
    health="hp",
    is_down=lambda game, character: not character.conscious,
    is_dead=lambda game, character: character.is_dead(game.house),
    worst_face=lambda request, die: die.low,
)


def toll(before: int, after: int, dead_at: int, *, stuns: bool) -> tuple[bool, bool, bool]:
    """Whether this loss of hit points fells its victim, whether it kills them, and whether it leaves them stunned."""
    was, becomes = condition_at(before, dead_at), condition_at(after, dead_at)
    return was == "ok" and becomes != "ok", was != "dead" and becomes == "dead", stuns and becomes != "dead"


@part_of("epsilon.wounds")
def change_hp(game: Game, before: Character, amount: int, key: str) -> Character:
    after = game.update(before, hp=before.hp + amount)
    if game.occasion.counting:
        return after
    known = game.line(before.numbers_known_to, f"{key}-to", who=before, count=abs(amount), old=before.hp, new=after.hp)
    game.tell(reduced(known, game.line(PUBLIC, key, who=before, count=abs(amount))))
    if after.condition(game.house) != before.condition(game.house):
        game.say(PUBLIC, f"epsilon.line.now-{after.condition(game.house)}", who=after)
    return after


def _begin(game: Game, id: Id, state: str, seconds: int) -> None:
    victim = game.update(game.get(Character, id), **{state: True})
    if state == "bleeding":
        _bleed_next_round(game, victim)
    else:
        game.say(PUBLIC, "epsilon.line.stunned", rule="epsilon.stun", who=victim, duration=duration(seconds))


def _end(game: Game, id: Id, state: str) -> None:
    victim = game.update(game.get(Character, id), **{state: False})
    if state == "bleeding":
        game.say(PUBLIC, "epsilon.line.bleeding-stops", rule="epsilon.wounds", who=victim)
    elif victim.conscious:
        game.say(PUBLIC, "epsilon.line.recovers", rule="epsilon.stun", who=victim)


CONDITIONS = ConditionRules(
    table=lambda game: STATES,
    held=lambda game, id: game.get(Character, id).states,
    begin=_begin,
    end=_end,
    expiry=lambda id, state: Recover(actor=id),
)


@rule("epsilon.stun")
def stun(game: Game, victim: Character) -> None:
    CONDITIONS.inflict(game, victim.id, "stunned")


class Recover(Action):
    do = "recover"
    state: ClassVar[str] = "stunned"

    actor: Id

    def run(self, game: Game) -> None:
        CONDITIONS.lift(game, self.actor, "stunned")


def _bleed_next_round(game: Game, victim: Character) -> None:
    schedule(game, LoseBlood(actor=victim.id), seconds=game.house.round_seconds, subject=victim.id)


class LoseBlood(Action):
    do = "lose_blood"
    state: ClassVar[str] = "bleeding"

    actor: Id

    def run(self, game: Game) -> None:
        victim = game.get(Character, self.actor)
        if not victim.is_dead(game.house):
            victim = change_hp(game, victim, -game.house.bleeding_loss, "epsilon.line.bleeds")
        if not victim.is_dead(game.house):
            _bleed_next_round(game, victim)
        else:
            CONDITIONS.lift(game, victim.id, "bleeding")


class Bleed(GmAction):
    do = "bleed"

    target: CharacterId

    def run(self, game: Game) -> None:
        victim = game.get(Character, self.target)
        require_alive(game, victim)
        if victim.bleeding:
            raise Refusal("epsilon.refused.already-bleeding", who=victim.named)
        CONDITIONS.inflict(game, victim.id, "bleeding")
        game.say(PUBLIC, "epsilon.line.starts-bleeding", rule="epsilon.wounds", who=victim)


class Treat(GmAction):
    do = "treat"

    target: CharacterId
    hp: Count = 0  # given back

    def run(self, game: Game) -> None:
        patient = game.get(Character, self.target)
        require_alive(game, patient)
        regained = max(min(self.hp, patient.max_hp - patient.hp), 0)
        if not (patient.bleeding or regained):
            raise Refusal("epsilon.refused.nothing-to-treat", who=patient.named)
        CONDITIONS.lift(game, patient.id, "bleeding")
        if regained:
            change_hp(game, patient, regained, "epsilon.line.regains")

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("target", require=require_alive)


@part_of("epsilon.wounds")
def require_alive(game: Game, character: Character) -> None:
    if character.is_dead(game.house):
        raise Refusal("epsilon.refused.dead", who=character.named)


@rule("epsilon.riposte")
def require_able(game: Game, character: Character) -> None:
    if not character.able:
        raise Refusal(f"epsilon.refused.{character.condition(game.house)}", who=character.named)


def after_edit(game: Game, before: Character | None, sheet: Character) -> None:
    """A box ticked on the sheet starts or stops its timer, and a correction may decide a fight."""
    CONDITIONS.follow_edit(game, sheet.id, before.states if before else ())
    reassess(game, sheet.id)
