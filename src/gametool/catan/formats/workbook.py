"""Making the workbook that people fill in, and adding to one without disturbing it."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet.datavalidation import DataValidation

from gametool.catan.engine.board import OFFSETS
from gametool.catan.engine.resources import TILE_NAMES
from gametool.catan.formats.board_rows import (
    CLOCKWISE,
    HEADINGS,
    OFFSET,
    OPTIONAL,
    PORTS,
    TILES,
    Value,
)
from gametool.files.sheet_xml import Sheets
from gametool.files.sheets import column_name, put

Edits = Mapping[int, Mapping[int, Value]]  # new values by row, from 1, and by column, from 0

SPARE_ROWS = 1000  # how far below the last game the drop-down lists reach
DROP_DOWNS = (
    (TILES, TILE_NAMES, "The tiles in reading order, row by row."),
    (PORTS, TILE_NAMES, "The ports clockwise from the top left. Desert is a 3:1 port."),
    ((OFFSET,), OFFSETS, "Where the spiral of numbers starts, clockwise from the top left tile."),
    ((CLOCKWISE,), ("TRUE", "FALSE"), "Whether the spiral runs clockwise."),
)
WIDTHS = {OFFSET: 16, CLOCKWISE: 15} | dict.fromkeys(OPTIONAL, 44)

ROW = re.compile(r"(<row\b[^>]*?)(?:/>|>(.*?)</row>)", re.DOTALL)
CELL = re.compile(r'<c\b[^>]*?\br="([A-Z]+)[0-9]+"[^>]*?(?:/>|>.*?</c>)', re.DOTALL)


def new_workbook(games: Sequence[Mapping[str, Value]]) -> bytes:
    """A workbook with a header, drop-down lists, and these games' cells by heading."""
    book = openpyxl.Workbook()
    sheet: Any = book.active
    sheet.title = "Boards"
    sheet.freeze_panes = "B2"
    sheet.row_dimensions[1].height = 32
    for column, heading in enumerate(HEADINGS):
        put(sheet, 1, column, heading)
        cell = sheet.cell(1, column + 1)
        cell.font = Font(bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor="00875F" if heading in TILES else "005F87")
        cell.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
        sheet.column_dimensions[column_name(column)].width = WIDTHS.get(heading, 8)
        for row, game in enumerate(games, start=2):
            put(sheet, row, column, game.get(heading))
    for headings, choices, prompt in DROP_DOWNS:
        first, last = (column_name(HEADINGS.index(headings[end])) for end in (0, -1))
        listed = f'"{",".join(map(str, choices))}"'
        drop_down = DataValidation("list", listed, prompt=prompt, showInputMessage=True)
        drop_down.add(f"{first}2:{last}{len(games) + SPARE_ROWS}")
        sheet.add_data_validation(drop_down)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited_workbook(content: bytes, title: str | None, edits: Edits) -> bytes:
    """The workbook with new values in one sheet, or else the first, and all else as it was.

    The sheet's XML is edited as text, since a workbook that openpyxl has loaded and saved loses
    its charts and the values of its formulas.
    """
    paths = Sheets(content).paths
    sheet_path = paths[title] if title else next(iter(paths.values()), None)
    edited = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(edited, "w") as new:
        for part in old.infolist():
            data = old.read(part)
            if part.filename == sheet_path:
                data = _edited_sheet(data.decode(), edits).encode()
            new.writestr(part, data)
    return edited.getvalue()


def _edited_sheet(xml: str, edits: Edits) -> str:
    xml = re.sub(r"<dimension\b[^>]*/>", "", xml)  # optional, and about to be wrong
    xml = re.sub(r"<sheetData\s*/>", "<sheetData></sheetData>", xml)
    before, _, rest = xml.partition("<sheetData>")
    inside, _, after = rest.partition("</sheetData>")
    rows: dict[int, tuple[str, str]] = {}
    number = 0
    for opening, cells in ROW.findall(inside):
        stated = re.search(r'\br="([0-9]+)"', opening)
        number = int(stated[1]) if stated else number + 1
        rows[number] = opening, cells
    for number, values in edits.items():
        opening, cells = rows.get(number, (f'<row r="{number}"', ""))
        rows[number] = re.sub(r' spans="[^"]*"', "", opening), _edited_cells(cells, number, values)
    inside = "".join(f"{opening}>{cells}</row>" for _, (opening, cells) in sorted(rows.items()))
    return f"{before}<sheetData>{inside}</sheetData>{after}"


def _edited_cells(xml: str, row: int, values: Mapping[int, Value]) -> str:
    cells = {column_index_from_string(cell[1]) - 1: cell[0] for cell in CELL.finditer(xml)}
    for column, value in values.items():
        style = re.search(r' s="[0-9]+"', cells.get(column, ""))
        opening = f'<c r="{column_name(column)}{row}"{style[0] if style else ""}'
        if isinstance(value, str):
            cells[column] = f'{opening} t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        else:
            kind = "b" if isinstance(value, bool) else "n"
            cells[column] = f'{opening} t="{kind}"><v>{value:d}</v></c>'
    return "".join(cell for _, cell in sorted(cells.items()))
