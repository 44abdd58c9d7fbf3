"""A large write, carried out or refused, gives back the room that it took."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from paravent.store.database.data_folder import DATABASE
from paravent.store.database.disk_space import RESERVE
from tests.frozen.test_formats import FOLDERS
from tests.servers.browsing import Browser
from tests.servers.event import ForkedSite, eventually
from tests.servers.mishaps import taken_by

MB = 1_000_000


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A campaign of 20 MB."""
    site = ForkedSite(tmp_path_factory.mktemp("large") / "data")
    site.campaign = site.run("import", FOLDERS[2] / "epsilon.paravent")["id"]
    with closing(sqlite3.connect(site.folder / DATABASE)) as database, database:
        pictures = ((f"{n:024x}", site.campaign, os.urandom(MB // 4)) for n in range(80))
        database.executemany("INSERT INTO store_picture (id, campaign_id, data) VALUES (?, ?, ?)", pictures)
        database.execute("UPDATE store_campaign SET name = 'Large'")
    site.file = site.exported()
    return site


@pytest.fixture
def site(forked_site):
    return forked_site


@pytest.fixture
def server(site):
    server = site.seed().serve()
    reserve = site.folder / RESERVE
    eventually(
        lambda: list(site.folder.glob("backups/*.zip")) and reserve.exists() and reserve.stat().st_size >= 2 * MB
    )
    return server


@contextmanager
def idle_in_place_of(server):
    """Like a server's, this connection keeps SQLite from deleting the log when a command ends.

    A server also tidies up each second, and a command that meets it doing so leaves the log for it to shorten.
    """
    with closing(sqlite3.connect(server.folder / DATABASE)) as idle:
        idle.execute("SELECT 1 FROM store_seat").fetchall()
        server.stop()
        yield


def taken_beside_the_reserve(site):
    """Giving up the reserve would otherwise hide as much growth."""
    return taken_by(site.folder) - sum(file.stat().st_size for file in site.folder.glob(RESERVE))


@contextmanager
def taking_at_most(megabytes, site):
    before = taken_beside_the_reserve(site)
    yield
    assert taken_beside_the_reserve(site) - before <= megabytes * MB


def refused(site, free, *command):
    size = str(taken_by(site.folder) + free)
    small = [sys.executable, "-m", "tests.servers.mishaps", "on_a_small_disk", size, *command, "--data", site.folder]
    done = subprocess.run(small, capture_output=True, text=True, check=False)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout + done.stderr


# With 30 MB, it fits the log but not the database as well.
@pytest.mark.parametrize("free", [3 * MB, 12 * MB, 30 * MB])
def test_an_import_that_does_not_fit_is_refused_and_takes_no_room(site, server, large, free):
    site.phone("Rex", server).pay("Sam", 1)
    with idle_in_place_of(server), taking_at_most(1, site):
        assert "disk is full" in refused(site, free, "import", large.file)
    site.phone("Rex", server.start()).pay("Sam", 1)
    assert len(site.run("check")["campaigns"]) == 1


def test_an_import_takes_its_room_once(site, server, large):
    with idle_in_place_of(server), taking_at_most(23, site):
        site.run("import", large.file)


def test_a_reader_holds_up_neither_an_import_nor_a_payment_and_the_room_comes_back_after_it(site, server, large):
    with closing(sqlite3.connect(site.folder / DATABASE)) as reader:
        reader.execute("BEGIN").execute("SELECT 1 FROM store_seat")
        site.run("import", large.file)
        site.phone("Rex", server).pay("Sam", 1)
    eventually(lambda: (site.folder / f"{DATABASE}-wal").stat().st_size < MB)


def test_a_removed_campaign_leaves_only_its_export(site, large, tmp_path):
    server = site.serve("--backups", tmp_path / "stick")
    owner, password = Browser(server), "trois dés pipés"
    owner.submit(server.link("/start/").removeprefix(server.url), username="MJ", password1=password, password2=password)
    site.run("import", large.file)
    owner.submit(f"/c/{large.campaign}/remove", name="Large")
    assert list(tmp_path.glob("stick/*.paravent"))
    eventually(lambda: taken_by(site.folder) < 8 * MB)


def test_a_restore_that_cannot_keep_what_it_replaces_takes_no_room(site, large):
    with taking_at_most(0, large):
        assert "Cannot make a backup" in refused(large, 12 * MB, "restore", site.seed().run("backup")["file"])
