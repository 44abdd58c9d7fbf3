"""A skill or a piece of gear counts once its owner declares it, and what has limited uses is then spent."""

from collections.abc import Sequence
from typing import Annotated

from annotated_types import MaxLen

from paravent.engine.actions import Action, By
from paravent.engine.fields import CharacterId
from paravent.engine.game import rule
from paravent.engine.seats import Id, only
from paravent.systems.extranet.conditions import take_effect
from paravent.systems.extranet.dangers import Danger, DangerId, pending
from paravent.systems.extranet.house import Game, GearKey, ProgramKey, SkillKey
from paravent.systems.extranet.inventory import Goods, Lot, listed, spend, spend_use
from paravent.systems.extranet.scenes import Scene, SceneId, open_scene_of, record
from paravent.systems.extranet.sheets import HACKING, Character
from paravent.systems.extranet.space.ships import Ship, fight_around
from paravent.text.message import Listing, Refusal, Value, message


@rule("extranet.scene-assets")
def use(game: Game, owner: Character, skills: Sequence[str], goods: Goods) -> None:
    for skill in skills:
        spend_use(game, game.get(Character, owner.id), skill)
    for lot in goods:
        if getattr(owner, lot.shelf).get(lot.key, 0) < lot.quantity:
            raise Refusal("extranet.refused.not-held", who=owner.named, goods=listed(game, (lot,)))
    spend(game, owner.id, tuple(lot for lot in goods if lot.shelf != "gear" or game.house.gear[lot.key].limited))
    take_effect(game, owner.id, (lot.key for lot in goods if lot.shelf == "gear"))
    if skills or goods:
        game.cite(game.rule)


class Declare(Action):
    """In a scene, against one of its dangers, or with neither in the space fight that the character is in."""

    do = "declare"
    by = By.ACTOR

    actor: CharacterId
    scene: SceneId = ""
    danger: DangerId = ""
    skills: Annotated[tuple[SkillKey, ...], MaxLen(20)] = ()
    gear: Annotated[tuple[GearKey, ...], MaxLen(20)] = ()
    programs: Annotated[tuple[ProgramKey, ...], MaxLen(20)] = ()

    def run(self, game: Game) -> None:
        declare(game, self, game.get(Character, self.actor))


@rule("extranet.scene-assets")
def declare(game: Game, asked: Declare, owner: Character) -> None:
    skills = list(dict.fromkeys(asked.skills))
    goods = tuple(Lot(shelf, key, 1) for shelf in ("gear", "programs") for key in dict.fromkeys(getattr(asked, shelf)))
    if not (skills or goods):
        raise Refusal("extranet.refused.nothing-chosen")
    danger = _danger_meant(game, asked)
    scene = open_scene_of(game, danger.scene if danger else asked.scene, owner.id) if danger or asked.scene else None
    audience = scene.audience if scene else _audience_aboard(game, owner.id)
    use(game, owner, skills, goods)
    if danger:
        game.update(danger, helpers=tuple(dict.fromkeys((*danger.helpers, owner.id))))
    # What would betray a hacker is said to the narrator alone.
    assets = [("skills", key) for key in skills] + [(lot.shelf, lot.key) for lot in goods]
    if danger and scene and all(_is_secret(*asset) for asset in assets):
        record(game, scene, message("extranet.line.declares-aside", who=owner.named))  # its advantage will show
    for aside in (False, True):
        titles: list[Value] = [game.house.title(*asset) for asset in assets if _is_secret(*asset) == aside]
        words = message("extranet.line.declares", who=owner.named, assets=Listing(tuple(titles)))
        if titles and scene:
            record(game, scene, words, aside=owner.id if aside else "")
        elif titles:
            game.repeat(only(owner.id) if aside else audience, words)


def _is_secret(table: str, key: str) -> bool:
    return table == "programs" or (table == "skills" and key in HACKING)


def _danger_meant(game: Game, asked: Declare) -> Danger | None:
    """The one named, or else the oldest that the character faces."""
    if asked.danger:
        return pending(game, asked.danger)
    faced = game.find(Danger, f"pending:{asked.scene}") if game.lookup(Scene, asked.scene) else []
    return next((danger for danger in faced if asked.actor in danger.exposed), None)


def _audience_aboard(game: Game, character: Id) -> tuple[str, ...]:
    for ship in game.find(Ship, f"aboard:{character}"):
        if fight := fight_around(game, ship):
            return fight.audience(game)
    raise Refusal("extranet.refused.nowhere-to-declare")
