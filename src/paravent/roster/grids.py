"""A file's bytes as grids of text: one for each sheet of a workbook, or for each way to split a CSV."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from bs4 import UnicodeDammit
from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from paravent.text.message import Refusal

MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
UNCALCULATED = "#FORMULA!"
_MOST_UNZIPPED = 20 * 1024 * 1024
_MOST_CELLS = 2_000_000  # of a workbook, blank ones included
_LAST_LINE, _LAST_COLUMN = 10_000, 200
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]|_x000D_")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merged = tuple[int, int, int]  # the first line, the last, and the column


@dataclass
class Grid:
    sheet: str = ""  # empty for a CSV
    rows: dict[int, list[str]] = field(default_factory=dict)  # by their line in the file, without the blank ones
    broken: Refusal | None = None  # why the rows stop short, which matters only if this grid is the roster

    def add(self, line: int, cells: Iterable[object]) -> None:
        texts = [_text(cell) for cell in cells]
        if any(texts):
            _require_near(line, max(index for index, text in enumerate(texts, 1) if text))
            self.rows[line] = texts[:_LAST_COLUMN]

    def fill_down(self, merged: Iterable[Merged]) -> None:
        """A cell merged over several rows speaks for each of them."""
        for first, last, column in merged:
            for text in self.rows.get(first, [])[column : column + 1]:
                for line in range(first + 1, min(last, _LAST_LINE) + 1):
                    if row := self.rows.get(line):
                        row += [""] * (column + 1 - len(row))
                        row[column] = text


def read_grids(data: bytes) -> list[Grid]:
    """The content decides the format, since files get renamed."""
    if len(data) > MOST_BYTES:
        raise Refusal("import.too-large", limit=MOST_MEGABYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("import.old-excel")
    if not data.startswith(b"PK\x03\x04"):
        return _csv(data)
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNZIPPED:
                raise Refusal("import.too-heavy")
            return list(_ods(data, archive) if "content.xml" in archive.namelist() else _xlsx(data))
    except Refusal:
        raise
    except Exception:  # a damaged workbook fails in any of a dozen ways, in three libraries
        raise Refusal("import.unreadable") from None


def _csv(data: bytes) -> list[Grid]:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
    if text is None or "\0" in text.rstrip("\0"):
        raise Refusal("import.unreadable")
    if stated := re.match(r'"?sep=([^\r\n"])[^\r\n]*', text, re.IGNORECASE):
        return [_split(text[stated.end() :], stated[1])]
    return [_split(text, separator) for separator in ";,\t|"]


def _split(text: str, separator: str) -> Grid:
    grid, line = Grid(), 1
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            grid.add(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        grid.broken = Refusal("import.quotes", line=line)
    except Refusal as refusal:
        grid.broken = refusal
    return grid


def _xlsx(data: bytes) -> Iterator[Grid]:
    results, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=flag) for flag in (True, False))
    budget = _MOST_CELLS
    for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        grid = Grid(sheet.title)
        # The size that a sheet states is often wrong.
        sheet.reset_dimensions()
        twin.reset_dimensions()
        for line, (cells, sources) in enumerate(zip(sheet.iter_rows(), twin.iter_rows(), strict=True), 1):
            if (budget := budget - len(cells) - 1) < 0:
                raise Refusal("import.too-heavy")
            if cells:
                # A formula that no spreadsheet has calculated would pass for an empty cell.
                grid.add(
                    line,
                    (
                        UNCALCULATED
                        if (cell.value, cell.data_type, source.data_type) == (None, "n", "f")
                        else cell.value
                        for cell, source in zip(cells, sources, strict=True)
                    ),
                )
        # openpyxl's read-only mode does not tell of merged cells.
        ranges = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_name(sheet.title).merged_cell_ranges
        grid.fill_down((top + 1, bottom + 1, column) for (top, column), (bottom, _) in ranges or ())
        yield grid


def _ods(data: bytes, archive: ZipFile) -> Iterator[Grid]:
    merged = _survey(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            grid = Grid(sheet.name)
            for line, cells in enumerate(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), 1):
                grid.add(line, cells)
            grid.fill_down(merged.get(sheet.name, ()))
            yield grid


def _survey(archive: ZipFile) -> dict[str, list[Merged]]:
    """Finds merged cells, and refuses far ones before calamine makes room for all that lies between."""
    sheets: dict[str, list[Merged]] = {}
    merged: list[Merged] = []
    line, width, height, budget = 0, 0, 0, _MOST_CELLS
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_TABLE}table-row":
            first, column = line + 1, 0
            line += int(element.get(f"{_TABLE}number-rows-repeated", 1))
            for cell in element:
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if len(cell) or any(not name.startswith(_TABLE) or "formula" in name for name in cell.attrib):
                    _require_near(line, column)
                    width, height = max(width, column), line
                    if (span := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                        merged.append((first, first + span - 1, column - 1))
            element.clear()
        elif element.tag == f"{_TABLE}table":
            if (budget := budget - width * height) < 0:
                raise Refusal("import.too-heavy")
            sheets[element.get(f"{_TABLE}name", "")], merged = merged, []
            line, width, height = 0, 0, 0
    return sheets


def _require_near(line: int, column: int) -> None:
    if line > _LAST_LINE or column > _LAST_COLUMN:
        raise Refusal("import.far-cell", cell=f"{get_column_letter(min(column, 18_278))}{line}")


def _text(cell: object) -> str:
    if cell is None or cell == "":
        return ""
    text = f"{cell:.15g}" if isinstance(cell, float) and not cell.is_integer() else str(cell)
    text = text.removesuffix(".0") if isinstance(cell, float) else text
    return unicodedata.normalize("NFC", re.sub("\r\n?|[\v\f]", "\n", _INVISIBLE.sub("", text))).strip()
