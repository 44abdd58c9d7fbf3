"""Giving up an attack to defend with twice the REACTION."""

from paravent.engine.combat.rounds import finish_turn
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, ActorAction
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.timers import cancel_timers, schedule
from paravent.systems.epsilon.fight import Fight, stop_dodging
from paravent.systems.epsilon.house import Game
from paravent.systems.epsilon.sheet import Character
from paravent.systems.epsilon.wounds import require_able
from paravent.text.message import Refusal


class Dodge(ActorAction):
    do = "dodge"

    def run(self, game: Game) -> None:
        dodger = game.get(Character, self.actor)
        require_able(game, dodger)
        fight = None if _dodges_ahead(game, dodger) else Fight.require_turn(game, dodger)
        start_dodging(game, dodger, own_turn=fight is not None)
        finish_turn(game, fight)


def _dodges_ahead(game: Game, dodger: Character) -> bool:
    """A player rolls an NPC's defence at once, so its dodge in reply has to be declared before the attack."""
    fight = Fight.of(game, dodger.id)
    return bool(dodger.npc and not dodger.dodge and fight and fight.turn != dodger.id)


@rule("epsilon.dodge")
def start_dodging(game: Game, dodger: Character, *, own_turn: bool) -> Character:
    game.say(PUBLIC, "epsilon.line.dodges", who=dodger)
    cancel_timers(game, dodger.id, EndDodge)
    if not Fight.of(game, dodger.id):
        schedule(game, EndDodge(actor=dodger.id), seconds=game.house.round_seconds, subject=dodger.id)
    return game.update(dodger, dodge="paid" if own_turn else "owed")


def face_an_attack(game: Game, target: Character, *, in_reply: bool) -> None:
    """Outside a fight there are no turns, so the next attack on a dodger shows that theirs has gone by."""
    if not target.able:
        stop_dodging(game, target)
    elif target.dodge == "owed" and not Fight.of(game, target.id):
        game.update(target, dodge="paid")
    if in_reply:
        reply_with_dodge(game, target)


def reply_with_dodge(game: Game, defender: Character) -> Character:
    require_able(game, defender)
    return defender if defender.dodge else start_dodging(game, defender, own_turn=False)


@part_of("epsilon.dodge")
def require_no_dodge_owed(game: Game, attacker: Character) -> None:
    if attacker.dodge == "owed":
        raise Refusal("epsilon.refused.dodging", who=attacker.named)


class EndDodge(Action):
    do = "end_dodge"

    actor: Id

    def run(self, game: Game) -> None:
        dodger = game.get(Character, self.actor)
        if not Fight.of(game, dodger.id):
            stop_dodging(game, dodger)
