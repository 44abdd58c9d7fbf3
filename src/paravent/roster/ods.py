"""The visible sheets of an OpenDocument spreadsheet, whose XML is the same whether it is zipped or flat."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from paravent.roster.cells import FAILED, UNCALCULATED, is_error
from paravent.roster.grids import LAST_COLUMN, Budget, Grid, Merged
from paravent.text.message import Refusal

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_LONGEST_SPACE = 100


def ods_grids(source: IO[bytes]) -> Iterator[Grid]:
    budget, events = Budget(), iterparse(source, ("start", "end"))
    hidden_styles, is_spreadsheet = set(), False
    for event, element in events:
        is_spreadsheet |= element.tag == f"{_OFFICE}spreadsheet"
        if (event, element.tag) == ("end", f"{_STYLE}style"):
            if element.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None:
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif is_spreadsheet and (event, element.tag) == ("start", f"{_TABLE}table"):
            grid, rows = Grid(element.get(f"{_TABLE}name", "?"), budget), _rows(events)
            if element.get(f"{_TABLE}style-name") in hidden_styles:
                budget.spend(sum(1 for _ in rows))
            else:
                _fill(grid, rows)
                yield grid
    if not is_spreadsheet:
        raise Refusal("import.unreadable")


def _rows(events: Iterator[tuple[str, Element]]) -> Iterator[Element]:
    """Of the table that has just begun, and not of those within it, which hold the data of charts."""
    depth = 0
    for event, element in events:
        if element.tag == f"{_TABLE}table":
            depth += 1 if event == "start" else -1
            if depth < 0:
                return
        elif (event, element.tag, depth) == ("end", f"{_TABLE}table-row", 0):
            yield element
            element.clear()


def _fill(grid: Grid, rows: Iterator[Element]) -> None:
    merged: list[Merged] = []
    line = 1
    for row in rows:
        values: dict[int, object] = {}
        end = 0
        for cell in row:
            column, end = end, end + _count(cell, "columns-repeated")
            if (value := _value(cell)) != "":
                # Past the last column, one cell is enough to name in a refusal.
                values |= dict.fromkeys([*range(column, min(end, LAST_COLUMN)), end - 1], value)
                if (span := _count(cell, "rows-spanned")) > 1:
                    merged.append((line, line + span - 1, column))
        grid.add(line, values.items(), repeated := _count(row, "rows-repeated"))
        line += repeated
    grid.fill_down(merged)


def _count(element: Element, of: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{of}", 1)))


def _value(cell: Element) -> str | float:
    paragraphs = [_words(each) for each in cell if each.tag in (f"{_TEXT}p", f"{_TEXT}h")]
    shown, kind = "\n".join(paragraphs).strip(), cell.get(f"{_OFFICE}value-type")
    # The stored value of a formula that fails is blank or 0, and only what the cell shows tells of the error.
    if is_error(shown):
        return shown
    if "error" in (kind, cell.get(_CALC_TYPE)):
        return FAILED
    if (number := cell.get(f"{_OFFICE}value")) and kind != "string":
        return float(number)
    stored = cell.get(f"{_OFFICE}{kind}-value")
    if f"{_TABLE}formula" in cell.attrib and stored is None and not paragraphs:
        return UNCALCULATED
    return stored or shown


def _words(element: Element) -> str:
    if element.tag in _SPACES:
        return _SPACES[element.tag] * min(int(element.get(f"{_TEXT}c", 1)), _LONGEST_SPACE)
    return (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
