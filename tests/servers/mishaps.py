"""Runs `paravent` with something going wrong inside it. Tests start these in a process of their own."""

import gc
import json
import os
import resource
import shutil
import signal
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from django.db.backends.signals import connection_created

from paravent.cli.app import app
from paravent.system import load_system
from tests.servers.early_setup import set_up_early

_CHANGES_TO_FILES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "os.chmod", "os.utime", "shutil.copyfile"}
_READS = ("SELECT", "PRAGMA", "--")


def kill_at_each_step(folder, afterwards, *command):
    """Each time on a new copy of the folder, it kills the command one step later, then runs the other to its end."""
    set_up_early()
    load_system("epsilon")  # once, and not in each of the processes that import its campaign
    gc.freeze()
    for step in count():
        copy = shutil.copytree(folder, f"{folder}-{step}")
        if _status([*command, "--data", copy], kill_at=step) != -signal.SIGKILL:
            return
        status = _status([*json.loads(afterwards), "--data", copy])
        print(json.dumps({"folder": copy, "status": status}), flush=True)


def _status(command, kill_at=None):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os.dup2(2, 1)
    if kill_at is not None:
        _kill_before(kill_at)
    return app(command)


def _kill_before(fatal):
    """A step changes a file, or begins or commits a change to the database."""
    steps = count()

    def step():
        if next(steps) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    def trace(connection, **_):
        def before(statement):
            statement, database = statement.strip(), connection.connection
            if statement == "COMMIT" or not (database.in_transaction or statement.startswith(_READS)):
                step()

        connection.connection.set_trace_callback(before)

    sys.dont_write_bytecode = True
    connection_created.connect(trace, weak=False)
    sys.addaudithook(lambda event, _: event in _CHANGES_TO_FILES and step())


def on_a_small_disk(size, *command):
    """The data folder is all that the disk holds. A file that would overflow it by itself cannot be written."""
    folder = Path(command[command.index("--data") + 1])

    def usage(_):
        return SimpleNamespace(free=max(0, int(size) - taken_by(folder)))

    shutil.disk_usage = usage
    resource.setrlimit(resource.RLIMIT_FSIZE, (usage(folder).free, resource.RLIM_INFINITY))
    app(list(command))


def taken_by(folder):
    taken = 0
    for place, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                taken += Path(place, name).stat().st_size
    return taken


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
