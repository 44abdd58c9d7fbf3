"""A clue, and the record of who found it. How one is found is for a game's rules to say."""

from collections.abc import Collection, Hashable, Iterable
from typing import Annotated, Any, NamedTuple

from paravent.engine.model.entities import Character, Entity
from paravent.engine.model.fields import Key, Refers
from paravent.engine.model.seats import PUBLIC, Audience, Id, Seat, only
from paravent.engine.model.views import View
from paravent.engine.model.visibility import Knowledge, Seen, reading
from paravent.engine.play.game import Game
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.story.passages import without_passages
from paravent.story.scenes.scene import Scene, known_characters, scene_key
from paravent.text.message import Message, Name, Value

ClueId = Annotated[Key, Refers("clue")]


def clue_key(id: Id) -> str:
    return f"clue:{id}"


class Clue(Entity):
    """A player knows nothing of it without a `Finding`. A game adds what it takes to find it."""

    kind = "clue"
    searched = ("name", "text")

    name: Seen[str]
    text: Seen[str] = ""
    scene: Id
    binned: bool = False

    def keys(self) -> Iterable[str]:
        return (scene_key(self.scene),)

    def findings(self, game: Game[Any]) -> list["Finding"]:
        return game.find(Finding, clue_key(self.id))

    def audience(self, game: Game[Any]) -> Audience:
        findings = self.findings(game)
        if any(each.everyone for each in findings):
            return PUBLIC
        return only(*dict.fromkeys(id for each in findings for id in each.knowers))

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        if seat.is_gm:
            return Knowledge.GM
        return Knowledge.SIGHT if seat.reads(self.audience(game)) else Knowledge.NOTHING

    @classmethod
    def within_reach(cls, game: Game[Any]) -> Collection[Id] | None:
        return None if game.seat.is_gm else {each.clue for each in game.find(Finding) if game.seat.reads(each.audience)}

    @property
    def open_text(self) -> str:
        return without_passages(self.text)

    @reading(Knowledge.SIGHT, "text")
    def text_for(self, seat: Seat) -> str:
        return self.text if seat.is_gm else self.open_text

    @reading(Knowledge.SIGHT, "scene")
    def scene_if_known(self, seat: Seat, game: Game[Any]) -> Id:
        """It may have been handed over from a scene that was never opened."""
        return self.scene if game.get(Scene, self.scene).knowledge(seat, game) else ""

    @reading(Knowledge.GM)
    def found(self, game: Game[Any]) -> bool:
        return bool(self.findings(game))

    @property
    def named(self) -> Name:
        return Name(self.name)

    def called(self, seat: Seat, game: Game[Any]) -> Value:
        return self.named


class Finding(Entity):
    """A clue may have several, where it came to different characters by different ways."""

    kind = "finding"

    clue: Seen[Id]
    finder: Id = ""  # none where the game master gave it to everyone
    finder_name: str = ""  # as the players knew it then, for a character who has been removed since
    means: Seen[Message | str] = ""  # what it was found with; nothing where the game master handed it over
    everyone: Seen[bool] = False
    to: tuple[Id, ...] = ()  # those with whom the finder has shared it

    def keys(self) -> Iterable[str]:
        return (clue_key(self.clue),)

    def likeness(self) -> Hashable:
        return self.clue, self.finder

    @property
    def knowers(self) -> tuple[Id, ...]:
        return (self.finder, *self.to)

    @property
    def audience(self) -> Audience:
        return PUBLIC if self.everyone else only(*self.knowers)

    def knowledge(self, seat: Seat, game: Game[Any]) -> Knowledge:
        if seat.plays(self.finder):
            return Knowledge.GM if seat.is_gm else Knowledge.OWNER
        return Knowledge.SIGHT if seat.reads(self.audience) else Knowledge.NOTHING

    @reading(Knowledge.SIGHT, "finder")
    def finder_in_sight(self, seat: Seat, game: Game[Any]) -> Id:
        return self.finder if known_characters(seat, game, [self.finder]) else ""

    @reading(Knowledge.SIGHT, "finder_name")
    def name_of_finder(self, seat: Seat, game: Game[Any]) -> str:
        finder = game.lookup(Character, self.finder)
        if finder is None:
            return self.finder_name
        return finder.name if finder.knowledge(seat, game) else ""

    @reading(Knowledge.OWNER, "to")
    def told_in_sight(self, seat: Seat, game: Game[Any]) -> tuple[Id, ...]:
        return known_characters(seat, game, self.to)


class ClueView(View, of=Clue):
    name: str
    text: str
    scene: Id  # empty if the seat does not know of it


class FindingView(View, of=Finding):
    clue: Id
    finder: Id
    finder_name: str
    means: Message | str
    everyone: bool
    to: tuple[Id, ...] | None = None


class FoundClue(NamedTuple):
    clue: ClueView
    findings: list[FindingView]  # those that the seat knows of, oldest first


def found_clues(viewpoint: Viewpoint) -> list[FoundClue]:
    """In the order in which they were found. A game master's other clues are left out."""
    findings: dict[Id, list[FindingView]] = {}
    for finding in viewpoint.find(FindingView):
        findings.setdefault(finding.clue, []).append(finding)
    clues = {clue.id: clue for clue in viewpoint.find(ClueView)}
    return [FoundClue(clues[id], each) for id, each in findings.items()]
