"""Real dice, typed in throw by throw. Nothing commits until the action has all that it needs."""

from collections.abc import Sequence
from typing import Any

from paravent.dice.faces import BadFaces, DiceRequest, Die, FacesNeeded, FaceSource, GivenFaces
from paravent.engine.actions import Action, dump_action
from paravent.engine.authority import known
from paravent.engine.dice_tray import GiveUpDice, RollDice
from paravent.engine.game import Game, Occasion
from paravent.engine.journal import Record
from paravent.engine.seats import GM_ONLY
from paravent.store import locks, writing
from paravent.store.ledger import StoredLedger
from paravent.store.models import Draft, Receipt, Seat
from paravent.store.waking import wake
from paravent.text.message import Face, Refusal


def begin(seat: Seat, action: Action, key: str) -> str | None:
    """Returns the entry's id, or None if dice are now awaited."""
    _require_allowed(seat)
    digest = writing.digest_of(seat.id, key, dump_action(action))
    with locks.writing(seat.campaign):
        if Draft.objects.filter(seat=seat, digest=digest).exists():
            return None
        ledger = StoredLedger(seat.campaign)
        draft = Draft(seat=seat, digest=digest, action=dump_action(action))
        try:
            return writing.once(digest, lambda: writing.commit(ledger, _rehearse(ledger, draft, action)), seat.campaign)
        except FacesNeeded:
            give_up(seat)
            draft.since = writing.occasion(ledger, seat.role).wall
            draft.save()
            return None


def action_of(draft: Draft) -> Action:
    return draft.seat.campaign.system.load_action(draft.action)


def faces_of(draft: Draft) -> list[Face]:
    """The seat's own. Even the number of the others might tell of someone hidden."""
    return [Face(value, typed) for value, typed in draft.faces if typed is not None]


def needed(draft: Draft) -> FacesNeeded | None:
    """None if the game has moved on, so that the faces already held are enough."""
    with locks.writing(draft.seat.campaign):
        stored = Draft.objects.filter(seat=draft.seat, digest=draft.digest)
        draft.faces = stored.values_list("faces", flat=True).first() or []
        need = _next_need(draft)
        stored.update(faces=draft.faces)
        return need


def _next_need(draft: Draft) -> FacesNeeded | None:
    try:
        _rehearse(StoredLedger(draft.seat.campaign), draft, action_of(draft))
    except FacesNeeded as need:
        return need
    return None


def supply(seat: Seat, digest: str, held: int, typed: Sequence[int] | None, *, finish: bool = False) -> str | None:
    """Adds the next throw, typed or else drawn here; with `finish`, all the rest are drawn.

    `held` is how many faces the form knew of, so that sending it twice adds one throw.
    """
    with locks.writing(seat.campaign):
        draft = Draft.objects.filter(seat=seat, digest=digest).first()
        if draft is None:
            if receipt := Receipt.objects.filter(digest=digest).first():
                return receipt.result
            raise Refusal("engine.not-found")
        if held != len(faces_of(draft)):
            return None
        if not finish and (need := _next_need(draft)):
            draft.faces += [[face.value, face.typed] for face in _next_throw(seat, need, typed)]
            if _next_need(draft):
                draft.save()
                wake(seat.campaign, GM_ONLY)
                return None
        ledger = StoredLedger(seat.campaign)
        record = _rehearse(ledger, draft, action_of(draft), writing.dice())
        draft.delete()
        return writing.once(digest, lambda: writing.commit(ledger, record), seat.campaign)


def _rehearse(ledger: StoredLedger, draft: Draft, action: Action, rest: FaceSource | None = None) -> Record:
    return writing.rehearse(ledger, draft.seat.role, action, _DraftFaces(ledger, draft, action, rest))


class _DraftFaces:
    """Asks a player only for their own dice. The server draws the others, and adds them to the draft for good."""

    def __init__(self, ledger: StoredLedger, draft: Draft, action: Action, rest: FaceSource | None) -> None:
        self._game: Game[Any] = Game(ledger.campaign.system, ledger, Occasion(draft.seat.role))
        self._draft, self._all_own = draft, draft.seat.is_gm or isinstance(action, RollDice)
        self._own = GivenFaces(faces_of(draft), rest)
        self._others = [value for value, typed in draft.faces if typed is None]

    def draw(self, request: DiceRequest, die: Die, count: int) -> Sequence[Face]:
        if self._all_own or self._is_own(request):
            return self._own.draw(request, die, count)
        kept, self._others = self._others[:count], self._others[count:]
        faces = GivenFaces(map(Face, kept), writing.dice()).draw(request, die, count)
        self._draft.faces += [[face.value, None] for face in faces[len(kept) :]]
        return faces

    def _is_own(self, request: DiceRequest) -> bool:
        """To be asked for a die against someone hidden would give them away."""
        hidden = self._game.ledger.get(request.subject) and not known(self._game, request.subject)
        return self._game.seat.plays(request.owner) and not hidden


def _next_throw(seat: Seat, need: FacesNeeded, typed: Sequence[int] | None) -> Sequence[Face]:
    if typed is None:
        return writing.dice().draw(need.request, need.die, need.count)
    _require_allowed(seat)
    given = GivenFaces.typed(typed)
    faces = given.draw(need.request, need.die, need.count)
    given.require_all_used()
    return faces


def give_up(seat: Seat) -> None:
    """Being asked for the next die tells a player how the last went, so dice that they drop go on the record."""
    with locks.writing(seat.campaign):
        for draft in Draft.objects.filter(seat=seat):
            if draft.faces and not seat.is_gm:
                faces = tuple(face.value if face.typed else None for face in faces_of(draft))
                writing.act(seat, GiveUpDice(faces=faces), draft.digest + str(draft.since))
            draft.delete()


def _require_allowed(seat: Seat) -> None:
    if not seat.types_dice:
        raise BadFaces("dice.not-allowed")
