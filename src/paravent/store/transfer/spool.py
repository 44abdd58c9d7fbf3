"""The bulky rows of an import wait on disk, until all of the file has been found sound."""

import pickle
import weakref
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from paravent.engine.model.base import Data
from paravent.store.database.locks import DiskFull

_BATCH_BYTES = 2_000_000


class Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BATCH_BYTES)  # noqa: SIM115 (it lasts as long as the spool)
        self._count = 0
        weakref.finalize(self, self._file.close)

    def add(self, columns: Data) -> None:
        try:
            pickle.dump(columns, self._file)
            self._file.flush()
        except OSError:
            raise DiskFull("store.disk-full") from None
        self._count += 1

    def batches(self) -> Iterator[list[Data]]:
        batch, start = [], self._file.seek(0)
        for left in reversed(range(self._count)):
            batch.append(pickle.load(self._file))
            if not left or self._file.tell() - start > _BATCH_BYTES:
                yield batch
                batch, start = [], self._file.tell()
