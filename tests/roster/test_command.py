"""`paravent roster`. What opens a data folder runs in a process of its own, since Django is set up only once."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from paravent.cli.app import app
from paravent.store.database.data_folder import owning
from tests.roster.files import CLEAN


@pytest.fixture
def command(tmp_path):
    def arguments(file, *options, campaign="Printemps"):
        (tmp_path / "liste.csv").write_bytes(file)
        return ["roster", str(tmp_path / "liste.csv"), "--campaign", campaign, "--data", str(tmp_path / "d"), *options]

    return arguments


def run(arguments):
    program = Path(sys.executable).with_name("paravent")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout


def test_a_dry_run_does_not_even_make_the_folder(command, tmp_path):
    result = CliRunner().invoke(app, command(CLEAN, "--dry-run", "--json"))
    answer = json.loads(result.stdout)
    assert (answer["created"], answer["seats"], answer["new_campaign"]) == (["Zoé", "Rex", "Intendance"], 2, True)
    assert answer["characters"][0]["contacts"] == ["Rex", "Intendance"]
    assert not (tmp_path / "d").exists()


def test_faults_give_one_line_on_stderr_and_every_row_in_json(command, tmp_path):
    result = CliRunner().invoke(app, command(b"Nom;Solde\nAda;12,5\nBob;x", "--json"))
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    faults = [(fault["line"], fault["column"], fault["value"]) for fault in json.loads(result.stdout)["faults"]]
    assert faults == [(2, "Solde", "12,5"), (3, "Solde", "x")]
    assert not (tmp_path / "d").exists()


def test_it_makes_the_campaign_then_finds_it_again_while_a_server_owns_the_folder(command, tmp_path):
    assert "New " in run(command(CLEAN))
    folder = tmp_path / "d"
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert json.loads(run(command(b"Nom\nAda", "--dry-run", "--json")))["new_campaign"] is False
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == before
    with owning(folder):
        answer = json.loads(run(command(b"Nom;Influence\nRex;3\nAda;", "--json", campaign="PRINTEMPS")))
    assert (answer["campaign"], answer["created"], answer["updated"]) == ("Printemps", ["Ada"], ["Rex"])
    with closing(sqlite3.connect(folder / "paravent.sqlite3")) as database:
        assert sorted(database.execute("SELECT name FROM store_seat")) == [("Ada",), ("Rex",), ("Zoé",)]


def test_a_new_name_for_a_number_is_confirmed_by_an_option(command):
    run(command(CLEAN))
    with pytest.raises(subprocess.CalledProcessError) as refused:
        run(command(b"No;Nom\n2;Max"))
    assert "--rename 2" in refused.value.stderr
    assert json.loads(run(command(b"No;Nom\n2;Max", "--rename", "2", "--json")))["updated"] == ["Max"]
