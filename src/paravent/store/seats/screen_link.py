"""The link that opens the table's screen, on a television or a projector."""

from collections.abc import Iterable

from paravent.engine.model.seats import GM_ONLY, Id
from paravent.store.database.locks import writing
from paravent.store.database.notifications import wake
from paravent.store.models import Campaign, ScreenLink
from paravent.store.seats import seating

SCREEN_KEY = "screen"  # wakes the screen's streams alone


def link_of(campaign: Campaign) -> ScreenLink | None:
    return ScreenLink.objects.select_related("campaign").filter(campaign=campaign).first()


def link_with_code(typed: str) -> ScreenLink | None:
    return ScreenLink.objects.select_related("campaign").filter(code=seating.as_stored(typed)).first()


def open_link(campaign: Campaign) -> None:
    """One that is already open stays as it is."""
    with writing(campaign):
        ScreenLink.objects.get_or_create(campaign=campaign, defaults={"code": seating.new_code()})


def renew_link(campaign: Campaign) -> None:
    _update(campaign, code=seating.new_code())


def close_link(campaign: Campaign) -> None:
    with writing(campaign):
        ScreenLink.objects.filter(campaign=campaign).delete()
        wake(campaign, [SCREEN_KEY, *GM_ONLY])


def keep_off_screen(campaign: Campaign, handouts: Iterable[Id]) -> None:
    """Players still have them in their folders."""
    _update(campaign, taken_down=list(handouts))


def _update(campaign: Campaign, **values: object) -> None:
    with writing(campaign):
        ScreenLink.objects.filter(campaign=campaign).update(**values)
        wake(campaign, [SCREEN_KEY, *GM_ONLY])
