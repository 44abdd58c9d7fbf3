"""The search page: its filters, and a few results of each kind or a page of one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import get_language

from paravent.engine.model.seats import Id
from paravent.engine.model.views import CharacterView
from paravent.store.ledger.search import finding
from paravent.store.ledger.search.finding import Search
from paravent.story.evenings.evening import evenings_in
from paravent.text.searching import MOST_WORDS, Query
from paravent.web.auth.visit import Visit, seated
from paravent.web.forms.name_lists import choosable
from paravent.web.rendering.responses import or_404, say, words
from paravent.web.story.search import results
from paravent.web.story.search.results import JOURNAL, RECAPS, RULES, Result

_PAGE, _FEW = 20, 3
_FILTERS = ("character", "evening", "kind")


class Section(NamedTuple):
    group: str
    results: list[Result]
    more: str  # the address of those that follow, if any
    reversed: str = ""  # that of the same results, in the other order

    @property
    def title(self) -> str:
        return say(results.GROUP_TITLES[self.group])


@dataclass
class _Asked:
    visit: Visit
    search: Search
    chosen: dict[str, str]  # the form's values, but for the empty ones

    @property
    def evening(self) -> int | None:
        return _number(self.chosen["evening"]) if "evening" in self.chosen else None

    @cached_property
    def _entities(self) -> dict[Id, str]:
        return finding.proposed_entities(self.visit.campaign, self.search)

    def _proposed(self, kinds: list[str]) -> list[Id]:
        return [id for id, kind in self._entities.items() if kind in kinds]

    def sections(self, groups: dict[str, list[str]]) -> Iterator[Section]:
        for group, kinds in groups.items():
            if self.chosen.get("kind", group) == group:
                yield self._journal() if group == JOURNAL else self._section(group, self._results(group, kinds))

    def _results(self, group: str, kinds: list[str]) -> Iterable[Result]:
        """Only entries and recaps belong to an evening, and a rule is about no character."""
        if group == RECAPS:
            return results.of_recaps(self.visit, self.search, self._proposed(kinds), self.evening)
        if self.evening is not None:
            return ()
        if group == RULES:
            return () if self.search.name else results.of_rules(self.visit, self.search)
        return results.of_entities(self.visit, self.search, self._proposed(kinds))

    def _journal(self) -> Section:
        visit = self.visit
        posts = finding.posts(
            visit.campaign,
            visit.view.seat,
            self.search,
            size=_PAGE + 1,
            past=visit.request.GET.get("past", ""),
            oldest_first="oldest" in self.chosen,
            evening=self.evening,
        )
        more = self._address(kind=JOURNAL, past=posts[_PAGE - 1].id) if posts[_PAGE:] else ""
        other_order = self._address(kind=JOURNAL, oldest="" if "oldest" in self.chosen else 1) if posts[1:] else ""
        found = [results.of_post(visit, self.search, post) for post in posts[:_PAGE]]
        return Section(JOURNAL, found, more, other_order)

    def _section(self, group: str, found: Iterable[Result]) -> Section:
        is_alone = "kind" in self.chosen
        start, size = (_number(self.visit.request.GET.get("skip", "")), _PAGE) if is_alone else (0, _FEW)
        some = list(islice(found, start, start + size + 1))
        more = self._address(kind=group, skip=start + size if is_alone else 0) if some[size:] else ""
        return Section(group, some[:size], more)

    def _address(self, **changed: object) -> str:
        return self.visit.url("search", **(self.chosen | changed))


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


@seated
def search(visit: Visit) -> HttpResponse:
    given = {name: words(visit.request.GET.get(name, "")).strip() for name in ("search", "oldest", *_FILTERS)}
    chosen, groups = {name: value for name, value in given.items() if value}, results.groups_for(visit)
    name = or_404(visit.view.get(CharacterView, chosen["character"])).name if "character" in chosen else ""
    query = Query.typed(visit.request.GET.get("search", ""))
    is_filtered = any(name in chosen for name in _FILTERS)
    is_asked = query.words or (is_filtered and "search" not in chosen)
    sections = _Asked(visit, Search(query, get_language(), name), chosen).sections(groups) if is_asked else ()
    return visit.render(
        "story/search/page.html",
        chosen=chosen,
        is_filtered=is_filtered,
        groups={group: say(results.GROUP_TITLES[group]) for group in groups},
        characters=choosable(visit, CharacterView, chosen=[chosen.get("character", "")]) if JOURNAL in groups else None,
        evenings=[(str(each.number), each.name) for each in reversed(evenings_in(visit.view))],
        warning=say("page.search.cut-short", count=MOST_WORDS) if query.is_cut_short else "",
        sections=[section for section in sections if section.results],
    )
