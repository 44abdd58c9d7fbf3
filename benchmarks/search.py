"""A search against a page of the journal, in a campaign of 20,000 entries. docs/benchmarks.md gives the method."""

import gc
import json
import os
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

from django.core.management import call_command

from paravent.dice.faces import RandomFaces
from paravent.engine.play.journal import Record
from paravent.engine.play.runner import prepare
from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests know how to seat people at a demo

ENTRIES, NOTES, ROUNDS, TARGET = 20_000, 200, 9, 3
POSTGRES = os.environ.get("PARAVENT_TEST_POSTGRES", "")
SEARCHES = {
    "a rare word": "banquier",
    "a very common word": "ada",
    "one letter": "d",
    "a word that only secrets hold": "vampire",
    "no match": "zeppelin",
}
# PostgreSQL works in another process, which this one's CPU time leaves out.
clock = perf_counter if POSTGRES else process_time


def seed(table: Any) -> None:
    """A quarter are messages, of which one in five is a secret. Most of the rest are copies of the demo's fight."""
    from paravent.store.database.locks import writing
    from paravent.store.ledger.stored import StoredLedger
    from paravent.store.ledger.writing import occasion

    system, ledger, random = table.campaign.system, StoredLedger(table.campaign), Random(16)
    gm, played = table.seat("EVENTS").role, cycle([each.entry for each in ledger.standing() if each.entry.throws])
    syllables = [first + second for first in "bcdfglmnprst" for second in ("a", "é", "i", "on", "ou")]
    vocabulary = ["".join(random.choices(syllables, k=3)) for _ in range(10_000)]

    def prose(length: int) -> str:
        return " ".join(random.choices(vocabulary, k=length))

    def write(do: str, **fields: object) -> None:
        ledger.append(prepare(system, ledger, system.command(do).read(fields), RandomFaces(), occasion(ledger, gm)))

    with writing():
        for number in range(ledger.last_number() + 1, ENTRIES + 1):
            if number % (ENTRIES // NOTES) == 1:
                is_open = random.random() < 0.5
                text = f"Ada {prose(400)} {'' if is_open else 'vampire'}"
                write("write_note", name=f"{prose(2)} {number}", text=text, everyone=is_open)
            elif number % 20 == 0:
                write("say", text=f"{prose(15)} vampire", to=[])
            elif number % 4 == 0:
                write("say", text=prose(15) + (" banquier" if number % 5_000 == 4 else ""))
            else:
                id = f"{random.getrandbits(96):024x}"
                ledger.append(Record(next(played).changed({"id": id, "root": id, "number": number}), ()))


def seconds(person: Any, address: str, **query: str) -> float:
    start = clock()
    assert person.get(address, **query).status_code == 200
    return clock() - start


def measure(table: Any) -> list[dict[str, Any]]:
    rows, api = [], f"/api/campaigns/{table.campaign.id}/journal"
    for who, person in (("GM", table.gm), ("player", table.player("Ada"))):
        person.client.cookies["language"] = "fr"
        for way, journal, search in (("page", "journal", "search"), ("API", api, api)):
            for title, words in SEARCHES.items():
                turns = [(seconds(person, search, search=words), seconds(person, journal)) for _ in range(ROUNDS)]
                searching, paging = map(min, zip(*turns, strict=True))
                rows.append({"title": f"{title}, {who}, {way}", "search": searching, "journal": paging})
    return rows


def main() -> None:
    from paravent.store.database import sql
    from paravent.store.ledger.search.indexing import catch_up
    from tests.web.people import Table

    call_command("migrate", verbosity=0)
    seed(table := Table("epsilon"))
    start = clock()
    catch_up(table.campaign)
    indexing = clock() - start
    if POSTGRES:
        sql.rows("ANALYZE")  # as it does by itself, within a minute
    gc.freeze()  # as the server does
    rows = measure(table)
    if "--json" in sys.argv:
        print(json.dumps(rows))
        return
    print(f"Indexing {ENTRIES:,} entries took {indexing:.1f} s.")
    for row in rows:
        ratio = row["search"] / row["journal"]
        times = f"{1000 * row['search']:6.1f} ms against {1000 * row['journal']:5.1f} ms"
        print(f"{row['title']:45} {times} {ratio:5.2f}× {'met' if ratio <= TARGET else 'MISSED'}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        configure(Hosting(Path(folder), public_url="http://testserver", database_url=POSTGRES))
        main()
