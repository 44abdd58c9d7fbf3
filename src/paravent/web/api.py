"""The HTTP API: the same seats, views and actions as the pages. docs/api.md is the reference."""

from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError
from pydantic import ConfigDict, Field, StrictInt

from paravent.dice.formula import MAX_DICE
from paravent.engine.authority import command_named
from paravent.engine.models import Data
from paravent.odds.outcomes import Odds
from paravent.odds.preview import quick_preview
from paravent.store import journal, writing
from paravent.store.models import Seat
from paravent.text.message import Listing, Message, Refusal, message
from paravent.web.odds.lanes import QUICK, submit
from paravent.web.pages import words
from paravent.web.views.accounts import TooManyGuesses, seat_by_code
from paravent.web.visit import Visit, seat_in, seats_of, take_seat

api = NinjaAPI(title="Paravent", version="1", docs_url=None)

_PAGE = 50


class Strict(Schema):
    model_config = ConfigDict(extra="forbid")


class Code(Strict):
    code: Annotated[str, Field(max_length=40)]


class Fields(Strict):
    fields: Data = Field(default_factory=dict)


class Deed(Fields):
    dice: Annotated[list[StrictInt], Field(max_length=MAX_DICE)] | None = None


def _error(request: HttpRequest, cause: str, status: int, **details: str) -> HttpResponse:
    return api.create_response(request, {"error": cause, **details}, status=status)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return _error(request, words(refusal.message), 422, key=refusal.message.key, rule=refusal.rule, field=refusal.field)


@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: Any) -> HttpResponse:
    fault = error.errors[0]
    return _error(request, words(message("api.bad-request", cause=f"{fault['loc'][-1]}: {fault['msg']}")), 400)


@api.exception_handler(HttpError)
def _failed(request: HttpRequest, error: Any) -> HttpResponse:
    cause = words(message("api.bad-request", cause="JSON")) if error.status_code == 400 else str(error)
    return _error(request, cause, error.status_code)


@api.exception_handler(Http404)
def _missing(request: HttpRequest, error: Any) -> HttpResponse:
    return _error(request, words(message("engine.not-found")), 404)


def _visit(request: HttpRequest, campaign: str) -> Visit:
    if seat := seat_in(request, campaign):
        return Visit(request, seat)
    raise HttpError(401, words(message("api.not-seated")))


def _seat(seat: Seat) -> Data:
    campaign = seat.campaign
    about = {"id": campaign.id, "name": campaign.name, "system": campaign.system_id}
    return about | {"seat": {"name": seat.name, "is_gm": seat.is_gm, "characters": seat.characters}}


def _post(post: journal.Post) -> Data:
    lines = [{"text": words(line.message), "key": line.message.key, "rule": line.rule} for line in post.lines]
    return {"id": post.id, "at": post.at, "author": post.author, "undone": post.undone, "lines": lines}


@api.post("/join")
def join(request: HttpRequest, body: Code) -> Data:
    """Takes a player's seat, and sets the cookie that the other calls need."""
    # Another site's form cannot send this type.
    if request.content_type != "application/json":
        raise HttpError(415, "Content-Type: application/json")
    try:
        seat = seat_by_code(request, body.code)
    except TooManyGuesses as error:
        raise HttpError(429, str(error)) from None
    if seat is None or seat.is_gm:
        raise Http404
    take_seat(request, seat)
    return _seat(seat)


@api.get("/campaigns")
def campaigns(request: HttpRequest) -> list[Data]:
    return [_seat(seat) for seat in seats_of(request)]


@api.get("/campaigns/{campaign}/entities/{kind}")
def entities(request: HttpRequest, campaign: str, kind: str) -> list[Data]:
    """What this seat knows of each entity of a kind."""
    visit = _visit(request, campaign)
    # Some kinds are themselves secret, so an unknown one is merely empty.
    found = visit.system.entities.get(kind)
    return [_worded(view) for view in visit.view.find(found)] if found else []


def _worded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _worded(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_worded(item) for item in value]
    return words(value) if isinstance(value, Message | Listing) else value


@api.get("/campaigns/{campaign}/journal")
def read_journal(request: HttpRequest, campaign: str, before: str = "") -> list[Data]:
    """Latest first. `before` is the id of the last entry already read."""
    visit = _visit(request, campaign)
    return [_post(post) for post in journal.latest(visit.campaign, visit.view.seat, size=_PAGE, before=before)]


@api.get("/campaigns/{campaign}/actions")
def actions(request: HttpRequest, campaign: str) -> Data:
    """The JSON Schema of each action that this seat may send."""
    visit = _visit(request, campaign)
    return {name: kind.model_json_schema() for name, kind in visit.view.commands().items()}


@api.post("/campaigns/{campaign}/actions/{name}")
def act(request: HttpRequest, campaign: str, name: str, body: Deed) -> Data | None:
    """Acts once per Idempotency-Key header, and returns the entry as this seat reads it."""
    visit = _visit(request, campaign)
    # Another site's page cannot send this header either, so it also stands in for a CSRF token.
    key = request.headers.get("Idempotency-Key", "")
    if not 0 < len(key) <= 100:
        raise Refusal("api.key-needed")
    # Being told "one die too many" would let a player probe a secret defence off the record.
    if body.dice is not None and not visit.seat.is_gm:
        raise Refusal("api.dice-gm-only")
    entry = writing.act(visit.seat, command_named(visit.view.game, name).read(body.fields), key, body.dice)
    post = journal.post(visit.campaign, visit.view.seat, entry)
    return _post(post) if post else None


@api.post("/campaigns/{campaign}/odds/{name}")
def odds(request: HttpRequest, campaign: str, name: str, body: Fields) -> Data | HttpResponse:
    """The chance of each stake of an action, as this seat may know it. While heavy ones are worked out: 202."""
    visit = _visit(request, campaign)
    action = command_named(visit.view.game, name).read(body.fields)
    answer = quick_preview(visit.view, action)
    if not isinstance(answer, Odds):
        job = submit(visit, QUICK, answer, action)
        if not job.done:
            return api.create_response(request, {"pending": True}, status=202)
        if not isinstance(answer := job.latest, Odds):
            raise Refusal("odds.too-heavy")
    return {"stakes": answer.outcomes, "margin": answer.margin}
