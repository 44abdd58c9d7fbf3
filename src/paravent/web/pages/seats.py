"""The game master's list of people, with their codes; and each seat's own code and token."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from paravent.engine.builtin.sheet_edits import EditSheet
from paravent.engine.maps.token import Token
from paravent.engine.model.views import CharacterView, SheetView, View
from paravent.store.ledger.writing import act, once_for
from paravent.store.models import Seat, new_id
from paravent.store.seats import listing, seating
from paravent.text.matching import alphabetical
from paravent.text.message import Name, Refusal
from paravent.web.auth import tokens
from paravent.web.auth.logins import way_in
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.forms import long_lists
from paravent.web.forms.name_lists import PAGE, TYPED, Asked, Pager, choosable, page_of_seats
from paravent.web.pages.arrivals.answering import link_of
from paravent.web.rendering.responses import key_of, say, say_lazily, way_back, words


@gm_only
def seats(visit: Visit) -> HttpResponse:
    people, pager = _people(visit)
    played = {each.id: each for each in visit.view.get_each(CharacterView, (id for s in people for id in s.characters))}
    cards = [_card(visit, seat, played) for seat in people]
    return visit.render("seats/list.html", cards=cards, pager=pager, table_link=link_of(visit.campaign))


def _people(visit: Visit) -> tuple[list[Seat], Pager | None]:
    if not visit.view.is_crowded:
        staff_first = visit.system.live_action  # or an invitation would lie under dozens of cards
        everyone = visit.campaign.seats.all()
        return sorted(everyone, key=lambda seat: (seat.is_gm != staff_first, alphabetical(seat.name))), None
    if not (typed := Asked.by(visit).typed):
        return page_of_seats(visit, listing.EVERY)
    characters = [each.id for each in visit.view.by_name(SheetView, typed, size=PAGE)]
    return page_of_seats(visit, listing.named_or_playing(typed, characters))


def _card(visit: Visit, seat: Seat, played: dict[str, CharacterView]) -> dict[str, Any]:
    characters = sorted((played[id] for id in seat.characters if id in played), key=lambda c: alphabetical(c.name))
    card = {"seat": seat, "characters": characters, "may_change": seating.may_change(visit.seat, seat)}
    return way_in(seat) | card if seat.code else card


class SeatForm(forms.Form):
    name = forms.CharField(label=say_lazily("page.seats.name"), max_length=60)
    characters = forms.MultipleChoiceField(
        label=say_lazily("page.seats.plays"), widget=forms.CheckboxSelectMultiple, required=False
    )
    may_type_dice = forms.BooleanField(label=say_lazily("page.seats.may-type-dice"), required=False)

    def __init__(self, data: Any, seat: Seat) -> None:
        initial = {name: getattr(seat, name) for name in self.base_fields}
        super().__init__(data.copy() or None, initial=initial)
        for field in self.fields.values():
            field.show_hidden_initial = True
        if self.is_bound:
            # An empty list is not sent, and Django would then take the ticks for what was first shown.
            self.data.setlistdefault("initial-characters")  # type: ignore[attr-defined]

    def apply_to(self, seat: Seat) -> None:
        """Only what its sender changed, since another game master may have saved the seat meanwhile."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        if "name" in changed and seat.name not in (changed["name"], self.data.get("initial-name", seat.name)):
            self.data["initial-name"] = seat.name  # type: ignore[index]
            raise Refusal("input.now-holds", value=Name(seat.name))
        if "characters" in changed:
            ticked, seen = changed["characters"], self.data.getlist("initial-characters")  # type: ignore[attr-defined]
            kept = [id for id in seat.characters if id in ticked or id not in seen]
            changed["characters"] = kept + [id for id in ticked if id not in (*seen, *kept)]
        for name, value in changed.items():
            setattr(seat, name, value)


@gm_only
def edit(visit: Visit, id: str = "") -> HttpResponse:
    request = visit.request
    seat = _seat(visit, id) if id else Seat(campaign=visit.campaign, is_gm="gm" in request.GET)
    form = SeatForm(request.POST, seat)
    listed = choosable(visit, CharacterView, chosen=[*seat.characters, *request.POST.getlist("characters")])
    playable = sorted(listed.rows, key=lambda character: bool(character.npc))
    if visit.view.is_crowded:
        boxes = form.fields["characters"].widget = long_lists.CheckboxSelectMultiple()
        boxes.is_partial = listed.is_partial
    form.fields["characters"].choices = [(character.id, character.name) for character in playable]  # type: ignore[attr-defined]
    if seat.is_gm:
        del form.fields["characters"], form.fields["may_type_dice"]
    elif not visit.has_characters:
        del form.fields["characters"]

    def work() -> str:
        latest = _seat(visit, id) if id else seat
        form.apply_to(latest)
        return seating.save_seat(latest).id

    if form.is_valid():
        try:
            once_for(visit.seat, key_of(request), (id, form.cleaned_data), work)
        except Refusal as refusal:
            form.add_error("name", words(refusal.message))
        else:
            _give_sight(visit, form.cleaned_data.get("characters", []))
            found = {TYPED: form.cleaned_data["name"]} if visit.view.is_crowded else {}  # it may be on any page
            return redirect(visit.url("seats", **found))
    return visit.render("seats/form.html", form=form, seat=seat, is_new=not id)


class _SightView(View, of=Token):
    npc: bool
    own_sight: bool


def _give_sight(visit: Visit, characters: list[str]) -> None:
    """The rules know of no seat, so an NPC's sheet must say that a player sees by it."""
    for id in characters if visit.system.maps else ():
        if (sheet := visit.view.get(_SightView, id)) and sheet.npc and not sheet.own_sight:
            with suppress(Refusal):  # another tab has just done it
                act(visit.seat, EditSheet(target=id, values={"own_sight": True}), new_id())


@require_POST
@gm_only
def dismiss(visit: Visit, id: str) -> HttpResponse:
    """Ends a seat's logins: for good, or by giving it a new code."""
    for_good = "remove" in visit.request.POST

    def work() -> str:
        (seating.remove_seat if for_good else seating.reissue)(_seat(visit, id))
        return id

    once_for(visit.seat, key_of(visit.request), (id, for_good), work)
    return redirect(way_back(visit.request, visit.url("seats")))


@seated
def own_code(visit: Visit) -> HttpResponse:
    """A game master has an account instead. At a LARP, a phone may be in other hands as part of the game."""
    if visit.seat.is_gm or visit.system.live_action:
        raise Http404
    return visit.render("seats/own_code.html", 200, **way_in(visit.seat))


@seated
def token(visit: Visit) -> HttpResponse:
    """A game master cannot give themselves a new code, so they renew their token here."""
    if visit.request.method != "POST":
        return visit.render("seats/token.html", token=tokens.token_of(visit.seat))
    if not visit.seat.is_gm:
        raise PermissionDenied
    tokens.renew(visit.seat)
    return redirect(visit.url("token"))


def _seat(visit: Visit, id: str) -> Seat:
    seat = get_object_or_404(visit.campaign.seats, id=id)
    if not seating.may_change(visit.seat, seat):
        raise PermissionDenied(say("seat.owner-only", name=Name(seat.name)))
    return seat
