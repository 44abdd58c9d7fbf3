"""One character's phone. Staff may open anyone's, and then see just what its owner sees."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from hashlib import blake2b
from typing import Any, Concatenate

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from paravent.engine.model import views
from paravent.engine.model.entities import reader_key
from paravent.engine.model.fields import describe
from paravent.engine.offers.offer import Offer, offer, plain_offer
from paravent.engine.play.actions import Action
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.calendar import Calendar
from paravent.systems.extranet.house import House
from paravent.systems.extranet.network.mail import Delivery
from paravent.systems.extranet.sheets import Character, Contact, own_characters
from paravent.systems.extranet.views import AccountView, CalendarView, NameView, calendar_of
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import View, Visit, seated
from paravent.web.forms.declared import DeclaredForm, prefilled

PAGE = 30


@dataclass
class Phone:
    visit: Visit
    view: Viewpoint  # that of a seat with this character alone
    me: AccountView

    @property
    def id(self) -> str:
        return self.me.id

    @cached_property
    def is_staffs_npc(self) -> bool:
        """Staff play the NPCs, who know everyone."""
        sheet = self.visit.view.get(AccountView, self.id) if self.visit.seat.is_gm else None
        return bool(sheet and sheet.npc)

    @property
    def sheet(self) -> Character:  # TEMPORARY
        return self.view.game.get(Character, self.id)

    @property
    def house(self) -> House:  # TEMPORARY
        house: House = self.view.game.house
        return house

    @cached_property
    def calendar(self) -> CalendarView | Calendar:
        return calendar_of(self.view)

    @property
    def unread(self) -> int:
        return self.view.count(Delivery, f"unread:{self.id}")

    @property
    def _widest(self) -> Viewpoint:
        return self.visit.view if self.is_staffs_npc else self.view

    @cached_property
    def contacts(self) -> list[NameView]:
        others = (each for each in self._widest.find(NameView) if each.id != self.id)
        return sorted(others, key=lambda each: alphabetical(each.name))

    @property
    def is_refresh(self) -> bool:
        return self.visit.request.headers.get("HX-Trigger") == "refresh"

    @property
    def contact_count(self) -> int:
        """A live update counts them without reading them."""
        if self.is_staffs_npc:
            return self.visit.view.count(Character, "") - 1
        return self.view.count(Contact, reader_key(self.id)) if self.is_refresh else len(self.me.contact_ids)

    def offer(self, kind: type[Action], /, **given: Any) -> Offer:
        """With this character as the actor."""
        return offer(self._widest, kind, actor=self.id, **given)

    def _names(self) -> list[tuple[str, str]]:
        return [(contact["id"], contact["name"]) for contact in self.contacts]

    def page_of(self, kind: Any) -> dict[str, Any]:
        return paged(self.visit, self.view, kind, reader_key(self.id))

    def url(self, name: str, /, *args: str, **query: Any) -> str:
        return self.visit.url(name, self.id, *args, **query)

    def form(self, kind: type[Action], *, without: Iterable[str] = (), **fixed: str) -> dict[str, Any]:
        """A form sent from the page itself, so that a lost connection loses nothing of it."""
        fixed, query = {"actor": self.id} | fixed, self.visit.request.GET
        specs = [spec for name, spec in describe(kind).items() if name not in fixed and name not in without]
        form = DeclaredForm(
            self.visit, plain_offer(self.visit.view, kind, specs), initial=prefilled(specs, query), people=self._names
        )
        form.auto_id = f"{kind.do}-%s"
        for spec in (spec for spec in specs if spec.target == "character" and not spec.many):
            form.fields[spec.name].widget.choices = [("", "—"), *self._names()]
        return {"do": kind.do, "title": kind.title(), "form": form, "fixed": fixed}

    def later(self, kind: type[Action], **fixed: str) -> Callable[[], dict[str, Any]]:
        """A form that is built only if it is drawn, which a live update never does."""
        return lambda: self.form(kind, without=(), **fixed)

    def render(self, page: str, /, *, offered: tuple[object, ...] = (), **context: Any) -> HttpResponse:
        """The page fetches its forms again when what they are made of, `offered`, is no longer the same."""
        edition = blake2b(repr(offered).encode(), digest_size=8).hexdigest() if offered else ""
        context |= {"phone": self, "me": self.me, "refresh": self.is_refresh, "edition": edition}
        return self.visit.render(f"extranet/phone/{page}.html", **context)


def paged(visit: Visit, view: Viewpoint, kind: Any, key: str) -> dict[str, Any]:
    latest: Any = view.latest if issubclass(kind, views.View) else view.old_latest  # TEMPORARY
    rows = latest(kind, key, PAGE + 1, visit.request.GET.get("before", ""))
    return {"rows": rows[:PAGE], "older": rows[PAGE - 1]["id"] if rows[PAGE:] else ""}


def on_phone(skill: str = "") -> Callable[[Callable[Concatenate[Phone, ...], HttpResponse]], View]:
    """To a character without the skill, the page does not exist."""

    def decorate(page: Callable[Concatenate[Phone, ...], HttpResponse]) -> View:
        @wraps(page)
        def with_phone(visit: Visit, /, who: str, **arguments: str) -> HttpResponse:
            view = visit.view.narrowed_to(who)
            me = view.get(AccountView, who)
            if me is None or (skill and skill not in me.trades):
                raise Http404
            return page(Phone(visit, view, me), **arguments)

        return seated(with_phone)

    return decorate


def own_accounts(visit: Visit) -> list[AccountView]:
    return [each for id in sorted(visit.view.seat.characters) if (each := visit.view.get(AccountView, id))]


def own_phone(visit: Visit, page: str = "phone", skill: str = "", **query: str) -> HttpResponse:
    owners = sorted(own_accounts(visit), key=lambda each: (skill not in each.trades, alphabetical(each.name)))
    if not owners:
        return visit.render("extranet/phone/nobody.html")
    return redirect(visit.url(page, owners[0].id, **query))


def known_rows(visit: Visit, table: str) -> list[str]:
    """Players know the ores and what a crew can do; of the rest, what they hold or could order."""
    house: House = visit.view.game.house
    owners = own_characters(visit.view.game)
    if table in ("ores", "ship_actions"):
        return list(house.rows(table))
    if table in ("recipes", "augmentations"):
        rows = getattr(house, table).items()
        return [key for key, row in rows if not row.skill or any(owner.has(row.skill) for owner in owners)]
    return [key for key in house.rows(table) if any(key in getattr(owner, table, ()) for owner in owners)]
