"""Clues as the game master follows them, and their form."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import HttpResponse

from paravent.engine.model.base import Data
from paravent.engine.model.fields import describe
from paravent.engine.offers.offer import Offer
from paravent.engine.play.timers import duration
from paravent.story.scenes.clue import ClueView, FindingView, clue_key
from paravent.story.scenes.scene import PreparedSceneView, scene_key
from paravent.systems.gumshoe.clues.passing_on import GiveClue
from paravent.systems.gumshoe.clues.preparing import EditClue, PrepareClue
from paravent.systems.gumshoe.clues.views import PreparedClueView
from paravent.text.message import Value
from paravent.web.auth.visit import Visit, gm_only
from paravent.web.forms import long_lists
from paravent.web.forms.declared import DeclaredForm
from paravent.web.forms.submission import posted
from paravent.web.rendering.responses import or_404, say, words
from paravent.web.story.scenes.cards import in_order
from paravent.web.story.scenes.editing import editing_page
from paravent.web.table.buttons import Button, tap

_WRITTEN = describe(PrepareClue).keys() - {"scene"}


@dataclass(frozen=True)
class ClueRow:
    visit: Visit
    clue: PreparedClueView

    @property
    def is_missing(self) -> bool:
        """A core clue that is still to be found, or that was lost with its finder."""
        return not (self.clue.cost or self.clue.binned) and (self.clue.lost or not self.clue.found)

    @property
    def abilities(self) -> str:
        return ", ".join(words(self.visit.view.row_title("abilities", key)) for key in self.clue.abilities)

    @property
    def able(self) -> str:
        return self._names(self.clue.able)

    @property
    def awaited_by(self) -> str:
        return self._names(self.clue.awaited_by)

    @property
    def delay(self) -> Value:
        return self.clue.delay and duration(self.clue.delay)

    @property
    def lever(self) -> ClueView | None:
        return self.visit.view.get(ClueView, self.clue.after)

    @property
    def findings(self) -> list[FindingView]:
        return self.visit.view.find(FindingView, clue_key(self.clue.id))

    @property
    def known_to_all(self) -> bool:
        return any(each.everyone for each in self.findings)

    @property
    def hand_overs(self) -> list[Button]:
        """One tap gives a restricted clue to one agent who could have found it, and any other to the team."""
        visit, offer = self.visit, self.visit.offer(GiveClue, clue=self.clue.id)
        able = [each for each in visit.characters if each.id in self.clue.able]
        if not (self.clue.restricted and able) or self.clue.found:
            return [tap(visit, offer.also(everyone=True), say("gumshoe.screen.clues.give-to-all"))]
        labels = {each.id: say("gumshoe.screen.clues.give-to", name=each.name) for each in able}
        return [tap_naming(visit, offer, id, label) for id, label in labels.items()]

    def _names(self, ids: list[str]) -> str:
        return ", ".join(each.name for each in self.visit.characters if each.id in ids)


def tap_naming(visit: Visit, offer: Offer, character: str, label: Value) -> Button:
    button = tap(visit, offer.also(to=[character]), label)
    return replace(button, id=f"{button.id}-{character}")


def clue_rows(visit: Visit, scene: str) -> dict[str, list[ClueRow]]:
    rows = [ClueRow(visit, clue) for clue in visit.view.find(PreparedClueView, scene_key(scene))]
    return {
        "missing": [row for row in rows if row.is_missing],
        "others": [row for row in rows if not (row.is_missing or row.clue.binned)],
        "binned": [row for row in rows if row.clue.binned],
    }


def missing_by_scene(visit: Visit) -> list[tuple[PreparedSceneView, list[ClueRow]]]:
    missing: dict[str, list[ClueRow]] = {}
    for clue in visit.view.find(PreparedClueView):
        if (row := ClueRow(visit, clue)).is_missing:
            missing.setdefault(clue.scene, []).append(row)
    return [(scene, missing[scene.id]) for scene in in_order(visit) if scene.id in missing and not scene.binned]


@gm_only
def new(visit: Visit, scene: str) -> HttpResponse:
    view = or_404(visit.view.get(PreparedSceneView, scene))

    def save(values: Data) -> PrepareClue:
        return PrepareClue.read(values | {"scene": scene})

    title = f"{words(PrepareClue.title())} — {view.name}"
    return editing_page(visit, _form(visit), save, visit.url("scene", scene), title=title)


@gm_only
def edit(visit: Visit, id: str) -> HttpResponse:
    clue = or_404(visit.view.get(PreparedClueView, id))
    form = _form(visit, clue)

    def save(values: Data) -> EditClue:
        emptied = {name: 0 for name, value in values.items() if value is None}
        return EditClue.read(values | emptied | {"clue": id, "seen": form.seen()})

    intro = clue.found and say("gumshoe.screen.clues.found-already")
    return editing_page(visit, form, save, visit.url("scene", clue.scene), title=EditClue.title(), intro=intro)


def _form(visit: Visit, clue: PreparedClueView | None = None) -> DeclaredForm:
    stored = clue.shown if clue else None
    form = DeclaredForm(visit, visit.offer(PrepareClue), posted(visit), only=_WRITTEN, stored=stored, redrawn=True)
    form.unfolded = bool(clue and (clue.after or clue.delay))
    picks: Any = form.fields["abilities"].widget
    form.fields["abilities"].widget = long_lists.CheckboxSelectMultiple(choices=picks.options)
    costs = [(points, say("gumshoe.screen.clues.costs", count=points)) for points in (1, 2)]
    form.fields["cost"].widget = forms.Select(choices=[(0, say("gumshoe.screen.clues.core-and-free")), *costs])
    return form
