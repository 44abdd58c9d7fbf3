"""What strikes an area: automatic fire, explosives and pulses."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product, starmap
from typing import Annotated

from paravent.engine.maps.names import SquareName
from paravent.engine.model.choices import Choices, Outlook
from paravent.engine.model.fields import CharacterId, Characters, Count, Mark
from paravent.engine.model.seats import PUBLIC, Id
from paravent.engine.play.actions import Action, By
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.permissions import known
from paravent.engine.secrets.hiding import reveal
from paravent.maps.paths import Ground
from paravent.maps.sight import lines_blocked
from paravent.maps.squares import Square, distance
from paravent.systems.cyber.alert.alarm import BlastHeard
from paravent.systems.cyber.battle_map.terrain import battle_map, ground_of, has_map, in_sight
from paravent.systems.cyber.combat.action_costs import Deed, require_part_in_fight
from paravent.systems.cyber.combat.cover_and_flanking import REFLEX_FROM_COVER, Situation, cover_from
from paravent.systems.cyber.combat.modifiers import attack_bonus
from paravent.systems.cyber.combat.weapon_handling import use_up, weapon_choices, weapon_of
from paravent.systems.cyber.house import Game, Weapon, WeaponKey
from paravent.systems.cyber.implants.outages import black_out
from paravent.systems.cyber.rolls import area_damage, hits, passes, rolled
from paravent.systems.cyber.sheet import Creature
from paravent.systems.cyber.stat_block.stats import term
from paravent.systems.cyber.weapons.magazines import require_rounds, spend_rounds
from paravent.systems.cyber.wounds.damage_and_serious_wounds import Blow, hurt
from paravent.text.message import Message, Refusal, Term, Value, message

AREA_DEFENCE, AUTOFIRE_ROUNDS, AUTOFIRE_DC = 10, 10, 15


def squares_hit(game: Game, weapon: Weapon, aim: Square, shooter: Square | None = None) -> frozenset[Square]:
    """A blast spreads from `aim`; a sweep takes the four squares of which it is the top left. Walls stop both."""
    ground = ground_of(battle_map(game))
    if weapon.bursts:
        return _blast(ground, aim, weapon.radius)
    four = (Square(aim.x + dx, aim.y + dy) for dx, dy in product((0, 1), repeat=2))
    return frozenset(each for each in four if each != shooter and _open_to(ground, shooter or aim, each))


@lru_cache(maxsize=64)
def _blast(ground: Ground, centre: Square, radius: int) -> frozenset[Square]:
    squares = starmap(Square, product(range(ground.width), range(ground.height)))
    return frozenset(each for each in squares if distance(centre, each) <= radius and _open_to(ground, centre, each))


def _open_to(ground: Ground, origin: Square, square: Square) -> bool:
    return ground.holds(square) and lines_blocked(origin, square, ground.walls) < 4


class _Area(Action):
    at: SquareName = ""  # on a map
    targets: Characters = ()  # without one
    covered: Annotated[Characters, Mark.RARE] = ()
    well_covered: Annotated[Characters, Mark.RARE] = ()  # improved cover
    odds_for: Annotated[CharacterId, Mark.RARE] = ""  # narrows the odds to one victim, and changes nothing else

    def centre(self, game: Game) -> Square | None:
        if not (self.at or self.targets or self.covered or self.well_covered):
            raise Refusal("cyber.refused.no-area").about("targets")
        if self.at and not ground_of(battle_map(game)).holds(Square.named(self.at)):
            raise Refusal("cyber.refused.off-map", square=self.at).about("at")
        return Square.named(self.at) if self.at else None

    def caught(self, game: Game, weapon: Weapon, aim: Square | None, shooter: Creature | None = None) -> dict[Id, int]:
        """Each creature in the area, with what its cover adds to its save."""
        named = game.get_each(Creature, (*self.targets, *self.covered, *self.well_covered))
        found = {each.id: "none" for each in named}
        only = self.odds_for if game.occasion.counting else ""
        if aim:
            gun = shooter.square if shooter and not weapon.bursts else None
            inside = squares_hit(game, weapon, aim, gun)
            for token in game.find(Creature, "placed"):
                if token.square and token.square in inside and only in ("", token.id):
                    exposed = cover_from(game, gun or aim, token.square, ranged=True) == "none"
                    found[token.id] = "none" if exposed else "partial"
        found |= dict.fromkeys(self.covered, "partial") | dict.fromkeys(self.well_covered, "improved")
        spared = shooter.id if shooter and not weapon.bursts else ""
        return {id: REFLEX_FROM_COVER.get(cover, 0) for id, cover in found.items() if id != spared and only in ("", id)}

    def go_off(self, game: Game, key: str, centre: Square | None, thrower: Id = "") -> None:
        weapon = game.house.weapons[key]
        game.say(PUBLIC, "cyber.line.goes-off", rule="cyber.area-wound", weapon=weapon.title(key))
        victims = self.caught(game, weapon, centre)
        game.then(Blast(weapon=weapon, name=weapon.title(key), victims=victims, attacker=thrower))


class Blast(Action):
    do = "blast"

    weapon: Weapon
    name: Value
    victims: dict[Id, int]
    attacker: Id = ""

    @part_of("cyber.area-wound")
    def run(self, game: Game) -> None:
        weapon = self.weapon
        if weapon.category == "pulse":
            for victim in game.get_each(Creature, self.victims):
                black_out(game, victim, game.house.pulse_rounds)
            return
        amount = max(area_damage(game, self.attacker, self.name, weapon.damage or "0"), 1)
        for id, cover in self.victims.items():
            game.then(Shrapnel(victim=id, weapon=weapon, amount=amount, cover=cover))
        if weapon.bursts:
            game.then(BlastHeard())


class Shrapnel(Action):
    do = "shrapnel"
    simultaneous = True

    victim: Id
    weapon: Weapon
    amount: int
    cover: int

    @rule("cyber.area-wound")
    def run(self, game: Game) -> None:
        """A save halves an explosion, and avoids automatic fire."""
        victim, weapon = game.get(Creature, self.victim), self.weapon
        if victim.fate == "dead":
            return
        dc = weapon.reflex_dc if weapon.bursts else AUTOFIRE_DC
        saved = not victim.helpless and passes(game, victim, "reflex", dc, term(self.cover, "cover", "cover"))
        amount = self.amount if not saved else self.amount // 2 if weapon.bursts else 0
        if amount:
            game.note("hit")
            game.say(PUBLIC, "cyber.line.takes", who=victim, count=amount)
        hurt(game, victim.id, amount, Blow.of(weapon, nonlethal=weapon.nonlethal))


class Explosion(_Area):
    do = "explosion"
    by = By.GM

    weapon: WeaponKey

    def run(self, game: Game) -> None:
        if not game.house.weapons[self.weapon].bursts:
            raise Refusal("cyber.refused.not-explosive").about("weapon")
        self.go_off(game, self.weapon, self.centre(game))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("weapon", where=lambda key: game.house.weapons[key].bursts)
        yield Choices("at", useful=has_map(game))


class _Aimed(Deed, _Area):
    provokes = True

    weapon: WeaponKey = ""
    distance: Annotated[Count | None, Mark.RARE] = None

    def range(self, game: Game, actor: Creature, weapon: Weapon) -> int:
        here, there = actor.square, self.centre(game)
        far = self.distance if self.distance is not None else distance(here, there) if here and there else 0
        if far > weapon.maximum_range:
            raise Refusal("cyber.refused.too-far", distance=far, limit=weapon.maximum_range)
        if here and there and not in_sight(battle_map(game), here, there):
            raise Refusal("cyber.refused.total-cover")
        return far

    def require_clear_shot(self, game: Game, actor: Creature, weapon: Weapon) -> None:
        if self.at and not has_map(game):
            raise Refusal("cyber.refused.off-map", square=self.at).about("at")
        self.range(game, actor, weapon)
        for victim in game.get_each(Creature, self.caught(game, weapon, self.centre(game), actor)):
            require_part_in_fight(game, actor, victim)

    def on_target(self, game: Game, actor: Creature, weapon: Weapon, far: int, *extra: Term) -> bool:
        return hits(game, actor, [*attack_bonus(game, actor, weapon, Situation(distance=far)), *extra], AREA_DEFENCE)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield Choices("at", useful=has_map(game))
        yield Choices("odds_for", useful=not self.weapon or game.house.weapons[self.weapon].category != "pulse")

    def outlook(self, game: Game) -> Outlook:
        actor = game.get(Creature, self.actor)
        self.check(game, actor)  # or a hidden map would show
        weapon, aim = weapon_of(game, actor, self.weapon)[1], self.centre(game)
        squares = sorted(squares_hit(game, weapon, aim, actor.square)) if aim else []
        return Outlook(caught=list(self.caught(game, weapon, aim, actor)), squares=[each.name for each in squares])

    def dangers(self, game: Game) -> Iterable[Message]:
        actor = game.get(Creature, self.actor)
        # A blast catches the hidden too, whom only the game master may read of.
        caught = (each for each in game.get_each(Creature, self.outlook(game).caught) if known(game, each.id))
        if names := [each.name for each in caught if actor.spares(each)]:
            yield message("cyber.danger.catches", action=self.title(), names=", ".join(names))


class Throw(_Aimed):
    do = "throw"

    def check(self, game: Game, actor: Creature) -> None:
        weapon = weapon_of(game, actor, self.weapon)[1]
        if not weapon.bursts:
            raise Refusal("cyber.refused.not-explosive").about("weapon")
        self.require_clear_shot(game, actor, weapon)

    @part_of("cyber.firearms")
    def carry_out(self, game: Game, actor: Creature) -> None:
        """A miss lands on a square beside the one aimed at; without a map, it catches nobody."""
        thrower, area = reveal(game, actor), self
        key, weapon = weapon_of(game, thrower, self.weapon)
        far, centre = self.range(game, thrower, weapon), self.centre(game)
        game.say(PUBLIC, "cyber.line.throws", who=thrower, weapon=weapon.title(key))
        use_up(game, thrower, key)
        if far > weapon.increment and not self.on_target(game, thrower, weapon, far):
            area = self.changed({"targets": (), "covered": (), "well_covered": ()})
            if centre:
                astray = list(centre.around())[rolled(game, thrower, "1d8", "scatter") - 1]
                centre = astray if ground_of(battle_map(game)).holds(astray) else centre
                game.say(PUBLIC, "cyber.line.lands", square=centre.name)
        area.go_off(game, key, centre, thrower.id)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield weapon_choices(game, self.actor, lambda weapon: weapon.bursts)


class Autofire(_Aimed):
    do = "autofire"

    def check(self, game: Game, actor: Creature) -> None:
        key, weapon = weapon_of(game, actor, self.weapon)
        if not weapon.automatic:
            raise Refusal("cyber.refused.mode").about("weapon")
        require_rounds(game, actor, key, AUTOFIRE_ROUNDS)
        self.require_clear_shot(game, actor, weapon)

    @part_of("cyber.firearms")
    def carry_out(self, game: Game, actor: Creature) -> None:
        shooter = reveal(game, actor)
        key, weapon = weapon_of(game, shooter, self.weapon)
        far, corner = self.range(game, shooter, weapon), self.centre(game)
        game.say(PUBLIC, "cyber.line.autofire", who=shooter, weapon=weapon.title(key))
        untrained = term(-4, "untrained", "firearms", when="automatic_fire" not in shooter.traits)
        if self.on_target(game, shooter, weapon, far, untrained):
            victims = self.caught(game, weapon, corner, shooter)
            game.then(Blast(weapon=weapon, name=weapon.title(key), victims=victims, attacker=shooter.id))
        spend_rounds(game, shooter, key, AUTOFIRE_ROUNDS)
        use_up(game, shooter, key)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        yield weapon_choices(game, self.actor, lambda weapon: weapon.automatic and not weapon.bursts)
        if actor := game.lookup(Creature, self.actor):
            yield Choices("weapon", require=lambda game, key: require_rounds(game, actor, key, AUTOFIRE_ROUNDS))
