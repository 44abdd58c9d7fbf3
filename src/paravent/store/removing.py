"""Takes a campaign off the server, and leaves an export of it among the backups."""

from datetime import UTC, datetime
from pathlib import Path

from paravent.store.exporting import export_to, file_name
from paravent.store.locks import writing
from paravent.store.models import Campaign
from paravent.store.seating import seat_key
from paravent.store.waking import wake
from paravent.text.causes import cause_of
from paravent.text.message import Refusal


def remove(campaign: Campaign, keep_in: Path) -> Path:
    """Returns the export. If it cannot be written, nothing is removed."""
    kept = keep_in / file_name(campaign, f"{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}-{campaign.id}")
    with writing(campaign):
        try:
            export_to(campaign, kept)
        except OSError as error:
            raise Refusal("backup.failed", folder=str(keep_in), cause=cause_of(error)) from None
        wake(campaign, map(seat_key, campaign.seats.all()))
        Campaign.objects.filter(id=campaign.id).delete()
    return kept
