"""Paravent as users install it, away from this checkout, and the tutorial's game on top of it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.table import PASSWORD, Server
from tests.servers.browsing import Browser

ROOT = Path(__file__).parents[2]
UV = str(Path(shutil.which(os.environ.get("UV", "uv"))).absolute())


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files that git would take, as they now stand."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for step in ("init", "add .", "-c user.name=test -c user.email= commit -m test"):
        run("git", *step.split(), cwd=folder)
    return folder


def installed(folder, *requirements):
    """Returns the variables of its active environment."""
    run(UV, "venv", folder / "venv", cwd=folder)
    run(UV, "pip", "install", "--python", folder / "venv", *requirements, cwd=folder)
    path = f"{folder / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"
    # Windows reads and writes text in its own code page, unless told otherwise.
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONIOENCODING": "cp1252"}
    return os.environ | strict | {"PATH": path, "VIRTUAL_ENV": str(folder / "venv")}


@pytest.fixture
def serve(tmp_path):
    servers = []

    def serve(environment, *options):
        servers.append(Server(tmp_path / "data", environment, program=tmp_path / "venv/bin/paravent"))
        browser = Browser(servers[0].start(*options))
        start = servers[0].link("/start/").removeprefix(servers[0].url)
        browser.submit(start, username="MJ", password1=PASSWORD, password2=PASSWORD)
        return browser

    yield serve
    for server in servers:
        server.stop()
        assert not re.search(r"Traceback|paravent\S+ EncodingWarning", server.log.read_text())


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_serves_its_pages_files_and_words(source, repository, serve, tmp_path):
    if source == "wheel":
        run(UV, "build", "--out-dir", tmp_path, cwd=repository)
    requirement = next(tmp_path.glob("*.whl"), f"paravent @ git+{repository.as_uri()}")
    browser, files = serve(installed(tmp_path, requirement), "--demo"), set()
    campaigns = json.loads(browser.open("/api/campaigns"))
    assert len(campaigns) == 4
    for campaign in campaigns:
        for path in ("", "journal", "rules", "sheets"):
            page = browser.open(f"/c/{campaign['id']}/{path}")
            assert "Fiches" in page
            assert not re.search(rf">[^<]*\b{campaign['system']}\.(line|field|action|chapter)\.", page)
            files.update(re.findall(r'"(/static/[^"#]+)', page))
    assert "Premiers pas du MJ" in browser.open("/help/gm")
    assert len(files) > 10
    for file in files:
        assert browser.open(file)


def test_the_tutorials_game_gets_forms_journal_undo_odds_and_the_api(repository, serve, tmp_path):
    environment, game = installed(tmp_path, repository, "pip"), tmp_path / "game"
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for name, text in re.findall(r'```\w+ title="(.+?)"\n(.*?)```', tutorial, re.DOTALL):
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(text, encoding="utf-8")
    assert "Anne hits Jack, who loses 5 Grit." in run("sh", "-e", "try.sh", cwd=game, env=environment, errors="replace")

    browser = serve(environment)
    browser.submit("/new", name="Tortuga", system="corsairs", time_zone="Europe/Paris")
    (campaign,) = json.loads(browser.open("/api/campaigns"))
    table, api = f"/c/{campaign['id']}/", f"/api/campaigns/{campaign['id']}/"
    for name, might in (("Anne", 1), ("Jack", 0)):
        browser.submit(table + "sheets/new/character", name=name, might=might, grit=10)

    def sheets():
        return json.loads(browser.open(api + "entities/character"))

    blow = {"actor": sheets()[0]["id"], "target": sheets()[1]["id"]}
    assert "Strike" in browser.open(table)
    assert browser.send(api + "odds/strike", fields=blow)["stakes"]["hit"] == pytest.approx(21 / 36)  # 7 or more
    assert re.search(r"58\s%", browser.open(table + "do/strike?odds&actor={actor}&target={target}".format(**blow)))
    browser.send(api + "actions/strike", fields=blow, dice=[3, 4, 6])
    assert "who loses" in browser.open(table + "journal")
    assert sheets()[1]["grit"] == 4
    browser.submit(table + "do/undo")
    assert sheets()[1]["grit"] == 10
    assert re.search("hits|misses", browser.submit(table + "do/strike", **blow))
