"""The seats of a campaign that is imported over itself. A file changes a seat only where it shows that it is later."""

from collections import defaultdict

from paravent.store.models import RemovedSeat, Seat, new_id
from paravent.store.seats import seating
from paravent.store.transfer.importing import Imported
from paravent.text.matching import alphabetical
from paravent.text.message import Listing, Message, Name, message

_FIRST_FORMAT_WITH_REVOCATIONS = 4


class SeatMerger:
    """`is_later` says that the file holds entries that are not here."""

    def __init__(self, imported: Imported, *, is_later: bool) -> None:
        self._imported, self._is_later = imported, is_later
        self._here = {seat.id: seat for seat in imported.campaign.seats.all()}
        self._removed_here = set(RemovedSeat.objects.filter(campaign=imported.campaign).values_list("seat", flat=True))
        self._told: dict[str, list[str]] = defaultdict(list)

    def merge(self) -> None:
        """Leaves in `imported` the seats that are to stand, and notes of all that differs from either copy."""
        imported = self._imported
        seats = [seat for here in self._here.values() if (seat := self._of_here(here))]
        seats += [seat for id, new in imported.seats.items() if id not in self._here and (seat := self._of_file(new))]
        taken: set[str] = set()
        for seat in seats:
            seat.name = seating.claim_name(seat.name, taken)
        imported.seats = {seat.id: seat for seat in seats}
        imported.removed_seats = (imported.removed_seats | self._removed_here) - imported.seats.keys()
        imported.notes += [naming(key, names) for key, names in sorted(self._told.items())]

    def _of_here(self, here: Seat) -> Seat | None:
        self._merge_last_read(here)
        if here.is_gm:
            return here
        if here.id in self._imported.removed_seats:
            self._told["export.seats-removed"].append(here.name)
            return None
        if coming := self._imported.seats.get(here.id):
            self._merge_settings(here, coming)
            self._merge_code(here, coming)
        else:
            self._told["export.seats-only-here"].append(here.name)
        return here

    def _of_file(self, coming: Seat) -> Seat | None:
        if coming.id in self._removed_here:
            self._told["export.seats-still-removed"].append(coming.name)
            return None
        self._told["export.seats-invited" if coming.is_gm else "export.seats-added"].append(coming.name)
        # It may have been removed here before removals were recorded.
        if not coming.is_gm and self._imported.format < _FIRST_FORMAT_WITH_REVOCATIONS:
            self._replace_code(coming)
        return coming

    def _merge_settings(self, here: Seat, coming: Seat) -> None:
        follows = coming.edits[: len(here.edits)] == here.edits and (coming.edits != here.edits or self._is_later)
        if seating.settings_of(here) != seating.settings_of(coming):
            self._told["export.seats-changed" if follows else "export.seats-as-here"].append(here.name)
        if self._is_later:
            here.unseen_handouts = coming.unseen_handouts
        if follows:
            for name in (*seating.SETTINGS, "edits"):
                setattr(here, name, getattr(coming, name))

    def _merge_last_read(self, here: Seat) -> None:
        """Whichever copy has read further."""
        places = here.last_read, self._imported.seats.get(here.id, here).last_read
        here.last_read = next((id for id in reversed(self._imported.entries) if id in places), "")

    def _merge_code(self, here: Seat, coming: Seat) -> None:
        revoked = list(dict.fromkeys([*here.revoked_codes, *coming.revoked_codes]))
        live = [code for code in dict.fromkeys([here.code, coming.code]) if code not in revoked]
        # With no record of it, a file that was played on may hold the older code as well as the newer.
        in_doubt = len(live) == 2 and not here.revoked_codes and self._is_later
        here.revoked_codes = revoked
        if in_doubt or not live:
            self._replace_code(here)
        elif live[0] != here.code:
            here.code, here.login = live[0], new_id()
            self._told["export.codes-from-file"].append(here.name)
        elif coming.code != here.code:
            self._told["export.codes-as-here"].append(here.name)

    def _replace_code(self, seat: Seat) -> None:
        seating.replace_code(seat)
        self._told["export.codes-new"].append(seat.name)


def naming(key: str, names: list[str]) -> Message:
    return message(key, names=Listing(tuple(map(Name, sorted(names, key=alphabetical)))))
