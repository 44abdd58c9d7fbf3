"""A character's sheet, a blank one, and the party, laid out for A4."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from paravent.engine.model.fields import Mark, describe
from paravent.engine.model.views import CharacterView
from paravent.story.creation.draft import OwnCharacterView
from paravent.web.auth.seat_context import SeatContext
from paravent.web.auth.visit import Visit, gm_only, seated
from paravent.web.pages.printing.declared import declared_paper
from paravent.web.rendering.paper import Paper, Subject, Text
from paravent.web.rendering.responses import or_404, say

_ON_A_PAGE = 8


class Card(NamedTuple):
    character: CharacterView
    paper: Paper


def laid_out(visit: SeatContext, subject: Subject) -> Paper:
    own = visit.screens.paper
    return own(subject) if own else declared_paper(subject, visit.screens.sheet_groups)


def _versions(visit: Visit) -> dict[str, str]:
    """The first, which is the default, can be handed over and left on a table."""
    versions = {"": say("page.print.for-player")}
    if visit.screens.paper_has_secrets:
        versions = {"": say("page.print.discreet"), "secrets": say("page.print.with-secrets")}
    return versions | ({"gm": say("page.print.for-gm")} if visit.seat.is_gm else {})


def _for_the_gm(whole: Subject, players: Subject) -> list[list[Text]]:
    """What the player is not shown, where it is filled in."""
    specs = [spec for name, spec in describe(whole.kind).items() if name in whole.shown and name not in players.shown]
    filled = [spec for spec in specs if whole.shown[spec.name] != spec.default]
    figures = whole.figures(*(spec.name for spec in filled if Mark.LONG not in spec.marks))
    lines = [say("page.print.entry", label=each.label, value=each.value or say("value.no")) for each in figures]
    prose = [[whole.text(spec.name)] for spec in filled if Mark.LONG in spec.marks]
    return [[Text(say("page.print.gm-only"), " · ".join(lines), 0)], *prose] if lines else prose


@seated
def sheet(visit: Visit, id: str) -> HttpResponse:
    character = or_404(visit.view.get(CharacterView, id))
    if not visit.view.seat.plays(id):
        raise PermissionDenied
    versions, asked = _versions(visit), visit.request.GET.get("version", "")
    version = asked if asked in versions else ""
    subject = Subject(visit.view.narrowed_to(id), id, with_secrets=bool(version))
    paper = laid_out(visit, subject)
    if version == "gm":
        paper = paper._replace(bands=[*paper.bands, *_for_the_gm(Subject(visit.view, id), subject)])
    return visit.render("printing/sheet.html", character=character, paper=paper, versions=versions, version=version)


@seated
def blank(visit: Visit) -> HttpResponse:
    return visit.render("printing/sheet.html", paper=laid_out(visit, Subject(visit.view)))


@gm_only
def party(visit: Visit) -> HttpResponse:
    living = {each.id for each in visit.view.find(OwnCharacterView) if not each.dead}
    players = [each for each in visit.characters if not each.npc and each.id in living]
    cards = [Card(each, laid_out(visit, Subject(visit.view.narrowed_to(each.id), each.id))) for each in players]
    pages = [cards[start : start + _ON_A_PAGE] for start in range(0, len(cards), _ON_A_PAGE)]
    return visit.render("printing/party.html", pages=pages)
