"""`paravent map`, and a scenario that brings a map's file."""

import json

import pytest
from typer.testing import CliRunner

from paravent.cli.app import app
from tests.maps.files.samples import picture, uvtt

WEST = [f"{column}{row}" for row in "1234" for column in "ABC"]


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (file := tmp_path / "Crypte 6x4.uvtt").write_bytes(data)
        return CliRunner().invoke(app, ["map", str(file), *options])

    return run


def test_it_describes_a_file(run):
    counts = {"columns": 6, "rows": 4, "walls": 2, "doors": 1, "open_doors": 0, "lights": 0, "lit": True}
    assert json.loads(run(uvtt(), "--json").stdout) == counts | {
        "picture": {"format": "PNG", "width": 192, "height": 128}
    }
    assert "from A1 to F4" in run(uvtt()).stdout
    assert "6 by 4 squares" in run(picture()).stdout


def test_sight_goes_by_the_doors_of_the_file_and_never_reads_its_picture(run):
    assert json.loads(run(uvtt(origin=(46, 41), image=b"?"), "--from", "A2", "--json").stdout) == {"seen": WEST}
    # From (0.5, 1.5), the doorway spans y from 1 to 2 at x = 3, and from 0.4 to 2.6 at x = 6.
    beyond = [f"{column}{row}" for row in "123" for column in "DEF"]
    assert set(json.loads(run(uvtt(closed=False), "--from", "a2", "--json").stdout)["seen"]) == {*WEST, *beyond}


@pytest.mark.parametrize("square", ["G1", "A5", "A0", "7C", ""])
def test_a_square_must_be_on_the_map(run, square):
    result = run(uvtt(), "--from", square, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "from A1 to F4" in result.stderr


@pytest.mark.parametrize(("name", "said"), [("crypte.uvtt", ""), ("../crypte.uvtt", "beside"), ("cave.uvtt", "cave")])
def test_a_scenario_imports_a_map_that_lies_beside_it(tmp_path, name, said):
    (tmp_path / "crypte.uvtt").write_bytes(uvtt())
    step = f'do = "import_map"\nfile = "{name}"\nexpect = {{ "crypte.width" = 6 }}'
    (file := tmp_path / "raid.toml").write_text(f'system = "epsilon"\n[[step]]\n{step}\n')
    result = CliRunner().invoke(app, ["play", str(file)])
    assert result.exit_code == bool(said)
    assert said in result.stderr
