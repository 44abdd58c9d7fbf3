"""Reads an exported campaign into rows, and finds all of it sound or refuses it. Nothing is written."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import count
from typing import IO, Annotated, Any
from zoneinfo import available_timezones

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

from paravent.engine.journal import Entry
from paravent.engine.models import Data
from paravent.store import seating
from paravent.store.checking import UNREADABLE, Replay
from paravent.store.formats import FORMAT
from paravent.store.ledger import Place, places_of
from paravent.store.models import Campaign, Draft, Picture, Readership, Seat, StoredEntity, StoredEntry, Undoing
from paravent.text.message import Refusal

MOST_MEGABYTES = 1_000  # once unpacked
_LONGEST_LINE = 32_000_000


def _id(length: int) -> Any:
    return StringConstraints(pattern=r"^[\w-]+$", max_length=length)


_Name = Annotated[str, StringConstraints(pattern=r"^[^\x00]+$", max_length=60)]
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
    characters: list[Annotated[str, _id(80)]]
    may_type_dice: bool
    code: Annotated[str, StringConstraints(pattern=r"^[0-9A-HJKMNP-TV-Z]{10}$")] | None


class _Draft(_Record):
    seat: str
    digest: Annotated[str, _id(64)]
    action: Data
    faces: list[tuple[int, bool]]
    since: Annotated[int, Field(ge=0, lt=2**63)]


class _Picture(_Record):
    id: Annotated[str, _id(24)]
    webp: Base64Bytes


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
        self.seats: dict[str, Seat] = {}
        self.entries: dict[str, StoredEntry] = {}
        self.entities: dict[str, tuple[StoredEntity, set[Place]]] = {}
        self.other_rows: dict[Any, list[Any]] = {kind: [] for kind in (Draft, Readership, Undoing, Picture)}
        self._last_number = 0

    def add(self, kind: str, record: Data) -> None:
        adders = {"seat": self._add_seat, "draft": self._add_draft, "entry": self._add_entry}
        (adders | {"entity": self._add_entity, "picture": self._add_picture})[kind](record)

    def _add_seat(self, record: Data) -> None:
        fields = dict(_Seat.model_validate(record))
        code = fields["code"] if fields["code"] and not fields["is_gm"] else seating.new_code()
        self.seats[fields["id"]] = Seat(campaign=self.campaign, **fields | {"code": code})

    def _add_draft(self, record: Data) -> None:
        draft = _Draft.model_validate(record)
        self._system.load_action(draft.action)
        self.other_rows[Draft].append(Draft(**draft.model_dump(mode="json") | {"seat": self.seats[draft.seat]}))

    def _add_picture(self, record: Data) -> None:
        picture = _Picture.model_validate(record)
        self.other_rows[Picture].append(Picture(id=picture.id, campaign=self.campaign, data=picture.webp))

    def _add_entry(self, record: Data) -> None:
        text, version = json.dumps(record["entry"]), _Integer.validate_python(record["version"], strict=True)
        entry = Entry.model_validate(Entry.upgraded(version, record["entry"]))
        for id in filter(None, (entry.id, entry.root, entry.redoes)):
            _EntryId.validate_python(id)
        if entry.id in self.entries or entry.number <= self._last_number or not self._replay.follows(record["changes"]):
            raise _Damaged
        self._last_number, _ = map(_Integer.validate_python, (entry.number, entry.at))
        columns = entry.model_dump(include={"id", "number", "at", "root", "redoes", "permanent"})
        changes = json.dumps(record["changes"])
        self.other_rows[Undoing] += [Undoing(entry=self.entries[id], undo_id=entry.id) for id in entry.undoes]
        self.entries[entry.id] = StoredEntry(
            campaign=self.campaign, version=version, json=text, changes=changes, **columns
        )
        readers = map(_Key.validate_python, entry.audience)
        self.other_rows[Readership] += [
            Readership(campaign=self.campaign, key=key, number=entry.number) for key in readers
        ]

    def _add_entity(self, record: Data) -> None:
        entity = self._system.load(record["entity"])
        if entity.id in self.entities or not self._replay.holds(_Key.validate_python(entity.id), record["entity"]):
            raise _Damaged
        row = StoredEntity(campaign=self.campaign, name=entity.id, json=json.dumps(record["entity"]))
        _Integer.validate_python(entity.born)
        self.entities[entity.id] = row, places_of(entity)

    @property
    def is_whole(self) -> bool:
        return self.entities.keys() == self._replay.state.keys()


def read(file: IO[bytes], megabytes: int = MOST_MEGABYTES) -> Imported:
    lines = _lines(file, megabytes)
    try:
        header = json.loads(next(lines))
        if header.pop("is") != "campaign":
            raise _Damaged
    except (*_DAMAGE, StopIteration) as error:
        raise _passed_on(error, Refusal("export.not-one")) from None
    if isinstance(header.get("format"), int) and header["format"] > FORMAT:
        raise Refusal("store.newer-data")
    number = 1
    try:
        imported = Imported(_Header.model_validate(header))
        for number in count(2):  # noqa: B007 (named when a line is at fault)
            kind = (record := json.loads(next(lines))).pop("is")
            if kind == "end":
                break
            imported.add(kind, record)
        # Reading on to the end is what checks the checksum.
        if record != {"records": number - 1} or next(lines, None) is not None or not imported.is_whole:
            raise _Damaged
    except (*_DAMAGE, StopIteration) as error:
        raise _passed_on(error, Refusal("export.damaged", line=number)) from None
    return imported


_DAMAGE = (*UNREADABLE, _Damaged, OSError, EOFError, zlib.error)


def _passed_on(error: BaseException, otherwise: Refusal) -> Refusal:
    """Too large, too new, or of a game that is not installed: each says more than "damaged"."""
    return error if isinstance(error, Refusal) else otherwise


def _lines(file: IO[bytes], megabytes: int) -> Iterator[bytes]:
    left = megabytes * 10**6
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        while line := packed.readline(_LONGEST_LINE):
            left -= len(line)
            if left < 0 or len(line) == _LONGEST_LINE:
                raise Refusal("export.too-large", megabytes=megabytes)
            yield line
