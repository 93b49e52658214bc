"""The cells of a workbook, as text.

openpyxl opens the workbook, but each sheet is read here. That is twice as quick, and one pass sees
both a formula and its value. Styles are not read, so a date or time is its serial number.
"""

import io
import warnings
from collections.abc import Iterator, Sequence
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string
from openpyxl.xml.constants import SHEET_MAIN_NS

MAX_COLUMNS = 256  # cells further right are passed over, so that a stray one costs no memory

ROW, VALUE, FORMULA, TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "t"))


class Sheets:
    """`paths` gives the place in the zip archive of each visible sheet, by its title."""

    def __init__(self, content: bytes) -> None:
        # openpyxl warns of each feature that it would drop on saving, and we only read.
        warnings.filterwarnings("ignore", module=r"openpyxl\.")
        self._reader: Any = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        self.paths: dict[str, str] = {
            sheet.name: link.target
            for sheet, link in self._reader.parser.find_sheets()
            if sheet.state == "visible"
        }

    def rows(self, title: str) -> Iterator[tuple[int, list[str]]]:
        """Each row of a sheet with its number, as far as its last cell that holds anything."""
        with self._reader.archive.open(self.paths[title]) as xml:
            yield from _rows(xml, self._reader.shared_strings)


def _rows(xml: IO[bytes], strings: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    number = 0
    for _, row in iterparse(xml):
        if row.tag != ROW:
            continue
        number = int(row.get("r", number + 1))  # a row or cell with no address follows the last
        cells: list[str] = []
        column = 0
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if column <= MAX_COLUMNS and (text := _text(cell, strings)):
                cells += [""] * (column - 1 - len(cells))
                cells.append(text)
        row.clear()
        yield number, cells


def _text(cell: Element, strings: Sequence[str]) -> str:
    kind = cell.get("t", "n")
    if kind == "inlineStr":
        return "".join([piece.text or "" for piece in cell.iter(TEXT)])
    value = cell.findtext(VALUE)
    if not value:
        formula = cell.findtext(FORMULA)
        return "" if formula is None or kind == "str" else f"={formula}"
    if kind == "s":
        return strings[int(value)]
    if kind == "b":
        return str(value in ("1", "true"))
    if kind == "n" and not value.isdigit() and float(value).is_integer():
        return str(int(float(value)))
    return value
