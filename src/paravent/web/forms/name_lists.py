"""In a crowd, a page holds only some names. Its address says which: see `Asked`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from django.http import HttpRequest, QueryDict

from paravent.engine.model.views import SheetView
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.store.database.name_search import Clause
from paravent.store.models import Campaign, Seat
from paravent.store.seats import listing
from paravent.text.matching import alphabetical

T = TypeVar("T")
S = TypeVar("S", bound=SheetView)

PAGE = 24
TYPED, SKIP, WHOLE = "names", "names-from", "all-names"
_EVERY = 10**9


class Visit(Protocol):
    """What is needed of the real one, whose screens import the forms that import this."""

    request: HttpRequest

    @property
    def campaign(self) -> Campaign: ...

    @property
    def view(self) -> Viewpoint: ...

    def by_name(self, kind: type[S]) -> list[S]: ...


class Asked(NamedTuple):
    typed: str
    skip: int
    size: int

    @classmethod
    def by(cls, visit: Visit) -> "Asked":
        query = visit.request.GET
        typed, skip = query.get(TYPED, "").strip(), query.get(SKIP, "")
        if WHOLE in query:
            return cls(typed, 0, _EVERY)
        return cls(typed, int(skip) if skip.isascii() and skip.isdigit() and len(skip) < 9 else 0, PAGE)


@dataclass
class Pager:
    """For `forms/pager.html`."""

    query: QueryDict
    asked: Asked
    total: int

    @property
    def first(self) -> int:
        return min(self.asked.skip + 1, self.total)

    @property
    def last(self) -> int:
        return min(self.asked.skip + self.asked.size, self.total)

    @property
    def before(self) -> str:
        """From past the end, where removals may leave one, it leads to the last page."""
        return self._address(SKIP, max(min(self.asked.skip, self.total) - PAGE, 0)) if self.asked.skip else ""

    @property
    def after(self) -> str:
        return self._address(SKIP, self.last) if self.last < self.total else ""

    @property
    def whole(self) -> str:
        return self._address(WHOLE, 1)

    def _address(self, name: str, value: int) -> str:
        query = self.query.copy()
        query.pop("done", None)
        query[name] = str(value)
        return f"?{query.urlencode()}"


def pager(visit: Visit, total: int) -> Pager:
    return Pager(visit.request.GET, Asked.by(visit), total)


def page_of_characters(visit: Visit, kind: type[S], under: Sequence[str] = ()) -> tuple[list[S], Pager]:
    typed, skip, size = Asked.by(visit)
    rows = visit.view.by_name(kind, typed, under, skip=skip, size=size)
    return rows, pager(visit, len(rows) if len(rows) < size and not skip else visit.view.count_by_name(typed, under))


def page_of_seats(visit: Visit, among: Clause) -> tuple[list[Seat], Pager]:
    asked = Asked.by(visit)
    rows = listing.page(visit.campaign, among, *asked)
    is_whole = len(rows) < asked.size and not asked.skip
    return rows, pager(visit, len(rows) if is_whole else listing.count(visit.campaign, among))


@dataclass
class Choosable(Generic[T]):
    """What a form lists. If that `is_partial`, partial_lists.js fetches the page again for the names that are typed."""

    rows: list[T]
    is_partial: bool = False


def choosable(visit: Visit, kind: type[S], under: Sequence[str] = (), chosen: Iterable[str] = ()) -> Choosable[S]:
    """`under` narrows only a crowd, so the caller still leaves out those who do not suit."""
    if not visit.view.is_crowded:
        return Choosable(visit.by_name(kind))
    typed, _, size = Asked.by(visit)
    found = visit.view.by_name(kind, typed, under, size=size + 1)
    rows = {each.id: each for each in (*found[:size], *visit.view.get_each(kind, chosen))}
    return Choosable(sorted(rows.values(), key=lambda each: alphabetical(each.name)), bool(typed or found[size:]))
