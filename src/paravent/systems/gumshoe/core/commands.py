"""The bases of the actions that people send: what they all offer, so that each declares only what is its own."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar, Literal

from paravent.dice.chance import Roller
from paravent.dice.faces import FacesNeeded, GivenFaces
from paravent.engine.model.choices import Choices, Cost
from paravent.engine.model.fields import CharacterId, describe
from paravent.engine.play.actions import By, GmAction
from paravent.systems.gumshoe.core.able_to_act import able, require_able
from paravent.systems.gumshoe.core.assets import Asset, through_choices
from paravent.systems.gumshoe.core.pools import TeamPool, spend_choices, title
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character, is_alive
from paravent.text.message import BadField, Refusal, message, signed

_PLENTY = 999
_OTHERS = ("target", "targets", "second_target", "burst_targets", "leader", "teammate", "opposition", "followers")


class Command(GmAction):
    """The game master's, unless it says otherwise."""

    tried_early = True
    # The refusals that an optional field may lift, and which therefore take nothing off a list.
    liftable: ClassVar[tuple[str, ...]] = ()
    listed_abilities: ClassVar[Literal["general", "investigative", "either", "all"]] = "general"

    def choices(self, game: Game) -> Iterable[Choices]:
        specs = describe(type(self)).values()
        people = tuple(spec.name for spec in specs if spec.target == Character.kind and spec.name != "actor")
        yield Choices(people, where=is_alive)
        yield Choices(("teammate", "to"), where=lambda each: not each.hidden)
        yield Choices("ability", where=partial(self._lists_ability, game))
        if self.listed_abilities != "all":
            yield Choices(("target_ability", "abilities"), where=partial(_is_tested, game))
        yield from _figures(game)

    def _lists_ability(self, game: Game, key: str) -> bool:
        if self.listed_abilities == "all":
            return True
        if game.house.abilities[key].general:
            return self.listed_abilities != "investigative" and _is_tested(game, key)
        actor = game.lookup(Character, getattr(self, "actor", ""))
        return self.listed_abilities != "general" and (actor is None or key in actor.ratings)

    def may_lift(self, refusal: Refusal) -> bool:
        cause = refusal.message.key.removeprefix("gumshoe.refused.")
        return isinstance(refusal, BadField) or cause in ("retry-spend", "which-chase", *self.liftable)


class ActorCommand(Command):
    """What a character does, sent by whoever plays them."""

    by = By.ACTOR
    pool: ClassVar[str] = ""  # the one that its spend comes from, if no field names it
    takes_able_actor: ClassVar[bool] = True
    may_target_actor: ClassVar[bool] = False

    actor: CharacterId

    def run(self, game: Game) -> None:
        self.carry_out(game, able(game, self.actor) if self.takes_able_actor else game.get(Character, self.actor))

    def carry_out(self, game: Game, actor: Character, /) -> None:
        raise NotImplementedError

    def choices(self, game: Game) -> Iterable[Choices]:
        if self.takes_able_actor:
            yield Choices("actor", require=require_able)
        if (actor := game.lookup(Character, self.actor)) and game.seat.plays(actor.id):
            yield from self._usual_choices(game, actor)
            yield from self.choices_for(game, actor)
        yield from super().choices(game)

    def choices_for(self, game: Game, actor: Character) -> Iterable[Choices]:
        """Those of this action alone, once its actor is known."""
        return ()

    def _usual_choices(self, game: Game, actor: Character) -> Iterable[Choices]:
        left = {key: f"{actor.pool(key)}/{rating}".replace("-", "−") for key, rating in actor.ratings.items()}
        yield Choices("ability", rank=lambda key: key not in left, note=lambda key: left.get(key, ""))
        if not self.may_target_actor:
            yield Choices(_OTHERS, where=lambda each: each.id != actor.id)
        pool = self.pool or (getattr(self, "ability", "") if "ability" in self.model_fields_set else "")
        if hasattr(self, "through"):
            yield from through_choices(game, actor.id, pool)
        if (through := getattr(self, "through", "")) and (asset := game.lookup(Asset, through)):
            left_to_it = message("value.score", name=asset.named, score=asset.pool)
            yield Choices("spend", among=range(asset.pool + 1), hint=left_to_it)
        elif pool:
            yield from spend_choices(game, actor, pool)

    def price(self, game: Game) -> Iterable[Cost]:
        """What the rule charges before the first die, on full pools and with no team pool to hide it."""
        scratch = Game(game.system, game.ledger, game.occasion, Roller(GivenFaces(())))
        full = {key: _PLENTY for key in game.house.abilities if key != "health"}
        scratch.remove(*scratch.find(TeamPool))
        actor = scratch.get(Character, self.actor)
        # Health stays as it is, since the price of treating oneself depends on it.
        scratch.update(actor, ratings=actor.ratings | full, pools=actor.pools | full)
        with suppress(FacesNeeded, Refusal):
            self.run(scratch)
        pools = scratch.get(Character, self.actor).pools
        return [Cost(_PLENTY - pools[key], title(game, key)) for key in full if pools[key] < _PLENTY]


def _figures(game: Game) -> Iterable[Choices]:
    """What tells one row of a table from another, so that nobody has to look it up."""
    house = game.house
    heights, speeds = house.heights, house.speeds
    yield Choices("device", note=lambda key: message("gumshoe.note.device", grade=house.devices[key].grade))
    yield Choices("deed", note=lambda key: signed(house.deeds[key].heat))
    yield Choices("height", note=lambda key: signed(heights[key].modifier), rank=lambda key: heights[key].modifier)
    yield Choices("speed", note=lambda key: signed(speeds[key].modifier), rank=lambda key: speeds[key].modifier)


def _is_tested(game: Game, ability: str) -> bool:
    """By choice: Health is tested only when a rule calls for it, and Obsession never."""
    return game.house.abilities[ability].general and ability not in ("health", "obsession")
