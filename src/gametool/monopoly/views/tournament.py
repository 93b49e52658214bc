"""A tournament's standings, and a sweep's, as tables and as data."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table

from gametool.arena.specs import AgentSpec, distinct_names
from gametool.core.stats import Estimate
from gametool.monopoly.analysis.tournament.standings import Record, Standings
from gametool.terminal.tables import counted, figure, heading, interval, percent, table

Row = dict[str, object]


def names_of(agents: Sequence[AgentSpec]) -> list[str]:
    return distinct_names([spec.name for spec in agents])


def with_ends(key: str, estimate: Estimate) -> Row:
    return {key: estimate.value, f"{key}_low": estimate.low, f"{key}_high": estimate.high}


def player_rows(standings: Standings, agents: Sequence[AgentSpec]) -> list[Row]:
    return [
        {"name": name, "agent": agents[number].text}
        | _record_row(standings.agents[number])
        | {"forfeits": standings.forfeits[number]}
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
    standings: Standings, agents: Sequence[AgentSpec], seed: int
) -> Iterator[RenderableType]:
    yield heading("By agent", f"{counted(standings.games, 'game')}, seed {seed}")
    yield _records("Agent", names_of(agents), standings.agents)
    yield ""
    yield heading("By seat", "seat 0 moves first")
    yield _records("Seat", [str(seat) for seat in range(len(agents))], standings.seats)
    yield ""
    yield from remarks(standings, agents)


def remarks(standings: Standings, agents: Sequence[AgentSpec]) -> Iterator[str]:
    unfinished = standings.games - standings.finished
    ending = f"{unfinished:,} were unfinished, and ranked by net worth" if unfinished else ""
    yield f"A game took {standings.rolls.mean:,.0f} rolls on average; {ending or 'all finished'}."
    yield from _forfeits(standings, agents)


def sweep_rows(
    key: str, sweep: Sequence[tuple[str, Standings]], agents: Sequence[AgentSpec]
) -> Iterator[Row]:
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
    key: str, sweep: Sequence[tuple[str, Standings]], agents: Sequence[AgentSpec], seed: int
) -> Iterator[RenderableType]:
    first = names_of(agents)[0]
    games = counted(sweep[0][1].games, "game")
    yield heading(
        f"By {key}", f"{games} each on the same dice, seed {seed}; the wins are {first}'s"
    )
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
    for value, standings in sweep:
        yield from (f"At {value}, {line}" for line in _forfeits(standings, agents))


def _record_row(record: Record) -> Row:
    estimates = with_ends("win_rate", record.win_rate) | with_ends("mean_rank", record.mean_rank)
    return {"wins": record.wins} | estimates


def _records(title: str, labels: Sequence[str], records: Sequence[Record]) -> Table:
    grid = table(title, ">Wins", ">Rate", ">95% interval", ">Mean rank", ">95% interval")
    for label, record in zip(labels, records, strict=True):
        rate, rank = record.win_rate, record.mean_rank
        figures = percent(rate.value), interval(rate), figure(rank.value), interval(rank, ".2f")
        grid.add_row(label, f"{record.wins:,}", *figures)
    return grid


def _forfeits(standings: Standings, agents: Sequence[AgentSpec]) -> Iterator[str]:
    for number, first in sorted(standings.first_forfeits.items()):
        games = counted(standings.forfeits[number], "game")
        yield f"{names_of(agents)[number]} forfeited {games}, first by {first}"
