"""A space fight played to its end: everyone aboard fires, nobody moves, and miniatures stay nose to nose."""

from collections.abc import Iterable, Iterator

from paravent.engine.forecast.forecasters import FightForecaster
from paravent.engine.forecast.sketches import DRAW, Sketch, State
from paravent.engine.model.entities import Entity, HouseRules
from paravent.engine.model.seats import Id
from paravent.engine.play.actions import Action
from paravent.engine.play.prompts import FollowUp, Prompt
from paravent.systems.extranet.house import Equipment, Game
from paravent.systems.extranet.scenes.narration import Scene
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.crew_actions import Fire
from paravent.systems.extranet.space.damage_and_shields import CrewHarm
from paravent.systems.extranet.space.fight import EndTurn, JoinFight, StartFight
from paravent.systems.extranet.space.ships import Ship, SpaceFight
from paravent.systems.extranet.space.sketch import gunners, plain_shot, sketch_of, surface_hit


class SpaceForecaster(FightForecaster):
    kind = SpaceFight
    start = StartFight
    cast_field = "ships"
    arms_field = "equipment"
    tolls = ("wrecked",)

    def sides(self, game: Game, fighters: list[Ship]) -> tuple[str, ...]:
        names = {ship.camp: ship.side or ship.name for ship in reversed(fighters)}
        return tuple(names[ship.camp] for ship in fighters)

    def moves(self, game: Game) -> Iterator[Action]:
        ship = game.get(Ship, game.get(SpaceFight, self.id).turn)
        [place] = self.places([ship.id])
        target = self.fighters(game)[self.lineup(game).target(place, self.standing(game))]
        for hand in (hand for hand in gunners(game, ship) if hand.id not in ship.acted and ship.actions_left):
            actor = hand.id if hand.character else ""
            yield Fire(
                action=plain_shot(game), actor=actor, ship=ship.id, target=target.id, surface=surface_hit(target, ship)
            )
        yield EndTurn(ship=ship.id)

    def awaited(self, game: Game) -> list[Prompt]:
        """A ship also waits to learn how its crew was hurt."""
        asked = (prompt for ship in self.cast for prompt in game.find(Prompt, f"about:{ship.id}"))
        return super().awaited(game) or [prompt for prompt in asked if isinstance(prompt.question, CrewHarm)]

    def winner(self, game: Game) -> str:
        decided = self.lineup(game).winner(self.standing(game))
        return decided or (DRAW if game.get(SpaceFight, self.id).over else "")

    def fit_double(self, game: Game, original: Id, double: Id) -> None:
        """It flies on the same side, with doubles of the crew, who cannot be aboard two ships."""
        ship = game.get(Ship, original)
        ship = game.update(ship, side=ship.side or ship.name)
        crew = {each: game.get(Character, each) for each in ship.aboard}
        twins = {id: game.put(each.model_copy(update=game.birth(Character))).id for id, each in crew.items()}
        posts = {"pilot": twins.get(ship.pilot, ""), "copilot": twins.get(ship.copilot, "")}
        passengers = tuple(twins[each] for each in ship.passengers)
        game.update(game.get(Ship, double), **posts, side=ship.side, passengers=passengers)

    def is_arm(self, row: Equipment) -> bool:
        return row.helps == "shoot"

    def reinforcement(self, game: Game, newcomer: Id) -> Action:
        return JoinFight(ships=(newcomer,), fight=self.id)

    @classmethod
    def world(cls, game: Game) -> Iterable[Entity]:
        """A LARP is too large to take whole."""
        ships, scenes, fights = game.find(Ship), game.find(Scene, "open"), game.find(SpaceFight, "running")
        prompts = {each.id: each for ship in ships for each in game.find(Prompt, f"about:{ship.id}")}
        named = [id for ship in ships for id in ship.people] + [id for scene in scenes for id in scene.participants]
        yield from (*ships, *scenes, *fights, *game.find(HouseRules), *prompts.values())
        yield from game.get_each(Character, named)
        yield from (each for id in prompts for each in game.find(FollowUp, f"after:{id}"))

    def sketch(self, game: Game) -> tuple[Sketch, State] | None:
        return sketch_of(game, self)
