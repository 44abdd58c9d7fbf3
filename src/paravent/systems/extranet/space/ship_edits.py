"""What follows when staff edit a ship, or remove someone who was aboard."""

from paravent.engine.model.seats import Id
from paravent.engine.play.game import reduced
from paravent.systems.extranet.house import Game
from paravent.systems.extranet.sheets import Character
from paravent.systems.extranet.space.fight import require_one_ship_each, resume_or_reassess
from paravent.systems.extranet.space.ships import Ship, SpaceFight, audience_of
from paravent.text.message import Refusal


def after_ship_edit(game: Game, before: Ship | None, ship: Ship) -> None:
    for twice in (id for id in ship.aboard if ship.aboard.count(id) > 1):
        raise Refusal("extranet.refused.two-posts", who=game.get(Character, twice).named)
    if SpaceFight.of(game, ship.id) and not ship.destroyed:
        require_one_ship_each(game, ship)
    # Those who have just gone ashore learn of it too. The staff's notes are nobody else's business.
    audience = (*audience_of(game, ship), *(before.people if before else ()))
    if before != ship.model_copy(update={"gm_notes": before.gm_notes if before else ""}) and audience[1:]:
        # Staff have just been told the details, and read no second line.
        details = [game.lines.pop()] if game.lines else []
        game.tell(reduced(*details, game.line(audience, "extranet.line.ship-edited", ship=ship)))
    if "thrusters" in ship.hit:
        game.update(ship, evading=False, cleared=False)
    resume_or_reassess(game, ship)


def put_ashore(game: Game, character: Id) -> None:
    for ship in game.find(Ship, f"of:{character}"):
        posts = {post: "" for post in ("owner", "pilot", "copilot") if getattr(ship, post) == character}
        game.update(ship, **posts, passengers=tuple(id for id in ship.passengers if id != character))
        game.say(audience_of(game, ship), "extranet.line.ship-edited", ship=ship)
