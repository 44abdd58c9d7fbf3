"""The visible sheets of an xlsx workbook."""

import io
import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from paravent.roster.cells import UNCALCULATED
from paravent.roster.grids import Budget, Grid, Merged

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


def xlsx_grids(archive: ZipFile) -> Iterator[Grid]:
    reader, budget = ExcelReader(_transitional(archive), read_only=True, data_only=True, keep_links=False), Budget()
    reader.read()
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    never_calculated = bool(_NEVER_CALCULATED.search(reader.archive.read(reader.parser.workbook_part_name)))
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        grid = Grid(sheet.title, budget)
        merged, uncalculated = _survey(reader.archive.open(paths[sheet.title]), never_calculated=never_calculated)
        sheet.reset_dimensions()  # the size that a sheet states is often wrong
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            budget.spend(len(cells) + 10)
            if cells:
                values = {column: cell for column, cell in enumerate(cells) if cell is not None}
                grid.add(line, (values | dict.fromkeys(uncalculated.get(line, ()), UNCALCULATED)).items())
        grid.fill_down(merged)
        yield grid


def _transitional(archive: ZipFile) -> IO[bytes]:
    """Strict Open XML holds the same cells under other namespaces, which openpyxl does not know."""
    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name)))
    return file


def _survey(source: IO[bytes], *, never_calculated: bool) -> tuple[list[Merged], dict[int, list[int]]]:
    """What openpyxl's read-only mode does not tell: merged cells, and by line the formulas that have no result."""
    merged: list[Merged] = []
    uncalculated: dict[int, list[int]] = {}
    line = 0
    for _, element in iterparse(source):
        if element.tag == f"{_MAIN}row":
            line, column = int(element.get("r", line + 1)), 0
            for cell in element:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if _lacks_result(cell, never_calculated=never_calculated):
                    uncalculated.setdefault(line, []).append(column - 1)
            element.clear()
        elif element.tag == f"{_MAIN}mergeCell":
            left, top, _, bottom = CellRange(element.attrib["ref"]).bounds
            merged.append((top, bottom, left - 1))
    return merged, uncalculated


def _lacks_result(cell: Element, *, never_calculated: bool) -> bool:
    """Programs that write formulas without calculating them leave nothing as the result, or 0."""
    if cell.find(f"{_MAIN}f") is None or cell.get("t") == "inlineStr":
        return False
    result = cell.findtext(f"{_MAIN}v")
    return result is None or (result == "" and cell.get("t") != "str") or (never_calculated and result in ("", "0"))
