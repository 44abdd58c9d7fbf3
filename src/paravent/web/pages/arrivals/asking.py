"""What the table's link opens. Until they are approved, its visitors are told the campaign's name and nothing else."""

import secrets

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from paravent.store.models import NAME_LENGTH, Arrival, Campaign
from paravent.store.seats import arrivals
from paravent.web.auth.logins import seat_in, seats_of, take_seat
from paravent.web.rendering.responses import go_to, is_partial, say, say_lazily, words

# Set as the link is opened, so that two taps are one browser's. A session would have every link preview write a row.
_COOKIE = "arrival"


class NameForm(forms.Form):
    name = forms.CharField(
        label=say_lazily("page.arrivals.your-name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}),
    )

    def clean_name(self) -> str:
        """Signs that cannot be seen would let two names look alike."""
        visible = "".join(sign for sign in self.cleaned_data["name"] if sign.isprintable() or sign.isspace())
        return str(self.fields["name"].clean(" ".join(visible.split())))


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    cookie = request.COOKIES.get(_COOKIE) or secrets.token_urlsafe(24)
    arrival = arrivals.arrival_of(code, cookie)
    is_expected = arrival and (arrival.state == "waiting" or arrivals.seat_given(arrival))
    campaign = arrival.campaign if arrival and is_expected else arrivals.campaign_with_link(code)
    if campaign is None:
        context = {"cause": say("page.arrivals.link-closed"), "seats": seats_of(request)}
        return render(request, "arrivals/closed.html", context, status=404)
    if seat := seat_in(request, campaign.id):
        if not seat.is_gm:
            return redirect("table", campaign.id)
        return render(request, "arrivals/own_link.html", {"seat": seat})
    if is_expected:
        about = {"name": campaign.name, "arrival": arrival, "code": code}
        response = redirect(request.path) if request.method == "POST" else render(request, "arrivals/wait.html", about)
    else:
        response = _ask(request, campaign, code, arrival)
    lasting = 2 * arrivals.KEPT_SECONDS
    response.set_cookie(_COOKIE, cookie, lasting, path=request.path, httponly=True, samesite="Lax")
    return response


def _ask(request: HttpRequest, campaign: Campaign, code: str, refused: Arrival | None) -> HttpResponse:
    form, status = NameForm(request.POST or None), 200
    if form.is_valid() and not request.COOKIES.get(_COOKIE):
        form.add_error(None, say("page.arrivals.send-again"))
    if form.is_valid():
        try:
            arrivals.ask(campaign, code, request.COOKIES[_COOKIE], form.cleaned_data["name"])
            return redirect(request.path)
        except arrivals.TooManyArrivals as refusal:
            form.add_error(None, words(refusal.message))
            status = 429
    return render(
        request, "arrivals/ask.html", {"name": campaign.name, "form": form, "refused": refused}, status=status
    )


@require_POST
def enter(request: HttpRequest, code: str) -> HttpResponse:
    """The waiting page asks this every few seconds, since a stream is only for those who have a seat."""
    link = reverse("invitation", args=[code])
    arrival = arrivals.arrival_of(code, request.COOKIES.get(_COOKIE, ""))
    if arrival and arrival.state == "waiting" and is_partial(request):
        return HttpResponse(status=204)
    if not (arrival and (seat := arrivals.seat_given(arrival))):
        return go_to(request, link)
    take_seat(request, seat)
    response = go_to(request, reverse("table", args=[seat.campaign_id]))
    # If this reply is lost, the browser asks again. If not, whoever uses it after this player has left is a stranger.
    response.delete_cookie(_COOKIE, path=link, samesite="Lax")
    return response
