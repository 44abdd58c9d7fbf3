"""Declaring skills and gear, in a scene or aboard a ship."""

from collections.abc import Container, Iterable
from typing import Annotated

from annotated_types import MaxLen

from paravent.engine.model.choices import Choices
from paravent.engine.model.seats import only
from paravent.engine.play.actions import ActorAction
from paravent.engine.play.game import part_of
from paravent.engine.play.journal import Line, Wording
from paravent.systems.extranet.conditions import require_able
from paravent.systems.extranet.house import Game, GearKey, ProgramKey, SkillKey
from paravent.systems.extranet.network.inventory import Goods, Lot, goods_of
from paravent.systems.extranet.scenes.assets import is_secret, left_of, use
from paravent.systems.extranet.scenes.dangers import Danger, DangerId, pending
from paravent.systems.extranet.scenes.narration import Scene, SceneId, add_passage, open_scene_of, record
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.initiative import COMPUTING, ready
from paravent.systems.extranet.space.ships import Ship, SpaceFight, ships_carrying
from paravent.text.message import Listing, Message, Refusal, message

ASSETS = ("skills", "gear", "programs")


class Declare(ActorAction):
    """In a scene, against one of its dangers, or with neither in the space fight that the character is in."""

    do = "declare"

    scene: SceneId = ""
    danger: DangerId = ""
    skills: Annotated[tuple[SkillKey, ...], MaxLen(20)] = ()
    gear: Annotated[tuple[GearKey, ...], MaxLen(20)] = ()
    programs: Annotated[tuple[ProgramKey, ...], MaxLen(20)] = ()

    @part_of("extranet.scene-assets")
    def run(self, game: Game) -> None:
        owner = game.get(Character, self.actor)
        assets = [(table, key) for table in ASSETS for key in dict.fromkeys(getattr(self, table))]
        skills = [key for table, key in assets if table == "skills"]
        goods = tuple(Lot(table, key, 1) for table, key in assets if table != "skills")
        if not assets:
            raise Refusal("extranet.refused.nothing-chosen")
        danger = _danger_meant(game, self)
        scene = open_scene_of(game, danger.scene if danger else self.scene, owner.id) if danger or self.scene else None
        shown, secret = (_in_words(game, owner, assets, secret=each) for each in (False, True))
        if scene:
            _declare_in_scene(game, scene, owner, shown, secret, against_danger=bool(danger))
            use(game, owner, skills, goods)
        else:
            ship, fight = _fighting_aboard(game, owner)
            for audience, words in ((fight.audience(game), shown), (only(owner.id), secret)):
                if words:
                    game.repeat(audience, words)
            _use_aboard(game, fight, ship, owner, skills, goods)
        if danger:
            game.update(danger, helpers=tuple(dict.fromkeys((*danger.helpers, owner.id))))

    def choices(self, game: Game) -> Iterable[Choices]:
        if owner := game.lookup(Character, self.actor):
            reserved = () if self.scene or self.danger else _spent_by_actions(game, owner)
            yield from (_asset_choices(game, owner, table, reserved) for table in ASSETS)


def _asset_choices(game: Game, owner: Character, table: str, reserved: Container[tuple[str, str]]) -> Choices:
    left = {key: left_of(game, owner, table, key) for key in getattr(owner, table)}
    usable = [key for key, count in left.items() if count != 0 and (table, key) not in reserved]
    return Choices(table, among=usable, note=lambda key: f"× {left[key]}" if left.get(key) else "")


def _spent_by_actions(game: Game, member: Character) -> set[tuple[str, str]]:
    """Once ships take turns, declaring one of these as well would spend it twice."""
    if not any((fight := SpaceFight.of(game, ship.id)) and fight.turn for ship in ships_carrying(game, member.id)):
        return set()
    rows = game.house.ship_actions.values()
    return {("skills", row.aid) for row in rows} | {(lot.shelf, lot.key) for row in rows for lot in goods_of(row)}


def _use_aboard(game: Game, fight: SpaceFight, ship: Ship, owner: Character, skills: list[str], goods: Goods) -> None:
    """Computing declared while the initiative is awaited is spent on it, unless the ship already has the advantage."""
    if COMPUTING in skills and not (fight.turn or fight.decided):
        use(game, owner, [skill for skill in skills if skill != COMPUTING], goods)
        ready(game, fight.id, ship.id, game.get(Character, owner.id))
    else:
        use(game, owner, skills, goods)


def _in_words(game: Game, owner: Character, assets: list[tuple[str, str]], *, secret: bool) -> Message | None:
    titles = tuple(game.house.title(*asset) for asset in assets if is_secret(*asset) == secret)
    return message("extranet.line.declares", who=owner.named, assets=Listing(titles)) if titles else None


def _declare_in_scene(
    game: Game, scene: Scene, owner: Character, shown: Message | None, secret: Message | None, *, against_danger: bool
) -> None:
    if shown:
        record(game, scene, shown)
    if secret and against_danger and not shown:
        # Its advantage will show on the roll, so the others learn that there was something.
        veiled = message("extranet.line.declares-aside", who=owner.named)
        add_passage(game, scene, secret, aside=owner.id)
        add_passage(game, scene, veiled, veils=owner.id)
        game.tell(Line(game.rule, (Wording(secret, only(owner.id)), Wording(veiled, scene.audience))))
    elif secret:
        record(game, scene, secret, aside=owner.id)


def _danger_meant(game: Game, asked: Declare) -> Danger | None:
    """The one named, or else the oldest that the character faces."""
    if asked.danger:
        return pending(game, asked.danger)
    faced = game.find(Danger, f"pending:{asked.scene}") if game.lookup(Scene, asked.scene) else []
    return next((danger for danger in faced if asked.actor in danger.exposed), None)


def _fighting_aboard(game: Game, character: Character) -> tuple[Ship, SpaceFight]:
    for ship in ships_carrying(game, character.id):
        if fight := SpaceFight.of(game, ship.id):
            require_able(game, character)
            return ship, fight
    raise Refusal("extranet.refused.nowhere-to-declare")
