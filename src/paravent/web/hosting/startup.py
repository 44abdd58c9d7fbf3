"""Opens the database, for the server or for a command."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

from django.db import DatabaseError, connection

from paravent.store.database import postgres
from paravent.store.database.data_folder import FolderInUse, owning
from paravent.store.database.formats import FORMAT
from paravent.store.database.temp_folders import sweep
from paravent.store.maintenance import backups
from paravent.text.files import refusing
from paravent.text.message import Refusal
from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting


def backup_folder(hosting: Hosting) -> Path:
    with refusing("backup.failed", folder=str(hosting.backup_folder)):
        # A chosen folder's parent is not made: it may be a stick that is not plugged in.
        hosting.backup_folder.mkdir(mode=0o700, parents=not hosting.backups, exist_ok=True)
    return hosting.backup_folder


def back_up(hosting: Hosting, reason: backups.Reason, format: int = FORMAT) -> Path:
    _sweep(hosting)
    return backups.back_up(hosting.folder, hosting.database_url, backup_folder(hosting), reason, format)


def _sweep(hosting: Hosting) -> None:
    for folder in (hosting.folder, hosting.backup_folder):
        sweep(folder)


@contextmanager
def opened(hosting: Hosting, *, beside_a_server: bool = False) -> Iterator[Path | None]:
    """Sets Django up and upgrades the data. Gives the backup that was made before that, if there was one."""
    with ExitStack() as stack:
        owns = bool(hosting.database_url) or _own(stack, hosting.folder, beside_a_server)
        _sweep(hosting)
        configure(hosting)
        stack.callback(connection.close)
        try:
            yield _up_to_date(hosting, may_upgrade=owns)
        except DatabaseError as error:
            if hosting.database_url:
                raise Refusal("database.unusable", cause=" ".join(str(error).split())) from None
            raise Refusal("folder.unusable", folder=str(hosting.folder), cause=str(error)) from None


def _own(stack: ExitStack, folder: Path, beside_a_server: bool) -> bool:
    try:
        stack.enter_context(owning(folder))
    except FolderInUse:
        # SQLite orders a command's writes with the server's.
        if not beside_a_server:
            raise
        return False
    return True


def _up_to_date(hosting: Hosting, *, may_upgrade: bool) -> Path | None:
    from paravent.store.maintenance.upgrading import stored_format, upgrade

    if may_upgrade:
        with postgres.starting(hosting.database_url) if hosting.database_url else nullcontext():
            return upgrade(lambda format: back_up(hosting, "before-upgrade", format))
    if stored_format() < FORMAT:
        raise Refusal("store.older-server")
    return None
