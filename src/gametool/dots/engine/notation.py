"""Edges as people name them: the matrix's column as a letter, then its row. `b0` is (0, 1)."""

import re
from typing import Final

from gametool.core.errors import InputError, quoted
from gametool.dots.engine.grid import Cell

LETTERS: Final = "abcdefghijklmnopqrstuvwxyz"


def column_name(i: int) -> str:
    """`a` to `z`, then `aa`."""
    rest, last = divmod(i, len(LETTERS))
    return (column_name(rest - 1) if rest else "") + LETTERS[last]


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[1])}{cell[0]}"


def parse_cell(text: str) -> Cell:
    """The cell that `b0`, `0b`, `0 1` or `(0, 1)` names. It may be off the board."""
    words = re.findall(r"[a-z]+|-?[0-9]+|[^\s,()\[\]]", text.lower())
    numbers = [int(word) for word in words if re.fullmatch(r"-?[0-9]{1,9}", word)]
    letters = [word for word in words if re.fullmatch(r"[a-z]{1,2}", word)]
    if len(words) == 2 and len(numbers) == 2:
        return numbers[0], numbers[1]
    if len(words) == 2 and len(numbers) == len(letters) == 1:
        column = 0
        for letter in letters[0]:
            column = column * len(LETTERS) + LETTERS.index(letter) + 1
        return numbers[0], column - 1
    raise InputError(f"{quoted(text)} is not an edge", hint="Type its name, such as b0.")
