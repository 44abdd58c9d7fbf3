"""`paravent odds FILE --to-end`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from paravent.cli.output import Output
from paravent.engine.forecast.forecasters import Tactics
from paravent.odds.fights.endings import outlooks
from paravent.odds.fights.outlook import Outlook
from paravent.odds.fights.questions import Question
from paravent.odds.fights.wording import chance_in_words, method_in_words, tactics_in_words, winner_in_words
from paravent.scenario.endings import question_of
from paravent.scenario.reading import read_file
from paravent.text.message import Message, Refusal, message
from paravent.text.spans import numeral, plain

_BAR = 40


def show_ending(output: Output, file: Path, **tactics: Any) -> None:
    question = question_of(read_file(file), Tactics.read(tactics))
    outlook = _awaited(output, question)
    if output.as_json:
        output.json(_document(outlook, question))
        return
    winners = sorted(outlook.winners.outcomes.items(), key=lambda row: -row[1])
    rows = [(plain(winner_in_words(name, outlook), output.language), [float(chance)]) for name, chance in winners]
    _print(output, ["odds.ending", "odds.chance"], rows, outlook)
    if outlook.tolls:
        rows = [(name, list(chances.values())) for name, chances in outlook.tolls.items()]
        _print(output, ["odds.who", *(f"odds.toll.{toll}" for toll in question.kind.tolls)], rows, outlook)
    if (mean := outlook.mean_rounds) is not None:
        output.say(message("odds.mean-rounds", mean=numeral(f"{mean:.1f}", output.language)))
    output.say(tactics_in_words(question.kind, question.tactics))
    output.say(method_in_words(outlook, output.language))


def _awaited(output: Output, question: Question) -> Outlook:
    """Ctrl+C stops a simulation, and keeps what it has found so far."""
    latest, console = None, Console(stderr=True)
    with suppress(KeyboardInterrupt), Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(plain(message("odds.working"), output.language), total=1)
        for latest in outlooks(question):
            bar.update(task, completed=latest.progress)
    if latest is None:
        raise Refusal("odds.stopped")
    return latest


def _document(outlook: Outlook, question: Question) -> dict[str, Any]:
    winners = outlook.winners
    return {
        "outcomes": dict(sorted(winners.outcomes.items())),
        "unresolved": winners.unresolved,
        "rounds": outlook.rounds,
        "cast": outlook.tolls,
        "tactics": question.tactics.model_dump(include=set(question.kind.choices)),
        "method": outlook.method,
    } | ({"simulated": winners.samples, "margin": winners.margin} if winners.samples else {})


def _print(output: Output, headings: list[str], rows: list[tuple[str, list[float]]], outlook: Outlook) -> None:
    table = Table(box=None, padding=(0, 1))
    for heading in headings:
        table.add_column(plain(Message(heading), output.language), justify="right", overflow="fold")
    table.add_column(style="cyan", no_wrap=True)
    for name, chances in rows:
        figures = (chance_in_words(chance, outlook.winners.samples, output.language, 1) for chance in chances)
        table.add_row(Text(plain(name, output.language)), *figures, "█" * round(_BAR * chances[0]))
    Console().print(table, "")
