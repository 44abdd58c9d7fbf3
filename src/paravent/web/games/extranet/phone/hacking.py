"""A hacker's pages: the targets, and an attempt with its risk against its gain."""

from django.http import Http404, HttpResponse

from paravent.engine.model.base import Data
from paravent.systems.extranet.hacking.attempts import Hack, terms
from paravent.systems.extranet.hacking.mail_theft import Intrusion
from paravent.systems.extranet.hacking.tools import Vulnerability
from paravent.systems.extranet.network.hack_points import POINTS, Tally
from paravent.text.message import Message, Refusal
from paravent.web.forms.declared import typed_in
from paravent.web.games.extranet.phone.expected_gains import expected_takes
from paravent.web.games.extranet.phone_access import Phone, on_phone
from paravent.web.rendering.plots import bar_plot


def _marks(phone: Phone) -> list[Data]:
    tallies = {tally["target"]: tally for tally in phone.view.old_find(Tally)}
    event = phone.calendar.event

    def mark(contact: Data) -> Data:
        tally = tallies.get(contact["id"], {})
        return dict(contact) | {"points": tally.get("points", ()), "tried": tally.get("attempted_in") == event}

    return sorted(map(mark, phone.contacts), key=lambda each: -len(each["points"]))


@on_phone("hacking")
def targets(phone: Phone) -> HttpResponse:
    return phone.render(
        "targets",
        marks=_marks(phone),
        needed=phone.house.points_needed,
        intrusions=phone.view.old_find(Intrusion),
        vulnerabilities=phone.view.old_find(Vulnerability),
    )


@on_phone("hacking")
def target(phone: Phone, target: str) -> HttpResponse:
    mark = next((each for each in _marks(phone) if each["id"] == target), None)
    intrusion = next((each for each in phone.view.old_find(Intrusion) if each["target"] == target), None)
    if mark is None:
        raise Http404
    if "terms" in phone.visit.request.GET:
        return phone.render("terms", **_terms(phone))
    house, sheet = phone.house, phone.sheet
    least = {"received": house.point_credits, "sent": house.point_credits, "exchanged": house.point_mails + 1}
    held = [(key, house.programs[key], house.title("programs", key)) for key in phone.me["programs"]]
    return phone.render(
        "target",
        mark=mark,
        needed=house.points_needed,
        points=[(Message(f"extranet.point.{point}"), least.get(point), point in mark["points"]) for point in POINTS],
        intrusion=intrusion,
        cryptographer=sheet.has("cryptography"),
        analyses=sheet.has("cryptography") and sheet.has("computing"),
        spies=[(key, title) for key, program, title in held if program.spies],
        helpers=[(key, title) for key, program, title in held if program.helps],
        offered=(list(phone.me["programs"]), house.points_needed),
        vulnerable=any(each["target"] == target for each in phone.view.old_find(Vulnerability)),
    )


def _terms(phone: Phone) -> Data:
    """They rest on the hacker's own choices alone, and so betray nothing of the target."""
    try:
        hack = Hack.read(typed_in(phone.visit, phone.visit.offer(Hack), phone.visit.request.GET))
    except Refusal:
        return {}
    programs = {key for key in hack.programs if key in phone.me["programs"]}
    opaque = phone.sheet.has("opaque_hacking")
    agreed = terms(phone.house, opaque, hack.prize, hack.extra, programs)
    expected = expected_takes(phone.house, opaque, hack.prize, programs)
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
