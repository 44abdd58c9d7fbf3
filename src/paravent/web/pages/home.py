"""The list of one's campaigns, a new campaign, and a reader's own preferences."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from paravent.store.ledger.writing import digest_of, once, once_for
from paravent.store.models import Campaign
from paravent.store.seats import seating
from paravent.system import load_system, system_ids
from paravent.text.catalogue import LANGUAGES
from paravent.text.matching import fold
from paravent.web.auth.logins import leave_seat, seats_of
from paravent.web.auth.password_limits import login_link
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.rendering.responses import key_of, say, say_lazily, way_back, words

_PREFERENCES = {
    "language": LANGUAGES,
    "theme": ("light", "dark", "auto"),
    "contrast": ("usual", "high"),
    "arithmetic": ("folded", "open"),
}


def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", "text/plain")


def home(request: HttpRequest) -> HttpResponse:
    context = {"seats": seats_of(request), "unclaimed": seating.owner() is None}
    if not request.user.is_authenticated:
        return render(request, "accounts/welcome.html", context)
    return render(request, "accounts/home.html", context | {"login_link": login_link(request.user)})


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones()) if "/" in zone or zone == "UTC"]


def _games() -> list[tuple[str, Any]]:
    return [("", say("page.form.choose")), *((id, words(load_system(id).title)) for id in system_ids())]


class CampaignForm(forms.Form):
    name = forms.CharField(label=say_lazily("page.campaign.name"), max_length=60, show_hidden_initial=True)
    system = forms.ChoiceField(label=say_lazily("page.campaign.game"), choices=_games)
    time_zone = forms.ChoiceField(
        label=say_lazily("page.time-zone"), choices=_time_zones, initial="Europe/Paris", show_hidden_initial=True
    )


class _NameTaken(Exception):
    def __init__(self, namesake: Campaign) -> None:
        self.namesake = namesake


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form, account = CampaignForm(request.POST or None), request.user
    if not form.is_valid():
        return render(request, "accounts/campaign.html", {"form": form})
    assert isinstance(account, User)
    name, system, time_zone = (form.cleaned_data[field] for field in ("name", "system", "time_zone"))

    def work() -> str:
        # After a lost reply the form comes again under a new key, and there is no seat yet to settle the old one.
        for campaign in Campaign.objects.filter(seats__account=account, system_id=system):
            if fold(campaign.name) == fold(name):
                raise _NameTaken(campaign)
        return seating.create_campaign(name, load_system(system), time_zone, account).id

    try:
        return redirect("table", once(digest_of(account.pk, key_of(request), form.cleaned_data), work))
    except _NameTaken as taken:
        form.add_error("name", say("page.campaign.name-taken"))
        return render(request, "accounts/campaign.html", {"form": form, "namesake": taken.namesake})


@gm_only
def campaign_settings(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    form = CampaignForm(visit.request.POST or None, initial={"name": campaign.name, "time_zone": campaign.time_zone})
    del form.fields["system"]
    if not form.is_valid():
        return visit.render("accounts/campaign.html", form=form, may_remove=seating.may_remove_campaign(visit.seat))

    def work() -> str:
        campaign.name, campaign.time_zone = form.cleaned_data["name"], form.cleaned_data["time_zone"]
        campaign.save(update_fields=form.changed_data)
        return campaign.id

    once_for(visit.seat, key_of(visit.request), form.cleaned_data, work)
    return redirect(visit.url("table"))


@require_POST
@seated
def leave(visit: Visit) -> HttpResponse:
    leave_seat(visit.request, visit.campaign)
    return redirect("home")


@require_POST
def prefer(request: HttpRequest) -> HttpResponse:
    response = redirect(way_back(request, "/"))
    for name, choices in _PREFERENCES.items():
        if (choice := request.POST.get(name, "")) in choices:
            response.set_cookie(name, choice, max_age=365 * 86_400, samesite="Lax")
    return response
