"""The clues that a seat's agents know, by scene."""

from dataclasses import dataclass

from django.http import HttpResponse

from paravent.story.scenes.clue import FindingView, FoundClue, found_clues
from paravent.story.scenes.scene import SceneView
from paravent.systems.gumshoe.clues.passing_on import ShareClue
from paravent.web.auth.visit import Visit, seated
from paravent.web.games.gumshoe.clues import tap_naming
from paravent.web.rendering.responses import say
from paravent.web.table.buttons import Button, tap


@dataclass(frozen=True)
class FiledClue:
    visit: Visit
    found: FoundClue

    @property
    def is_private(self) -> bool:
        return not any(each.everyone for each in self.found.findings)

    @property
    def shares(self) -> list[Button]:
        """For a player whose own agent found it."""
        own = (each for each in self.found.findings if each.finder in self.visit.seat.characters)
        return self._shares(finding) if self.is_private and (finding := next(own, None)) else []

    def _shares(self, finding: FindingView) -> list[Button]:
        visit = self.visit
        offer = visit.offer(ShareClue, actor=finding.finder, clue=finding.clue)
        to_all = tap(visit, offer.also(everyone=True), say("gumshoe.field.share_clue.everyone"))
        return [*(tap_naming(visit, offer, each.value, each.title) for each in offer.field("to").suitable), to_all]


def filed_clues(visit: Visit, scene: str) -> list[FiledClue]:
    return [FiledClue(visit, found) for found in found_clues(visit.view) if found.clue.scene == scene]


@seated
def case_file(visit: Visit) -> HttpResponse:
    by_scene: dict[str, list[FiledClue]] = {}
    for found in found_clues(visit.view):
        by_scene.setdefault(found.clue.scene, []).append(FiledClue(visit, found))
    groups = [(visit.view.get(SceneView, id), clues) for id, clues in reversed(by_scene.items())]
    return visit.render("gumshoe/case_file.html", groups=groups)
