"""One character's phone. Staff may open anyone's, and then see just what its owner sees."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from hashlib import blake2b
from typing import Any, Concatenate

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from paravent.engine.model.base import Data
from paravent.engine.model.entities import Entity, reader_key
from paravent.engine.model.fields import describe
from paravent.engine.model.seats import Seat
from paravent.engine.offers.offer import plain_offer
from paravent.engine.play.actions import Action
from paravent.engine.secrets.viewpoint import Viewpoint
from paravent.systems.extranet.calendar import calendar
from paravent.systems.extranet.house import House
from paravent.systems.extranet.network.mail import Delivery
from paravent.systems.extranet.sheets import Character, Contact, own_characters
from paravent.text.matching import alphabetical
from paravent.web.auth.visit import View, Visit, seated
from paravent.web.forms.declared import DeclaredForm, prefilled

PAGE = 30


@dataclass
class Phone:
    visit: Visit
    id: str

    @cached_property
    def view(self) -> Viewpoint:
        whole = self.visit.view
        return Viewpoint(whole.system, whole.ledger, Seat(characters=frozenset([self.id])), whole.game.occasion.wall)

    @cached_property
    def me(self) -> Data:
        return self.view.old_get(self.id) or {}

    @property
    def sheet(self) -> Character:
        return self.view.game.get(Character, self.id)

    @property
    def house(self) -> House:
        house: House = self.view.game.house
        return house

    @cached_property
    def calendar(self) -> Data:
        return calendar(self.view.game).view(self.view.seat, self.view.game) or {}

    @property
    def unread(self) -> int:
        return self.view.ledger.count(Delivery.kind, f"unread:{self.id}")

    @cached_property
    def contacts(self) -> list[Data]:
        if self.sheet.npc:
            return [character for character in self.visit.characters if character["id"] != self.id]
        known = (character for character in self.view.old_find(Character) if character["id"] != self.id)
        return sorted(known, key=lambda character: alphabetical(character["name"]))

    @property
    def is_refresh(self) -> bool:
        return self.visit.request.headers.get("HX-Trigger") == "refresh"

    @property
    def contact_count(self) -> int:
        """A live update counts them without reading them."""
        if not self.is_refresh:
            return len(self.contacts)
        count = self.view.ledger.count
        return count(Character.kind, "") - 1 if self.sheet.npc else count(Contact.kind, reader_key(self.id))

    def _names(self) -> list[tuple[str, str]]:
        return [(contact["id"], contact["name"]) for contact in self.contacts]

    def page_of(self, kind: type[Entity]) -> dict[str, Any]:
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


def paged(visit: Visit, view: Viewpoint, kind: type[Entity], key: str) -> dict[str, Any]:
    rows = view.old_latest(kind, key, PAGE + 1, visit.request.GET.get("before", ""))
    return {"rows": rows[:PAGE], "older": rows[PAGE - 1]["id"] if rows[PAGE:] else ""}


def on_phone(skill: str = "") -> Callable[[Callable[Concatenate[Phone, ...], HttpResponse]], View]:
    """To a character without the skill, the page does not exist."""

    def decorate(page: Callable[Concatenate[Phone, ...], HttpResponse]) -> View:
        @wraps(page)
        def with_phone(visit: Visit, /, who: str, **arguments: str) -> HttpResponse:
            owner = visit.view.game.lookup(Character, who) if visit.view.seat.plays(who) else None
            if owner is None or (skill and not owner.has(skill)):
                raise Http404
            return page(Phone(visit, who), **arguments)

        return seated(with_phone)

    return decorate


def own_phone(visit: Visit, page: str = "phone", skill: str = "", **query: str) -> HttpResponse:
    owners = sorted(own_characters(visit.view.game), key=lambda each: (not each.has(skill), alphabetical(each.name)))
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
