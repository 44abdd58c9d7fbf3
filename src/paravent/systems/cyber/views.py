"""What the screens read of the cyberpunk game's entities."""

from typing import NamedTuple

from paravent.engine.maps.battle_map import BattleMap
from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView, Derived, SheetView, View
from paravent.engine.model.visibility import Knowledge
from paravent.engine.play.actions import Action
from paravent.engine.play.fights import FightView
from paravent.engine.play.permissions import all_known
from paravent.engine.play.timers import Timer, TimerView, seconds_left, timers_of
from paravent.systems.cyber.alert.alarm import GuardsArrive, first_comers
from paravent.systems.cyber.capture.prisoners import Locker, equipment_in
from paravent.systems.cyber.combat.action_costs import Deed, actions_left, attacks_left, is_limited
from paravent.systems.cyber.combat.cover_and_flanking import Situation
from paravent.systems.cyber.combat.doors import doors_in_reach
from paravent.systems.cyber.combat.full_attack import budget_of, penalties
from paravent.systems.cyber.combat.modifiers import armour_class, attack_bonus, damage_bonus
from paravent.systems.cyber.combat.movement import squares_in_reach
from paravent.systems.cyber.combat.walking import stride
from paravent.systems.cyber.house import Game
from paravent.systems.cyber.implants.outages import Restart
from paravent.systems.cyber.recovery.rest_and_clinic import Stay
from paravent.systems.cyber.rolls import bonuses, title_of, total
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.site import Operation, Site, State
from paravent.systems.cyber.stat_block.conditions import state_title
from paravent.systems.cyber.stat_block.skills import ABILITIES, SKILLS
from paravent.systems.cyber.stat_block.stats import SAVES
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.turns.initiative import initiative_bonus
from paravent.systems.cyber.turns.states import Expire
from paravent.text.message import Value, message


class CreatureView(CharacterView, of=Creature):
    condition: str
    showing: tuple[str, ...]
    size: str
    in_hand: tuple[str, ...]
    at: str


def _actions_left(game: Game, creature: Creature) -> int | None:
    """None outside its turn."""
    fight = Fight.of(game, creature.id)
    if not fight or fight.turn != creature.id:
        return None
    return actions_left(fight.budget, limited=is_limited(game, creature))


def _attacks_left(game: Game, creature: Creature) -> list[int]:
    """The penalty of each."""
    used, left = budget_of(game, creature), attacks_left(game, creature)
    before = (used.changed({"attacks": (*used.attacks, *left[:n])}) for n in range(len(left)))
    return [total(penalties(game, creature, each, hand)) for each, hand in zip(before, left, strict=True)]


def _spared(game: Game, creature: Creature) -> set[Id]:
    return {each.id for each in all_known(game, Creature) if creature.spares(each)}


def _skill_bonuses(game: Game, creature: Creature) -> dict[str, tuple[Value, int]]:
    return {key: (title_of(game, key), total(bonuses(game, creature, key))) for key in (*creature.skills, *SKILLS)}


def _days_of_care(game: Game, creature: Creature) -> int:
    return sum(timer.action.days for timer in timers_of(game, creature.id) if isinstance(timer.action, Stay))


def _doors_in_reach(game: Game, creature: Creature) -> list[Id]:
    return [door.id for door in doors_in_reach(game, creature)]


def _damage_dice(game: Game, creature: Creature) -> dict[str, str]:
    return {key: creature.weapon(game.house, key).damage for key in creature.weapons(game.house)}


def _awaits_turn(game: Game, creature: Creature) -> bool:
    fight = Fight.of(game, creature.id)
    return fight is not None and fight.turn != creature.id


class PlayedView(CreatureView):
    """Of a creature that the seat plays."""

    states: dict[str, int]
    loaded: dict[str, int]
    damaged: dict[str, int]
    implants: tuple[str, ...]
    spare_implants: tuple[str, ...]
    weapons: Derived[list[str]] = Derived(lambda game, creature: creature.weapons(game.house))
    lying: Derived[list[str]] = Derived(lambda game, creature: creature.lying)
    damage_dice = Derived(_damage_dice)
    skill_bonuses = Derived(_skill_bonuses)
    days_of_care = Derived(_days_of_care)
    spared = Derived(_spared)
    actions_left = Derived(_actions_left)
    attacks_left = Derived(_attacks_left)
    stride = Derived(stride)
    squares_in_reach = Derived(squares_in_reach)
    doors_in_reach = Derived(_doors_in_reach)
    awaits_turn = Derived(_awaits_turn)

    def may_try(self, kind: type[Action]) -> bool:
        """Every deed is refused out of turn, so the screens of those who wait need not try each one."""
        return not (self.awaits_turn and issubclass(kind, Deed))


class AtRest(NamedTuple):
    """A creature's figures with its implants working, and with nothing that passes, such as being prone."""

    scores: dict[str, int]
    tests: dict[str, int]  # the bonus of each save, ability and skill
    ac: int
    initiative: int
    speed: int
    threshold: int | None
    weapons: dict[str, tuple[int | None, int]]  # the bonuses to attack and to damage


def _weapon_bonuses(game: Game, creature: Creature, key: str) -> tuple[int | None, int]:
    weapon, at = game.house.weapons[key], Situation()
    if weapon.bursts:
        return None, 0
    return total(attack_bonus(game, creature, weapon, at)), total(damage_bonus(game, creature, weapon, at))


def _at_rest(game: Game, creature: Creature) -> AtRest:
    passing = {"states": {}, "weakened": {}, "off": (), "stuttering": (), "dropped": (), "fate": "", "nonlethal": 0}
    passing |= {"squeezed": False}
    traits = tuple(each for each in creature.traits if each != "point_blank")  # it depends on the distance
    rested, house = creature.changed(passing | {"traits": traits}), game.house
    return AtRest(
        scores={ability: rested.score(house, ability) for ability in ABILITIES},
        tests={key: total(bonuses(game, rested, key)) for key in (*SAVES, *ABILITIES, *SKILLS, *rested.skills)},
        ac=total(armour_class(game, rested, house.weapons["fists"], "none")),
        initiative=total(initiative_bonus(game, rested)),
        speed=rested.pace(house),
        threshold=rested.threshold(house),
        weapons={key: _weapon_bonuses(game, rested, key) for key in rested.weapons(house)},
    )


class PrintedView(CreatureView):
    hp: int
    max_hp: int
    wounds: int | None
    max_wounds: int | None
    loaded: dict[str, int]
    damage_dice = Derived(_damage_dice)
    at_rest = Derived(_at_rest)


class InitiativeView(FightView, of=Fight):
    counts: dict[Id, int]
    site: Id | None = None


class MapView(View, of=BattleMap):
    width: int
    height: int
    plan: str


class SiteView(SheetView, of=Site):
    noticed: State
    radio: bool
    state: State | None = None
    here: bool | None = None


class OperationView(View, of=Operation):
    exit_prepared: bool
    has_exit: Derived[bool] = Derived(lambda game, plan: plan.has_exit, Knowledge.SIGHT)


class LockerView(View, of=Locker):
    owner: Id
    equipment = Derived(equipment_in)


def _outcome(game: Game, timer: Timer) -> Value:
    match timer.action:
        case Expire(state=state):
            return message("cyber.awaited.end", state=state_title(game.house, state))
        case Restart():
            return message("cyber.awaited.restart")
        case GuardsArrive(site=id) if (site := game.lookup(Site, id)) and site.category == "civil":
            return message(f"cyber.awaited.{first_comers(site)}")
    return timer.action.title()


class CountdownView(TimerView):
    seconds = Derived(seconds_left, Knowledge.GM)
    outcome = Derived(_outcome, Knowledge.GM)
