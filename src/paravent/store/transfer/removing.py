"""Takes a campaign off the server, and leaves an export of it among the backups."""

from datetime import UTC, datetime
from pathlib import Path

from paravent.store.database.locks import DiskFull, give_room_back, writing
from paravent.store.database.notifications import seat_key, wake
from paravent.store.ledger.search import indexing
from paravent.store.models import Campaign
from paravent.store.transfer.exporting import export_to, file_name
from paravent.text.files import refusing


def remove(campaign: Campaign, keep_in: Path) -> Path:
    """Returns the export. If it cannot be written, nothing is removed."""
    kept = keep_in / file_name(campaign, f"{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}-{campaign.id}")
    try:
        with refusing("backup.failed", folder=str(keep_in)), writing(campaign):
            export_to(campaign, kept)
            wake(campaign, map(seat_key, campaign.seats.all()))
            indexing.forget(campaign)
            Campaign.objects.filter(id=campaign.id).delete()
    except DiskFull:
        kept.unlink(missing_ok=True)
        raise
    give_room_back()
    return kept
