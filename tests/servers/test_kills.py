"""A restore and a first start are killed at each of their steps in turn."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from paravent.store.database.data_folder import DATABASE, KEY
from paravent.store.database.formats import FORMAT, format_of_file
from paravent.store.database.temp_folders import sweep, unfinished_in
from tests.frozen.test_formats import FOLDERS
from tests.servers.event import ForkedSite, eventually


def killed(folder, *command, then):
    """Each folder that a kill has left, after another command has succeeded on it."""
    killer = [sys.executable, "-m", "tests.servers.mishaps", "kill_at_each_step", folder, json.dumps(then)]
    done = subprocess.run([*killer, *command], capture_output=True, text=True, check=True)
    runs = list(map(json.loads, done.stdout.splitlines()))
    assert {run["status"] for run in runs} == {0}, done.stderr[-2_000:]
    return [Path(run["folder"]) for run in runs]


def contents(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return (folder / KEY).read_text(), tuple(database.execute("SELECT id FROM store_storedentry ORDER BY id"))


def test_a_restore_leaves_one_database_with_its_own_key_and_nothing_else(forked_site, tmp_path):
    site = forked_site
    other = ForkedSite(tmp_path / "other").seed(afresh=True)
    server = site.seed().serve()
    eventually(lambda: list(site.folder.glob("backups/*.zip")))
    with closing(sqlite3.connect(site.folder / DATABASE)) as reader:  # so that the payment is in the log alone
        reader.execute("BEGIN").execute("SELECT 1 FROM store_seat")
        site.phone("Rex", server).pay("Sam", 1)
        server.stop()
        crashed = shutil.copytree(site.folder, tmp_path / "crashed")
    old, new, found = contents(site.folder), contents(other.folder), []
    for folder in killed(crashed, "restore", other.run("backup")["file"], then=["backup"]):
        with ZipFile(next(folder.glob("backups/*-manual.zip"))) as archive:
            archive.extractall(tmp_path / "unzipped")
        found.append(contents(folder))
        assert contents(tmp_path / "unzipped") == found[-1]
        assert found[-1] == old or list(folder.glob("backups/*-before-restore.zip"))
        assert list(folder.rglob(".paravent-*")) == []
    assert set(found) == {old, new}


def test_a_first_start_leaves_a_folder_that_opens(tmp_path):
    (empty := tmp_path / "data").mkdir()
    first = ["import", str(FOLDERS[2] / "epsilon.paravent")]  # it opens the folder as `serve` does, and ends
    for folder in killed(empty, *first, then=first):
        assert format_of_file(folder / DATABASE) == FORMAT
        assert list(folder.glob("backups/*")) == []


def test_what_is_still_being_written_is_not_swept(tmp_path):
    with unfinished_in(tmp_path) as unfinished:
        sweep(tmp_path)
        assert unfinished.exists()
