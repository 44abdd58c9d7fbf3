"""A bundle's portraits, on their way out of a campaign and into another."""

from hashlib import sha256

from paravent.engine.play.actions import dump_action
from paravent.engine.play.runner import prepare
from paravent.store.files.pictures import Redrawn, redrawn_square
from paravent.store.files.portraits import keep_portrait
from paravent.store.ledger.reading import viewpoint_of
from paravent.store.ledger.writing import act, commit, dice, once_for, turn_of
from paravent.store.models import Campaign, Seat, StoredFile
from paravent.story.bundles.bundle import Bundle
from paravent.story.bundles.document import Document, renamed_portraits
from paravent.story.bundles.unpacking import BringIn
from paravent.story.creation.actions import ProposeCharacter
from paravent.story.creation.draft import open_draft
from paravent.text.message import Refusal


def with_pictures(campaign: Campaign, bundle: Bundle) -> Document:
    """They are numbered, so that no id leaves the campaign."""
    files = StoredFile.objects.filter(campaign=campaign, id__in=[each.portrait for each in bundle.characters])
    stored = dict(files.order_by("id").values_list("id", "data"))
    keys = {id: str(number) for number, id in enumerate(stored, 1)}
    return Document(renamed_portraits(bundle, keys), {keys[id]: bytes(data) for id, data in stored.items()})


def bring_in(seat: Seat, document: Document, key: str, *, hidden: bool = True) -> str:
    """Returns the id of the entry. Its portraits outlast an undo, so that a replay finds them again."""
    campaign = seat.campaign
    document.bundle.require_game(campaign.system)
    pictures = {name: _redrawn(data) for name, data in document.pictures.items()}
    ids = {name: sha256(campaign.id.encode() + data).hexdigest()[:24] for name, data in document.pictures.items()}
    action = BringIn(bundle=renamed_portraits(document.bundle, ids), hidden=hidden)

    def work() -> str:
        record = prepare(campaign.system, ledger, action, dice(), moment)
        for name, (picture, thumbnail) in pictures.items():
            content = {"data": picture, "thumbnail": thumbnail}
            StoredFile.objects.get_or_create(id=ids[name], campaign=campaign, defaults=content)
        return commit(ledger, record)

    with turn_of(seat) as (ledger, moment):
        return once_for(seat, key, dump_action(action), work)


def propose(seat: Seat, document: Document, key: str) -> None:
    """Starts a player's character in the making."""
    document.bundle.require_game(seat.campaign.system)
    pictures = [_redrawn(data).picture for data in document.pictures.values()]
    act(seat, ProposeCharacter(bundle=document.bundle), key)
    if pictures and (draft := open_draft(viewpoint_of(seat))):
        keep_portrait(seat, draft.id, pictures[0])


def _redrawn(data: bytes) -> Redrawn:
    try:
        return redrawn_square(data)
    except Refusal:
        raise Refusal("bundle.refused.portrait") from None
