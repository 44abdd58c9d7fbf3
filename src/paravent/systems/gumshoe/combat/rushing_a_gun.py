"""Closing in on someone who holds a gun, whether to wrestle for it, to strike or to grab."""

from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, StoredAction
from paravent.engine.play.game import part_of
from paravent.systems.gumshoe.combat.hits import weapon_harm
from paravent.systems.gumshoe.combat.range_and_cover import usual_range
from paravent.systems.gumshoe.core.able_to_act import is_fit, is_out_of_action
from paravent.systems.gumshoe.core.conditions import state_of, stop_strangling
from paravent.systems.gumshoe.core.equipment import is_empty
from paravent.systems.gumshoe.house import Game, Range, Weapon
from paravent.systems.gumshoe.injuries.wounds import CheckConsciousness, Harm, harm, put_off
from paravent.systems.gumshoe.sheet import Character
from paravent.systems.gumshoe.turn_order import Fight
from paravent.text.message import Message

RUSH_MULTIPLIER = 3
UNDER_FIRE = Message("gumshoe.danger.under-fire")


def points_gun(game: Game, gunman: Character) -> bool:
    """As far as anyone can see: only its holder knows that a gun is empty."""
    helpless = state_of(game, gunman.id, "surprised") or is_out_of_action(game, gunman)
    return game.house.weapons[gunman.wielded].firearm and not (helpless or gunman.is_holstered(game))


def has_ready_gun(game: Game, gunman: Character) -> bool:
    return points_gun(game, gunman) and gunman.in_play and not is_empty(game, gunman, gunman.wielded)


def must_rush(game: Game, fighter: Character, target: Character) -> bool:
    """Whether a blow, a grab or a struggle for the gun is taken to start from close range, under fire."""
    return points_gun(game, target) and target.id not in fighter.at_grips_with(game)


def likely_range(game: Game, weapon: Weapon, attacker: Character, target: Character) -> Range:
    return "close" if must_rush(game, attacker, target) else usual_range(weapon)


def come_to_grips(game: Game, one: Character, other: Character) -> None:
    if (fight := Fight.of(game, one.id)) and _pair(one, other) not in fight.at_grips:
        game.update(fight, at_grips=tuple(sorted((*fight.at_grips, _pair(one, other)))))


def _pair(one: Character, other: Character) -> tuple[Id, Id]:
    return min(one.id, other.id), max(one.id, other.id)


def shot_at(game: Game, gunman: Character, rusher: Character) -> Harm:
    shot = weapon_harm(game, gunman, game.house.weapons[gunman.wielded], rusher, "point_blank")
    return shot._replace(times=RUSH_MULTIPLIER)


def shoot_rusher(game: Game, gunman: Character, rusher: Character) -> None:
    stop_strangling(game, gunman.id)
    harm(game, game.get(Character, rusher.id), shot_at(game, gunman, rusher))
    if game.get(Character, rusher.id).condition == "dead":
        game.note("shot_dead")


@part_of("gumshoe.rushing-a-gun")
def rush_to(game: Game, deed: Action, rusher: Character, gunman: Character) -> None:
    """The shot comes first, and the deed only if the rusher can still fight."""
    game.say(PUBLIC, "gumshoe.line.rushes", who=game.get(Character, rusher.id), other=gunman)
    shoot_rusher(game, gunman, rusher)
    game.stakes.discard("drop")  # in an attack's odds, that is the target's fall
    game.then(FinishRush(rusher=rusher.id, deed=deed))


class FinishRush(Action):
    do = "finish_rush"
    simultaneous = True

    rusher: Id
    deed: StoredAction

    def waits_for(self, step: Action) -> bool:
        return step == CheckConsciousness(subject=self.rusher)

    def run(self, game: Game) -> None:
        rusher = game.get(Character, self.rusher)
        if not is_fit(game, rusher):
            game.note("shot_down")
            game.say(PUBLIC, "gumshoe.line.rush-stopped", rule="gumshoe.rushing-a-gun", who=rusher)
        elif not put_off(game, self, rusher.id):
            game.then(self.deed)
