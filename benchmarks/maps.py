"""Moving and choosing a square on a large map under the fog. docs/benchmarks.md gives the method."""

import gc
import html
import json
import re
import sys
from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any
from zlib import crc32

from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from paravent.maps.squares import Square
from paravent.web.hosting.django_settings import configure
from paravent.web.hosting.options import Hosting

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests know how to seat people

WIDTH, HEIGHT, WALLS, GUARDS = 48, 27, 500, 35
ROOM_WIDTH, ROOM_HEIGHT = 6, 9
ROWS = {"Ada": 2, "Basile": 6, "Chloé": 11, "Driss": 15, "Eva": 20}  # each walks east along their own, door after door
ZOOM, PIXELS = 2, 32  # at which a tile covers the same squares as a block
MOVE_TARGET, SQUARE_TARGET = 5, 2
PARTS = ("table/waiting", "table/stage", "table/journal")
# Tokens, entries, rows and controls, found without regard to how the server cuts its text.
THINGS = re.compile(rb'\{"id":"\w+","name":"[^"]*","label".*?\}|<(article|li|button|label)\b.*?</\1>', re.DOTALL)

Line = list[dict[str, float]]
Times = dict[str, list[float]]


def line(x: float, y: float, across: float, down: float) -> Line:
    return [{"x": x, "y": y}, {"x": x + across, "y": y + down}]


def map_file(random: Random) -> BytesIO:
    """Twenty-four rooms with crooked walls and furniture. Doors are open from west to east, and closed otherwise."""
    walls, doors = [], []
    for x, y in product(range(ROOM_WIDTH, WIDTH, ROOM_WIDTH), range(HEIGHT)):
        if y % ROOM_HEIGHT in (2, 6):
            doors.append({"bounds": line(x, y, 0, 1), "closed": False})
        else:
            walls.append(line(x, y, random.uniform(-0.04, 0.04), 1))
    for x, y in product(range(WIDTH), range(ROOM_HEIGHT, HEIGHT, ROOM_HEIGHT)):
        if x % ROOM_WIDTH == 2:
            doors.append({"bounds": line(x, y, 1, 0), "closed": True})
        else:
            walls.append(line(x, y, 1, random.uniform(-0.04, 0.04)))
    corners = [(x, y) for x, y in product(range(WIDTH), range(HEIGHT)) if y % ROOM_HEIGHT in (1, 4, 5, 8)]
    walls += [line(x + 0.1, y + 0.1, 0.3, 0.1) for x, y in random.sample(corners, WALLS - len(walls))]
    lights = [{"position": {"x": x + 3, "y": y + 4}, "range": 4} for x, y in product(range(0, WIDTH, 6), (0, 9, 18))]
    floor = Image.frombytes("RGB", (4 * WIDTH, 4 * HEIGHT), random.randbytes(48 * WIDTH * HEIGHT))
    floor.resize((PIXELS * WIDTH, PIXELS * HEIGHT)).save(picture := BytesIO(), "JPEG")
    grid = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": WIDTH, "y": HEIGHT}, "pixels_per_grid": PIXELS}
    drawn = {"line_of_sight": walls, "portals": doors, "lights": lights}
    whole = {"format": 0.3, "resolution": grid, **drawn, "image": b64encode(picture.getvalue()).decode()}
    return BytesIO(json.dumps(whole).encode())


def cast() -> Any:
    """The players will act first in a fight, in the order of `ROWS`."""
    from django.contrib.auth.models import User

    from tests.web.twins import EmptyTable

    table = EmptyTable("cyber", ROWS, gear=["pistol", "knife"])
    User.objects.filter(username="EVENTS").update(username=table.campaign.id)  # so that another table can be made
    for rank, name in enumerate(ROWS):
        table.gm.act("edit", target=table.id(name), values={"initiative": 99 - 20 * rank})
    for number in range(GUARDS):
        guard = {"name": f"Vigile {number}", "npc": True, "gear": ["knife", "pistol"], "initiative": -1}
        table.gm.act("create", kind="character", values=guard)
    return table


def lay_map(table: Any) -> str:
    from paravent.store.files.maps import keep_map_file

    random, gm = Random(18), table.gm
    map_id = keep_map_file(table.campaign.seats.get(is_gm=True), map_file(random), "Dépôt", lambda share: None).map
    gm.act("set_map", map=map_id, light="lit")
    gm.act("draw", map=map_id, layer="dark", start="G1", end="R27")
    posts = [Square(x, y) for x, y in product(range(6, WIDTH), range(HEIGHT)) if y % ROOM_HEIGHT in (0, 4, 8)]
    squares = [*(Square(2, y) for y in ROWS.values()), *random.sample(posts, GUARDS)]
    for sheet, square in zip(table.entities("character"), squares, strict=True):
        gm.act("place", map=map_id, target=sheet.id, at=square.name)
    return map_id


def answered(request: Callable[..., Any], address: str, **fields: str) -> bytes:
    response = request(address, **fields)
    assert response.status_code == 200, response.content
    return bytes(response.content)


def timed(times: list[float], request: Callable[..., Any], address: str, **fields: str) -> bytes:
    start = process_time()
    content = answered(request, address, **fields)
    times.append(process_time() - start)
    return content


class Browser:
    """Asks for the pieces, blocks and tiles that it lacks, as the page's scripts do, with the whole map on screen."""

    def __init__(self, person: Any) -> None:
        self.person = person
        self.parts: dict[str, bytes] = {}
        self.blocks: dict[str, Any] = {}
        self.tiles: set[str] = set()
        self.received: set[int] = set()

    def load(self) -> Counter[str]:
        """The bytes of each kind, and under "again" those of anything that it already had."""
        page = answered(self.person.get, "")
        self.parts = {part: answered(self.person.get, part) for part in PARTS}  # a script reads them from the page
        return self._with_ground(Counter(page=len(page)))

    def update(self) -> Counter[str]:
        from tests.web.pieces import Holding, sent_in

        sizes = Counter[str]()
        for part, before in self.parts.items():
            held = Holding(before)
            reply = self.person.client.get(self.person.address(part), headers=held.headers)
            self.parts[part] = held.whole(reply)
            had = {found[0] for found in THINGS.finditer(before)}
            sent = (found[0] for found in THINGS.finditer("".join(sent_in(reply.content)).encode()))
            sizes.update(page=len(reply.content), whole=len(self.parts[part]))
            sizes.update(named=sum(map(len, held.headers.values())), again=sum(len(s) for s in sent if s in had))
        return self._with_ground(sizes)

    def _with_ground(self, sizes: Counter[str]) -> Counter[str]:
        data = json.loads(html.unescape(re.findall(r"data-map='([^']*)'", self.parts["table/stage"].decode())[0]))
        blocks, tiles = self._blocks(data["blocks"]), list(self._tiles(data))
        again = sum(len(each) for each in blocks + tiles if crc32(each) in self.received)
        self.received.update(map(crc32, blocks + tiles))
        sizes.update(blocks=sum(map(len, blocks)), tiles=sum(map(len, tiles)), again=again)
        return sizes

    def _blocks(self, manifest: Any) -> list[bytes]:
        keys = " ".join(key for key, digest in manifest["digests"].items() if digest not in self.blocks)
        sent = json.loads(answered(self.person.get, manifest["url"], keys=keys)).values()
        self.blocks |= dict(sent)
        return [json.dumps(block, separators=(",", ":")).encode() for block in sent]

    def _tiles(self, data: Any) -> Iterator[bytes]:
        for block in (self.blocks[digest] for key, digest in data["blocks"]["digests"].items() if "sight" in key):
            address = f"{data['picture']['url']}{ZOOM}/{block['column']}/{block['row']}"
            if (version := f"{address} {crc32(b64decode(block['explored']))}") not in self.tiles:
                self.tiles.add(version)
                yield answered(self.person.get, address)


def room(name: str, number: int) -> Square:
    return Square(2 + number * ROOM_WIDTH, ROWS[name])


def check(times: list[float], table: Any, name: str) -> None:
    notice = timed(times, table.player(name).tap, "do/check", actor=table.id(name), skill="spot")
    assert b"notice result" in notice, notice


def roll(times: list[float], table: Any, name: str) -> None:
    notice = timed(times, table.player(name).tap, "do/roll", formula="1d20")
    assert b"notice result" in notice, notice


def move(times: Times, title: str, table: Any, name: str, to: Square) -> None:
    timed(times[title], table.player(name).tap, "do/move", actor=table.id(name), to=to.name)
    assert table.sheet(name).at == to.name
    timed(times["redrawing after a move"], table.player(name).get, "table/stage")


def explore(table: Any, bare: Any, times: Times) -> list[Counter[str]]:
    """Everyone goes three rooms further. Returns what one of them is sent at first, and after each of their moves."""
    browser = Browser(table.player("Ada"))
    loads = [browser.load()]
    for name in ROWS:
        answered(table.player(name).get, "")
    for number in (1, 2, 3):
        for name in ROWS:
            roll(times["roll"], table, name)
            roll(times["roll with no map"], bare, name)
            check(times["check"], table, name)
            check(times["check with no map"], bare, name)
            move(times, "move", table, name, room(name, number))
        loads.append(browser.update())
    return [*loads, Browser(browser.person).load()]


def fight(table: Any, map_id: str, times: Times) -> None:
    """All forty take part. Each player, then the game master, weighs three squares, and the player moves twice."""
    table.gm.act("start_fight", fighters=[sheet.id for sheet in table.entities("character")])
    for id in table.entities("fight")[0].order:  # in the first round, guards are flat-footed and threaten nobody
        table.gm.act("end_turn", actor=id)
    guard, gesture = table.sheet("Vigile 0"), reverse("cyber-gesture", args=[table.campaign.id])
    for name in ROWS:
        actor, (x, y) = table.id(name), room(name, 3)
        table.gm.act("place", target=guard.id, at=Square(x + 1, y).name)  # so that any move would provoke
        for who, person, way in (("player", table.player(name), -1), ("GM", table.gm, 1)):
            answered(person.get, "")  # the first of a turn is slower, which would flatter the rest
            for step in (1, 2, 3):
                timed(times[f"page, {who}"], person.get, "")
                timed(times[f"tap, {who}"], person.get, "table/stage", square=Square(x + step, y + way).name)
                to = Square(x - 2 * step, y + way).name
                preview = timed(times[f"drag, {who}"], person.get, gesture, map=map_id, token=actor, to=to)
                assert all(json.loads(preview)[part] for part in ("path", "provoked", "lines")), preview
        table.gm.act("place", target=guard.id, at=guard.at)
        for number in (4, 5):
            move(times, "move in a fight", table, name, room(name, number))


def shift_one_token(table: Any) -> list[Counter[str]]:
    """What a player and the game master are sent when one token of the forty goes one square, just after a load."""
    browsers = [Browser(table.player("Ada")), Browser(table.gm)]
    for browser in browsers:
        browser.load()
    x, y = room("Ada", 5)
    table.gm.act("place", target=table.id("Ada"), at=Square(x + 1, y).name)
    return [browser.update() for browser in browsers]


def comparisons(times: Times) -> list[dict[str, Any]]:
    plain = ("roll", "roll with no map", "check", "check with no map")
    pairs = [(ours, rival, MOVE_TARGET) for ours in ("move", "move in a fight") for rival in plain]
    pairs += [(f"{way}, {who}", f"page, {who}", SQUARE_TARGET) for way in ("tap", "drag") for who in ("player", "GM")]
    pairs.append(("redrawing after a move", "page, player", SQUARE_TARGET))
    return [
        {
            "title": f"{ours}, against {rival}",
            "ours": median(times[ours]),
            "slowest": max(times[ours]),
            "rival": median(times[rival]),
            "target": target,
        }
        for ours, rival, target in pairs
    ]


def main() -> None:
    call_command("migrate", verbosity=0)
    bare, table, times = cast(), cast(), defaultdict[str, list[float]](list)
    map_id = lay_map(table)
    gc.freeze()  # as the server does
    first, *updates, anew = explore(table, bare, times)
    fight(table, map_id, times)
    if "--json" in sys.argv:
        print(json.dumps(comparisons(times)))
        return
    for row in comparisons(times):
        ratio = row["ours"] / row["rival"]
        spent = f"{1000 * row['ours']:5.1f} ms (at worst {1000 * row['slowest']:3.0f}) / {1000 * row['rival']:5.1f} ms"
        print(f"{row['title']:46} {spent} {ratio:5.2f}× {'met' if ratio <= row['target'] else 'MISSED'}")
    player, gm = shift_one_token(table)
    loads = {
        "first load": [first],
        "after everyone's move": updates,
        "first load, after three moves": [anew],
        "one token moves, player": [player],
        "one token moves, GM": [gm],
    }
    for title, alike in loads.items():
        print(f"{title:30}", ", ".join(f"{k} {mean(each[k] for each in alike) / 1000:.2f} kB" for k in alike[0]))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        configure(Hosting(Path(folder), public_url="http://testserver"))
        main()
