"""A hacker's pages: the targets, and an attempt with its risk against its gain."""

from typing import Any, NamedTuple

from django.http import Http404, HttpResponse

from paravent.systems.extranet.hacking.attempts import Hack
from paravent.systems.extranet.hacking.risks import Rates
from paravent.systems.extranet.hacking.tools import Analyse, InstallProgram, UseVulnerability
from paravent.systems.extranet.network.hack_points import POINTS
from paravent.systems.extranet.views import IntrusionView, NameView, TallyView, VulnerabilityView
from paravent.text.message import Message, Refusal
from paravent.web.forms.declared import typed_in
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.rendering.plots import bar_plot


class Mark(NamedTuple):
    id: str
    name: str
    points: tuple[str, ...] = ()
    tried: bool = False  # in this event


def _marks(phone: Phone) -> list[Mark]:
    tallies = {tally.target: tally for tally in phone.view.find(TallyView)}

    def mark(contact: NameView) -> Mark:
        if tally := tallies.get(contact.id):
            return Mark(contact.id, contact.name, tally.points, tried=tally.attempted_in == phone.calendar.event)
        return Mark(contact.id, contact.name)

    return sorted(map(mark, phone.contacts), key=lambda each: -len(each.points))


@on_phone("hacking")
def targets(phone: Phone) -> HttpResponse:
    intrusions, held = phone.view.find(IntrusionView), phone.view.find(VulnerabilityView)
    return phone.render("targets", marks=_marks(phone), intrusions=intrusions, vulnerabilities=held)


@on_phone()
def target(phone: Phone, target: str) -> HttpResponse:
    hacking, mark = phone.me.hacking, next((each for each in _marks(phone) if each.id == target), None)
    if not (hacking and mark):
        raise Http404
    if "terms" in phone.visit.request.GET:
        return phone.render("terms", **_terms(phone, hacking.rates))
    hack = phone.offer(Hack, target=target)
    return phone.render(
        "target",
        mark=mark,
        points=[(Message(f"extranet.point.{each}"), hacking.least.get(each), each in mark.points) for each in POINTS],
        intrusion=next((each for each in phone.view.find(IntrusionView) if each.target == target), None),
        vulnerable=any(each.target == target for each in phone.view.find(VulnerabilityView)),
        analysis=phone.offer(Analyse, target=target),
        spies=phone.offer(InstallProgram, target=target).field("program").offered,
        exploit=phone.offer(UseVulnerability, target=target),
        prizes=hack.field("prize").offered,
        helpers=hack.field("programs").offered,
        offered=(list(phone.me.programs), hacking.points_needed),
    )


def _terms(phone: Phone, rates: Rates) -> dict[str, Any]:
    """They rest on the hacker's own choices alone, and so betray nothing of the target."""
    try:
        hack = Hack.read(typed_in(phone.visit, phone.visit.offer(Hack), phone.visit.request.GET))
    except Refusal:
        return {}
    agreed = rates.terms(hack.prize, hack.extra, hack.programs)
    expected = rates.expected_takes(hack.prize, hack.programs)
    best = max(expected, key=expected.__getitem__, default=0)
    return {
        "prize": hack.prize,
        "take": agreed.take,
        "share": agreed.take / 100,
        "risk": min(agreed.risk, 100) / 100,
        "extra": hack.extra,
        "expected": expected.get(hack.extra, 0),
        "best": best,
        "at_best": expected.get(best, 0),
        "plot": bar_plot(expected, hack.extra),
    }
