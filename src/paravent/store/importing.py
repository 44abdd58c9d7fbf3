"""Takes in an exported campaign: all of it, once all of it has been read and found sound."""

import gzip
import json
import zlib
from collections.abc import Iterator
from itertools import count
from typing import IO, Annotated, Any
from zoneinfo import available_timezones

from django.contrib.auth.models import User
from django.db import IntegrityError
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

from paravent.engine.journal import Entry, lookups
from paravent.engine.models import Data
from paravent.engine.seats import PUBLIC
from paravent.store import seating
from paravent.store.checking import UNREADABLE, Replay
from paravent.store.formats import FORMAT
from paravent.store.locks import writing
from paravent.store.models import Campaign, Draft, Lookup, Picture, Readership, Seat, StoredEntity, StoredEntry, Undoing
from paravent.store.waking import wake
from paravent.text.message import Name, Refusal

MOST_MEGABYTES = 1_000  # once unpacked
_LONGEST_LINE = 32_000_000
_BATCH = 1_000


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
        self._about = {"name": header.name, "system_id": header.system, "time_zone": header.time_zone}
        self.campaign = Campaign(id=header.id, **self._about)
        self._system = self.campaign.system
        self._replay = Replay(self._system)
        self.seats: dict[str, Seat] = {}
        self.entries: dict[str, StoredEntry] = {}
        self._entities: dict[str, tuple[StoredEntity, set[str], int]] = {}
        self._rest: dict[Any, list[Any]] = {kind: [] for kind in (Draft, Readership, Undoing, Picture)}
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
        self._rest[Draft].append(Draft(**draft.model_dump(mode="json") | {"seat": self.seats[draft.seat]}))

    def _add_picture(self, record: Data) -> None:
        picture = _Picture.model_validate(record)
        self._rest[Picture].append(Picture(id=picture.id, campaign=self.campaign, data=picture.webp))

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
        self._rest[Undoing] += [Undoing(entry=self.entries[id], undo_id=entry.id) for id in entry.undoes]
        self.entries[entry.id] = StoredEntry(
            campaign=self.campaign, version=version, json=text, changes=changes, **columns
        )
        readers = map(_Key.validate_python, entry.audience)
        self._rest[Readership] += [Readership(campaign=self.campaign, key=key, number=entry.number) for key in readers]

    def _add_entity(self, record: Data) -> None:
        entity = self._system.load(record["entity"])
        if entity.id in self._entities or not self._replay.holds(_Key.validate_python(entity.id), record["entity"]):
            raise _Damaged
        row = StoredEntity(campaign=self.campaign, name=entity.id, json=json.dumps(record["entity"]))
        self._entities[entity.id] = row, set(lookups(entity)), _Integer.validate_python(entity.born)

    @property
    def is_whole(self) -> bool:
        return self._entities.keys() == self._replay.state.keys()

    def save(self, account: User | None, *, overwrite: bool = False) -> Campaign:
        """The account takes the game master's seat of its name, or else a new one. The others are invitations."""
        campaign = self.campaign
        try:
            with writing(campaign):
                woken = [*PUBLIC, *map(seating.seat_key, campaign.seats.all())]
                if Campaign.objects.filter(id=campaign.id).exists():
                    if not overwrite:
                        self._require_sequel(account)
                    self._make_room()
                Campaign.objects.update_or_create(id=campaign.id, defaults=self._about)
                self._insert()
                if account and not campaign.seats.filter(account=account).exists():
                    seating.seat_as_gm(campaign, account)
                wake(campaign, woken)
        except IntegrityError:
            raise Refusal("export.clash") from None
        return campaign

    def _require_sequel(self, account: User | None) -> None:
        """A campaign that went to an event on a laptop may come home, if nothing was played here meanwhile."""
        name = Name(self.campaign.name)
        if account and not self.campaign.seats.filter(account=account).exists():
            raise Refusal("export.already-here", name=name)
        for here in StoredEntry.objects.filter(campaign=self.campaign).iterator(500):
            same = self.entries.get(here.id)
            if not (same and (same.json, same.changes) == (_as_imported(here.json), _as_imported(here.changes))):
                raise Refusal("export.played-here", name=name)

    def _make_room(self) -> None:
        """Game masters keep their seats, and players whose code is unchanged stay logged in."""
        Draft.objects.filter(seat__campaign=self.campaign).delete()
        for kind in (Lookup, Readership, Picture, StoredEntity, StoredEntry):
            kind.objects.filter(campaign=self.campaign).delete()
        for here in self.campaign.seats.all():
            if here.is_gm:
                self.seats[here.id] = here
            elif here.id in self.seats and self.seats[here.id].code == here.code:
                self.seats[here.id].login = here.login
        self.campaign.seats.all().delete()

    def _insert(self) -> None:
        Seat.objects.bulk_create(self.seats.values(), _BATCH)
        StoredEntry.objects.bulk_create(self.entries.values(), _BATCH)
        StoredEntity.objects.bulk_create((row for row, _, _ in self._entities.values()), _BATCH)
        found = ((row, key, born) for row, keys, born in self._entities.values() for key in keys)
        Lookup.objects.bulk_create(
            (Lookup(campaign=self.campaign, entity=e, key=k, born=b) for e, k, b in found), _BATCH
        )
        for kind, rows in self._rest.items():
            kind.objects.bulk_create(rows, _BATCH)


def _as_imported(text: str) -> str:
    return json.dumps(json.loads(text))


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
