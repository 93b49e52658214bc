"""A tournament's standings, and a sweep's, as tables and as data."""

import json
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from gametool.arena.specs import AgentSpec
from gametool.monopoly.analysis.tournament.standings import Record, Standings
from gametool.monopoly.views.summary import Row, unfinished_remark
from gametool.terminal.entrants import forfeit_remarks, labels_of, names_of, with_ends
from gametool.terminal.tables import counted, figure, heading, interval, percent, table

Sweep = Sequence[tuple[str, Standings]]  # each value as it was typed


def player_rows(standings: Standings, agents: Sequence[AgentSpec]) -> list[Row]:
    return [
        {"name": name, "agent": agents[number].text}
        | _record_row(standings.agents[number])
        | {"forfeits": standings.forfeits[number].count}
        for number, name in enumerate(names_of(agents))
    ]


def standings_data(standings: Standings, agents: Sequence[AgentSpec]) -> Row:
    return {
        "games": standings.games,
        "finished": standings.finished,
        **with_ends("mean_rolls", standings.rolls.estimate()),
        "players": player_rows(standings, agents),
        "seats": [{"seat": n} | _record_row(record) for n, record in enumerate(standings.seats)],
    }


def standings_view(
    standings: Standings, agents: Sequence[AgentSpec], seed: int, max_turns: int
) -> Iterator[RenderableType]:
    yield heading("By player", f"{counted(standings.games, 'game')}, seed {seed}")
    yield _records("Player", labels_of(agents), standings.agents)
    yield ""
    yield heading("By seat", "seat 0 moves first")
    yield _records("Seat", [Text(str(seat)) for seat in range(len(agents))], standings.seats)
    yield ""
    yield from remarks(standings, agents, max_turns)


def remarks(
    standings: Standings, agents: Sequence[AgentSpec], max_turns: int
) -> Iterator[RenderableType]:
    yield f"A game took {standings.rolls.mean:,.0f} rolls on average."
    yield unfinished_remark(standings.finished, standings.games, max_turns)
    yield from forfeit_remarks(names_of(agents), standings.forfeits)


def sweep_data(sweep: Sweep, agents: Sequence[AgentSpec]) -> list[Row]:
    return [{"value": _typed(value)} | standings_data(each, agents) for value, each in sweep]


def sweep_rows(key: str, sweep: Sweep, agents: Sequence[AgentSpec]) -> Iterator[Row]:
    for value, standings in sweep:
        rates = zip(names_of(agents), standings.agents, strict=True)
        yield {
            key: value,
            "games": standings.games,
            "finished": standings.finished,
            **with_ends("mean_rolls", standings.rolls.estimate()),
            "win_rate": {name: record.win_rate.value for name, record in rates},
        }


def sweep_view(
    key: str, sweep: Sweep, agents: Sequence[AgentSpec], seed: int
) -> Iterator[RenderableType]:
    names = names_of(agents)
    games = counted(sweep[0][1].games, "game")
    yield heading(f"By {key}", f"{games} each, on the same dice, seed {seed}")
    grid = table(">Value", ">Finished", ">Mean rolls", ">95% interval", ">Wins", ">95% interval")
    for value, standings in sweep:
        rolls, rate = standings.rolls.estimate(), standings.agents[0].win_rate
        grid.add_row(
            value,
            percent(standings.finished / standings.games),
            figure(rolls.value, ",.0f"),
            interval(rolls._replace(low=max(rolls.low, 0)), ",.0f"),
            percent(rate.value),
            interval(rate),
        )
    yield grid
    yield ""
    yield f"The wins are those of {names[0]}."
    for value, standings in sweep:
        yield from forfeit_remarks((f"At {value}, {name}" for name in names), standings.forfeits)


def _typed(value: str) -> object:
    """A number, a truth or a list where the text reads as one, so that a script can plot it."""
    try:
        return json.loads(value, parse_constant=str)
    except ValueError:
        return value


def _record_row(record: Record) -> Row:
    estimates = with_ends("win_rate", record.win_rate) | with_ends("mean_rank", record.mean_rank)
    return {"wins": record.wins} | estimates


def _records(title: str, labels: Sequence[Text], records: Sequence[Record]) -> Table:
    grid = table(title, ">Wins", ">Rate", ">95% interval", ">Mean rank", ">95% interval")
    for label, record in zip(labels, records, strict=True):
        rate, rank = record.win_rate, record.mean_rank
        figures = percent(rate.value), interval(rate), figure(rank.value), interval(rank, ".2f")
        grid.add_row(label, f"{record.wins:,}", *figures)
    return grid
