"""An agent's assets: the contacts and the cover identities to which they have given points of Network or Cover."""

from collections.abc import Iterable
from typing import Annotated, Literal

from paravent.engine.model.choices import Choices
from paravent.engine.model.entities import Entity
from paravent.engine.model.fields import Flag, Key, Label, Mark, Refers, Sentence
from paravent.engine.model.seats import GM_ONLY, Id, Seat, only
from paravent.engine.model.visibility import Knowledge, SeenByOwner
from paravent.engine.play.actions import Question
from paravent.engine.play.game import part_of
from paravent.engine.play.prompts import GM, Prompt, ask
from paravent.systems.gumshoe.core.conditions import state_of
from paravent.systems.gumshoe.core.pools import title
from paravent.systems.gumshoe.house import Game
from paravent.systems.gumshoe.sheet import Character
from paravent.text.message import Name, Refusal, Value, message

AssetId = Annotated[Key, Refers("asset")]
Source = Literal["network", "cover"]
RULE_OF = {"network": "gumshoe.contacts", "cover": "gumshoe.covers"}


class Asset(Entity):
    """Only its agent's player and the game master know of it."""

    kind = "asset"
    bears_on_odds = True

    of: SeenByOwner[Id]
    ability: SeenByOwner[Source]  # Network for a contact, Cover for an identity
    name: SeenByOwner[Label]
    description: SeenByOwner[Sentence] = ""
    rating: SeenByOwner[int]  # all the points that it was given
    pool: SeenByOwner[int]
    blown: SeenByOwner[bool] = False
    alter: SeenByOwner[Id] = ""  # whose it is, if not the primary's

    def keys(self) -> Iterable[str]:
        return (f"of:{self.of}",)

    def knowledge(self, seat: Seat, game: Game) -> Knowledge:
        return Knowledge.GM if seat.is_gm else Knowledge.OWNER if seat.plays(self.of) else Knowledge.NOTHING

    def called(self, seat: Seat, game: Game) -> Value:
        return self.named

    @property
    def named(self) -> Name:
        return Name(self.name)

    @property
    def rule(self) -> str:
        return RULE_OF[self.ability]


def assets_of(game: Game, agent: Id) -> list[Asset]:
    return game.find(Asset, f"of:{agent}")


def alter_in_control(game: Game, agent: Id) -> Id:
    state = state_of(game, agent, "alter")
    return state.other if state else ""


def usable_assets(game: Game, agent: Id, ability: str = "") -> list[Asset]:
    fitting = (each for each in assets_of(game, agent) if ability in ("", each.ability) and not each.blown)
    return [each for each in fitting if each.alter == alter_in_control(game, agent)]


def own_asset(game: Game, agent: Character, id: Id) -> Asset:
    asset = game.get(Asset, id)
    if asset.of != agent.id:
        raise Refusal("gumshoe.refused.not-their-asset", who=agent.named, name=asset.named).under(asset.rule)
    return asset


def usable_asset(game: Game, agent: Character, id: Id) -> Asset:
    asset = own_asset(game, agent, id)
    if asset.blown:
        raise Refusal("gumshoe.refused.blown", name=asset.named).under(asset.rule)
    if asset.alter != alter_in_control(game, agent.id):
        raise Refusal("gumshoe.refused.alters-asset", name=asset.named).under("gumshoe.dissociation")
    return asset


def asset_choices(game: Game, field: str, assets: list[Asset]) -> Choices:
    return Choices(
        field,
        among=[each.id for each in assets],
        note=lambda each: message("value.score", name=title(game, each.ability), score=each.pool),
    )


def through_choices(game: Game, agent: Id, ability: str) -> Iterable[Choices]:
    assets = usable_assets(game, agent, ability)
    yield asset_choices(game, "through", assets)
    yield Choices("through", useful=bool(assets), blank=message("gumshoe.part.no-asset"))


def draw_on(game: Game, agent: Character, id: Id, ability: str, points: int) -> None:
    """Its own pool alone pays for a test made through it."""
    asset = usable_asset(game, agent, id)
    if ability != asset.ability:
        fault = Refusal("gumshoe.refused.asset-ability", name=asset.named, ability=title(game, asset.ability))
        raise fault.under(asset.rule).about("through")
    if points > asset.pool:
        fault = Refusal("gumshoe.refused.pool", who=agent.named, ability=asset.named, cost=points, left=asset.pool)
        raise fault.under(asset.rule).about("spend")
    left = game.update(asset, pool=asset.pool - points).pool
    key = f"gumshoe.line.through-{asset.ability}"
    game.say(only(agent.id), key, rule=asset.rule, who=agent, name=asset.named, old=asset.pool, new=left)


@part_of("gumshoe.covers")
def put_in_doubt(game: Game, agent: Character, id: Id) -> None:
    """After a failed test. The game master is asked once, however many fail before they answer."""
    asset = game.get(Asset, id)
    asked = any(isinstance(each.question, ConfirmBlown) for each in game.find(Prompt, f"about:{id}"))
    if asset.ability == "cover" and not asked:
        line = game.line(GM_ONLY, "gumshoe.line.confirm-blown", who=agent, name=asset.named)
        ask(game, GM, ConfirmBlown(asset=id), line)


class ConfirmBlown(Question):
    do = "confirm_blown"

    asset: AssetId
    blown: Annotated[Flag, Mark.REPLY] = False

    @part_of("gumshoe.covers")
    def run(self, game: Game) -> None:
        identity = game.get(Asset, self.asset)
        agent = game.get(Character, identity.of)
        if self.blown:
            game.update(identity, blown=True, pool=0)
            game.say(only(agent.id), "gumshoe.line.blown", who=agent, name=identity.named)
        else:
            game.say(GM_ONLY, "gumshoe.line.not-blown", who=agent, name=identity.named)
