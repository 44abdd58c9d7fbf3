"""An upgrade, an import and a restore are killed outright, at moments drawn from all those at which they write."""

import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from paravent.store.database.data_folder import DATABASE, KEY, finish_restoring
from paravent.store.database.formats import FORMAT
from tests.frozen.test_formats import FOLDERS
from tests.servers.event import ForkedSite

FIRST, SECOND, PREVIOUS = FOLDERS[1], FOLDERS[2], FOLDERS[FORMAT - 1]
# The backup that fills the folder, whether it has been upgraded since, and the command that is killed.
JOBS = {
    "upgrade-from-the-first-format": (FIRST, False, ["check"]),  # it opens the folder as `serve` does, and ends
    "upgrade-from-the-previous-format": (PREVIOUS, False, ["check"]),
    "import-of-a-new-campaign": (FIRST, True, ["import", PREVIOUS / "extranet.paravent"]),
    "import-over-its-campaign": (SECOND, True, ["import", SECOND / "epsilon.paravent", "--replace"]),
    "restore": (FIRST, True, ["restore", SECOND / "backup.zip"]),
}
# All but what each run draws or dates anew, and the search index, which catches up by itself.
HELD = (
    "SELECT type, name FROM sqlite_master",
    "SELECT app, name FROM django_migrations",
    "SELECT * FROM store_campaign",
    "SELECT * FROM store_storedentry",
    "SELECT campaign_id, name, json FROM store_storedentity",
    "SELECT campaign_id, key, born FROM store_lookup",
    "SELECT campaign_id, key, number FROM store_readership",
    "SELECT campaign_id, name, characters, IIF(is_gm, NULL, code) FROM store_seat",
)


def contents(folder):
    """Read from a copy, so that the next command finds the folder as the kill left it."""
    copy = shutil.copytree(folder, folder.with_name("read"))
    finish_restoring(copy)
    with closing(sqlite3.connect(copy / DATABASE)) as database:
        found = [(copy / KEY).read_text(), *(Counter(database.execute(query)) for query in HELD)]
    shutil.rmtree(copy)
    return found


def killed(folder, kills, command):
    """The folder as the command leaves it, then as each kill does."""
    killer = [sys.executable, "-m", "tests.servers.mishaps", "kill_here_and_there", folder, str(kills), *command]
    done = subprocess.run(killer, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-2_000:]
    return map(Path, done.stdout.splitlines())


@pytest.mark.parametrize("job", JOBS)
def test_the_data_is_the_old_or_the_new_and_the_job_can_be_done_again(forked_site, pytestconfig, job):
    start, is_upgraded, command = JOBS[job]
    forked_site.run("restore", start / "backup.zip")
    if is_upgraded:
        forked_site.run("check")
    kills = max(pytestconfig.getoption("--kills") // len(JOBS), 1)
    finished, *folders = killed(forked_site.folder, kills, command)
    old, new, left_old = contents(forked_site.folder), contents(finished), 0
    assert folders
    for folder in folders:
        site, found = ForkedSite(folder), contents(folder)
        assert any(found == state for state in (old, new)), folder.name
        left_old += found != new
        assert site.run("check")["faults"] == []
        site.run(*command)
        assert (contents(folder) == new) is True, folder.name  # a difference would take minutes to print
        shutil.rmtree(folder)
    print(f"{job}: {len(folders)} kills, of which {left_old} left the old data")
