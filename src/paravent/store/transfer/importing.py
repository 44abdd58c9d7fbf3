"""Reads an exported campaign into rows, and finds all of it sound or refuses it. Nothing is written."""

import gzip
import json
import zlib
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from typing import IO, Annotated, Any
from zoneinfo import available_timezones

from pydantic import AfterValidator, Base64Bytes, BaseModel, ConfigDict, FailFast, Field, StringConstraints, TypeAdapter
from pydantic_core import from_json

from paravent.engine.model.base import Data
from paravent.store.database.formats import FORMAT
from paravent.store.ledger import records
from paravent.store.ledger.stored import Place, columns_of, places_of
from paravent.store.ledger.validating import UNREADABLE, entity_from, entry_from
from paravent.store.maintenance.consistency import Replay
from paravent.store.models import (
    NAME_LENGTH,
    ROLL_KEY_LENGTH,
    Campaign,
    Draft,
    Readership,
    Seat,
    StoredEntity,
    Undoing,
)
from paravent.store.seats import seating
from paravent.store.transfer.spool import Spool
from paravent.text.message import Message, Refusal

_FIRST_FORMAT_WITH_HOLDERS = 4
_SPOOLED = ("entry", "picture", "pdf", "map-part")
_ROW_BYTES = 500  # about what a small row takes in memory
_DISK_PER_MEMORY = 10


def _id(length: int) -> Any:
    return StringConstraints(pattern=r"^[\w-]+$", max_length=length)


_Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
# SQLite stores a name of any length, and earlier releases gave it some.
_Name = Annotated[_Text, AfterValidator(lambda name: name[:NAME_LENGTH])]
_Code = Annotated[str, StringConstraints(pattern=r"^[0-9A-HJKMNP-TV-Z]{10}$")]
_EntryId = TypeAdapter[str](Annotated[str, _id(32)])
_Key = TypeAdapter[str](Annotated[str, StringConstraints(pattern=r"^[^\x00]*$", max_length=80)])
_Integer = TypeAdapter[int](Annotated[int, Field(ge=0, lt=2**63)])


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Header(_Record):
    format: Annotated[int, Field(ge=1)]
    id: Annotated[str, _id(16)]
    name: _Name
    system: _Name
    time_zone: _Name


class _Seat(_Record):
    id: Annotated[str, _id(16)]
    name: _Name
    is_gm: bool
    characters: Annotated[list[Annotated[str, _id(80)]], FailFast()]
    may_type_dice: bool
    code: _Code | None
    holder: Annotated[_Text, StringConstraints(max_length=150)] = ""
    edits: Annotated[list[Annotated[str, _id(16)]], FailFast()] = Field(default_factory=list)
    revoked_codes: Annotated[list[_Code], FailFast()] = Field(default_factory=list)
    last_read: Annotated[str, _id(32)] = ""
    unseen_handouts: Annotated[list[Annotated[str, _id(80)]], FailFast()] = Field(default_factory=list)


class _RemovedSeat(_Record):
    id: Annotated[str, _id(16)]


_RollKey = Annotated[str, _id(ROLL_KEY_LENGTH)]


class _Draft(_Record):
    seat: str
    digest: Annotated[str, _id(64)]
    action: Data
    faces: Annotated[list[tuple[int, bool | None, _RollKey] | tuple[int, bool]], FailFast()]
    since: Annotated[int, Field(ge=0, lt=2**63)]


class _Picture(_Record):
    id: Annotated[str, _id(24)]
    webp: Base64Bytes
    thumbnail: Base64Bytes | None = None


class _Pdf(_Record):
    id: Annotated[str, _id(24)]
    pdf: Base64Bytes


class _MapPart(_Record):
    id: Annotated[str, _id(24)]
    bytes: Base64Bytes


class _Damaged(Exception):
    pass


class Imported:
    """The rows of a campaign that is not in the database yet."""

    def __init__(self, header: _Header) -> None:
        if header.time_zone not in available_timezones():
            raise _Damaged
        self.campaign = Campaign(id=header.id, name=header.name, system_id=header.system, time_zone=header.time_zone)
        self._system = self.campaign.system
        self._replay = Replay(self._system)
        self.format = header.format
        self.notes: list[Message] = []  # what admitting it did to the seats
        self.seats: dict[str, Seat] = {}
        self.removed_seats: set[str] = set()
        self.entries: dict[str, bytes] = {}  # the `fingerprint` of each
        self.entry_rows, self.file_rows = Spool(), Spool()
        self.entities: dict[str, tuple[StoredEntity, set[Place]]] = {}
        self.other_rows: dict[Any, list[Any]] = {kind: [] for kind in (Draft, Readership, Undoing)}
        self._last_number = 0
        self._text_bytes = 0

    def add(self, kind: str, record: Data, size: int) -> None:
        self._text_bytes += 0 if kind in _SPOOLED else size
        adders = {"seat": self._add_seat, "draft": self._add_draft, "entry": self._add_entry}
        adders |= {"entity": self._add_entity, "picture": self._add_picture, "removed-seat": self._add_removed_seat}
        adders |= {"pdf": self._add_pdf, "map-part": self._add_map_part}
        adders[kind](record)

    @property
    def memory(self) -> int:
        """Roughly, in bytes."""
        rows = len(self.entries) + len(self.entities) + sum(map(len, self.other_rows.values()))
        return self._text_bytes + self._replay.size + rows * _ROW_BYTES

    def _add_removed_seat(self, record: Data) -> None:
        self.removed_seats.add(_RemovedSeat.model_validate(record).id)

    def _add_seat(self, record: Data) -> None:
        fields = dict(_Seat.model_validate(record))
        code = fields["code"] if fields["code"] and not fields["is_gm"] else seating.new_code()
        if fields["is_gm"] and self.format >= _FIRST_FORMAT_WITH_HOLDERS:
            fields["holder"] = fields["holder"] or fields["name"]
        self.seats[fields["id"]] = Seat(campaign=self.campaign, **fields | {"code": code})

    def _add_draft(self, record: Data) -> None:
        draft = _Draft.model_validate(record)
        self._system.load_action(draft.action)
        self.other_rows[Draft].append(Draft(**draft.model_dump(mode="json") | {"seat": self.seats[draft.seat]}))

    def _add_picture(self, record: Data) -> None:
        picture = _Picture.model_validate(record)
        self.file_rows.add({"id": picture.id, "data": picture.webp, "thumbnail": picture.thumbnail})

    def _add_pdf(self, record: Data) -> None:
        document = _Pdf.model_validate(record)
        self.file_rows.add({"id": document.id, "data": document.pdf})

    def _add_map_part(self, record: Data) -> None:
        part = _MapPart.model_validate(record)
        self.file_rows.add({"id": part.id, "data": part.bytes})

    def _add_entry(self, record: Data) -> None:
        text, version = json.dumps(record["entry"]), _Integer.validate_python(record["version"], strict=True)
        entry = entry_from(version, record["entry"])
        for id in filter(None, (entry.id, entry.root, entry.redoes)):
            _EntryId.validate_python(id)
        if entry.id in self.entries or entry.number <= self._last_number or not self._replay.follows(record["changes"]):
            raise _Damaged
        self._last_number, _ = map(_Integer.validate_python, (entry.number, entry.at))
        if any(id not in self.entries for id in entry.undoes):
            raise _Damaged
        changes = json.dumps(record["changes"])
        self.other_rows[Undoing] += [Undoing(entry_id=id, undo_id=entry.id) for id in entry.undoes]
        self.entries[entry.id] = fingerprint(text, changes)
        self.entry_rows.add(columns_of(entry) | {"version": version, "json": text, "changes": changes})
        readers = map(_Key.validate_python, entry.audience)
        self.other_rows[Readership] += [
            Readership(campaign=self.campaign, key=key, number=entry.number) for key in readers
        ]

    def _add_entity(self, record: Data) -> None:
        entity = entity_from(self._system, record["entity"])
        if entity.id in self.entities or not self._replay.holds(_Key.validate_python(entity.id), record["entity"]):
            raise _Damaged
        row = StoredEntity(campaign=self.campaign, name=entity.id, json=json.dumps(record["entity"]))
        _Integer.validate_python(entity.born)
        self.entities[entity.id] = row, places_of(entity)

    @property
    def is_whole(self) -> bool:
        return self.entities.keys() == self._replay.state.keys()


def fingerprint(entry: str, changes: str) -> bytes:
    return sha256(f"{entry} {changes}".encode()).digest()


def read(file: IO[bytes], megabytes: int | None = None) -> Imported:
    """With `megabytes`, refuses a file that takes more memory, or ten times as much of the disk."""
    lines, number = _lines(file, megabytes), 0
    try:
        header = from_json(next(lines))
        if header.pop("is") != "campaign":
            raise _Damaged
        if isinstance(header.get("format"), int) and header["format"] > FORMAT:
            raise Refusal("store.newer-data")
        number = 1
        imported = Imported(_Header.model_validate(header))
        for number in count(2):  # noqa: B007 (named when a line is at fault)
            kind = (record := from_json(line := next(lines))).pop("is")
            if kind == "end":
                break
            imported.add(kind, record, len(line))
            if megabytes and imported.memory > megabytes * 10**6:
                raise Refusal("export.too-large", megabytes=megabytes)
        # Reading on to the end is what checks the checksum.
        if record != {"records": number - 1} or next(lines, None) is not None or not imported.is_whole:
            raise _Damaged
    except Refusal:  # too large, too new, or of a game that is not installed: each says more than "damaged"
        raise
    except (*UNREADABLE, _Damaged, OSError, EOFError, zlib.error, StopIteration):
        raise Refusal("export.damaged", line=number) if number else Refusal("export.not-one") from None
    return imported


def _lines(file: IO[bytes], megabytes: int | None) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        while line := packed.readline(records.MOST_BYTES + 1):
            if megabytes and (len(line) > megabytes * 10**6 or packed.tell() > _DISK_PER_MEMORY * megabytes * 10**6):
                raise Refusal("export.too-large", megabytes=megabytes)
            if not records.fits(line):
                raise Refusal("export.line-too-large", megabytes=records.MOST_BYTES // 10**6, count=records.MOST_VALUES)
            yield line
