"""How quickly `catan score` starts, and what it costs to pick one game from a large workbook."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import openpyxl

from benchmarks.harness import GAMETOOL, cpu_seconds, figure, heading, side_by_side
from gametool.catan.engine.board import deal
from gametool.catan.formats.board_rows import row_values
from gametool.catan.formats.boards import open_boards
from gametool.catan.formats.boards_model import StoredGame, game_data
from gametool.catan.formats.workbook import new_workbook
from gametool.core.rng import Rng
from gametool.files.shipped import shipped

ROWS = 10_000

# The least that a command built on the same libraries could do.
MINIMAL_SCRIPT = """
from pathlib import Path

import typer
import yaml
from pydantic import BaseModel
from rich.console import Console
from rich.table import Table


class Game(BaseModel):
    id: int
    tiles: list[str]
    ports: list[str]


class Boards(BaseModel):
    games: list[Game]


def main(path: Path) -> None:
    boards = Boards.model_validate(yaml.load(path.read_text(), Loader=yaml.CSafeLoader))
    table = Table("tile", "resource")
    for tile, resource in enumerate(boards.games[0].tiles):
        table.add_row(str(tile), resource)
    Console().print(table)


typer.run(main)
"""


def start_up(folder):
    script = folder / "minimal.py"
    script.write_text(MINIMAL_SCRIPT)
    # Both run from cached bytecode, as installed programs do. The median passes over the first run.
    settings = {
        name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"
    }
    ours, minimal = side_by_side(
        [*GAMETOOL, "catan", "score", "--game", "1"],
        [sys.executable, script, shipped("boards/games.yaml")],
        cwd=folder,
        env=settings | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")},
    )
    heading("catan score --game 1")
    figure("gametool", 1000 * ours, "ms")
    figure("a minimal typer, pydantic, YAML and rich script", 1000 * minimal, "ms")
    figure("gametool over the script", ours / minimal, "times", at_most=1.4)


def read_once(path):
    """The quickest way that openpyxl has of seeing every value."""
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    rows = sum(1 for _ in book.active.iter_rows(values_only=True))
    book.close()
    return rows


def large_workbook(folder):
    path = folder / "large.xlsx"
    rng = Rng(1)
    games = (StoredGame(number, deal(rng)) for number in range(1, ROWS + 1))
    path.write_bytes(new_workbook([row_values(game_data(game)) for game in games]))
    jobs = (lambda: open_boards(path).game(ROWS), lambda: read_once(path))
    rounds = [[cpu_seconds(job)[1] for job in jobs] for _ in range(3)]
    picking, reading = map(statistics.median, zip(*rounds, strict=True))
    heading(f"The last game of a workbook of {ROWS:,} rows")
    figure("gametool, with every id checked for a twin", picking, "s")
    figure("openpyxl reading each row once, read-only", reading, "s")
    figure("gametool over one reading", picking / reading, "times", at_most=1.0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        start_up(Path(scratch))
        large_workbook(Path(scratch))
