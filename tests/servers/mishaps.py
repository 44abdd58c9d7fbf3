"""Runs `paravent` with something going wrong inside it. Tests start these in a process of their own."""

import gc
import json
import os
import resource
import shutil
import signal
import sys
from contextlib import suppress
from functools import partial
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from random import Random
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
        if _status([*command, "--data", copy], partial(_kill_before, step)) != -signal.SIGKILL:
            return
        status = _status([*json.loads(afterwards), "--data", copy])
        print(json.dumps({"folder": copy, "status": status}), flush=True)


def kill_here_and_there(folder, kills, *command):
    """Names a copy of the folder on which the command ran to its end, then one for each kill.

    Every other kill falls between two steps, as long as some are left, and the rest inside a transaction.
    """
    set_up_early()
    gc.freeze()
    log, random = Path(f"{folder}.moments"), Random(0)
    finished = shutil.copytree(folder, f"{folder}-finished")
    assert _status([*command, "--data", finished], lambda: _watch(partial(_note, log.open("w", buffering=1)))) == 0
    print(finished, flush=True)
    moments = log.read_text().split()
    sorts = [[at for at, sort in enumerate(moments) if sort == str(is_step)] for is_step in (True, False)]
    in_turn = chain.from_iterable(zip_longest(*(random.sample(each, len(each)) for each in sorts)))
    for moment in islice((each for each in in_turn if each is not None), int(kills)):
        copy = shutil.copytree(folder, f"{folder}-{moment}")
        assert _status([*command, "--data", copy], partial(_kill_before, moment, any_moment=True)) == -signal.SIGKILL
        print(copy, flush=True)


def _note(log, is_step):
    print(is_step, file=log)


def _status(command, prepare=None):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os.dup2(2, 1)
    if prepare:
        prepare()
    return app(command)


def _kill_before(fatal, *, any_moment=False):
    counted = count()

    def on_moment(is_step):
        if (is_step or any_moment) and next(counted) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    _watch(on_moment)


def _watch(on_moment):
    """A step changes a file, or begins or commits a change to the database. Other moments write in a transaction."""

    def trace(connection, **_):
        def before(statement):
            if not (statement := statement.strip()).startswith(_READS):
                on_moment(statement == "COMMIT" or not connection.connection.in_transaction)

        connection.connection.set_trace_callback(before)

    sys.dont_write_bytecode = True
    connection_created.connect(trace, weak=False)
    sys.addaudithook(lambda event, _: event in _CHANGES_TO_FILES and on_moment(True))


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
