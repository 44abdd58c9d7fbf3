"""Attacking one target: once, with everything, at the end of a charge, or to finish it off."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from paravent.engine.model.base import label
from paravent.engine.model.choices import Choices, Outlook
from paravent.engine.model.fields import CharacterId, Count, Flag, Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.permissions import known
from paravent.engine.secrets.hiding import come_to_light
from paravent.maps.paths import Route, straight_line
from paravent.maps.squares import distance, within_reach
from paravent.systems.cyber.battle_map.terrain import battle_map, in_sight
from paravent.systems.cyber.combat.action_costs import ActionType, Deed, is_limited
from paravent.systems.cyber.combat.cover_and_flanking import Concealment, Cover, Situation, as_it_seems, situation_of
from paravent.systems.cyber.combat.hit_roll import FURTHER_ATTACK, Hit, Strike
from paravent.systems.cyber.combat.movement import arrive, is_clear, provoked_by_leaving
from paravent.systems.cyber.combat.weapon_handling import use_up, weapon_choices, weapon_of
from paravent.systems.cyber.house import Game, Modifier, Weapon, WeaponKey
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.conditions import state_table
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.turns.fight import Fight
from paravent.systems.cyber.turns.states import inflict
from paravent.systems.cyber.weapons.magazines import readiest_first, require_rounds, spend_rounds
from paravent.systems.cyber.weapons.wielding import require_pair, two_weapon_penalties, wield
from paravent.text.message import Message, Refusal, Term, message

_ROUNDS = {"single": 1, "double_tap": 2, "burst": 5}


class _Aimed(Deed):
    target: CharacterId
    weapon: WeaponKey = ""  # by default, the first carried
    nonlethal: Annotated[Flag, Mark.RARE] = False  # with a lethal melee weapon
    lethal: Annotated[Flag, Mark.RARE] = False  # with a nonlethal one
    bonus: Annotated[Modifier, Mark.RARE] = 0
    # Each of these overrides the map.
    distance: Annotated[Count | None, Mark.RARE] = None
    cover: Annotated[Cover | None, Mark.RARE] = None
    concealment: Annotated[Concealment | None, Mark.RARE] = None
    flanking: Annotated[Flag, Mark.RARE] = False
    higher_ground: Annotated[Flag, Mark.RARE] = False
    dark: Annotated[Flag, Mark.RARE] = False

    def aim(self, game: Game, actor: Creature, *terms: Term) -> Strike:
        """It refuses what cannot be struck from where the actor stands."""
        key, weapon = weapon_of(game, actor, self.weapon)
        target = game.get(Creature, self.target)
        self.check_target(game, actor, target)
        if weapon.bursts:
            raise Refusal("cyber.refused.throw-it").about("weapon").under("cyber.attack")
        at = self._as_stated(situation_of(game, actor, target, weapon, dark=self.dark, far=self.distance or 0))
        if at.distance > (limit := actor.reach if weapon.in_melee else weapon.maximum_range):
            raise Refusal("cyber.refused.too-far", distance=at.distance, limit=limit).under("cyber.grid")
        if at.cover == "total":
            raise Refusal("cyber.refused.total-cover").under("cyber.cover")
        nonlethal = self.nonlethal or (weapon.nonlethal and not self.lethal)
        if nonlethal != weapon.nonlethal and not weapon.in_melee:
            raise Refusal("cyber.refused.fixed-lethality", weapon=weapon.title(key)).about("nonlethal")
        terms += (
            term(-4, "pulled", "nonlethal", when=nonlethal != weapon.nonlethal),
            term(self.bonus, "circumstance", "attack"),
        )
        name = weapon.title(key)
        return Strike(
            attacker=actor.id, target=target.id, weapon=weapon, name=name, at=at, terms=terms, nonlethal=nonlethal
        )

    def _as_stated(self, at: Situation) -> Situation:
        stated = {"distance": self.distance, "cover": self.cover, "concealment": self.concealment}
        edges = {"flanking": self.flanking or at.flanking, "higher_ground": self.higher_ground or at.higher_ground}
        return at.changed({name: value for name, value in stated.items() if value is not None} | edges)

    def reveal(self, game: Game) -> None:
        come_to_light(game, [game.get(Creature, id) for id in (self.actor, self.target)])

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield weapon_choices(game, self.actor, lambda weapon: not weapon.bursts)
        yield Choices("cover", where=lambda cover: cover != "total")
        if actor := game.lookup(Creature, self.actor):
            yield Choices("target", require=lambda game, target: self.check_target(game, actor, target))
            yield Choices("target", guess=lambda: _nearest_foe(game, actor))

    @part_of("cyber.attack")
    def check_target(self, game: Game, actor: Creature, target: Creature) -> None:
        """Refuses one that no weapon and no circumstance would allow."""
        if target.id == actor.id or target.fate == "dead":
            raise Refusal("cyber.refused.no-target", who=target.named).about("target")
        ours, theirs = Fight.of(game, actor.id), Fight.of(game, target.id)
        if theirs and not (ours and ours.id == theirs.id):
            raise Refusal("cyber.refused.other-fight", who=actor.named, other=target.named)

    def outlook(self, game: Game) -> Outlook:
        """How the two stand on the map, for a shot and for a blow."""
        game, fists = as_it_seems(game), game.house.weapons["fists"]
        actor, target = game.get(Creature, self.actor), game.get(Creature, self.target)
        if not (actor.at and target.at):
            return Outlook()
        far, near = (situation_of(game, actor, target, each) for each in (fists.changed({"category": "ranged"}), fists))
        screens = {name: value for name in ("cover", "concealment") if (value := getattr(far, name)) != "none"}
        facts = [message("cyber.part.squares", count=far.distance), *(label(Attack, *each) for each in screens.items())]
        if near.flanking:
            facts.append(self.label("flanking") if game.seat.is_gm else message("cyber.part.may-flank"))
        return Outlook([*facts, self.label("higher_ground")] if near.higher_ground else facts)

    def dangers(self, game: Game) -> Iterable[Message]:
        actor, target = game.lookup(Creature, self.actor), game.lookup(Creature, self.target)
        if actor and target and actor.spares(target):
            yield message("fight.ally", who=target.named)


def _nearest_foe(game: Game, actor: Creature) -> Id | None:
    """Of those who stand in the fight. Without a map that the seat is shown, the first in the order of turns."""
    fight = Fight.of(game, actor.id)
    fighters = [each for each in game.get_each(Creature, fight.order) if known(game, each.id)] if fight else []
    foes = [each for each in fighters if each.conscious and not each.hidden and each.opposes(actor)]
    if (here := actor.square) and (game.seat.is_gm or not battle_map(game).hidden):
        squares = {
            each.id: there for each in foes if (there := each.square) and in_sight(battle_map(game), here, there)
        }
        return min(squares, key=lambda id: distance(here, squares[id]), default=None)
    return foes[0].id if foes else None


class Attack(_Aimed):
    do = "attack"

    full: Flag = False
    mode: Literal["single", "double_tap", "burst"] = "single"
    off_hand: Annotated[WeaponKey, Mark.RARE] = ""  # a second weapon, which makes it a full attack
    defensively: Annotated[Flag, Mark.RARE] = False

    def cost(self, game: Game, actor: Creature) -> ActionType:
        return "full" if self.full or self.off_hand else "standard"

    def check(self, game: Game, actor: Creature) -> None:
        weapon, key = self.aim(game, actor).weapon, weapon_of(game, actor, self.weapon)[0]
        _require_mode(game, actor, weapon, self.mode)
        require_rounds(game, actor, key, _ROUNDS[self.mode])
        if self.off_hand:
            self._second_blow(game, actor)
            require_pair(game, actor, key, self.off_hand)
            require_rounds(game, actor, self.off_hand, 1, second=self.off_hand == key)

    def _second_blow(self, game: Game, actor: Creature) -> Strike:
        other = self.changed({"weapon": self.off_hand, "nonlethal": False, "lethal": False})
        blow = other.aim(game, actor, two_weapon_penalties(game, actor, self.off_hand)[1])
        return blow.changed({"off_hand": True, "following": (self.off_hand, 1)})

    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        used = {weapon_of(game, actor, key)[1].category for key in (self.weapon, self.off_hand or self.weapon)}
        if not used <= {"melee", "unarmed"}:
            return self.foes_near(game, actor)
        if "unarmed" in used:
            target = game.get(Creature, self.target)
            return [foe for foe in self.foes_near(game, actor) if foe.id == target.id] if actor.at else [target]
        return []

    def carry_out(self, game: Game, actor: Creature) -> None:
        self.reveal(game)
        key, weapon = weapon_of(game, actor, self.weapon)
        rounds, (penalty, dice) = _ROUNDS[self.mode], _penalty_and_dice(game, actor, self.mode)
        if self.defensively and Fight.of(game, actor.id):
            inflict(game, actor.id, "on_guard")
        attacks = actor.attacks if self.cost(game, actor) == "full" and weapon.category != "thrown" else 1
        if guns := readiest_first(game, actor, key, rounds):
            attacks = min(attacks, guns[0] // rounds)
        paired = two_weapon_penalties(game, actor, self.off_hand)[:1] if self.off_hand else ()
        for earlier in range(attacks):
            terms = (term(FURTHER_ATTACK * earlier, "further-attack", "actions"), term(penalty, self.mode, "firearms"))
            more = {"extra_dice": dice, "earlier": earlier, "following" if earlier else "first": (key, rounds)}
            game.then(self.aim(game, actor, *terms, *paired).changed(more))
        if self.off_hand:
            game.then(self._second_blow(game, actor))
        use_up(game, actor, key)
        if self.off_hand:
            wield(game, actor, key, self.off_hand)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        weapons, actor = game.house.weapons, game.lookup(Creature, self.actor)
        one_handed = weapon_choices(game, self.actor, lambda weapon: not (weapon.bursts or weapon.two_handed))
        yield replace(one_handed, fields="off_hand", rank=lambda key: not weapons[key].light, likely=None)
        yield Choices("mode", rank=lambda mode: bool(actor and _is_wasted(actor, mode)))


def _is_wasted(shooter: Creature, mode: str) -> bool:
    return mode == "burst" and "burst_fire" not in shooter.traits


@rule("cyber.firearms")
def _penalty_and_dice(game: Game, shooter: Creature, mode: str) -> tuple[int, int]:
    """What firing several rounds takes off the attack, and the dice that it adds to the damage."""
    if _is_wasted(shooter, mode):
        game.say(PUBLIC, "cyber.line.wasted-burst", who=shooter)
        return 0, 0
    return {"single": (0, 0), "double_tap": (-2, 1), "burst": (-4, 2)}[mode]


@part_of("cyber.firearms")
def _require_mode(game: Game, actor: Creature, weapon: Weapon, mode: str) -> None:
    if not {"single": True, "burst": weapon.automatic, "double_tap": weapon.category == "ranged"}[mode]:
        raise Refusal("cyber.refused.mode").about("mode")
    if mode == "double_tap" and "double_tap" not in actor.traits:
        raise Refusal("cyber.refused.no-feat", who=actor.named, feat=message("cyber.traits.double_tap")).about("mode")


class Charge(_Aimed):
    do = "charge"
    walks = True

    def least_cost(self, game: Game, actor: Creature) -> ActionType:
        return "standard" if is_limited(game, actor) else "full"

    def aim(self, game: Game, actor: Creature, *terms: Term) -> Strike:
        armed = self.changed({"weapon": self.weapon or actor.melee_weapon(game.house) or "fists", "distance": None})
        strike = _Aimed.aim(armed, game, actor, *terms)
        if not strike.weapon.in_melee:
            raise Refusal("cyber.refused.charge-weapon").about("weapon")
        return strike

    def check(self, game: Game, actor: Creature) -> None:
        route = self._route(game, actor)
        self.aim(game, actor.changed({"at": route.squares[-1].name}) if route else actor)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield weapon_choices(game, self.actor, lambda weapon: weapon.in_melee)
        if actor := game.lookup(Creature, self.actor):
            yield Choices("target", require=lambda game, target: charge_route(game, actor, target, None))

    def _route(self, game: Game, actor: Creature) -> Route | None:
        return charge_route(game, actor, game.get(Creature, self.target), self.distance)

    def exposed_to(self, game: Game, actor: Creature) -> list[Creature]:
        route = self._route(game, actor)
        return provoked_by_leaving(game, actor, route.squares[:-1] if route else (), self.threatened_by)

    def carry_out(self, game: Game, actor: Creature) -> None:
        self.reveal(game)
        game.say(PUBLIC, "cyber.line.charges", rule="cyber.actions", who=game.get(Creature, actor.id))
        if route := self._route(game, actor):
            arrive(game, actor, route)
        if Fight.of(game, actor.id):
            inflict(game, actor.id, "charging")
        wield(game, actor, self.weapon or actor.melee_weapon(game.house) or "fists")
        game.then(self.aim(game, game.get(Creature, actor.id), term(2, "charge", "actions")))


@part_of("cyber.actions")
def charge_route(game: Game, actor: Creature, target: Creature, stated: int | None) -> Route | None:
    """Straight, clear, and to the nearest square from which the target can be struck."""
    most = actor.pace(game.house) * (1 if is_limited(game, actor) else 2)
    here, there = actor.square, target.square
    if state_table(game).forbidding(actor.states, "run") or (stated is not None and not 2 <= stated <= most):
        raise Refusal("cyber.refused.no-charge", count=most)
    if not (here and there):
        return None
    line = straight_line(here, there)
    end = next(place for place, square in enumerate(line) if within_reach(square, there, actor.reach))
    squares, length = line[: end + 1], distance(here, line[end])
    if not (is_clear(game, actor, squares) and 2 <= length <= most):
        raise Refusal("cyber.refused.no-charge", count=most)
    return Route(length, squares)


class CoupDeGrace(_Aimed):
    do = "coup_de_grace"
    takes = "full"
    provokes = True

    def check_target(self, game: Game, actor: Creature, target: Creature) -> None:
        super().check_target(game, actor, target)
        if not target.helpless:
            raise Refusal("cyber.refused.no-coup")

    def check(self, game: Game, actor: Creature) -> None:
        strike = self.aim(game, actor)
        if strike.at.distance > actor.reach or strike.nonlethal:
            raise Refusal("cyber.refused.no-coup")
        require_rounds(game, actor, weapon_of(game, actor, self.weapon)[0], 1)

    def carry_out(self, game: Game, actor: Creature) -> None:
        self.reveal(game)
        game.say(PUBLIC, "cyber.line.coup", rule="cyber.attack", who=actor, other=game.get(Creature, self.target))
        game.then(Hit(strike=self.aim(game, actor), critical=True, deadly=True))
        key = weapon_of(game, actor, self.weapon)[0]
        spend_rounds(game, actor, key, 1)
        use_up(game, actor, key)
