"""A character's sheet, from the blocks in which its game lays it out for printing."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paravent.discord.replies.controls import MOST_OPTIONS, Button, Menu, Option, Reply, Row, Step
from paravent.discord.replies.wording import heading, labelled, sentence, text
from paravent.engine.model.views import CharacterView
from paravent.web.auth.seat_context import SeatContext
from paravent.web.pages.printing.pages import laid_out
from paravent.web.rendering.paper import Block, Boxes, Cell, Figure, Figures, Grid, Subject, Text, Track
from paravent.web.rendering.responses import say, words

_SHORT_ROW = 3  # cells: such rows share a line, and need no names for their columns


def own_characters(context: SeatContext) -> list[Option]:
    own = (context.view.get(CharacterView, id) for id in context.seat.characters)
    return [Option(each.id, each.name) for each in own if each]


def sheet_reply(context: SeatContext, id: str = "") -> Reply:
    own, back = own_characters(context), [Button(say("bot.back"), Step("owed"))]
    shown = next((each for each in own if each.value == id), own[0] if own else None)
    if shown is None:
        return Reply([sentence("bot.sheet.none")], [back])
    paper = laid_out(context, Subject(context.view.narrowed_to(shown.value), shown.value, with_secrets=True))
    states = context.screens.token_state(context.view, shown.value).states
    lines = [f"### {text(shown.label)}", text(", ".join(states)), _figures(paper.identity)]
    blocks = [block for band in paper.bands for block in band]
    lines += [line for block in _joined(blocks) for line in _lines(block)]
    others: list[Row] = [Menu(say("bot.sheet"), Step("sheet"), own[:MOST_OPTIONS])] if own[1:] else []
    return Reply(list(filter(None, lines)), [*others, back])


def _joined(blocks: Sequence[Block]) -> Iterator[Block]:
    """On paper, a long table is cut into several that stand side by side."""
    for head, group in groupby(blocks, key=lambda block: block.head if isinstance(block, Grid) else None):
        if head is None:
            yield from group
        else:
            yield Grid(head, [row for block in group if isinstance(block, Grid) for row in block.rows])


def _lines(block: Block) -> list[str]:
    match block:
        case Figures(title, items):
            body = [_figures(items)]
        case Track(title, _, current, maximum):
            gauge = " / ".join(words(each) for each in (current, maximum) if each is not None)
            return [heading(labelled(title, gauge))] if gauge else []
        case Grid(head, rows):
            title, filled = head[0], [row for row in rows if not _is_unrated(row)]
            if len(head) <= _SHORT_ROW and all(sum(isinstance(each, Boxes) for each in row) < 2 for row in filled):
                body = [text(" · ".join(" ".join(filter(None, map(_cell, _told_once(row)))) for row in filled))]
            else:
                body = [f"- {text(_long_row(block, row))}" for row in filled]
        case Text(title, prose):
            body = [text(line) for line in prose.split("\n")]
    return [heading(title) if words(title) else "", *body] if any(body) else []


def _figures(items: Sequence[Figure]) -> str:
    filled = (each for each in items if words(each.value))
    return text(
        " · ".join(labelled(label, value) + (f" ({words(note)})" if note else "") for label, value, note in filled)
    )


def _is_unrated(row: Sequence[Cell]) -> bool:
    return not any(map(_cell, row)) or (Boxes in map(type, row) and not any(map(_cell, row[1:])))


def _told_once(row: Sequence[Cell]) -> list[Cell]:
    """A pool already says out of how much."""
    sizes = [each.size for each in row if isinstance(each, Boxes)]
    return [each for each in row if each not in sizes]


def _long_row(grid: Grid, row: Sequence[Cell]) -> str:
    cells = ((words(name), _cell(each)) for name, each in zip(grid.head[1:], row[1:], strict=False))
    return " · ".join([_cell(row[0]), *(labelled(name, each) if name else each for name, each in cells if each)])


def _cell(cell: Cell) -> str:
    if not isinstance(cell, Boxes):
        return words(cell)
    return f"{cell.size if cell.left is None else cell.left}/{cell.size}" if cell.size else ""
