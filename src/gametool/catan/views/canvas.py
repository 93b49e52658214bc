"""A grid of terminal cells that holds both text and, two pixels to a cell, a coloured ground."""

from itertools import groupby

from rich.text import Text

Cell = tuple[int, int]  # a column and a line


class Canvas:
    """What is written later covers what is there. Without a `ground`, only the text shows."""

    def __init__(self, columns: range, lines: range, ground: str | None) -> None:
        self.columns = columns
        self.lines = lines
        self.ground = ground
        self._characters: dict[Cell, tuple[str, str]] = {}
        self._pixels: dict[Cell, str] = {}

    def write(self, cell: Cell, text: str, style: str = "") -> None:
        """Write `text` centred on a cell. Where the style has no background, the ground shows."""
        x, y = cell
        for column, character in enumerate(text, start=x - len(text) // 2):
            self._characters[column, y] = character, style

    def paint(self, column: int, half_lines: range, colour: str) -> None:
        """Colour some pixels of a column. Line n holds the half lines 2n and 2n + 1."""
        self._pixels.update(((column, half), colour) for half in half_lines)

    def text(self) -> Text:
        lines = []
        for y in self.lines:
            runs = groupby((self._look(x, y) for x in self.columns), key=lambda look: look[1])
            lines.append(Text.assemble(*(("".join(c for c, _ in run), s) for s, run in runs)))
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def _look(self, x: int, y: int) -> tuple[str, str]:
        character, style = self._characters.get((x, y), ("", ""))
        if self.ground is None:
            return character or " ", style
        upper, lower = (self._pixels.get((x, half), self.ground) for half in (2 * y, 2 * y + 1))
        if character or upper == lower:
            return character or " ", f"on {lower} {style}"
        return "▄", f"{lower} on {upper}"
