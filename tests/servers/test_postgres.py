"""Two servers on one PostgreSQL. `make test-postgres` starts the database and runs these."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from secrets import token_hex

import psycopg
import pytest

from paravent.store.database.formats import FORMAT
from tests.browser.table import PASSWORD
from tests.discord.narrating import Narrator, numbers_in
from tests.discord.stand_in.fixtures import discord  # noqa: F401
from tests.frozen.test_formats import FOLDERS
from tests.servers.browsing import Browser
from tests.servers.event import CREDITS, NAMES, Site, eventually, next_event

URL = os.environ["PARAVENT_TEST_POSTGRES"]


@pytest.fixture
def site(tmp_path):
    with psycopg.connect(URL, autocommit=True) as session:
        session.execute(f"CREATE DATABASE {(name := f'site_{token_hex(4)}')}")
    site = Site(tmp_path / "data", f"{URL.rpartition('/')[0]}/{name}")
    yield site
    site.close()


@pytest.fixture
def servers(site):
    return site.seed(targets=6).serve(), site.serve()


def balances(phone):
    return {sheet["name"]: sheet["credits"] for sheet in phone.sees("character") if sheet["name"] in NAMES}


def test_two_servers_start_at_once_on_an_empty_database_and_make_one_demo(site):
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(site.serve, ["--demo"] * 2)
    codes = [[link.rpartition("/")[2] for link in server.links if "/join/" in link] for server in (one, other)]
    assert codes[0] == codes[1]
    assert len(site.run("check")["campaigns"]) == 4


def test_actions_sent_to_both_are_ordered_and_a_retry_on_the_other_does_nothing(site, servers):
    def pay(n):
        payer, payee = NAMES[n // 2 % 4], NAMES[(n // 2 + 1) % 4]
        return site.phone(payer, servers[n % 2]).pay(payee, 1 + n // 2 % 4, key=f"key {n // 2}")["id"]

    with ThreadPoolExecutor(8) as pool:
        entries = list(pool.map(pay, range(160)))
    assert entries[::2] == entries[1::2]
    assert len(set(entries)) == 80
    changes = {"Rex": 20 * (4 - 1), "Sam": 20 * (1 - 2), "Tia": 20 * (2 - 3), "Uma": 20 * (3 - 4)}
    assert balances(site.phone("MJ", servers[0])) == {name: CREDITS + change for name, change in changes.items()}
    assert site.run("check")["faults"] == []


def test_the_same_credits_cannot_be_spent_on_both(site, servers):
    def spend(n):
        fields = {"actor": site.ids["Rex"], "to": site.ids["Sam"], "amount": CREDITS // 3}
        return site.phone("Rex", servers[n % 2]).ask("actions/transfer", {"fields": fields})[0]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(spend, range(8))) == [200] * 3 + [422] * 5


def test_each_timer_fires_once_though_both_have_a_clock(site, servers):
    gm, rex = site.phone("MJ", servers[0]), site.phone("Rex", servers[1])
    for target in range(6):
        gm.act("post_bounty", target=f"Cible {target}", reward=7, reason="Vol")
        rex.act("claim_bounty", actor="Rex", code=f"C{target:04}")
    eventually(lambda: not gm.sees("bounty"))
    assert balances(gm)["Rex"] == CREDITS + 6 * 7
    assert site.run("check")["faults"] == []


def test_a_phone_hears_of_what_is_done_on_the_other_server_even_after_the_database_drops_everyone(site, servers):
    with site.phone("Rex", servers[0]).stream() as stream:
        next_event(stream)
        site.phone("Sam", servers[1]).pay("Rex", 1)
        assert "changed" in next_event(stream)
        with psycopg.connect(site.environment["DATABASE_URL"]) as session:
            session.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE application_name = 'paravent' AND datname = current_database()"  # other tests run beside it
            )
        assert "changed" in next_event(stream)
        site.phone("Sam", servers[1]).pay("Rex", 1)
        assert "changed" in next_event(stream)
    assert balances(site.phone("MJ", servers[0]))["Rex"] == CREDITS + 2


def test_a_backup_restores_once_the_servers_are_stopped(site, servers):
    made, before = site.run("backup")["file"], site.exported().read_bytes()
    site.phone("Rex", servers[0]).pay("Sam", 500)
    assert "server" in site.run("restore", made, status=1)
    site.close()
    site.run("restore", made)
    assert site.exported().read_bytes() == before
    assert balances(site.phone("MJ", site.serve()))["Rex"] == CREDITS


def begin_scripts_with(site, tmp_path, line):
    """Puts a pg_restore first on the path that adds a line to the settings with which its script begins."""
    (tool := tmp_path / "pg_restore").write_text(f"""#!/bin/sh
        {shutil.which("pg_restore")} "$@" || exit
        for word; do case $word in --file=*) sed -i '/^SET lock_timeout/a {line}' "${{word#--file=}}";; esac; done""")
    tool.chmod(0o700)
    site.environment["PATH"] = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"


# The first is what PostgreSQL 17's tools write.
@pytest.mark.parametrize("line", ["SET transaction_timeout = 0;", "SET setting_of_a_later_release = on;"])
def test_a_backup_restores_with_tools_newer_than_the_server(site, tmp_path, line):
    made, before = site.seed().run("backup")["file"], site.exported().read_bytes()
    site.run("import", next(FOLDERS[2].glob("*.paravent")))
    begin_scripts_with(site, tmp_path, line)
    site.run("restore", made)
    assert site.exported().read_bytes() == before
    assert len(site.run("check")["campaigns"]) == 1


def test_a_restore_that_fails_shows_its_whole_cause_and_changes_nothing(site, tmp_path):
    made, before = site.seed().run("backup")["file"], site.exported().read_bytes()
    begin_scripts_with(site, tmp_path, f"SELECT $${'very ' * 100}long$$::integer;")
    said = site.run("restore", made, status=1)
    assert (said.count("very") >= 100, "NOTICE" in said) == (True, False)
    assert site.exported().read_bytes() == before


def test_a_campaign_from_sqlite_comes_out_of_postgresql_the_same(site, tmp_path):
    lite = Site(tmp_path / "lite")
    for file in FOLDERS[FORMAT].glob("*.paravent"):
        id = lite.run("import", file)["id"]
        site.run("import", exported := lite.exported(id))
        assert site.exported(id).read_bytes() == exported.read_bytes()
    assert len(site.run("check")["campaigns"]) == 5


def test_a_ping_sent_to_one_server_reaches_the_tables_screen_on_the_other(site):
    one, other = site.serve("--demo"), site.serve()
    gm = Browser(one)
    home = gm.submit(one.link("/start/").removeprefix(one.url), username="MJ", password1=PASSWORD, password2=PASSWORD)
    table = re.search(r'href="(/c/\w+/)"(?:(?!</a>).)*Cyberpunk', home, re.DOTALL)[1]
    screen = re.search(r"/tv/[\w-]+", gm.submit(f"{table}screen", change="open"))[0]
    quay = json.loads(gm.open(f"{table.replace('/c/', '/api/campaigns/')}entities/map"))[0]["id"]
    token = re.search(r'data-csrf="([^"]+)"', gm.open(f"{table}screen"))[1]
    with closing(HTTPConnection("127.0.0.1", other.port, timeout=30)) as television:
        television.request("GET", f"{screen}/live")
        next_event(stream := television.getresponse())
        gm.open(f"{table}maps/{quay}/ping", f"x=150&y=250&csrfmiddlewaretoken={token}")
        assert json.loads(next_event(stream).partition("data:")[2]) == {"map": quay, "name": "MJ", "x": 150, "y": 250}


def test_one_server_posts_to_discord_and_another_takes_over_when_it_dies(site, discord):  # noqa: F811
    site.environment["PARAVENT_DISCORD_API"] = discord.url
    leader = site.serve("--demo")
    start = leader.link("/start/").removeprefix(leader.url)
    Browser(leader).submit(start, username="EVENTS", password1=PASSWORD, password2=PASSWORD)
    (one := Narrator(leader)).connect(discord.webhook)
    discord.until(discord.posts)
    other = Narrator(site.serve())
    for number in range(6):
        (one, other)[number % 2].say(number)
    discord.until(lambda: "Rien n’est en attente" in other.status())
    leader.stop()
    other.say(6, 7)
    discord.until(lambda: 7 in numbers_in(discord))
    assert numbers_in(discord) == list(range(8))


def test_a_game_masters_polls_go_to_either_server_and_are_told_of_each_change_once(site, servers):
    cursor = ""

    def poll(server, timeout=30):
        nonlocal cursor
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=timeout)) as program:
            headers = {"Authorization": f"Bearer {site.tokens['MJ']}"}
            program.request("GET", f"/c/{site.campaign}/live?poll={cursor}", headers=headers)
            answer = json.load(program.getresponse())
        cursor = answer["next"]
        return [event["data"] for event in answer["events"]]

    with site.phone("Rex", servers[0]).stream() as one, site.phone("Rex", servers[1]).stream() as other:
        for stream in (one, other):
            next_event(stream)
        site.phone("Sam", servers[0]).pay("Rex", 1)
        for stream in (one, other):
            while "changed" not in next_event(stream):
                pass
    assert poll(servers[0]) == ["changed"]
    with pytest.raises(TimeoutError):
        poll(servers[1], timeout=1.5)
    site.phone("Sam", servers[0]).pay("Rex", 1)
    assert poll(servers[1]) == ["changed"]
