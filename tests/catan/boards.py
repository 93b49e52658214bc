"""The first of the shipped games, and the means to write it out as people would."""

import csv
import io

import openpyxl

from gametool.catan.formats.boards import open_boards
from gametool.files.shipped import shipped

GAME = open_boards(shipped("boards/games.yaml")).game(1)
BOARD = GAME.board

TILES = [
    "lumber",
    "brick",
    "rock",
    "sheep",
    "lumber",
    "sheep",
    "wheat",
    "rock",
    "sheep",
    "brick",
    "desert",
    "sheep",
    "wheat",
    "lumber",
    "brick",
    "rock",
    "lumber",
    "wheat",
    "wheat",
]
PORTS = ["rock", "desert", "desert", "wheat", "lumber", "desert", "desert", "sheep", "brick"]
HEADER = [
    "Game",
    *(
        f"Row {row} Tile {n + 1}"
        for row, size in enumerate((3, 4, 5, 4, 3), 1)
        for n in range(size)
    ),
    *(f"Port {n + 1}" for n in range(9)),
    '"5" Starting Location Offset',
    "ClockwiseDice",
]


def row(number=1, offset=0, clockwise=False):
    return [number, *TILES, *PORTS, offset, clockwise]


def as_csv(rows, delimiter=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    book = openpyxl.Workbook()
    for each in rows:
        book.active.append(each)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
