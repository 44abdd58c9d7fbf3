"""What each of the bot's buttons and menus stands for."""

from collections.abc import Collection, Mapping

from paravent.store.database.locks import writing
from paravent.store.models import DiscordControl, Seat

KEPT = 1_000  # the latest of each seat


def keep(seat: Seat, steps: Mapping[str, str]) -> None:
    """By their custom ids."""
    own = DiscordControl.objects.filter(campaign=seat.campaign_id, seat=seat.id)
    with writing():
        own.filter(custom_id__in=steps).delete()
        DiscordControl.objects.bulk_create(
            DiscordControl(campaign_id=seat.campaign_id, seat=seat.id, custom_id=id, step=steps[id]) for id in steps
        )
        for oldest in own.order_by("-id").values_list("id", flat=True)[KEPT : KEPT + 1]:
            own.filter(id__lte=oldest).delete()


def find(custom_id: str, seats: Collection[str]) -> DiscordControl | None:
    return DiscordControl.objects.filter(custom_id=custom_id, seat__in=list(seats)).first()
