"""Saving games in a boards file, new or not. What the file held stays, comments and all."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import indent
from typing import Any

from gametool.catan.formats.board_rows import (
    HEADINGS,
    Value,
    find_columns,
    game_rows,
    is_header,
    row_values,
)
from gametool.catan.formats.boards import Boards, parse_boards
from gametool.catan.formats.boards_model import VERSION, StoredGame, game_data
from gametool.core.errors import InputError
from gametool.files.documents import parse_json
from gametool.files.sheets import Row, csv_delimiter, csv_rows, csv_text, is_workbook, workbook_rows
from gametool.files.text import decode, read_bytes
from gametool.files.writing import locked, write_file
from gametool.files.yaml_text import yaml_text

Games = Sequence[Mapping[str, Any]]  # each as game_data gives it


@dataclass(frozen=True)
class Saved:
    """The id that a game has in the file, and whether it had to be added."""

    id: int
    is_new: bool


def save_games(path: Path, games: Sequence[StoredGame]) -> list[Saved]:
    """Add games to the file at `path`, in the format of its suffix, one of `WRITERS`.

    A game that is there already is not added again. One whose id is taken gets the next free one.
    """
    source = str(path)
    with locked(path):
        old = read_bytes(path) if path.exists() else b""
        old = old if old.strip() else b""
        there = parse_boards(old, source) if old else Boards(source, ())
        saved = _numbered(games, there)
        new = [
            replace(game, id=as_.id) for game, as_ in zip(games, saved, strict=True) if as_.is_new
        ]
        if new:
            write = _workbook if is_workbook(old) else WRITERS[path.suffix.lower()]
            content = write(old, [game_data(game) for game in new], source)
            if not _reads_back(content, there, new):
                hint = "It is unchanged. Name a new file, or one that holds boards."
                raise InputError("boards cannot be added to it", where=source, hint=hint)
            write_file(path, content)
    return saved


def _numbered(games: Sequence[StoredGame], there: Boards) -> list[Saved]:
    def contents(game: StoredGame) -> str:
        return repr((game.board, game.pieces))

    known = {contents(game): number for number, game, _ in there.checked() if game}
    taken = set(there.ids)
    highest = max([0, *taken, *(game.id or 0 for game in games)])
    saved = []
    for game in games:
        if number := known.get(contents(game)):
            saved.append(Saved(number, is_new=False))
        elif game.id and game.id not in taken:
            saved.append(Saved(game.id, is_new=True))
        else:
            highest += 1
            saved.append(Saved(highest, is_new=True))
    return saved


def _reads_back(content: bytes, there: Boards, new: Sequence[StoredGame]) -> bool:
    """Whether edited content holds the games that were there, and then the new ones."""
    try:
        now = parse_boards(content, there.source)
        added = [now.game(game.id).board for game in new]
    except InputError:
        return False
    kept = {entry.id_text for entry in there.entries} <= {entry.id_text for entry in now.entries}
    complete = len(now.entries) == len(there.entries) + len(new)
    return kept and complete and added == [game.board for game in new]


def _yaml(old: bytes, games: Games, source: str) -> bytes:
    text = decode(old, source) or f"version: {VERSION}\ngames:\n"
    key = re.search(r"^(games *:)( *\[ *\])?(.*)\n?", text, re.MULTILINE | re.IGNORECASE)
    if not key:
        return _json(old, games, source) if text.lstrip().startswith("{") else old
    rest = text[key.end() :]
    ending = re.search(r"^(\w|\.\.\.|---)|\Z", rest, re.MULTILINE)  # the next key, or the end
    assert ending
    listed, after = rest[: ending.start()], rest[ending.start() :]
    dash = re.search(r"^( *)-", listed, re.MULTILINE)
    added = indent(yaml_text(list(games)), dash[1] if dash else "  ", lambda _: True)
    head = text[: key.start()] + key[1] + key[3]
    before = f"{head}\n{listed}".removesuffix("\n")
    return _encoded_like(old, f"{before}\n{added}{after}")


def _json(old: bytes, games: Games, source: str) -> bytes:
    data: dict[str, Any] = {"version": VERSION, "games": []}
    if old:
        data = parse_json(decode(old, source), source)
    key = next((key for key in data if key.lower() == "games"), None)
    if key is None:
        return old
    data[key] = [*(data[key] or []), *games]
    text = json.dumps(data, indent=2, ensure_ascii=False)
    # A list of words or numbers goes on one line. No JSON string holds a raw line feed.
    text = re.sub(r"\[\n[^\[\]{}]*\n *\]", lambda flat: _on_one_line(flat[0]), text)
    return _encoded_like(old, text + "\n")


def _on_one_line(flat: str) -> str:
    return re.sub(r"\n *", "", flat.replace(",\n", ", \n"))


def _csv(old: bytes, games: Games, source: str) -> bytes:
    text = decode(old, source)
    delimiter = csv_delimiter(text)
    _, edits = _edits(list(csv_rows(text, source)), games)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: dict[int, str] = {}  # each as it was typed, which may take several lines
    cells: dict[int, Sequence[Value]] = {}
    start = 0
    for number, found in enumerate(reader, start=1):
        cells[number] = found
        rows[number] = "".join(lines[start : reader.line_num]).removesuffix("\n") + "\n"
        start = reader.line_num
    edited = {n: dict(enumerate(cells.get(n, ()))) | values for n, values in edits.items()}
    width = max([0, *map(len, cells.values()), *(max(row) + 1 for row in edited.values())])
    for number, row in edited.items():
        rows[number] = csv_text([[row.get(column) for column in range(width)]], delimiter)
    return _encoded_like(old, "".join(rows.values()))


def _workbook(old: bytes, games: Games, source: str) -> bytes:
    from gametool.catan.formats.workbook import edited_workbook, new_workbook

    if not old:
        return new_workbook([row_values(game) for game in games])
    if not is_workbook(old):
        return old
    return edited_workbook(old, *_edits(list(workbook_rows(old, source)), games))


def _edits(rows: Sequence[Row], games: Games) -> tuple[str | None, dict[int, dict[int, Value]]]:
    """The sheet that holds the games, and the cells to fill so that these follow its last row."""
    found = list(game_rows(rows, ""))
    if found:
        header, columns, sheet = found[-1].header, dict(found[-1].columns), found[-1].row.sheet
    elif header := next(filter(is_header, rows), None):
        columns, sheet = dict(find_columns(header, None)), header.sheet
    elif rows:
        return None, {}  # not a boards file, and not ours to change
    else:
        return None, _edits_of_empty_sheet(games)
    in_sheet = [row for row in rows if row.sheet == sheet]
    number = in_sheet[-1].number + 1
    cells = [row_values(game) for game in games]
    edits: dict[int, dict[int, Value]] = {}
    if lacking := [
        name for name in HEADINGS if name not in columns and any(name in each for each in cells)
    ]:
        width = max(max(columns.values()) + 1, *(len(row.cells) for row in in_sheet))
        columns |= {name: width + place for place, name in enumerate(lacking)}
        if header:
            edits[header.number] = {columns[name]: name for name in lacking}
        else:  # a header may stand anywhere above its rows, so none need move
            edits[number] = {column: name for name, column in columns.items()}
            number += 1
    for row, values in enumerate(cells, start=number):
        edits[row] = {columns[name]: value for name, value in values.items()}
    return sheet, edits


def _edits_of_empty_sheet(games: Games) -> dict[int, dict[int, Value]]:
    header = Row("", 1, list(HEADINGS))
    return {1: dict(enumerate(HEADINGS)), **_edits([header], games)[1]}


def _encoded_like(old: bytes, text: str) -> bytes:
    """Text as UTF-8, with the line endings of `old`, and a mark if that had one or needed one."""
    if b"\r" in old:
        text = text.replace("\n", "\r\n")
    was_plain = old.decode(errors="ignore").encode() == old and not old.startswith(codecs.BOM_UTF8)
    return text.encode("utf-8" if was_plain else "utf-8-sig", "replace")


WRITERS: Mapping[str, Callable[[bytes, Games, str], bytes]] = {
    ".xlsx": _workbook,
    ".csv": _csv,
    ".yaml": _yaml,
    ".yml": _yaml,
    ".json": _json,
}
