"""Prints words for a person, or JSON alone for a program."""

import io
import json
import sys
from dataclasses import dataclass

import typer

from paravent.text.message import Value
from paravent.text.spans import one_line, spans


@dataclass(frozen=True)
class Output:
    language: str
    as_json: bool

    def __post_init__(self) -> None:
        # A console that lacks a sign must not cost the whole answer.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")

    def json(self, document: object) -> None:
        print(json.dumps(document))

    def say(self, value: Value, *, indent: str = "", aside: str = "") -> None:
        words = "".join(
            typer.style(
                f"[{span.text}]" if span.style == "dropped" else one_line(span.text),
                bold=span.style in ("name", "total") or None,
                dim=span.style in ("dropped", "note") or None,
            )
            for span in spans(value, self.language, every_die=True)
        )
        typer.echo(indent + words + (typer.style(f"  {aside}", dim=True) if aside else ""))
