"""Workbooks and CSV files as rows of text, and text written to them so that it stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gametool.core.errors import InputError
from gametool.files.text import MEGABYTE

MAX_UNZIPPED_BYTES = 256 * MEGABYTE
MAX_ROWS = 200_000
DELIMITERS = ",;\t|"
DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's own first line
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
GUARDED_STARTS = tuple(f"'{start}" for start in FORMULA_STARTS)
ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook with a password
INVISIBLE = "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not blank. Columns count from 0, and `number` from 1 as on the screen.

    A formula that was saved without its value appears as its text, beginning with `=`.
    """

    sheet: str  # empty in a CSV file
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def cell_name(self, column: int) -> str:
        return f"{column_name(column)}{self.number}"


def column_name(column: int) -> str:
    """A spreadsheet's letters for a column counted from 0: `A`, ..., `Z`, `AA`."""
    rest, last = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + last)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_SIGNATURE, OLD_EXCEL_SIGNATURE))


def workbook_rows(content: bytes, source: str) -> Iterator[Row]:
    """The rows of each visible sheet in turn, read only as far as they are asked for."""
    from gametool.files.sheet_xml import Sheets

    try:
        _check_unzipped_size(content, source)
        sheets = Sheets(content)
        rows = (
            Row(title, number, _cells(values))
            for title in sheets.paths
            for number, values in sheets.rows(title)
        )
        yield from _bounded(rows, source)
    except InputError:
        raise
    except Exception:  # openpyxl lets every kind of zip and XML error through
        raise InputError(
            "not a workbook that can be read",
            where=source,
            hint="Open it and save it as .xlsx without a password, or as CSV.",
        ) from None


def csv_delimiter(text: str) -> str:
    """What separates the cells of a CSV file: a comma, semicolon, tab or bar."""
    declared = DECLARED_DELIMITER.match(text)
    return declared[1] if declared else max(DELIMITERS, key=text[:20_000].count)


def csv_rows(text: str, source: str) -> Iterator[Row]:
    """The rows of a CSV file, whatever its delimiter."""
    declared = DECLARED_DELIMITER.match(text)
    reader = csv.reader(io.StringIO(text), delimiter=csv_delimiter(text), skipinitialspace=True)
    rows = (Row("", number, _cells(values)) for number, values in enumerate(reader, 1))
    try:
        yield from _bounded((row for row in rows if not (declared and row.number == 1)), source)
    except csv.Error as error:
        where = f"{source}, line {reader.line_num}"
        raise InputError(str(error), where=where, hint="Look for a quote left open.") from None


def csv_text(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def put(sheet: Any, row: int, column: int, value: str | int | bool | None) -> None:
    """Set an openpyxl cell, addressed as a `Row` is, so that text is never taken for a formula."""
    cell = sheet.cell(row, column + 1)
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def _guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _cells(values: Iterable[str]) -> list[str]:
    trimmed = [value.strip().strip(INVISIBLE) for value in values]
    cells = [text[1:] if text.startswith(GUARDED_STARTS) else text for text in trimmed]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _bounded(rows: Iterable[Row], source: str) -> Iterator[Row]:
    for count, row in enumerate((row for row in rows if row.cells), 1):
        if count > MAX_ROWS:
            problem = f"more than the limit of {MAX_ROWS:,} rows"
            raise InputError(problem, where=source, hint="Split it into several files.")
        yield row


def _check_unzipped_size(content: bytes, source: str) -> None:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            problem = f"unzips to more than the limit of {MAX_UNZIPPED_BYTES // MEGABYTE} MB"
            raise InputError(problem, where=source, hint="Copy its rows to a new workbook.")
