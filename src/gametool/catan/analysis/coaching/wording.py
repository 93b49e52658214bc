"""Turns of phrase that the coach's remarks share."""

from collections.abc import Sequence

from gametool.catan.engine.actions import Kind
from gametool.catan.engine.board import Board
from gametool.catan.engine.geometry import NO_PORT, Corner
from gametool.catan.engine.masks import members
from gametool.catan.engine.names import corner_name
from gametool.catan.engine.resources import ANY, RESOURCE_NAMES
from gametool.catan.engine.table import Table

# The best first.
BUILDS = {
    Kind.CITY: "a city",
    Kind.SETTLE: "a settlement",
    Kind.BUY: "a development card",
    Kind.ROAD: "a road",
}


def some(number: int, noun: str) -> str:
    """`1 pip`, `3 pips`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """`brick, sheep and rock`."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def port_name(kind: int) -> str:
    return "a 3:1 port" if kind == ANY else f"the {RESOURCE_NAMES[kind]} port"


def site_label(corner: Corner, board: Board) -> str:
    """A corner with its tiles and its port, such as `29 (8r-4g, a 3:1 port)`."""
    port = board.port_at(corner)
    extra = "" if port == NO_PORT else f", {port_name(port)}"
    return f"{corner + 1} ({corner_name(corner, board)}{extra})"


def ports_gained(before: Table, after: Table, seat: int) -> list[str]:
    def held(table: Table) -> set[int]:
        return {table.board.port_at(at) for at in members(table.pieces[seat].buildings())}

    return [port_name(kind) for kind in sorted(held(after) - held(before) - {NO_PORT})]
