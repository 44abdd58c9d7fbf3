"""The HTTP API: the same seats, views and actions as the pages. docs/api.md is the reference."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import get_language
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.security import APIKeyCookie, HttpBearer

from paravent.engine.model.base import Data
from paravent.engine.offers.offer import offer_to_answer
from paravent.engine.play.actions import Action
from paravent.engine.play.permissions import may_send
from paravent.engine.play.prompts import Answer
from paravent.odds.counting.outcomes import Odds
from paravent.odds.preview import quick_preview
from paravent.store.ledger import journal, writing
from paravent.store.ledger.search import finding
from paravent.store.models import Seat
from paravent.text.message import Listing, Message, Refusal
from paravent.text.searching import Query
from paravent.text.spans import SPEECH
from paravent.web.api.offers import offer_data, refusal_data
from paravent.web.api.reference_page import DescribedOnce, PlainPage
from paravent.web.api.schemas import Campaign, Chances, Code, Deed, Entry, Error, Fields, Joined, Offer, Pending
from paravent.web.auth import tokens
from paravent.web.auth.logins import TooManyGuesses, is_too_fast, seat_by_code, seat_in, seats_of, take_seat
from paravent.web.auth.visit import Visit
from paravent.web.rendering.responses import problem, say, words
from paravent.web.table.button_odds import is_estimate
from paravent.web.table.odds_jobs import QUICK, submit

_PAGE = 50
_KEY = "Idempotency-Key"
_KEY_LENGTH = 100
_KEY_HEADER = {
    "in": "header",
    "name": _KEY,
    "required": True,
    "schema": {"type": "string", "minLength": 1, "maxLength": _KEY_LENGTH},
}


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Seat:
        if seat := tokens.seat_with_token(token):
            return seat
        raise AuthenticationError  # rather than act as whichever seat the cookie has


class Cookie(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        # Another site's page can send neither this type nor this header, so they stand in for a CSRF token.
        if key and request.method == "POST" and not (_is_json(request) or _KEY in request.headers):
            raise HttpError(403, "Content-Type: application/json")
        return bool(key)


def _is_json(request: HttpRequest) -> bool:
    return request.content_type == "application/json"


api = DescribedOnce(title="Paravent", version="1", auth=[Token(), Cookie(csrf=False)], docs=PlainPage())


def _answers(success: Any, *errors: int) -> dict[int, Any]:
    return {200: success} | dict.fromkeys(sorted(errors), Error)


_READING = (401, 404)
_SENDING = (*_READING, 400, 403, 413, 422, 429)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return api.create_response(request, refusal_data(refusal), status=422)


@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: Any) -> HttpResponse:
    fault = error.errors[0]
    return problem(request, say("api.bad-request", cause=f"{fault['loc'][-1]}: {fault['msg']}"), 400)


@api.exception_handler(HttpError)
def _failed(request: HttpRequest, error: Any) -> HttpResponse:
    cause = say("api.bad-request", cause="JSON") if error.status_code == 400 else str(error)
    return problem(request, cause, error.status_code)


@api.exception_handler(AuthenticationError)
def _unknown(request: HttpRequest, error: Any) -> HttpResponse:
    response = problem(request, say("api.not-seated"), 401)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(Http404)
def _missing(request: HttpRequest, error: Any) -> HttpResponse:
    return problem(request, say("engine.not-found"), 404)


def _bearer(request: HttpRequest) -> Seat | None:
    found = getattr(request, "auth", None)
    return found if isinstance(found, Seat) else None


def _visit(request: HttpRequest, campaign: str) -> Visit:
    seat = _bearer(request) or seat_in(request, campaign)
    if seat is None or seat.campaign.id != campaign:
        raise AuthenticationError
    if request.method == "POST" and is_too_fast(seat):
        raise HttpError(429, say("page.problem.too-many-actions"))
    return Visit(request, seat)


def _action(visit: Visit, name: str, body: Fields) -> Action:
    kind = visit.view.command(name)
    if not may_send(visit.view.seat, kind):
        raise Refusal("engine.gm-only")
    return kind.read(body.fields)


def _seat(seat: Seat) -> Data:
    campaign = seat.campaign
    about = {"id": campaign.id, "name": campaign.name, "system": campaign.system_id}
    return about | {"seat": {"name": seat.name, "is_gm": seat.is_gm, "characters": seat.characters}}


def _line(said: Message, rule: str) -> Data:
    return {"text": words(said), "key": said.key, "rule": rule, "speech": said.values.get(SPEECH, "")}


def _post(post: journal.Post) -> Data:
    lines = [_line(line.message, line.rule) for line in post.lines]
    return {"id": post.id, "at": post.at, "author": post.author, "undone": post.undone, "lines": lines}


@api.post("/join", auth=None, response=_answers(Joined, 400, 404, 413, 415, 429))
def join(request: HttpRequest, body: Code) -> Data:
    """Takes a player's seat, and gives both its token and a cookie: the other calls need either."""
    # Another site's form cannot send this type.
    if not _is_json(request):
        raise HttpError(415, "Content-Type: application/json")
    try:
        seat = seat_by_code(request, body.code)
    except TooManyGuesses as error:
        raise HttpError(429, str(error)) from None
    if seat is None or seat.is_gm:
        raise Http404
    take_seat(request, seat)
    return _seat(seat) | {"token": tokens.token_of(seat)}


@api.get("/campaigns", response=_answers(list[Campaign], *_READING))
def campaigns(request: HttpRequest) -> list[Data]:
    """The token's campaign and seat, or all those of the cookie."""
    bearer = _bearer(request)
    seats = [bearer] if bearer else seats_of(request)
    if not (seats or request.user.is_authenticated):
        raise AuthenticationError
    return [_seat(seat) for seat in seats]


@api.get("/campaigns/{campaign}/entities/{kind}", response=_answers(list[Data], *_READING))
def entities(request: HttpRequest, campaign: str, kind: str) -> list[Data]:
    """What this seat knows of each entity of a kind, such as character, fight or prompt. The fields are the game's."""
    visit = _visit(request, campaign)
    # Some kinds are themselves secret, so an unknown one is merely empty.
    found = visit.system.entities.get(kind)
    return [_worded(view.shown) for view in visit.view.all_shown(found)] if found else []


def _worded(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _worded(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_worded(item) for item in value]
    return words(value) if isinstance(value, Message | Listing) else value


@api.get("/campaigns/{campaign}/journal", response=_answers(list[Entry], *_READING))
def read_journal(request: HttpRequest, campaign: str, before: str = "", search: str = "") -> list[Data]:
    """Latest first. `before` is the id of the last entry already read. With `search`, only those with all its words."""
    visit = _visit(request, campaign)
    if not search.strip():
        return [_post(post) for post in journal.latest(visit.campaign, visit.view.seat, size=_PAGE, before=before)]
    wanted = finding.Search(Query.typed(search), get_language())
    posts = (
        finding.posts(visit.campaign, visit.view.seat, wanted, size=_PAGE, past=before) if wanted.query.words else []
    )
    return [_post(post) for post in posts]


@api.get("/campaigns/{campaign}/actions", response=_answers(dict[str, Data], *_READING))
def actions(request: HttpRequest, campaign: str) -> Data:
    """The JSON Schema of each action that this seat may send."""
    visit = _visit(request, campaign)
    return {name: kind.model_json_schema() for name, kind in visit.view.commands().items()}


@api.post(
    "/campaigns/{campaign}/actions/{name}",
    response=_answers(Entry | None, *_SENDING),
    openapi_extra={"parameters": [_KEY_HEADER]},
)
def act(request: HttpRequest, campaign: str, name: str, body: Deed) -> Data | None:
    """Acts once per Idempotency-Key header, and returns the entry as this seat reads it: null if it reads none."""
    visit = _visit(request, campaign)
    key = request.headers.get(_KEY, "")
    if not 0 < len(key) <= _KEY_LENGTH:
        raise Refusal("api.key-needed")
    # Being told "one die too many" would let a player probe a secret defence off the record.
    if body.dice is not None and not visit.seat.is_gm:
        raise Refusal("api.dice-gm-only")
    entry = writing.act(visit.seat, _action(visit, name, body), key, body.dice)
    post = journal.post(visit.campaign, visit.view.seat, entry)
    return _post(post) if post else None


@api.post("/campaigns/{campaign}/offers/{name}", response=_answers(Offer, *_SENDING))
def offers(request: HttpRequest, campaign: str, name: str, body: Fields) -> Data:
    """What an action offers this seat, given the fields filled in so far. Nothing is done."""
    visit = _visit(request, campaign)
    kind = visit.view.command(name)
    if kind is not Answer:
        return offer_data(visit.offer(kind, **body.fields))
    answer = Answer.read(body.fields)
    return offer_data(offer_to_answer(visit.view, answer.prompt, **answer.reply))


@api.post("/campaigns/{campaign}/odds/{name}", response=_answers(Chances, *_SENDING) | {202: Pending})
def odds(request: HttpRequest, campaign: str, name: str, body: Fields) -> Data | HttpResponse:
    """The chance of each stake of an action, as this seat may know it. While heavy ones are worked out: 202."""
    visit = _visit(request, campaign)
    action = _action(visit, name, body)
    answer = quick_preview(visit.view, action)
    if not isinstance(answer, Odds):
        job = submit(visit, QUICK, answer, action)
        if not job.done:
            return api.create_response(request, {"pending": True}, status=202)
        if not isinstance(answer := job.latest, Odds):
            raise Refusal("odds.too-heavy")
    return {"stakes": answer.outcomes, "margin": answer.margin, "estimated": is_estimate(visit, action)}
