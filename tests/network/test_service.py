"""The systemd unit of deploy/. Its command is run and stopped as the unit says, but not by systemd."""

import os
import re
import shlex
import signal
import sqlite3
import subprocess
import sys
from configparser import ConfigParser
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from paravent.store.database.data_folder import DATABASE
from tests.browser.table import PASSWORD
from tests.network.set_ups import NAME, program, reserved_port, set_up
from tests.servers.browsing import Browser


@pytest.fixture
def port():
    with reserved_port() as port:
        yield port


@pytest.fixture
def unit(tmp_path, port):
    swaps = {
        "/opt/paravent": sys.prefix,
        "/var/lib/paravent": tmp_path / "data",
        "--port 8000": f"--port {port}",
        "https://table.example.org": f"http://{NAME}:{port}",  # there is no proxy in front
    }
    file = tmp_path / "paravent.service"
    file.write_text(set_up(file.name, swaps))
    return file


def test_systemd_finds_no_fault_in_it(unit):
    """It only warns of a setting that it cannot read."""
    verdict = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True, check=False)
    assert (verdict.returncode, unit.name in verdict.stdout + verdict.stderr) == (0, False), verdict.stderr


def test_its_command_prints_the_first_link_and_backs_up_when_stopped(unit, port, tmp_path):
    (settings := ConfigParser()).read(unit)
    service, data = settings["Service"], tmp_path / "data"
    data.mkdir(int(service["StateDirectoryMode"], 8))
    command, environment = shlex.split(service["ExecStart"]), {"PATH": os.defpath, "LANG": "C.UTF-8"}
    with subprocess.Popen(command, cwd="/", env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            link = next(found[0] for line in process.stdout if (found := re.search(r"/start/\S+", line)))
            owner = Browser(SimpleNamespace(url=f"http://127.0.0.1:{port}"))
            owner.submit(link, username="EVENTS", password1=PASSWORD, password2=PASSWORD)
            table = owner.submit("/new", name="Quai 7", system="epsilon", time_zone="UTC")
            campaign = re.search(r'href="/c/(\w+)/', table)[1]
            owner.send(f"/api/campaigns/{campaign}/actions/roll", fields={"formula": "1d6"})
            assert not list(data.glob("backups/*"))
            process.send_signal(signal.Signals[service["KillSignal"]])
            assert process.wait(45) == 0
        finally:
            process.kill()
    (backup,) = data.glob("backups/*")
    with ZipFile(backup) as archive, closing(sqlite3.connect(archive.extract(DATABASE, tmp_path))) as database:
        assert database.execute("SELECT name FROM store_campaign").fetchall() == [("Quai 7",)]
        assert database.execute("SELECT count(*) FROM store_storedentry").fetchone() == (1,)
    assert (service["KillMode"], service["TimeoutStopSec"]) == ("mixed", "10min")
