"""`paravent odds`."""

from fractions import Fraction
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from paravent.cli.output import Output
from paravent.dice.formula import written
from paravent.dice.notation import parse
from paravent.odds.counting.outcomes import Odds, odds_of_formula
from paravent.text.message import Refusal, message
from paravent.text.numbers import percent
from paravent.text.spans import numeral, plain

_MOST_ROWS = 60
_BAR = 40
_FIGURES = 36  # columns kept for the headings, the percentages and the gaps


def show_odds(output: Output, subject: str, field: str | None) -> None:
    if field is not None:
        from paravent.scenario.forecast import odds_of_field
        from paravent.scenario.reading import read_file

        odds = odds_of_field(read_file(Path(subject)), field)
    elif subject.lower().endswith(".toml"):
        raise Refusal("odds.of-what")
    else:
        odds = odds_of_formula(parse(subject))
    numeric = all(type(outcome) in (int, Fraction) for outcome in odds.outcomes)
    rows = sorted(odds.outcomes.items(), key=lambda row: row[0] if numeric else _key(row[0]))
    if not output.as_json:
        _histogram(output, odds, rows, numeric)
        return
    document = {"outcomes": {_key(value): _json(p) for value, p in rows}, "unresolved": _json(odds.unresolved)}
    output.json(document | ({"simulated": odds.samples, "margin": odds.margin} if odds.samples else {}))


def _key(outcome: Any) -> str:
    if isinstance(outcome, bool):
        return str(outcome).lower()
    return written(outcome) if isinstance(outcome, int | Fraction) else str(outcome)


def _json(probability: Fraction | float) -> str | float:
    return str(probability) if isinstance(probability, Fraction) and probability else float(probability)


def _histogram(output: Output, odds: Odds, rows: list[tuple[Any, Fraction | float]], numeric: bool) -> None:
    language = output.language
    if numeric:
        bars = [(numeral(name, language), p) for name, p in _bands(rows)]
    else:
        bars = [(_key(value) or "—", float(p)) for value, p in rows]
    table = Table(box=None)
    table.add_column(plain(message("odds.outcome"), language), justify="right", overflow="fold")
    for heading in ("odds.chance", "odds.at-least") if numeric else ("odds.chance",):
        table.add_column(plain(message(heading), language), justify="right", no_wrap=True)
    table.add_column(style="cyan", no_wrap=True)
    console = Console()
    longest = max(min(_BAR, console.width - _FIGURES - max(len(name) for name, _ in bars)), 5)
    tallest = max(p for _, p in bars)
    at_least = list(accumulate(p for _, p in reversed(bars)))[::-1]
    for (name, p), tail in zip(bars, at_least, strict=True):
        chances = [percent(each, language, decimals=2) for each in ([p, tail] if numeric else [p])]
        table.add_row(Text(plain(name, language)), *chances, "█" * round(longest * p / tallest))
    console.print(table)
    if numeric and all(abs(value) < 10**15 for value, _ in (rows[0], rows[-1])):
        mean = round(sum(float(value) * float(p) for value, p in rows), 2) or 0  # never "−0"
        output.say(message("odds.mean", mean=numeral(f"{mean:.15g}", language)))
    if odds.samples:
        output.say(message("odds.simulated", count=odds.samples, margin=percent(odds.margin, language, decimals=1)))
    elif odds.unresolved > 1e-15:
        output.say(message("odds.unresolved", remainder=f"{float(odds.unresolved):.0e}"))


def _bands(rows: list[tuple[Any, Fraction | float]]) -> list[tuple[str, float]]:
    """Too many outcomes for a screen are grouped, and each faint tail becomes one band."""
    chances = [float(p) for _, p in rows]
    edges = list(range(len(rows) + 1))
    if len(rows) > _MOST_ROWS:
        core = [
            index
            for index, below in enumerate(accumulate(chances))
            if below > 1e-4 and below - chances[index] < 1 - 1e-4
        ]
        width = -(-len(core) // _MOST_ROWS)
        edges = sorted({0, *core[::width], core[-1] + 1, len(rows)})
    return [
        (" … ".join(dict.fromkeys([_key(rows[start][0]), _key(rows[end - 1][0])])), sum(chances[start:end]))
        for start, end in pairwise(edges)
    ]
