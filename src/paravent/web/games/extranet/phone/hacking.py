"""A hacker's pages: the targets, and an attempt with its risk against its gain."""

from typing import Any

from django.http import HttpResponse

from paravent.systems.extranet.hacking.attempts import Hack
from paravent.systems.extranet.hacking.mail_theft import Intrusion
from paravent.systems.extranet.hacking.risks import Rates
from paravent.systems.extranet.hacking.tools import Analyse, InstallProgram, UseVulnerability, Vulnerability
from paravent.systems.extranet.network.hack_points import POINTS
from paravent.systems.extranet.views import TallyView
from paravent.text.message import Message, Refusal
from paravent.web.forms.declared import typed_in
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.rendering.plots import bar_plot
from paravent.web.rendering.responses import or_404


def _tallies(phone: Phone) -> dict[str, TallyView]:
    return {tally.target: tally for tally in phone.view.find(TallyView)}


@on_phone("hacking")
def targets(phone: Phone) -> HttpResponse:
    tallies = _tallies(phone)
    begun = phone.contacts_among(tallies) if phone.pager and not phone.pager.asked.typed else []  # on any page
    contacts = {each.id: each for each in (*begun, *phone.contacts)}
    rows = [(contact, tallies.get(id)) for id, contact in contacts.items()]
    rows.sort(key=lambda row: -len(row[1].points) if row[1] else 0)
    intrusions, held = phone.view.all_shown(Intrusion), phone.view.all_shown(Vulnerability)
    return phone.render("targets", rows=rows, intrusions=intrusions, vulnerabilities=held)


@on_phone()
def target(phone: Phone, target: str) -> HttpResponse:
    hacking, contact = or_404(phone.me.hacking), or_404(next(iter(phone.contacts_among([target])), None))
    if "terms" in phone.visit.request.GET:
        return phone.render("terms", **_terms(phone, hacking.rates))
    hack, tally = phone.offer(Hack, target=target), _tallies(phone).get(target)
    held = tally.points if tally else ()
    return phone.render(
        "target",
        contact=contact,
        tally=tally,
        points=[(Message(f"extranet.point.{each}"), hacking.least.get(each), each in held) for each in POINTS],
        intrusion=next(iter(phone.view.all_shown(Intrusion, f"of:{target}")), None),
        vulnerable=phone.view.all_shown(Vulnerability, f"of:{target}"),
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
        "hack": hack,
        "take": agreed.take,
        "share": agreed.take / 100,
        "risk": min(agreed.risk, 100) / 100,
        "expected": expected.get(hack.extra, 0),
        "best": best,
        "at_best": expected.get(best, 0),
        "plot": bar_plot(expected, hack.extra),
    }
