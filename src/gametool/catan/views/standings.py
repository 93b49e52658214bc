"""The results of `simulate`, for a person and for a program."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from gametool.catan.agents.playing import MOST_TURNS
from gametool.catan.analysis.standings import Standings
from gametool.core.stats import proportion
from gametool.terminal.tables import bar, counted, figure, heading, interval, percent, table

SEAT_NAMES = ("first", "second", "third", "fourth")


def standings_rows(standings: Standings) -> list[dict[str, object]]:
    return [
        {
            "name": entrant.name,
            "agent": entrant.agent,
            "wins": entrant.wins,
            "win_rate": (rate := proportion(entrant.wins, standings.games)).value,
            "win_rate_low": rate.low,
            "win_rate_high": rate.high,
            "mean_points": entrant.points.mean,
            "forfeits": entrant.forfeits.total(),
        }
        for entrant in standings.entrants
    ]


def standings_data(standings: Standings, seed: int) -> dict[str, object]:
    return {
        "seed": seed,
        "games": standings.games,
        "finished": standings.finished,
        "mean_turns": standings.turns.mean,
        "wins_by_seat": standings.wins_by_seat,
        "players": standings_rows(standings),
    }


def standings_view(standings: Standings, where: str, seed: int) -> Iterator[RenderableType]:
    yield heading(f"{counted(standings.games, 'game')} on {where}", f"seats rotated, seed {seed}")
    results = table("Player", ">Wins", ">Rate", ">95% interval", ">Points", "")
    for entrant in standings.entrants:
        rate = proportion(entrant.wins, standings.games)
        points = figure(entrant.points.mean, ".1f")
        figures = f"{entrant.wins:,}", percent(rate.value), interval(rate), points
        name = Text.assemble(entrant.name, (f" {entrant.options}".rstrip(), "dim"))
        results.add_row(name, *figures, bar(rate.value, 12))
    yield results
    yield ""
    if standings.finished:
        shares = (percent(wins / standings.finished, 0) for wins in standings.wins_by_seat)
        by_seat = ", ".join(map(" ".join, zip(SEAT_NAMES, shares, strict=False)))
        yield f"Wins by seat: {by_seat}."
        yield f"A game took {standings.turns.mean:,.0f} turns on average."
    if unfinished := standings.games - standings.finished:
        yield f"{counted(unfinished, 'game')} had no winner within {MOST_TURNS:,} turns."
    yield from (Text(remark, "yellow") for remark in forfeit_remarks(standings))


def forfeit_remarks(standings: Standings) -> Iterator[str]:
    for entrant in standings.entrants:
        if games := entrant.forfeits.total():
            reasons = ", ".join(f"{count:,} {why}" for why, count in entrant.forfeits.most_common())
            advice = " --move-time allows longer." if "timeout" in entrant.forfeits else ""
            lost = f"{entrant.name} forfeited {counted(games, 'game')} ({reasons}).{advice}"
            yield f"{lost} The first, in {' '.join(entrant.first_forfeit.split())}"
