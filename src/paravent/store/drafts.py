"""Real dice, typed in throw by throw. Nothing commits until the action has all that it needs."""

from collections.abc import Sequence

from paravent.dice.faces import BadFaces, FacesNeeded, GivenFaces
from paravent.engine.actions import Action, dump_action
from paravent.engine.dice_tray import GiveUpDice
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
        try:
            return writing.act(seat, action, key, typed=[])
        except FacesNeeded:
            give_up(seat)
            since = writing.occasion(StoredLedger(seat.campaign), seat.role).wall
            Draft.objects.create(seat=seat, digest=digest, action=dump_action(action), since=since)
            return None


def action_of(draft: Draft) -> Action:
    return draft.seat.campaign.system.load_action(draft.action)


def faces_of(draft: Draft) -> list[Face]:
    return [Face(value, typed) for value, typed in draft.faces]


def needed(draft: Draft) -> FacesNeeded | None:
    """None if the game has moved on, so that the faces already held are enough."""
    try:
        writing.rehearse(
            StoredLedger(draft.seat.campaign), draft.seat.role, action_of(draft), GivenFaces(faces_of(draft))
        )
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
        if held != len(draft.faces):
            return None
        if not finish and (need := needed(draft)):
            draft.faces += [[face.value, face.typed] for face in _next_throw(seat, need, typed)]
            draft.save()
            if needed(draft):
                wake(seat.campaign, GM_ONLY)
                return None
        ledger = StoredLedger(seat.campaign)
        record = writing.rehearse(ledger, seat.role, action_of(draft), GivenFaces(faces_of(draft), writing.dice()))
        draft.delete()
        return writing.once(digest, lambda: writing.commit(ledger, record), seat.campaign)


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
