"""Event day on loopback: 300 phones against a real `paravent serve`. docs/event-day.md gives the method."""

import argparse
import asyncio
import json
import os
import resource
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, closing
from pathlib import Path
from time import perf_counter

from browser import Browser
from phones import Crowd, Log, Phone, open_loop

HERE = Path(__file__).parent
EARLY, CONSOLES = 40, 2  # phones that play while the 300 log in; staff screens, woken by every entry
RUSH, AFTER_MAIL = 6, 5  # seconds of play during the logins, and after a mail to everyone


@asynccontextmanager
async def serving(*command):
    """The command's last argument is the port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([*map(str, command), str(port)], stdout=subprocess.DEVNULL)
    try:
        async with asyncio.timeout(120):
            while server.poll() is None:
                try:
                    await Browser(port).ask("/health")
                    break
                except OSError:
                    await asyncio.sleep(0.2)
            await at_rest(process := Path(f"/proc/{server.pid}"))
        yield port, process
    finally:
        server.terminate()
        server.wait()


async def at_rest(process):
    """A server begins by backing its data up, which is over before the doors open."""
    used = -1
    while (now := processor_time(process)) - used > 0.015:
        used = now
        await asyncio.sleep(1)
    os.sync()


def processor_time(process):
    return sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process):
    return int((process / "status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def p95(times):
    return 1000 * sorted(times)[int(0.95 * len(times))] if times else float("nan")


async def bare(folder, seconds):
    log = Log()
    async with serving(sys.executable, HERE / "bare.py", folder) as (port, _):
        browser = Browser(port)

        async def commit():
            start = perf_counter()
            await browser.ask("/do/bare", {"result": "done"})
            log.since(start, "action")

        await open_loop(log, 1, commit)
        log.times.clear()
        await open_loop(log, seconds, commit)
    return {"bare": p95(log.times["action"]), "bare errors": log.errors.total()}


async def event(folder, cast, seconds):
    log, people, before = Log(), cast["people"], books(folder)
    command = Path(sys.executable).with_name("paravent"), "serve", "--data", folder, "--port"
    async with serving(*command) as (port, process):
        staff = [Phone(log, port, {}, cast["staff"]) for _ in range(CONSOLES)]
        phones, crowd = [Phone(log, port, person) for person in people], Crowd(log, people)
        for console in staff:
            await console.go(f"/c/{cast['campaign']}/")
        await staff[0].act("open_event", {})
        figures = await logging_in(log, crowd, phones, [Phone(log, port, person) for person in people[:EARLY]])
        figures |= await playing(log, crowd, phones, seconds, process)
        figures |= await mailing_everyone(log, crowd, phones, staff[0])
        figures["memory"] = peak_megabytes(process)
        for phone in (*phones, *staff):
            phone.close()
    after = books(folder)
    mails = sum(log.done[do] for do in ("send_mail", "reply", "announce"))
    grown = after["payment"] - before["payment"], after["mail"] - before["mail"]
    for error, count in log.errors.items():
        print(f"{count} × {error}", file=sys.stderr)
    sizes = {name: before[name] for name in ("character", "entries", "mail")}
    balanced = after["balanced"] and grown == (log.done["transfer"], mails)
    return figures | sizes | {"errors": log.errors.total(), "balanced": balanced}


async def logging_in(log, crowd, phones, early):
    for phone in early:
        await phone.log_in()
    await crowd.play(early, 2)  # so that no template is measured while it is compiled
    log.times.clear()
    start, play = perf_counter(), log.spawn(crowd.play(early, RUSH))
    await asyncio.gather(*(phone.log_in() for phone in phones))
    took = perf_counter() - start
    await play
    for phone in early:
        phone.close()
    return {"logins": took, "action in rush": p95(log.times["action"])}


async def playing(log, crowd, phones, seconds, process):
    await asyncio.sleep(1)
    log.times.clear()
    start, used, refetched = perf_counter(), processor_time(process), log.done["refetch"]
    await crowd.play(phones, seconds)
    took = perf_counter() - start
    figures = {"processor": 100 * (processor_time(process) - used) / took}
    await all_shown(log, phones)
    figures["refetches"] = (log.done["refetch"] - refetched) / took
    return figures | {name: p95(log.times[name]) for name in ("action", "page", "update", "shown")}


async def mailing_everyone(log, crowd, phones, console):
    log.times.clear()
    play = log.spawn(crowd.play(phones, AFTER_MAIL))
    await console.act("announce", {"everyone": "on", "subject": "Alerte", "body": "Tous au hangar."}, phones, "mail")
    await play
    await all_shown(log, phones)
    return {"mail shown": max(log.times["shown"]), "action in mail": p95(log.times["action"])}


async def all_shown(log, phones):
    for _ in range(100):
        if not any(phone.news or phone.unshown for phone in phones):
            return
        await asyncio.sleep(0.1)
    log.errors["an update never reached its phone"] += 1


def books(folder):
    """Straight from the database: each balance is the sum of its payments, and together they are the money supply."""
    with closing(sqlite3.connect(folder / "paravent.sqlite3")) as db:

        def each(kind, *names):
            fields = ", ".join(f"json_extract(json, '$.fields.{name}')" for name in names)
            joined = "store_storedentity e JOIN store_lookup l ON l.entity_id = e.id"
            where = "l.campaign_id = (SELECT id FROM store_campaign) AND l.key = ?"
            return db.execute(f"SELECT {fields} FROM {joined} WHERE {where}", [f"{kind}/"]).fetchall()

        balances, payments, net = (
            dict(each("character", "id", "credits")),
            each("payment", "payer", "payee", "amount"),
            Counter(),
        )
        for payer, payee, amount in payments:
            net[payer] -= amount
            net[payee] += amount
        supply = dict(each("supply", "id", "total"))["supply"]
        return {
            "balanced": all(net[id] == credits for id, credits in balances.items())
            and supply == sum(balances.values()),
            "character": len(balances),
            "payment": len(payments),
            "mail": len(each("mail", "id")),
            "entries": db.execute("SELECT COUNT(*) FROM store_storedentry").fetchone()[0],
        }


ROWS = {
    "character": "characters",
    "entries": "journal entries",
    "mail": "mails",
    "bare": "bare view, p95 (ms)",
    "action": "action, p95 (ms)",
    "update": "update heard by the other phone, p95 (ms)",
    "shown": "update on its screen, p95 (ms)",
    "page": "page view, p95 (ms)",
    "refetches": "pages fetched again, a second",
    "processor": "server's share of one core (%)",
    "logins": "300 logins at once (s)",
    "action in rush": "action meanwhile, p95 (ms)",
    "mail shown": "mail to everyone, on the last screen (s)",
    "action in mail": "action meanwhile, p95 (ms)",
    "memory": "peak memory (MB)",
}


def report(usual, tenfold):
    """Returns whether every target holds."""
    both = usual, tenfold
    for name, title in ROWS.items():
        print(f"{title:46}" + "".join(f"{run[name]:>12,{'.1f' * isinstance(run[name], float)}}" for run in both))
    targets = [
        ("errors", sum(run["errors"] + run["bare errors"] for run in both), 0),
        ("books that do not balance", sum(not run["balanced"] for run in both), 0),
        ("action / bare view", usual["action"] / usual["bare"], 5),
        ("update / action", max(run["update"] / run["action"] for run in both), 2),
        ("action at ten times the data / action", tenfold["action"] / usual["action"], 1.5),
        ("peak memory (MB)", max(run["memory"] for run in both), 300),
    ]
    print()
    for title, value, most in targets:
        print(f"{title:46}{value:>12.3g}   at most {most:<5}{'ok' if value <= most else 'MISSED'}")
    return all(value <= most for _, value, most in targets)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="of measured play, at each size")
    parser.add_argument("--seeds", type=Path, help="a folder in which to keep the seeded campaigns between runs")
    options, runs = parser.parse_args(), []
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4_096) if most > 0 else 4_096, most))
    with tempfile.TemporaryDirectory() as scratch:
        seeds = options.seeds or Path(scratch, "seeds")
        if not seeds.exists():
            subprocess.run([sys.executable, HERE / "seed.py", seeds], check=True)
        for size in ("1", "10"):
            folder = (shutil.copytree if options.seeds else shutil.move)(seeds / size, Path(scratch, size))
            os.sync()  # or the first commits would wait for the seed to reach the disk
            cast = json.loads((seeds / "cast.json").read_text())
            figures = asyncio.run(bare(Path(scratch, f"bare-{size}"), options.seconds / 2))
            runs.append(figures | asyncio.run(event(Path(folder), cast, options.seconds)))
    sys.exit(0 if report(*runs) else 1)


if __name__ == "__main__":
    main()
