"""One campaign played twice from the same start, with its secrets and without, and all that an outsider then gets."""

import html
import re
import time
from dataclasses import dataclass, replace
from datetime import datetime
from io import BytesIO
from itertools import count, product
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin, urlsplit

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from PIL import Image

from paravent.engine.model.fields import describe
from paravent.store import throttle
from paravent.store.ledger import handouts, writing
from paravent.store.models import Seat
from paravent.store.seats import seating
from paravent.system import load_system, system_ids
from paravent.web.rendering import figures
from tests.web.people import Person, Table
from tests.web.routes import ROUTES

_FRESH_KEYS = re.compile(rb'(data-once|data-csrf|name="once" value|name="csrfmiddlewaretoken" value)="[^"]*"')
_HOUR = 3_600
_TILE = ("<zoom>", "<x>", "<y>")


class EmptyTable(Table):
    """With a player for each of these characters, and nothing of the demo."""

    def __init__(self, system, names, **sheet):
        account = User.objects.create(username="EVENTS")
        self.campaign = seating.create_campaign("Jumelle", load_system(system), "UTC", account)
        self.gm, self._players = Person(self), {}
        self.gm.client.force_login(account)
        for name in names:
            self.gm.act("create", kind="character", values={"name": name, **sheet})
            seating.save_seat(Seat(campaign=self.campaign, name=name, characters=[self.id(name)]))
            self.player(name)

    def titled(self, title, kind="note"):
        return next(each.id for each in self.entities(kind) if each.title == title)

    def upload(self, person, title, colour):
        Image.new("RGB", (8, 8), colour).save(picture := BytesIO(), "PNG")
        id = person.post("upload", file=SimpleUploadedFile(f"IMG {title}.png", picture.getvalue())).json()["id"]
        person.act("retitle_file", file=id, caption=title)
        return id


@dataclass(frozen=True)
class Secretly:
    """A chapter that only one of the twins plays."""

    play: object


class Twins:
    """A chapter has the same ids and the same time in both, so their responses can be compared byte for byte."""

    def __init__(self, table, outsider, monkeypatch):
        self.table, self.outsider, self.seat = table, table.player(outsider), table.seat(outsider)
        self.start = self.now = int(time.time())
        occasion = writing._occasion
        calendar = SimpleNamespace(
            fromtimestamp=datetime.fromtimestamp, now=lambda tz: datetime.fromtimestamp(self.now, tz)
        )
        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(figures, "datetime", calendar)
        monkeypatch.setattr(writing, "_occasion", lambda *given: replace(occasion(*given), seed=self._seed()))
        for module in (writing, handouts):
            monkeypatch.setattr(module, "wake", self._wake)

    def _seed(self):
        throttle.reset()
        return f"{self.now} {next(self._steps)}"

    def _wake(self, campaign, keys):
        self.woken += [self.now] * (not {*self.seat.role.keys, handouts.shown_key(self.seat)}.isdisjoint(keys))

    def differences(self, chapters, requests):
        """`requests` is called once all the secrets exist, so that it can name them. The other twin gets the same."""
        with transaction.atomic():
            self._play(chapters, with_secrets=True)
            asked = list(requests())
            self.received = self._answers(asked)
            transaction.set_rollback(True)
        self._play(chapters, with_secrets=False)
        plain = self._answers(asked)
        return {key: (got, plain.get(key)) for key, got in self.received.items() if got != plain.get(key)}

    def _play(self, chapters, *, with_secrets):
        self.woken = []
        for place, chapter in enumerate(chapters, 1):
            self.now, self._steps = self.start + place * _HOUR, count()
            if not isinstance(chapter, Secretly):
                chapter(self.table)
            elif with_secrets:
                chapter.play(self.table)

    def _answers(self, asked):
        """A page's links to itself are followed: its next results, its filters, its versions."""
        answers, waiting = {"when the live stream spoke": (200, list(self.woken), b"")}, list(asked)
        for request in waiting:
            if (key := str(request)) not in answers:
                answers[key] = *_, content = _whole(self._send(request))
                if isinstance(request, str):
                    waiting += _links_to_itself(request, content)
        return answers

    def _send(self, request):
        if isinstance(request, str):
            return self.outsider.client.get(request)
        path, fields = request
        throttle.reset()
        self._steps = count(-1, -1)  # no chapter's
        with transaction.atomic():
            is_api = path.startswith(("actions/", "offers/", "odds/"))
            response = self.outsider.api(path, {"fields": fields}) if is_api else self.outsider.post(path, **fields)
            transaction.set_rollback(True)
        return response


def _whole(response):
    content = _FRESH_KEYS.sub(b"", response.getvalue())
    return response.status_code, dict(response.headers), content


def _links_to_itself(address, content):
    links = (
        urljoin(address, html.unescape(link.decode())) for link in re.findall(rb'href="([^"#]*\?[^"#]*)"', content)
    )
    return [link for link in links if urlsplit(link).path == urlsplit(address).path and "next=" not in link]


def pages(table, who, arguments, otherwise):
    """Every address of the campaign that a player may ask for.

    `arguments` gives the values of an argument, by the part of the pattern that ends with it. Any other argument takes
    each of `otherwise`, so a new page is tried with every secret.
    """
    own = {"<campaign>": [table.campaign.id], "<who>": [table.id(who)]} | dict.fromkeys(_TILE, ("0",))
    others = tuple(f"c/<campaign>/{id}/" for id in system_ids() if id != table.campaign.system_id)
    for pattern, route in ROUTES.items():
        is_ours = "<campaign>" in pattern or pattern.startswith("p/")
        if is_ours and "player" in route.who["GET"].value and not pattern.startswith(others):
            starts = [pattern[: found.end()] for found in re.finditer(r"<\w+>", pattern)]
            values = [next((v for end, v in (arguments | own).items() if s.endswith(end)), otherwise) for s in starts]
            assert sum(each is otherwise for each in values) < 2, f"{pattern} would be asked with every pair of ids"
            yield from ("/" + re.sub(r"<\w+>", "{}", pattern).format(*each) for each in product(*values))


def with_queries(person, path, **choices):
    """Each combination of these values. None leaves one out."""
    for values in product(*choices.values()):
        query = {name: value for name, value in zip(choices, values, strict=True) if value is not None}
        yield f"{person.address(path)}?{urlencode(query)}"


def naming(commands, ids):
    """Each action's offer, then the offer and the action with each id in each field that takes its kind."""
    for do, kind in commands.items():
        yield f"offers/{do}", {}
        for name, spec in describe(kind).items():
            for id in ids.get(spec.target, ()) if spec.shape == "entity" else ():
                yield from ((f"{path}/{do}", {name: [id] if spec.many else id}) for path in ("offers", "actions"))
