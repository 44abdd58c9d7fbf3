"""What a shot does to a ship and to those aboard, and how a shield comes back."""

from collections.abc import Iterable
from typing import Annotated

from paravent.dice.chance import Tray
from paravent.engine.model.choices import Choices
from paravent.engine.model.fields import Characters, Count, Mark, Sentence
from paravent.engine.model.seats import GM_ONLY, Id
from paravent.engine.play.actions import Question
from paravent.engine.play.game import part_of, rule
from paravent.engine.play.prompts import GM, ask
from paravent.systems.extranet.conditions import afflict, harm_in_words
from paravent.systems.extranet.d10 import roll_level, succeeds
from paravent.systems.extranet.house import ConditionKey, Game
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.geometry import Surface, surface_facing
from paravent.systems.extranet.space.ships import Ship, ShipId, SpaceFight, audience_of, reassess_ship
from paravent.text.message import Message, Refusal, message


def surface_name(surface: Surface) -> Message:
    return Message(f"extranet.surface.{surface}")


def exposed_surface(target: Ship, shooter: Ship) -> Surface | None:
    """Only a map tells."""
    return surface_facing(target.pose, shooter.pose) if target.pose and shooter.pose else None


@rule("extranet.ship-surfaces")
def land_shot(game: Game, shooter: Ship, target: Ship, named: Surface | None) -> None:
    if hull := target.hull.absorbing(game.house.shield_delay):
        absorb(game, target, hull.counter)
    elif surface := named or exposed_surface(target, shooter):
        game.cite(game.rule)
        strike(game, target, surface)
    else:
        fight = SpaceFight.of(game, target.id)
        line = game.line(audience_of(game, target), "extranet.line.which-surface", ship=shooter, target=target)
        ask(game, GM, NameSurface(target=target.id), line, blocks=fight.id if fight else "")


class NameSurface(Question):
    do = "name_surface"
    has_default = False

    target: ShipId
    surface: Annotated[Surface | None, Mark.REPLY] = None

    def applies(self, game: Game) -> bool:
        return not game.get(Ship, self.target).destroyed

    def run(self, game: Game) -> None:
        if self.surface is None:
            raise self.fault("surface", message("input.missing"))
        game.cite("extranet.ship-surfaces")
        strike(game, game.get(Ship, self.target), self.surface)


@rule("extranet.ship-shield")
def absorb(game: Game, ship: Ship, counter: int) -> None:
    game.update(ship, shield_counter=counter)
    game.say(audience_of(game, ship), "extranet.line.shield-absorbs", ship=ship, count=counter)


@part_of("extranet.ship-shield")
def recharge(game: Game, ship: Ship) -> None:
    """At the end of the ship's turn."""
    if ship.hull.recharging:
        tray = Tray(message("extranet.part.shield-roll"), owner=ship.roller, subject=ship.id)
        level, result = roll_level(game, tray, (), ())
        game.say(audience_of(game, ship), "extranet.line.shield-roll", ship=ship, result=result)
        if succeeds(level):
            count_down(game, ship)


@part_of("extranet.ship-shield")
def count_down(game: Game, ship: Ship) -> None:
    left = game.update(ship, shield_counter=ship.hull.counted_down().counter).shield_counter
    key = "extranet.line.shield-counter" if left else "extranet.line.shield-back"
    game.say(audience_of(game, ship), key, ship=ship, count=left)
    if not left:
        game.note("shield")


@rule("extranet.ship-damage")
def strike(game: Game, ship: Ship, surface: Surface) -> None:
    audience, where = audience_of(game, ship), surface_name(surface)
    if (hull := ship.hull.struck(surface)) is None:
        game.note("destroy")
        game.update(ship, destroyed=True)
        game.say(audience, "extranet.line.destroyed", ship=ship, surface=where)
        if ship.aboard:
            ask(game, GM, CrewFate(ship=ship.id), game.line(GM_ONLY, "extranet.line.which-fate", ship=ship))
        reassess_ship(game, ship)
        return
    game.update(ship, hit=(*ship.hit, surface), evading=hull.evading)
    game.say(audience, "extranet.line.surface-hit", ship=ship, surface=where)
    if surface == "thrusters":
        game.update(ship, cleared=False)
        game.say(audience, "extranet.line.immobilised", ship=ship)
    elif (harm := CrewHarm(ship=ship.id, surface=surface)).exposed(game):
        ask(game, GM, harm, game.line(GM_ONLY, "extranet.line.which-harm", ship=ship, surface=where))


class _Casualties(Question):
    ship: ShipId
    victims: Annotated[Characters, Mark.REPLY] = ()  # by default, all who are exposed
    damage: Annotated[Count, Mark.REPLY] = 0
    condition: Annotated[ConditionKey, Mark.REPLY] = ""

    def exposed(self, game: Game) -> tuple[Id, ...]:
        return game.get(Ship, self.ship).aboard

    def applies(self, game: Game) -> bool:
        return bool(self.exposed(game))

    def choices(self, game: Game) -> Iterable[Choices]:
        yield Choices("victims", among=self.exposed(game), likely=self.exposed(game))

    def hurt(self, game: Game, damage: int) -> None:
        exposed, audience = self.exposed(game), audience_of(game, game.get(Ship, self.ship))
        for id in dict.fromkeys(self.victims or exposed):
            if id not in exposed:
                raise Refusal("extranet.refused.not-exposed", who=game.get(Character, id).named).about("victims")
            if damage or self.condition:
                afflict(game, audience, id, damage, (self.condition,) if self.condition else ())


class CrewHarm(_Casualties):
    do = "crew_harm"

    surface: Surface
    victims: Annotated[Characters, Mark.REPLY, Mark.RARE] = ()
    damage: Annotated[Count, Mark.REPLY, Mark.RARE] = 0

    def exposed(self, game: Game) -> tuple[Id, ...]:
        ship = game.get(Ship, self.ship)
        return tuple(filter(None, (ship.pilot, ship.copilot))) if self.surface == "cockpit" else ship.passengers

    @part_of("extranet.ship-damage")
    def run(self, game: Game) -> None:
        if self.damage and self.condition:
            raise Refusal("extranet.refused.damage-or-condition")
        damage = 0 if self.condition else self.damage or game.house.crew_damage
        self.hurt(game, damage)
        if not (damage or self.condition):
            ship = game.get(Ship, self.ship)
            game.say(audience_of(game, ship), "extranet.line.unhurt", ship=ship)

    def choices(self, game: Game) -> Iterable[Choices]:
        yield from super().choices(game)
        ailments = [key for key, row in game.house.conditions.items() if not row.quickens]
        yield Choices("condition", among=ailments, blank=harm_in_words(game, game.house.crew_damage, ()))


class CrewFate(_Casualties):
    do = "crew_fate"
    has_default = False

    text: Annotated[Sentence, Mark.REPLY] = ""

    @part_of("extranet.ship-damage")
    def run(self, game: Game) -> None:
        self.require_filled("text", "damage", "condition")
        if self.text:
            ship = game.get(Ship, self.ship)
            game.say(audience_of(game, ship), "extranet.line.fate", ship=ship, text=self.text)
        self.hurt(game, self.damage)
