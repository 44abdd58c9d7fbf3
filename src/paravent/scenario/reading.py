"""Reads a scenario file and checks its shape. docs/scenarios.md is the reference."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from annotated_types import MaxLen
from pydantic import Field

from paravent.dice.formula import MAX_DICE
from paravent.engine.model.base import Data, Model
from paravent.engine.model.fields import Count, Flag, Number, describe
from paravent.engine.play.permissions import require_keys
from paravent.scenario.map_files import KeepPicture, MapFiles
from paravent.system import System, load_system
from paravent.text.files import read_up_to
from paravent.text.matching import unknown
from paravent.text.message import Message, Refusal, Value, message

MAX_BYTES = 1_000_000
MAX_STEPS = 2_000
MAX_ENTRIES = 1_000
MAX_DEPTH = 20

# Reading a dotted key costs tomllib the square of its length, in time and in memory.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")


class Directions(Model):
    """What a step may have beside its action's fields."""

    dice: Annotated[tuple[Number, ...], MaxLen(MAX_DICE)] | None = None
    expect: Data = Field(default_factory=dict)
    refused: Flag = False
    rules: tuple[str, ...] = ()
    hold: Flag = False
    spends: dict[str, Count] = Field(default_factory=dict)

    @classmethod
    def label(cls, field: str) -> Value:
        return field


@dataclass(frozen=True)
class Step:
    place: Message  # how an error names it
    do: str
    fields: Data
    directions: Directions


@dataclass(frozen=True)
class Scenario:
    system: System
    setup: list[Step]
    steps: list[Step]


@contextmanager
def located(place: Message) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal("scenario.at", place=place, cause=refusal.message) from None


def read_file(path: Path, keep_picture: KeepPicture | None = None) -> Scenario:
    if len(content := read_up_to(path, MAX_BYTES)) > MAX_BYTES:
        raise Refusal("scenario.too-large", limit=MAX_BYTES)
    try:
        return read_text(content.decode("utf-8-sig"), MapFiles(path.parent, keep_picture))
    except UnicodeDecodeError:
        raise Refusal("scenario.not-utf8", file=str(path)) from None


def _document(text: str) -> Data:
    if _ENDLESS_KEY.search(text):
        raise Refusal("scenario.too-deep", limit=MAX_DEPTH)
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, str(error)[-200:]) from None
    except RecursionError:
        raise Refusal("scenario.too-deep", limit=MAX_DEPTH) from None
    except (ValueError, ArithmeticError):
        raise Refusal("scenario.huge-number") from None
    _require_printable(document, 0)
    return document


def _not_toml(text: str, cause: str) -> Refusal:
    """French keyboards slip in no-break spaces, which nobody can see at the place that tomllib names."""
    if place := re.search(r"line (\d+), column (\d+)\)$", cause):
        line, column = int(place[1]), int(place[2])
        if text.split("\n")[line - 1][column - 1 : column] in ("\u00a0", "\u202f"):
            return Refusal("scenario.no-break-space", line=line, column=column)
    return Refusal("scenario.not-toml", cause=cause)


def _require_printable(value: Any, depth: int) -> None:
    """Python can walk or print neither endless nesting nor endless digits."""
    if depth > MAX_DEPTH:
        raise Refusal("scenario.too-deep", limit=MAX_DEPTH)
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refusal("scenario.huge-number")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _require_printable(item, depth + 1)


def read_text(text: str, maps: MapFiles | None = None) -> Scenario:
    document = _document(text)
    if not isinstance(name := document.get("system"), str):
        raise Refusal("scenario.no-system")
    system = load_system(name)
    tables = {row.kind: table for table, row in system.house.tables().items()}
    require_keys(document, ["system", "house", "step", *tables, *system.sheets])
    steps = document.get("step", [])
    if not (isinstance(steps, list) and all(isinstance(step, dict) for step in steps)):
        raise Refusal("scenario.steps-shape")
    setup = list(_setup(system, document, tables))
    if len(steps) > MAX_STEPS or sum(step.do != "edit" for step in setup) > MAX_ENTRIES:
        raise Refusal("scenario.too-long", steps=MAX_STEPS, entries=MAX_ENTRIES)
    return Scenario(system, setup, [read_step(system, number, step, maps) for number, step in enumerate(steps, 1)])


def _setup(system: System, document: Data, tables: dict[str, str]) -> Iterator[Step]:
    def step(section: str, do: str, /, **fields: Any) -> Step:
        return Step(message("scenario.section", section=section), do, fields, Directions())

    house = _section(document, "house")
    with located(message("scenario.section", section="house")):
        require_keys(house, describe(system.house))
    if settings := {key: value for key, value in house.items() if key not in tables.values()}:
        yield step("house", "set_house", values=settings)
    # Later tables come first: a weapon names its ammunition.
    for kind, table in reversed(tables.items()):
        for source, section, title in ((house, table, f"house.{table}"), (document, kind, kind)):
            for key in (rows := _section(source, section)):
                yield step(f"{title}.{key}", "set_row", table=table, key=key, values=_section(rows, key))
    # Sheets may name each other in any order, so all are made before any is linked.
    links = []
    for kind in (kind for kind in document if kind in system.sheets):
        linking = {name for name, spec in describe(system.sheets[kind]).items() if spec.shape == "entity"}
        for name in (sheets := _section(document, kind)):
            values = {"name": name} | _section(sheets, name)
            linked = {field: values.pop(field) for field in linking & values.keys()}
            yield step(f"{kind}.{name}", "create", kind=kind, values=values)
            if linked:
                links.append(step(f"{kind}.{name}", "edit", target=values["name"], values=linked))
    yield from links


def _section(parent: Data, key: str) -> Data:
    section = parent.get(key, {})
    if not isinstance(section, dict):
        raise Refusal("scenario.section-shape", key=key)
    return section


def read_step(system: System, number: int, table: Data, maps: MapFiles | None = None) -> Step:
    place = message("scenario.step", number=number, do=str(table.get("do", "?"))[:40])
    with located(place):
        if "do" not in table:
            raise Refusal("scenario.no-do")
        kind = system.command(table["do"])
        table = (maps or MapFiles()).filled_in(table)
        own = describe(kind)
        directions = {key: value for key, value in table.items() if key in describe(Directions) and key not in own}
        fields = {key: value for key, value in table.items() if key != "do" and key not in directions}
        if kind.do != "answer":  # its fields are those of whichever prompt is waiting
            require_keys(fields, [*(["actor"] if kind.do == "cancel_prompt" else own), *describe(Directions)])
        read = Directions.read(directions)
        known = [rule.id for rule in system.rules]
        for rule in read.rules:
            if rule not in known:
                raise unknown(message("scenario.rule"), rule, known)
        return Step(place, kind.do, fields, read)
