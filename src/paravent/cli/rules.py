"""`paravent rules`."""

from dataclasses import asdict
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from paravent.cli.output import Output
from paravent.system import load_system, system_ids
from paravent.text.spans import plain


def show_rules(output: Output, system_id: str | None) -> None:
    systems = [load_system(id) for id in (system_ids() if system_id is None else [system_id])]
    if output.as_json:
        output.json([asdict(rule.worded(output.language)) for system in systems for rule in system.rules])
        return
    console = Console()
    for system in systems:
        for chapter, rules in groupby((rule.worded(output.language) for rule in system.rules), lambda r: r.chapter):
            console.rule(Text(f"{plain(system.title, output.language)} · {chapter}"))
            for rule in rules:
                console.print(Text.assemble((rule.title, "bold"), "  ", (rule.id, "dim")))
                notes = (Text.assemble("\n", (f"[{note.label}] ", "yellow"), note.text) for note in rule.notes)
                console.print(Padding(Text.assemble(rule.text, *notes), (0, 0, 1, 2), expand=False))
