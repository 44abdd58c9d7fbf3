"""Adding and deleting a map's picture. Nobody may send these: the store runs them as it keeps or drops the bytes."""

from typing import Any

from paravent.engine.maps.finding import all_maps
from paravent.engine.model.fields import Label
from paravent.engine.model.seats import GM_ONLY, Id
from paravent.engine.play.actions import By
from paravent.engine.play.game import Game
from paravent.story.authorship import Writing
from paravent.story.handouts.room import require_room
from paravent.story.map_pictures.picture import MOST_GRIDS, MapPicture, StoredGrid
from paravent.text.message import Name, Refusal


class AddMapPicture(Writing):
    do = "add_map_picture"
    by = By.RULES

    file_name: Label
    digest: str
    width: int
    height: int
    size: int
    grid: StoredGrid | None = None  # none, if it is still to be aligned

    def run(self, game: Game[Any]) -> None:
        require_room(game, self.size)
        facts = self.model_dump(exclude={"file_name", "grid"})
        grids = (self.grid,) if self.grid else ()
        game.add(MapPicture, title=self.file_name, can_align=not grids, grids=grids, **facts)
        game.say(GM_ONLY, "file.line.added", title=Name(self.file_name))


class CutMapPicture(Writing):
    do = "cut_map_picture"
    by = By.RULES

    picture: Id
    grid: StoredGrid
    size: int

    def run(self, game: Game[Any]) -> None:
        picture = game.get(MapPicture, self.picture)
        if len(picture.grids) >= MOST_GRIDS:
            raise Refusal("map-file.refused.aligned-too-often")
        require_room(game, self.size)
        game.update(picture, grids=(*picture.grids, self.grid), size=picture.size + self.size)
        game.say(GM_ONLY, "map-file.line.aligned", title=Name(picture.title))


class DeleteMapPicture(Writing):
    do = "delete_map_picture"
    by = By.RULES

    picture: Id

    def run(self, game: Game[Any]) -> None:
        picture = game.get(MapPicture, self.picture)
        if any(each.plan in picture.plans for each in all_maps(game)):
            raise Refusal("map-file.refused.in-use")
        game.remove(picture)
        game.say(GM_ONLY, "file.line.deleted", title=Name(picture.title))
